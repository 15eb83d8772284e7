//! Pairing two campaigns' skills, characters, teachers and strategies, by their labels.

use super::Sides;
use super::differences::{Differences, Matches, Part};
use super::paired_study::PairedStudy;
use crate::campaign::check::CastList;
use crate::campaign::strategy::Strategy;
use crate::input::name;
use crate::scenario::campaign::{CampaignKind, CampaignStudy};

/// Notes how the casts differ. Each side keeps its own cast, but only the strategies that both have,
/// in A's order.
pub(super) fn pair(paired: &mut PairedStudy<'_, CampaignKind>, differences: &mut Differences) {
    let studies = Sides {
        a: &paired.shared,
        b: &paired.study_b,
    };
    let casts = studies.map(CampaignStudy::cast);
    let mut lists = ListPairer {
        study: &studies.a.name,
        differences,
    };
    lists.pair(
        CastList::Party,
        casts.map(|cast| &cast.party[..]),
        |character| &character.label,
    );
    lists.pair(
        CastList::Teachers,
        casts.map(|cast| &cast.teachers[..]),
        |teacher| &teacher.label,
    );
    lists.pair(
        CastList::Skills,
        casts.map(|cast| &cast.skills[..]),
        |skill| &skill.label,
    );

    let strategies = studies.map(CampaignStudy::strategies);
    let pairs = lists.pair(CastList::Strategies, strategies, Strategy::label);
    paired
        .shared
        .keep_strategies(pairs.iter().map(|pair| pair.a));
    paired
        .study_b
        .keep_strategies(pairs.iter().map(|pair| pair.b));
}

struct ListPairer<'a> {
    study: &'a str,
    differences: &'a mut Differences,
}

impl ListPairer<'_> {
    /// The positions of the rows that go together.
    fn pair<T: PartialEq>(
        &mut self,
        list: CastList,
        rows: Sides<&[T]>,
        label: fn(&T) -> &str,
    ) -> Vec<Sides<usize>> {
        let part = |row: &T| Part::row(self.study, list.noun(), label(row));
        let Matches { pairs, left_over } = match_labels(rows, label);
        for row in left_over.a {
            self.differences.only_a.push(part(&rows.a[row]));
        }
        for row in left_over.b {
            self.differences.only_b.push(part(&rows.b[row]));
        }
        for pair in &pairs {
            if rows.a[pair.a] != rows.b[pair.b] {
                self.differences.changed_rows.push(part(&rows.a[pair.a]));
            }
        }
        pairs
    }
}

fn match_labels<T>(rows: Sides<&[T]>, label: fn(&T) -> &str) -> Matches {
    Matches::of(rows.map(|rows| rows.iter().map(|row| name::normal(label(row))).collect()))
}

impl PairedStudy<'_, CampaignKind> {
    /// For each character whom both parties have, their position in each.
    pub fn shared_characters(&self) -> Vec<Sides<usize>> {
        let parties = Sides {
            a: &self.shared.cast().party[..],
            b: &self.study_b.cast().party[..],
        };
        match_labels(parties, |character| &character.label).pairs
    }
}
