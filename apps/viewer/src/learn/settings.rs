//! From a link's settings to a config that names no file and asks for bounded work.

use std::ops::RangeInclusive;

use affectum::reaction::Map;
use affectum::shame::Personality;
use affectum_formats::unknown;
use affectum_lab::{Config, Key, Options};
use serde_json::{Value, json};

use crate::Query;
use crate::refusal::{Refusal, Result};

/// The longest side of a map.
pub(super) const SIDE: usize = 64;
/// The most states that a robot may tell apart: the default one's on the largest map.
const STATES: f64 = (SIDE * SIDE * 4 * 8) as f64;

/// The keys that a link may set. A new key of the lab stays out until it is known to name no file.
const KEYS: &str = "world preset episodes max-steps seed map step-reward goal-reward hole-reward \
    cliff-reward slip change-at change-to radius stride turn noise reflex discretizer bins \
    tilings rule alpha gamma initial-value policy epsilon epsilon-decay epsilon-floor temperature \
    exploration-gain planner planning-steps model kappa threshold affect bias waive-rate \
    mood-factor personality mood-steps big-five slope-col slope-dir slope-dir-exploring slope-goal slope-right";

/// The settings that the work of a step, or the size of a table, grows with.
const LIMITS: [(&str, RangeInclusive<f64>); 4] = [
    ("planning-steps", 0.0..=1000.0),
    ("bins", 1.0..=8.0),
    ("tilings", 1.0..=8.0),
    ("turn", 10.0..=180.0),
];

fn keys() -> impl Iterator<Item = &'static Key> {
    Key::all().iter().filter(|key| KEYS.split_whitespace().any(|name| name == key.name()))
}

/// What the page builds its form from.
pub(crate) fn catalogue() -> Value {
    let describe = |key: &Key| {
        let choices = match key.name() {
            "personality" => Personality::BUILT_IN,
            _ => key.choices(),
        };
        json!({ "name": key.name(), "help": key.help(), "group": key.group(), "choices": choices })
    };
    json!({ "keys": keys().map(describe).collect::<Vec<_>>(), "maps": Map::BUILT_IN })
}

/// The options of `query`, and the config that they come to.
pub(super) fn config(query: &Query) -> Result<(Options, Config)> {
    let mut options = Options::new();
    for (name, text) in query {
        let key = keys().find(|key| key.name() == name);
        let key =
            key.ok_or_else(|| Refusal::bad(unknown("setting", name, keys().map(Key::name))))?;
        options = options.with(name, admit(key, text)?)?;
    }
    if options.get("world").is_some_and(|world| world.eq_ignore_ascii_case("robot")) {
        check_states(&options)?;
    }
    let config = Config::new(&options)?;
    Ok((options, config))
}

/// The text to hand to the lab, which would take any unknown name for a file's.
fn admit(key: &Key, text: &str) -> Result<String> {
    let name = key.name();
    if key.is_map() {
        return map(name, text);
    }
    if name == "personality" && !Personality::BUILT_IN.contains(&text) {
        return Err(Refusal::setting(name, text, Personality::BUILT_IN.join(" or ")));
    }
    if let Some((_, range)) = LIMITS.iter().find(|(limited, _)| *limited == name)
        && !text.trim().parse().is_ok_and(|number| range.contains(&number))
    {
        let expected = format!("from {} to {} in the simulator", range.start(), range.end());
        return Err(Refusal::setting(name, text, expected));
    }
    Ok(text.to_owned())
}

fn map(key: &str, text: &str) -> Result<String> {
    if Map::BUILT_IN.contains(&text) {
        return Ok(text.to_owned());
    }
    if let Some(recipe) = text.strip_prefix("random:") {
        let size = recipe.split(':').next().and_then(|size| size.split_once('x'));
        let fits = |side: &str| side.parse().is_ok_and(|side: usize| side <= SIDE);
        if size.is_some_and(|(width, height)| fits(width) && fits(height)) && !text.contains('\n') {
            return Ok(text.to_owned());
        }
    } else if text.contains('\n') {
        return Ok(drawn(text)?.to_string());
    }
    let expected = format!(
        "{}, random:WxH[:SEED] of at most {SIDE} by {SIDE}, or rows of # . S G H C",
        Map::BUILT_IN.join(", ")
    );
    Err(Refusal::setting(key, text, expected))
}

/// A map from its rows.
pub(super) fn drawn(text: &str) -> Result<Map> {
    if text.lines().count() > SIDE || text.lines().any(|row| row.len() > SIDE) {
        return Err(Refusal::bad(format!("a map has at most {SIDE} by {SIDE} cells here")));
    }
    Ok(text.parse()?)
}

/// Refuses a robot's table before it is built.
fn check_states(options: &Options) -> Result<()> {
    let number = |name| {
        let text = options.get(name).map(str::to_owned);
        text.or_else(|| Key::named(name)?.default_text())?.parse::<f64>().ok()
    };
    let tiled = options.get("discretizer").is_some_and(|kind| !kind.eq_ignore_ascii_case("grid"));
    let tilings = number("tilings").filter(|_| tiled).unwrap_or(1.0);
    let along = number("bins").unwrap_or(1.0) * tilings;
    let headings = (360.0 / number("turn").unwrap_or(360.0)).round();
    let states = options.read_map()?.map.tiles().len() as f64 * along * along * headings;
    if states > STATES {
        return Err(Refusal::bad(format!(
            "this robot has {states} states, and the simulator takes {STATES}: use fewer bins or \
             tilings, a wider turn or a smaller map"
        )));
    }
    Ok(())
}
