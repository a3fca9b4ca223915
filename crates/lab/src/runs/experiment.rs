//! What to run.

use std::fmt;
use std::sync::Arc;

use affectum::reaction::Map;
use affectum::{Seed, check};

use crate::{Key, Subject};

/// How many runs there are, how long, and from which seed. The default is that of Feldmaier and
/// Diepold (2014).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Schedule {
    /// How many independent agents learn: 50.
    pub runs: u64,
    /// How many episodes each has: 20.
    pub episodes: u64,
    /// The steps after which an episode is cut off: 2,000. It replaces an agent's own limit.
    pub max_steps: u64,
    /// The steps after which a run ends, even before its last episode: no limit.
    pub total_steps: Option<u64>,
    /// The seed of all runs: 1.
    pub seed: u64,
}

impl Schedule {
    /// The most runs that an experiment may have.
    pub const MAX_RUNS: u64 = 1_000_000_000;
    /// The most episodes that a run may have.
    pub const MAX_EPISODES: u64 = 1_000_000;
    /// The largest limit on steps.
    pub const MAX_STEPS: u64 = 1_000_000_000_000;

    /// The default schedule, with this many runs.
    pub fn of_runs(runs: u64) -> Self {
        Self { runs, episodes: 20, max_steps: 2000, total_steps: None, seed: 1 }
    }

    /// The same with this many episodes in a run.
    #[must_use]
    pub fn with_episodes(self, episodes: u64) -> Self {
        Self { episodes, ..self }
    }

    /// The same with episodes that are cut off after this many steps.
    #[must_use]
    pub fn with_max_steps(self, max_steps: u64) -> Self {
        Self { max_steps, ..self }
    }

    /// The same with runs that end after this many steps.
    #[must_use]
    pub fn with_total_steps(self, total_steps: u64) -> Self {
        Self { total_steps: Some(total_steps), ..self }
    }

    /// The same with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(crate) fn check(&self) -> affectum::Result<()> {
        check::within("runs", self.runs, 1..=Self::MAX_RUNS)?;
        check::within("episodes", self.episodes, 1..=Self::MAX_EPISODES)?;
        check::within("max-steps", self.max_steps, 1..=Self::MAX_STEPS)?;
        check::within("total-steps", self.total_steps.unwrap_or(1), 1..=Self::MAX_STEPS)?;
        Ok(())
    }
}

impl Default for Schedule {
    fn default() -> Self {
        Self::of_runs(50)
    }
}

type Factory<'a> = dyn Fn(Seed) -> affectum::Result<Subject> + Send + Sync + 'a;

/// A schedule, and a way to make the agent of each run. Any of its levels may be your own.
///
/// ```
/// use affectum::Agent;
/// use affectum::reaction::GridWorld;
/// use affectum::reflection::Thought;
/// use affectum::routine::Habits;
/// use affectum_lab::{Experiment, Runner, Schedule, Subject};
///
/// let experiment = Experiment::new(Schedule::of_runs(5), |seed| {
///     let habits = Habits::new(0.5, 0.95)?;
///     Ok(Subject::new(Agent::new(GridWorld::dyna_maze(), habits, Thought::default(), seed)))
/// });
/// assert_eq!(Runner::new(2)?.summarize(&experiment)?.runs(), 5);
/// # Ok::<(), affectum_lab::Error>(())
/// ```
pub struct Experiment<'a> {
    pub(crate) schedule: Schedule,
    pub(crate) make: Box<Factory<'a>>,
    pub(crate) map: Option<Map>,
    pub(crate) change: Option<(u64, Map)>,
    pub(crate) trace: bool,
    pub(crate) provenance: Option<Provenance>,
    /// About the most memory that one run can take, or 0 if that is not known.
    pub(crate) run_bytes: usize,
}

/// How to run an experiment of built-in levels again.
pub(crate) struct Provenance {
    pub command: String,
    pub settings: Vec<(&'static Key, String)>,
    pub files: Vec<(&'static str, Arc<Vec<u8>>)>,
}

impl<'a> Experiment<'a> {
    /// Calls `make` once for each run, with that run's seed.
    pub fn new(
        schedule: Schedule,
        make: impl Fn(Seed) -> affectum::Result<Subject> + Send + Sync + 'a,
    ) -> Self {
        let make = Box::new(make);
        Self {
            schedule,
            make,
            map: None,
            change: None,
            trace: false,
            provenance: None,
            run_bytes: 0,
        }
    }

    /// Has the report draw this map, with what each [`Subject::located`] learned and felt there.
    #[must_use]
    pub fn with_map(self, map: Map) -> Self {
        Self { map: Some(map), ..self }
    }

    /// Tells the report that the world changes into `map` after this many steps of a run.
    #[must_use]
    pub fn with_change(self, after: u64, map: Map) -> Self {
        Self { change: Some((after, map)), ..self }
    }

    /// Whether every step is written too, to `steps.csv`.
    #[must_use]
    pub fn with_trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }

    /// The same schedule and maps, with other agents. No config describes those, so none is written.
    #[must_use]
    pub fn with_subjects(
        self,
        make: impl Fn(Seed) -> affectum::Result<Subject> + Send + Sync + 'a,
    ) -> Self {
        Self { make: Box::new(make), provenance: None, ..self }
    }

    pub(crate) fn with_provenance(self, provenance: Provenance) -> Self {
        Self { provenance: Some(provenance), ..self }
    }

    pub(crate) fn with_run_bytes(self, run_bytes: usize) -> Self {
        Self { run_bytes, ..self }
    }

    /// How many runs there are, how long, and from which seed.
    pub fn schedule(&self) -> Schedule {
        self.schedule
    }
}

impl fmt::Debug for Experiment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Experiment").field("schedule", &self.schedule).finish_non_exhaustive()
    }
}
