//! From options to a checked experiment.

mod key;
mod levels;
mod maps;
mod options;
mod personality;
mod preset;
mod run;
mod settings;
mod snapshot;
mod value;
mod written;

use std::path::Path;

use affectum::Seed;
use affectum::reaction::{GridWorld, Map, Robot};
use affectum_formats::Note;
pub use key::Key;
use levels::Body;
pub use levels::{EmotionalThought, StandardAgent, StandardHabits, StandardThought};
use maps::Maps;
pub use options::Options;
use personality::Nature;
use settings::{Preset, Settings};
use snapshot::Snapshot;
pub(crate) use value::text_of;

use crate::runs::Provenance;
use crate::{Experiment, Result, Schedule, Summary};

/// A whole, checked description of an experiment with the built-in levels: a preset, with
/// [`Options`] on top, and its map read.
///
/// ```
/// use affectum_lab::{Config, Options};
///
/// let config = Config::new(&Options::new().with("map", "cliff")?.with("rule", "sarsa")?)?;
/// assert_eq!(config.map().shortest(), Some(13));
/// assert!(config.toml().contains("alpha = 0.5\n"));
///
/// let error = Config::new(&Options::new().with("epsilon", 1.5)?).unwrap_err();
/// assert_eq!(error.to_string(), "epsilon must be between 0 and 1, not 1.5");
/// # Ok::<(), affectum_lab::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Config {
    settings: Settings,
    /// What the preset alone would give.
    preset: Settings,
    maps: Maps,
    body: Body,
    nature: Option<Nature>,
    loaded: Option<Snapshot>,
}

impl Config {
    /// Reads the maps that `options` name, and refuses whatever is wrong, saying where it was set.
    pub fn new(options: &Options) -> Result<Self> {
        let load = options.apply(Settings::default())?.load.and(options.entry("load"));
        let Some(entry) = load else { return Self::unloaded(options) };
        let mut snapshot = Snapshot::read(&entry.path())?;
        let options = snapshot.options.clone().overridden_by(options.clone());
        let config = Self::unloaded(&options)?;
        snapshot.compare(&config, &options)?;
        Ok(Self { loaded: Some(snapshot), ..config })
    }

    fn unloaded(options: &Options) -> Result<Self> {
        let given = options.apply(Settings::default())?;
        let maps = Maps::read(options, &given)?;
        let usual = preset::usual(given.world, maps.built_in());
        let name = if options.entry("preset").is_some() { given.preset } else { usual };
        let preset = preset::settings(name, &given, maps.first(), maps.built_in());
        let mut settings = options.apply(preset.clone())?;
        let path = |key| options.entry(key).map(options::Entry::path);
        settings.out = path("out").unwrap_or(settings.out);
        settings.save = settings.save.and(path("save"));
        settings.q_table = settings.q_table.and(path("q-table"));
        refuse_idle(options, &settings)?;

        settings.change_at = maps.change().map(|(after, _)| *after);
        let body = settings.body(maps.first().clone());
        let mut body = body.map_err(|error| Maps::locate(options, "map", error))?;
        if let (Body::Maze(world), Some((after, map))) = (&mut body, maps.change()) {
            let changing = world.clone().with_change(*after, map.clone());
            *world = changing.map_err(|error| Maps::locate(options, "change-to", error))?;
        }
        let nature = Nature::read(options, &mut settings)?;
        let config = Self { settings, preset, maps, body, nature, loaded: None };
        config.check().map_err(|error| options.locate(error))?;
        Ok(config)
    }

    fn check(&self) -> affectum::Result<()> {
        self.schedule().check()?;
        self.agent(0)?;
        affectum::check::within("threads", self.threads(), 0..=crate::Runner::MAX_THREADS)?;
        if self.settings.save.is_some() && self.settings.runs > snapshot::MAX_RUNS {
            let expected = format!("at most {} if the agents are saved", snapshot::MAX_RUNS);
            return Err(affectum::Error::parameter("runs", self.settings.runs, expected));
        }
        Ok(())
    }

    /// The experiment, ready for a [`Runner`](crate::Runner).
    pub fn experiment(&self) -> Experiment<'_> {
        let provenance = Provenance {
            command: self.settings.word("world"),
            settings: self.settings().into_iter().filter(|(key, _)| !key.is_map()).collect(),
            files: self.files(),
        };
        let experiment = Experiment::new(self.schedule(), |seed| Ok(self.agent(seed)?.into()))
            .with_map(self.map().clone())
            .with_trace(self.settings.trace)
            .with_run_bytes(self.run_bytes())
            .with_provenance(provenance);
        match self.maps.change() {
            Some((after, map)) => match after.saturating_sub(self.steps_lived()) {
                0 => experiment.with_map(map.clone()),
                after => experiment.with_change(after, map.clone()),
            },
            None => experiment,
        }
    }

    /// About the most memory that one run can take. It errs high, and only decides how many runs
    /// go at once.
    pub(crate) fn run_bytes(&self) -> usize {
        let Settings { bins, tilings, turn, episodes, max_steps, .. } = self.settings;
        let tiled = self.settings.discretizer == settings::Discretizer::Tiles;
        let along = bins as f64 * if tiled { tilings as f64 } else { 1.0 };
        let of_cell = match self.body {
            Body::Maze(_) => 4.0,
            Body::Robot(_) => 3.0 * along * along * 360.0 / turn,
        };
        let pairs = self.map().tiles().len() as f64 * of_cell;
        let tried = pairs.min(episodes as f64 * max_steps as f64);
        // Two tables of values and the model's index; what the model remembers; rows of results.
        (40.0 * pairs + 100.0 * tried + 1000.0 * episodes as f64) as usize
    }

    /// The agent of one run, before its first step, or as it was loaded.
    pub fn agent(&self, seed: impl Into<Seed>) -> affectum::Result<StandardAgent> {
        let seed = seed.into();
        let fresh = self.settings.agent(&self.body, self.nature.as_ref(), seed)?;
        match &self.loaded {
            Some(snapshot) => snapshot.agent(seed, fresh, self.settings.planning_steps),
            None => Ok(fresh),
        }
    }

    /// The steps that the first run's world has behind it, if it was loaded.
    fn steps_lived(&self) -> u64 {
        match self.agent(Seed::new(self.settings.seed, 1)) {
            Ok(StandardAgent::Maze(agent)) => agent.world().steps(),
            _ => 0,
        }
    }

    /// The same, with another `waive-rate`.
    pub(crate) fn agent_waiving(&self, seed: Seed, rate: f64) -> affectum::Result<StandardAgent> {
        let mut config = self.clone();
        config.settings.waive_rate = rate;
        config.agent(seed)
    }

    /// The routine level alone, for a world of your own.
    pub fn habits(&self) -> affectum::Result<StandardHabits> {
        self.settings.habits()
    }

    /// The reaction level alone, for levels of your own. It is an error if that is the robot.
    pub fn maze(&self) -> affectum::Result<GridWorld> {
        match &self.body {
            Body::Maze(world) => Ok(world.clone()),
            Body::Robot(_) => Err(affectum::Error::parameter("world", "robot", "maze")),
        }
    }

    /// The same, for the robot.
    pub fn robot(&self) -> affectum::Result<Robot> {
        match &self.body {
            Body::Robot(robot) => Ok(robot.clone()),
            Body::Maze(_) => Err(affectum::Error::parameter("world", "maze", "robot")),
        }
    }

    /// The reflection level alone, for any world of your own. `affect` must be `emotions`, and
    /// `bias` not `farther`, as the others need a percept with [`Navigation`](affectum::Navigation).
    ///
    /// ```
    /// use affectum::{Mind, Task};
    /// use affectum_lab::{Config, Options};
    ///
    /// let config = Config::new(&Options::new().with("affect", "emotions")?.with("bias", "mood")?)?;
    /// let mut mind = Mind::new(config.habits()?, config.emotional_thought(1)?, 1);
    /// mind.begin(&Task::new(2, 1.0), &0_usize)?;
    /// assert!(Config::new(&Options::new())?.emotional_thought::<usize>(1).is_err());
    /// # Ok::<(), affectum_lab::Error>(())
    /// ```
    pub fn emotional_thought<P>(
        &self,
        seed: impl Into<Seed>,
    ) -> affectum::Result<EmotionalThought<P>> {
        self.settings.emotional_thought(self.nature.as_ref(), seed.into())
    }

    /// The reflection level alone, for a world whose percept has
    /// [`Navigation`](affectum::Navigation).
    pub fn thought(&self, seed: impl Into<Seed>) -> affectum::Result<StandardThought> {
        self.settings.thought(self.nature.as_ref(), seed.into())
    }

    /// How many runs there are, how long, and from which seed.
    pub fn schedule(&self) -> Schedule {
        let Settings { runs, episodes, max_steps, total_steps, seed, .. } = self.settings;
        Schedule { runs, episodes, max_steps, total_steps, seed }
    }

    /// The map on which runs begin.
    pub fn map(&self) -> &Map {
        self.maps.first()
    }

    /// What the map's reader chose or passed over, which the user should be told.
    pub fn notes(&self) -> &[Note] {
        self.maps.notes()
    }

    /// The folder for the results.
    pub fn out(&self) -> &Path {
        &self.settings.out
    }

    /// How many runs go at once; 0 is one for each core.
    pub fn threads(&self) -> usize {
        self.settings.threads
    }

    /// Advice for a user whose agent, by `summary`, learned next to nothing under the paper's
    /// settings.
    pub fn advice(&self, summary: &Summary) -> Option<String> {
        let last = |column| Some(summary.curve(column)?.last()?.mean());
        let (steps, reached) = (last("steps")?, last("reached_goal")?);
        let stride =
            if let Body::Robot(robot) = &self.body { robot.settings().stride } else { 1.0 };
        let shortest = self.map().shortest()? as f64 / stride;
        let plain = self.settings.preset == Preset::Paper
            && self.settings.bias == settings::Bias::Off
            && self.settings.episodes >= self.preset.episodes;
        (plain && (reached < 0.5 || steps > 5.0 * shortest + 20.0)).then(|| {
            format!(
                "the paper's settings are hopeless here: the last episode took {steps:.0} steps \
                 where about {shortest:.0} would do, and reached the goal in {:.0}% of runs; try \
                 --preset solve",
                100.0 * reached
            )
        })
    }
}

/// Refuses an option that can have no effect. One that a later layer has left idle may stay: a
/// file's `kappa` must not stand in the way of `--planner dyna`.
fn refuse_idle(options: &Options, settings: &Settings) -> Result<()> {
    for entry in Key::all().iter().filter_map(|key| options.entry(key.name)) {
        let Some((other, choices)) = settings.unmet(entry.key) else { continue };
        if options.entry(other).is_none_or(|other| other.layer <= entry.layer) {
            return Err(entry.error(format!(
                "{} has no effect unless {other} is {}, but it is {}",
                entry.key.name,
                choices.join(" or "),
                settings.word(other)
            )));
        }
    }
    Ok(())
}

impl Settings {
    /// The word of a setting that is one of a few.
    fn word(&self, name: &str) -> String {
        self.get(name).as_ref().and_then(value::text_of).unwrap_or_default()
    }

    /// The need that keeps `key` from having an effect, if there is one.
    fn unmet(&self, key: &Key) -> Option<(&'static str, &'static [&'static str])> {
        let (other, choices) = key.needs?;
        let met = choices.contains(&self.word(other).as_str());
        self.unmet(Key::named(other)?).or((!met).then_some((other, choices)))
    }
}
