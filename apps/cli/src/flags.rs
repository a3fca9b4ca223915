//! The lab's options as flags.

use std::ffi::OsStr;
use std::marker::PhantomData;

use affectum_lab::{Key, Options, Result};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

/// Which options a command takes as flags.
pub(crate) trait Selection {
    fn takes(key: &Key) -> bool;

    /// Whether the help may give the paper's value as the default.
    fn starts_from_paper(_: &Key) -> bool {
        true
    }
}

/// The flags of the selection `S` that were given, as text. The lab checks them, so that a flag and
/// a config file are refused in the same words.
#[derive(Debug)]
pub(crate) struct Flags<S>(Vec<(&'static str, String)>, PhantomData<S>);

impl<S> Flags<S> {
    /// The flags as options, with `map` if the command's argument named one.
    pub(crate) fn options(&self, map: Option<&str>) -> Result<Options> {
        let options = map.into_iter().try_fold(Options::new(), |it, map| it.with("map", map))?;
        self.0.iter().try_fold(options, |options, (key, text)| options.with_flag(key, text))
    }
}

impl<S: Selection> Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(Key::all().iter().filter(|key| S::takes(key)).map(flag::<S>))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn flag<S: Selection>(key: &'static Key) -> Arg {
    let flag = Arg::new(key.name()).long(key.name()).help_heading(key.group()).help(key.help());
    let flag = flag.value_parser(Suggested(key.choices().to_vec())).action(ArgAction::Append);
    if key.placeholder().is_empty() {
        let switch = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
        return switch.value_name("BOOL").hide_possible_values(true);
    }
    let flag = flag.value_name(key.placeholder()).allow_negative_numbers(true);
    // A list that starts with a negative number is no number to clap.
    let flag = flag.allow_hyphen_values(key.name() == "big-five");
    match key.default_text().filter(|_| S::starts_from_paper(key)) {
        Some(default) => flag.help(format!("{} [default: {default}]", key.help())),
        None => flag,
    }
}

impl<S: Selection> FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Key::all().iter().filter(|key| S::takes(key)).filter_map(|key| {
            let mut texts = matches.get_many::<String>(key.name())?.map(String::as_str);
            // Goals add up. Of any other flag, the last counts.
            let text = match key.name() {
                "goal" => texts.collect::<Vec<_>>().join(";"),
                _ => texts.next_back()?.to_owned(),
            };
            Some((key.name(), text))
        });
        Ok(Self(given.collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Takes any text, and offers these words in help and completions.
#[derive(Clone)]
pub(crate) struct Suggested(pub Vec<&'static str>);

impl TypedValueParser for Suggested {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let words = self.0.iter().copied().map(PossibleValue::new);
        (!self.0.is_empty()).then(|| Box::new(words) as _)
    }
}
