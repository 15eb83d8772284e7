//! A roster that is disturbed as people's are gives the clean one's setups or is refused at a place,
//! and never gives other setups.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::RosterCopy;
use crate::error::{Result, Source};
use crate::scenario::file::{Bytes, FileCache};
use crate::scenario::overrides::Overrides;
use crate::scenario::{Scenario, ScenarioSource};
use crate::testing::seeded;

const STUDY: &str = "[[training]]\nteachers = 'r.csv'";
const CAMPAIGN: &str = "[[campaign]]\nadventures = 2\naward = 2\ndowntime = '1w'\nteachers = 'r.csv'
    skills = [{ label = 'stealth', native_to = ['Core Earth', 'Aysle'] }, { label = 'lore, ancient' }]
    party = [{ label = 'pupil', wants = ['stealth'] }]";

/// A key, with other headings that people give it, and its values, each in several spellings of
/// which the first is the clean one.
struct KeyInTheWild {
    headings: &'static [&'static str],
    values: &'static [&'static [&'static str]],
}

const YES_OR_NO: &[&[&str]] = &[
    &["yes", "x", "✓", "WAHR", "1"],
    &["no", "☐", "FALSE", "-", "0"],
];
const SHARED_KEYS: [KeyInTheWild; 3] = [
    KeyInTheWild {
        headings: &[
            "training_value",
            "Training Value",
            "Training total",
            "Ausbildung",
            "Rank",
        ],
        values: &[
            &["14", "+14", "14.0", "", "-"],
            &["8", "8,0", "#REF!"],
            &["11", "11 (+2)", "NA"],
        ],
    },
    KeyInTheWild {
        headings: &["specialized", "Specialised", "Special", "Specialized?"],
        values: YES_OR_NO,
    },
    KeyInTheWild {
        headings: &["teacher_type", "Type", "Kind"],
        values: &[&["ord", "ORD"], &["rated-unskilled", "Rated unskilled"]],
    },
];
const STUDY_KEYS: [KeyInTheWild; 3] = [
    KeyInTheWild {
        headings: &["modifier", "Mod", "Modifer"],
        values: &[&["0", "-", "N/A"], &["-2", "−2"], &["3", "+3"]],
    },
    KeyInTheWild {
        headings: &["possibilities", "Possibility points"],
        values: &[&["0", "-"], &["12", "12.0"]],
    },
    KeyInTheWild {
        headings: &["length", "Length (any)", "Lenght"],
        values: &[&["10d", "1 week 3 days", "10"], &["2w", "a fortnight"]],
    },
];
const CAST_KEYS: [KeyInTheWild; 3] = [
    KeyInTheWild {
        headings: &["teaches", "Skills", "Can teach"],
        values: &[
            &["stealth", "STEALTH;"],
            &["lore, ancient", "Lore,Ancient"],
            &["none", "-", "nothing"],
        ],
    },
    KeyInTheWild {
        headings: &["reality", "Cosm", "Home"],
        values: &[
            &["Core Earth", "coreEarth", "Core Eart", "Earth"],
            &["Aysle", "AYSLE", "Áysle"],
        ],
    },
    KeyInTheWild {
        headings: &["available", "Availability"],
        values: &[&["40%", "0,4", "40"], &["0", "-", "no"]],
    },
];

type Table = Vec<Vec<String>>;

#[derive(Debug, Clone, Copy)]
enum Disturbance {
    Heading,
    Cell,
    Title,
    SectionRow,
    CommentRow,
    MeanRow,
    NamelessSum,
    UntickedRows,
    Notes,
    BodyWeight,
    FormulaLabel,
}

/// A disturbance, and the choices of where and how.
#[derive(Debug, Clone)]
struct Step {
    disturbance: Disturbance,
    row: Index,
    column: Index,
    variant: Index,
}

fn any_step() -> impl Strategy<Value = Step> {
    use Disturbance::*;
    let disturbances = select(vec![
        Heading,
        Heading,
        Cell,
        Cell,
        Cell,
        Title,
        SectionRow,
        CommentRow,
        MeanRow,
        NamelessSum,
        UntickedRows,
        Notes,
        BodyWeight,
        FormulaLabel,
    ]);
    (disturbances, any::<[Index; 3]>()).prop_map(|(disturbance, [row, column, variant])| Step {
        disturbance,
        row,
        column,
        variant,
    })
}

/// A clean table, and the same with some cells spelt otherwise and some lines and columns added.
struct Rosters {
    clean: Table,
    disturbed: Table,
}

impl Rosters {
    fn new(keys: &[&KeyInTheWild], rows: &[[Index; 6]], steps: &[Step]) -> Self {
        let mut header = vec!["Name".to_owned()];
        header.extend(keys.iter().map(|key| key.headings[0].to_owned()));
        let mut clean = vec![header];
        for (number, picks) in rows.iter().enumerate() {
            let mut row = vec![format!("npc {number}")];
            row.extend(
                keys.iter()
                    .zip(picks)
                    .map(|(key, pick)| pick.get(key.values)[0].to_owned()),
            );
            clean.push(row);
        }
        let mut disturbed = clean.clone();
        for step in steps {
            let key = step.column.index(keys.len());
            let row = step.row.index(rows.len());
            let spellings = rows[row][key].get(keys[key].values);
            match step.disturbance {
                Disturbance::Heading => {
                    disturbed[0][key + 1] = (*step.variant.get(keys[key].headings)).to_owned()
                }
                Disturbance::Cell => {
                    disturbed[row + 1][key + 1] = (*step.variant.get(spellings)).to_owned()
                }
                Disturbance::FormulaLabel => {
                    clean[row + 1][0] = format!("=1+{row}");
                    disturbed[row + 1][0].clone_from(&clean[row + 1][0]);
                }
                _ => {}
            }
        }
        let mut rosters = Self { clean, disturbed };
        rosters.add_columns(steps);
        rosters.add_lines(steps);
        rosters
    }

    fn add_columns(&mut self, steps: &[Step]) {
        for step in steps {
            let cells: &[[&str; 2]] = match step.disturbance {
                Disturbance::Notes => &[["Class", "mage"], ["Story", "tall, \"old\";\n#N/A"]],
                Disturbance::BodyWeight => &[["Height", "180"], ["Weight", "75"]],
                _ => continue,
            };
            for (number, row) in self.disturbed.iter_mut().enumerate() {
                row.extend(cells.iter().map(|column| column[number.min(1)].to_owned()));
            }
        }
    }

    fn add_lines(&mut self, steps: &[Step]) {
        let values = self.clean[1..]
            .iter()
            .map(|row| row[1].parse::<f64>().unwrap());
        let sum: f64 = values.sum();
        let mean = sum / (self.clean.len() - 1) as f64;
        let mut titles = Vec::new();
        for step in steps {
            let line = |cells: &[&str]| cells.iter().map(|&cell| cell.to_owned()).collect();
            let anywhere = 1 + step.row.index(self.disturbed.len());
            match step.disturbance {
                Disturbance::Title => titles.push(line(&["Teachers"])),
                Disturbance::SectionRow => self.disturbed.insert(anywhere, line(&["In the north"])),
                Disturbance::CommentRow => self.disturbed.insert(anywhere, line(&["# old", "20"])),
                Disturbance::MeanRow => self
                    .disturbed
                    .push(line(&["Average", &format!("{mean:.0}")])),
                Disturbance::NamelessSum => self.disturbed.push(line(&["", &sum.to_string()])),
                Disturbance::UntickedRows => self.disturbed.push(line(&["", "", "FALSE"])),
                _ => {}
            }
        }
        self.disturbed.splice(0..0, titles);
    }
}

fn as_csv(table: &Table, separator: u8) -> Bytes {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_writer(Vec::new());
    for row in table {
        writer.write_record(row).unwrap();
    }
    writer.into_inner().unwrap().into()
}

fn load(scenario: &str, files: Vec<(String, Bytes)>) -> Result<Scenario> {
    let files: HashMap<PathBuf, Bytes> = files
        .into_iter()
        .map(|(name, bytes)| (name.into(), bytes))
        .collect();
    let file_cache = FileCache::with(move |path| Ok(files[path].clone()));
    let source = ScenarioSource::text(
        Path::new("s.toml"),
        Source::new("s.toml", scenario),
        file_cache,
    );
    source.load(&Overrides::default())
}

/// All that the figures depend on, and the labels.
fn setups(scenario: &Scenario) -> Vec<String> {
    let mut setups = Vec::new();
    for study in &scenario.studies {
        for setup in 0..study.setups() {
            let case = study.case(setup, &scenario.rules).unwrap();
            setups.push(format!(
                "{} {:?} {}",
                study.describe(setup),
                case.setup,
                case.weight
            ));
        }
    }
    setups.extend(
        scenario
            .campaigns
            .iter()
            .map(|sweep| format!("{:?}", sweep.cast())),
    );
    setups
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_disturbed_roster_gives_the_clean_setups_or_a_refusal_with_its_place(
        is_cast in any::<bool>(),
        rows in vec(any::<[Index; 6]>(), 1..5),
        steps in vec(any_step(), 0..4),
        separator in select(b",;\t".to_vec()),
    ) {
        let scenario = if is_cast { CAMPAIGN } else { STUDY };
        let other_keys = if is_cast { &CAST_KEYS } else { &STUDY_KEYS };
        let keys: Vec<_> = SHARED_KEYS.iter().chain(other_keys).collect();
        let rosters = Rosters::new(&keys, &rows, &steps);
        let with = |table, separator| load(scenario, vec![("r.csv".to_owned(), as_csv(table, separator))]);
        let wanted = setups(&with(&rosters.clean, b',').unwrap());
        match with(&rosters.disturbed, separator) {
            Ok(read) => {
                prop_assert_eq!(&setups(&read), &wanted, "{:?}", rosters.disturbed);
                for extent in [RosterCopy::WithNotes, RosterCopy::KeysOnly] {
                    let repeat = read.repeat(read.settings, extent, &|_, _| true);
                    prop_assert_eq!(&setups(&load(&repeat.text, repeat.rosters).unwrap()), &wanted);
                }
            }
            Err(error) => {
                prop_assert!(!steps.is_empty() && error.to_string().starts_with("r.csv, line "), "{error}");
            }
        }
    }
}
