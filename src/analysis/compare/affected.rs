//! The setups that a change of rules helps, or those that it hurts.

use crate::engine::tolerance;
use crate::learning::figure::{FIGURES, Figure};
use crate::learning::outcome::Outcome;
use crate::learning::setup::Kind;

/// How many are listed for each figure.
const LISTED: usize = 5;

/// One setup's change, in the first of the [`ranking`] figures that moves for it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SetupChange {
    pub setup: usize,
    pub figure: Figure,
    pub a: f64,
    pub b: f64,
}

#[derive(Debug, Default)]
pub struct AffectedSetups {
    /// The setups whose figures move this way.
    pub setups: usize,
    /// Those of them whose chance moves the other way.
    pub against_chance: usize,
    /// By ranking figure: the largest moves, the largest first.
    pub largest: [Vec<SetupChange>; FIGURES],
    /// The setups that only one side allows, and the first few of them.
    pub barred: usize,
    pub first_barred: Vec<usize>,
}

/// The figures by which a setup is ranked. Learning over time has no cost, and some rules move
/// only a lesser figure, so each setup takes the first that moves.
pub fn ranking(kind: Kind) -> Vec<Figure> {
    let mut figures: Vec<Figure> = kind.figures().collect();
    figures.sort_by_key(|figure| {
        kind.headline()
            .iter()
            .position(|own| own == figure)
            .unwrap_or(FIGURES)
    });
    figures
}

impl SetupChange {
    /// None unless both sides have the figure, and it differs.
    pub fn of(setup: usize, figure: Figure, [a, b]: [&Outcome; 2]) -> Option<Self> {
        Some(Self {
            setup,
            figure,
            a: a.exact(figure)?,
            b: b.exact(figure)?,
        })
        .filter(|own| own.difference() != 0.0)
    }

    pub fn difference(self) -> f64 {
        tolerance::difference(self.b, self.a)
    }

    /// More of a chance is better, and less of a cost or a wait.
    pub fn is_gain(self) -> bool {
        (self.b > self.a) == self.figure.is_rate()
    }
}

impl AffectedSetups {
    pub(super) fn list(&mut self, rank: usize, moved: SetupChange) {
        let listed = &mut self.largest[rank];
        let place = listed.partition_point(|other| {
            !tolerance::less(other.difference().abs(), moved.difference().abs())
        });
        listed.insert(place, moved);
        listed.truncate(LISTED);
    }

    pub(super) fn bar(&mut self, setup: usize) {
        self.barred += 1;
        self.first_barred
            .extend((self.first_barred.len() < LISTED).then_some(setup));
    }

    /// Takes in the movers among some `later` setups.
    pub(super) fn merge(&mut self, later: Self) {
        self.setups += later.setups;
        self.against_chance += later.against_chance;
        self.barred += later.barred;
        self.first_barred.extend(later.first_barred);
        self.first_barred.truncate(LISTED);
        for (rank, moves) in later.largest.into_iter().enumerate() {
            moves.into_iter().for_each(|moved| self.list(rank, moved));
        }
    }

    pub fn listed(&self) -> impl Iterator<Item = SetupChange> {
        self.largest.iter().flatten().copied()
    }

    pub fn is_nobody(&self) -> bool {
        self.setups + self.barred == 0
    }
}
