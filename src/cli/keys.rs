//! A study's keys as flags, made from their one definition.

use std::ffi::OsStr;
use std::marker::PhantomData;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};

use super::flags::RuleFlags;
use crate::commands::SetupKeys;
use crate::input::form::{Form, Value};
use crate::learning::key::Key;
use crate::learning::setup::StudyKind;
use crate::plan::KEYS_A_PLAN_IGNORES;
use crate::scenario::overrides::Overrides;

/// Says which keys a command takes. clap builds its flags from types, so each set is a type.
pub trait KeySet {
    const KIND: StudyKind;
    /// The columns of keys that it does not take. They are hidden flags, so that it can say why not.
    const REFUSED: &[&str] = &[];
}

pub struct TrainingKeys;
pub struct PracticeKeys;
pub struct LessonsKeys;
pub struct RoutineKeys;
pub struct PlanKeys;

impl KeySet for TrainingKeys {
    const KIND: StudyKind = StudyKind::Training;
}

impl KeySet for PracticeKeys {
    const KIND: StudyKind = StudyKind::Practice;
}

impl KeySet for LessonsKeys {
    const KIND: StudyKind = StudyKind::Lessons;
}

impl KeySet for RoutineKeys {
    const KIND: StudyKind = StudyKind::Routine;
}

impl KeySet for PlanKeys {
    const KIND: StudyKind = StudyKind::Training;
    const REFUSED: &[&str] = &KEYS_A_PLAN_IGNORES;
}

/// The keys that were given as flags.
pub struct Keys<Set: KeySet> {
    pub keys: SetupKeys,
    set: PhantomData<Set>,
}

/// A kind of study with its keys, and the `Extra` flags of the command that takes it.
#[derive(Subcommand)]
pub enum StudyCommand<Extra: Args> {
    /// Torg: a training session
    Training(StudyFlags<TrainingKeys, Extra>),
    /// Infinite Horizons: learning a skill by using it
    Practice(StudyFlags<PracticeKeys, Extra>),
    /// Infinite Horizons: learning a skill from a teacher
    Lessons(StudyFlags<LessonsKeys, Extra>),
    /// Infinite Horizons: use and lessons together, week by week, up to a goal
    Routine(StudyFlags<RoutineKeys, Extra>),
}

#[derive(Args)]
pub struct StudyFlags<Set: KeySet, Extra: Args> {
    #[command(flatten)]
    keys: Keys<Set>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    extra: Extra,
}

/// What was given after the kind of study, whichever that was.
pub struct SetupFlags<Extra> {
    pub keys: SetupKeys,
    pub rules: Overrides,
    pub extra: Extra,
}

impl<Extra: Args> StudyCommand<Extra> {
    pub fn flags(self) -> SetupFlags<Extra> {
        match self {
            Self::Training(chosen) => chosen.flags(),
            Self::Practice(chosen) => chosen.flags(),
            Self::Lessons(chosen) => chosen.flags(),
            Self::Routine(chosen) => chosen.flags(),
        }
    }
}

impl<Set: KeySet, Extra: Args> StudyFlags<Set, Extra> {
    fn flags(self) -> SetupFlags<Extra> {
        SetupFlags {
            keys: self.keys.keys,
            rules: self.rules.overrides(),
            extra: self.extra,
        }
    }
}

/// The flags of an example for each kind of study.
pub struct Examples {
    pub training: &'static str,
    pub practice: &'static str,
    pub lessons: &'static str,
    pub routine: &'static str,
}

/// Gives each kind of study its example, and the command all of them.
pub fn with_examples(mut command: Command, examples: Examples) -> Command {
    let mut all = "Examples:".to_owned();
    for (kind, flags) in [
        ("training", examples.training),
        ("practice", examples.practice),
        ("lessons", examples.lessons),
        ("routine", examples.routine),
    ] {
        let line = format!("\n  tutelage {} {kind} {flags}", command.get_name());
        command = command.mut_subcommand(kind, |study| study.after_help(format!("Example:{line}")));
        all += &line;
    }
    command.after_help(all)
}

/// One flag for a key. A length has two: one with its unit, and one in days.
struct KeyFlag {
    key: &'static Key,
    name: &'static str,
    form: Form,
}

impl KeyFlag {
    fn all(kind: StudyKind) -> Vec<Self> {
        let mut flags = Vec::new();
        for key in kind.keys() {
            flags.push(Self {
                key,
                name: key.name(),
                form: key.form,
            });
            if key.name() != key.column {
                flags.push(Self {
                    key,
                    name: key.column,
                    form: Form::Days,
                });
            }
        }
        flags
    }

    fn arg(&self, default: Value) -> Arg {
        let help = match default {
            Value::Empty | Value::Flag(_) => self.key.help.to_owned(),
            _ => format!("{} [default: {default}]", self.key.help),
        };
        let mut arg = Arg::new(self.name)
            .long(self.name.replace('_', "-"))
            .value_parser(self.form)
            .help(help)
            .help_heading("Keys");
        // The key works as a flag just as it is written in a scenario.
        if self.name.contains('_') {
            arg = arg.alias(self.name);
        }
        match self.form {
            Form::Flag => arg
                .value_name("yes|no")
                .num_args(0..=1)
                .default_missing_value("yes"),
            Form::Days => arg
                .help("The same, as a number of days")
                .value_name("N")
                .conflicts_with(self.key.name())
                .allow_hyphen_values(true),
            Form::Length => arg.value_name("LENGTH").allow_hyphen_values(true),
            Form::Choice(_) => arg.value_name("WORD"),
            _ => arg.value_name("N").allow_hyphen_values(true),
        }
    }
}

impl<Set: KeySet> Args for Keys<Set> {
    fn augment_args(mut command: Command) -> Command {
        let defaults = Set::KIND.default_setup();
        for flag in KeyFlag::all(Set::KIND) {
            let is_refused = Set::REFUSED.contains(&flag.key.column);
            command = command.arg(flag.arg(defaults.get(flag.key)).hide(is_refused));
        }
        if Set::KIND == StudyKind::Training {
            let house = Arg::new("house")
                .long("house")
                .value_name("ROW")
                .action(ArgAction::Append)
                .value_delimiter(',')
                .help("A house row of the chart that applies; may be repeated")
                .help_heading("Keys");
            command = command.arg(house);
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Set: KeySet> FromArgMatches for Keys<Set> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut keys = SetupKeys {
            kind: Set::KIND,
            given: Vec::new(),
            house: Vec::new(),
        };
        for flag in KeyFlag::all(Set::KIND) {
            if let Some(&value) = matches.get_one(flag.name) {
                keys.given.push((flag.key, value));
            }
        }
        if Set::KIND == StudyKind::Training
            && let Some(rows) = matches.get_many::<String>("house")
        {
            keys.house = rows.cloned().collect();
        }
        Ok(Self {
            keys,
            set: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl TypedValueParser for Form {
    type Value = Value;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Value, clap::Error> {
        let form = *self;
        let read = move |text: &str| form.read(text);
        read.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let Self::Choice(words) = self else {
            return None;
        };
        Some(Box::new(words.iter().map(PossibleValue::new)))
    }
}
