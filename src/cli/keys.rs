//! A study's keys as flags, made from their one definition.

use std::ffi::OsStr;
use std::marker::PhantomData;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};

use super::flags::RuleFlags;
use crate::commands::SetupKeys;
use crate::input::choice::Choice;
use crate::input::form::{Form, Value};
use crate::learning::key::Key;
use crate::learning::setup::Kind;
use crate::plan::DECIDED;
use crate::scenario::overrides::Overrides;

/// Says which keys a command takes. clap builds its flags from types, so each set is a type.
pub trait KeySet {
    const KIND: Kind;
    /// The columns of keys that it does not heed. They are hidden flags, so that it can say why not.
    const UNHEEDED: &[&str] = &[];
}

pub struct TrainingKeys;
pub struct PracticeKeys;
pub struct LessonsKeys;
pub struct PlanKeys;

impl KeySet for TrainingKeys {
    const KIND: Kind = Kind::Training;
}

impl KeySet for PracticeKeys {
    const KIND: Kind = Kind::Practice;
}

impl KeySet for LessonsKeys {
    const KIND: Kind = Kind::Lessons;
}

impl KeySet for PlanKeys {
    const KIND: Kind = Kind::Training;
    const UNHEEDED: &[&str] = &DECIDED;
}

/// The keys that were given as flags.
pub struct Keys<Set: KeySet> {
    pub keys: SetupKeys,
    set: PhantomData<Set>,
}

/// A way of learning with its keys, and the `Extra` flags of the command that takes it.
#[derive(Subcommand)]
pub enum StudyKind<Extra: Args> {
    /// Torg: a training session
    Training(StudyFlags<TrainingKeys, Extra>),
    /// Infinite Horizons: learning a skill by using it
    Practice(StudyFlags<PracticeKeys, Extra>),
    /// Infinite Horizons: learning a skill from a teacher
    Lessons(StudyFlags<LessonsKeys, Extra>),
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

impl<Extra: Args> StudyKind<Extra> {
    pub fn flags(self) -> SetupFlags<Extra> {
        match self {
            Self::Training(chosen) => chosen.flags(),
            Self::Practice(chosen) => chosen.flags(),
            Self::Lessons(chosen) => chosen.flags(),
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

/// Gives each study of a command its example's flags, and the command all three.
pub fn with_examples(command: Command, name: &str, flags: [&str; 3]) -> Command {
    let examples = Kind::WORDS
        .iter()
        .zip(flags)
        .map(|(kind, flags)| (kind, format!("\n  tutelage {name} {kind} {flags}")));
    let command = command.after_help(format!(
        "Examples:{}",
        examples.clone().map(|(_, line)| line).collect::<String>()
    ));
    examples.fold(command, |command, (kind, line)| {
        command.mut_subcommand(kind, |study| study.after_help(format!("Example:{line}")))
    })
}

impl<Set: KeySet> Keys<Set> {
    pub fn heeds(key: &Key) -> bool {
        !Set::UNHEEDED.contains(&key.column)
    }

    /// Each flag's name and form. A length has two flags: one with its unit, and one in days.
    fn flags() -> impl Iterator<Item = (&'static Key, &'static str, Form)> {
        Set::KIND.keys().iter().flat_map(|key| {
            [(key, key.name(), key.form)]
                .into_iter()
                .chain((key.name() != key.column).then_some((key, key.column, Form::Days)))
        })
    }
}

fn flag(key: &Key, name: &'static str, form: Form, usual: Value) -> Arg {
    let long = name.replace('_', "-");
    let arg = Arg::new(name)
        .long(long.clone())
        .value_parser(form)
        .help_heading("Keys");
    let arg = if long == name { arg } else { arg.alias(name) };
    let help = if matches!(usual, Value::Empty | Value::Flag(_)) {
        key.help.to_owned()
    } else {
        format!("{} [default: {usual}]", key.help)
    };
    match form {
        Form::Flag => arg
            .help(help)
            .value_name("yes|no")
            .num_args(0..=1)
            .default_missing_value("yes"),
        Form::Days => arg
            .help("The same, as a number of days")
            .value_name("N")
            .conflicts_with(key.name())
            .allow_hyphen_values(true),
        Form::Length => arg
            .help(help)
            .value_name("LENGTH")
            .allow_hyphen_values(true),
        Form::Choice(_) => arg.help(help).value_name("WORD"),
        _ => arg.help(help).value_name("N").allow_hyphen_values(true),
    }
}

impl<Set: KeySet> Args for Keys<Set> {
    fn augment_args(command: Command) -> Command {
        let usual = Set::KIND.default_setup();
        let house = Arg::new("house")
            .long("house")
            .value_name("ROW")
            .action(ArgAction::Append)
            .value_delimiter(',');
        let house = house
            .help("A house row of the chart that applies; may be repeated")
            .help_heading("Keys");
        command
            .args(Self::flags().map(|(key, name, form)| {
                flag(key, name, form, usual.get(key)).hide(!Self::heeds(key))
            }))
            .args((Set::KIND == Kind::Training).then_some(house))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Set: KeySet> FromArgMatches for Keys<Set> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Self::flags()
            .filter_map(|(key, name, _)| Some((key, *matches.get_one(name)?)))
            .collect();
        let house = (Set::KIND == Kind::Training)
            .then(|| matches.get_many("house"))
            .flatten();
        Ok(Self {
            keys: SetupKeys {
                kind: Set::KIND,
                given,
                house: house.into_iter().flatten().cloned().collect(),
            },
            set: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|keys| *self = keys)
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
        (move |text: &str| form.read(text)).parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let Self::Choice(words) = self else {
            return None;
        };
        Some(Box::new(words.iter().map(PossibleValue::new)))
    }
}
