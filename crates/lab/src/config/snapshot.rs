//! Saved agents, and how they live on under new options.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use affectum::{Agent, Reaction, Seed, State};
use affectum_formats::file::{self, MIB};
use affectum_formats::stored::Kind;
use affectum_formats::{Place, Result as FileResult};
use serde::{Deserialize, Serialize};

use super::options::{Bundle, Options};
use super::{Config, Key, StandardAgent, StandardHabits, StandardThought};
use crate::runs::has_room;
use crate::{Error, Result};

const MAX_BYTES: usize = 256 * MIB;
const AGENTS: Kind = Kind::new("agent snapshot", 1, MAX_BYTES);

/// Where a loaded snapshot is kept, beside the config that names it.
pub(super) const FILE: &str = "config-agents.bin";

/// The most runs that a snapshot holds, as their agents are all in memory at once.
pub(super) const MAX_RUNS: u64 = 10_000;

/// The options that may differ from a snapshot's, besides those of the world and the output.
const SCHEDULE: [&str; 5] = ["preset", "runs", "episodes", "max-steps", "total-steps"];
const VALUES: [&str; 3] = ["alpha", "gamma", "planning-steps"];
const POLICY: [&str; 6] =
    ["policy", "epsilon", "epsilon-decay", "epsilon-floor", "temperature", "exploration-gain"];
const BIAS: [&str; 3] = ["bias", "waive-rate", "mood-factor"];

/// Version 1. Settings are text, so that new options need no new version.
#[derive(Serialize, Deserialize)]
struct Stored {
    settings: Vec<(String, String)>,
    /// The files that the settings name.
    files: Bundle,
    /// By run.
    agents: Vec<StandardAgent>,
}

/// A snapshot, read.
#[derive(Debug, Clone)]
pub(super) struct Snapshot {
    pub bytes: Arc<Vec<u8>>,
    /// Its settings, as the lowest layer of options.
    pub options: Options,
    agents: Arc<HashMap<Seed, StandardAgent>>,
    saved: Box<Config>,
    /// The keys in which the present config differs from the saved one.
    changed: Vec<&'static Key>,
}

impl Config {
    /// The bytes of a snapshot of `agents`, which are those of its runs from the first on.
    pub(super) fn snapshot(&self, agents: Vec<StandardAgent>) -> FileResult<Vec<u8>> {
        let settings = self.settings().into_iter().filter(|(key, _)| is_saved(key));
        let settings = settings.map(|(key, text)| (key.name.to_owned(), text)).collect();
        let files = self.named_files().into_iter().map(|(name, bytes)| (name.to_owned(), bytes));
        AGENTS.encode(&Stored { settings, files: files.collect(), agents })
    }
}

/// The `bytes` of a snapshot with `agent` too, so that one too large is refused before its last run.
pub(super) fn grown(bytes: usize, agent: &StandardAgent) -> Result<usize> {
    let refuse = |cause: String| Err(Error::Usage(format!("{cause}; save fewer runs")));
    match AGENTS.encode(agent).map(|more| bytes + more.len()) {
        // The file is made in memory, beside the agents.
        Ok(bytes @ ..=MAX_BYTES) if has_room(bytes) => Ok(bytes),
        Ok(bytes @ ..=MAX_BYTES) => {
            refuse(format!("there is no memory for a snapshot of over {} MiB", bytes / MIB))
        }
        Ok(_) => refuse(format!("a snapshot holds at most {} MiB", MAX_BYTES / MIB)),
        Err(error) => Err(error.into()),
    }
}

fn highest_state(agent: &StandardAgent) -> Option<State> {
    match agent {
        StandardAgent::Maze(agent) => agent.mind().reflection().planner().highest_state(),
        StandardAgent::Robot(agent) => agent.mind().reflection().planner().highest_state(),
    }
}

fn is_saved(key: &Key) -> bool {
    key.group != "Output" && key.name != "load"
}

impl Snapshot {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let (bytes, place) = (file::read(path, MAX_BYTES)?, Place::new(path.display()));
        let Stored { settings, files, agents } = AGENTS.parse(place.file(), &bytes)?;
        let settings = settings.into_iter().filter(|(key, _)| Key::named(key).is_none_or(is_saved));
        let options = Options::saved(settings, files, place)?;
        let saved = Box::new(Config::new(&options)?);
        let states = match saved.agent(0)? {
            StandardAgent::Maze(_) => saved.map().tiles().len(),
            StandardAgent::Robot(agent) => agent.mind().routine().discretizer().states(),
        };
        // Values are held for all states up to the highest, so a false one could take gigabytes.
        if agents.iter().filter_map(highest_state).any(|state| state.index() >= states) {
            let cause = "is not a valid agent snapshot: an agent remembers a state off its map";
            return Err(Place::new(path.display()).error(cause).into());
        }
        let seeds = (1..).map(|run| Seed::new(saved.settings.seed, run));
        let agents = Arc::new(seeds.zip(agents).collect());
        Ok(Self { bytes: Arc::new(bytes), options, agents, saved, changed: Vec::new() })
    }

    /// Notes how `config` differs from the saved one, and refuses what a living agent cannot take.
    pub(super) fn compare(&mut self, config: &Config, options: &Options) -> Result<()> {
        let refuse = |name: &str, why: String| {
            let cause = format!("{name} {why}");
            options.entry(name).map_or(Error::Usage(cause.clone()), |entry| entry.error(cause))
        };
        let (then, now) = (&self.saved, config);
        let differs = |key: &&Key| is_saved(key) && !then.agrees(now, key);
        self.changed = Key::all().iter().filter(differs).collect();

        let may_change = |key: &&&Key| {
            let listed = [&SCHEDULE[..], &VALUES, &POLICY, &BIAS].concat().contains(&key.name);
            // The angle of a turn sets the bins of the heading.
            listed || (is_of_world(key) && key.name != "turn")
        };
        if let Some(key) = self.changed.iter().find(|key| !may_change(key)) {
            let saved = then.value(key).map_or("none".to_owned(), |value| value.to_string());
            return Err(refuse(
                key.name,
                format!("cannot change in a saved agent, whose is {saved}"),
            ));
        }
        let size =
            |config: &Config| format!("{} by {}", config.map().width(), config.map().height());
        if size(then) != size(now) {
            let why = format!("is {}, but the agent learned one of {}", size(now), size(then));
            return Err(refuse("map", why));
        }
        match (now.settings.runs, self.agents.len() as u64) {
            (runs, saved) if runs > saved => {
                Err(refuse("runs", format!("is {runs}, but the snapshot holds {saved}")))
            }
            _ => Ok(()),
        }
    }

    /// Whether the snapshot sets `key`, so that a config must say so to unset it.
    pub(super) fn sets(&self, key: &Key) -> bool {
        self.saved.value(key).is_some()
    }

    /// The saved agent of a run, with whatever has changed taken from the `fresh` one.
    pub(super) fn agent(
        &self,
        seed: Seed,
        fresh: StandardAgent,
        planning_steps: usize,
    ) -> affectum::Result<StandardAgent> {
        use StandardAgent::{Maze, Robot};
        match (self.agents.get(&seed).cloned(), fresh) {
            (Some(Maze(agent)), Maze(fresh)) => self.adapt(agent, &fresh, planning_steps).map(Maze),
            (Some(Robot(agent)), Robot(fresh)) => {
                self.adapt(agent, &fresh, planning_steps).map(Robot)
            }
            _ => Err(affectum::Error::new("the snapshot holds no agent of this run")),
        }
    }

    fn adapt<W: Reaction + Clone, D>(
        &self,
        mut agent: Box<Agent<W, StandardHabits<D>, StandardThought>>,
        fresh: &Agent<W, StandardHabits<D>, StandardThought>,
        planning_steps: usize,
    ) -> affectum::Result<Box<Agent<W, StandardHabits<D>, StandardThought>>> {
        let changed = |names: &[&str]| self.changed.iter().any(|key| names.contains(&key.name));
        if self.changed.iter().any(|key| is_of_world(key)) {
            *agent.world_mut() = fresh.world().clone();
        }
        agent.set_max_steps(fresh.max_steps());

        let (mind, fresh) = (agent.mind_mut(), fresh.mind());
        mind.routine_mut().set_alpha(fresh.routine().alpha())?;
        mind.routine_mut().set_gamma(fresh.routine().gamma())?;
        mind.reflection_mut().planner_mut().set_steps(planning_steps)?;
        if changed(&POLICY) {
            mind.routine_mut().set_policy(fresh.routine().policy().clone());
        }
        if changed(&BIAS) {
            *mind.reflection_mut().bias_mut() = fresh.reflection().bias().clone();
        }
        Ok(agent)
    }
}

fn is_of_world(key: &Key) -> bool {
    key.is_map() || key.group == "World"
}
