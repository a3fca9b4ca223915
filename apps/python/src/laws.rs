//! The laws, for levels with parts in Python.

use affectum::laws::{self, Law};
use affectum::{
    Action, Appraisal, Choice, Learner, Level, Moment, Reaction, Reflection, Result, Rng, Routine,
    Seed, State, Step, Task,
};
use pyo3::prelude::*;

use crate::assembly::{AnyReflection, AnyRoutine, Assembly, Body, Learning, Parts};
use crate::config::Config;
use crate::error::{OrRaise, Violation};
use crate::levels::PyReaction;
use crate::object::Witness;
use crate::percept::{Foreign, Sensed, Sorter};

const ROUTINE: [&str; 4] = ["routine", "discretizer", "rule", "policy"];
const REFLECTION: [&str; 5] = ["reflection", "appraiser", "bias", "planner", "model"];

/// Puts each level that has a part in Python through its laws.
#[pyfunction]
pub(crate) fn check(py: Python, config: &Config, parts: Parts) -> PyResult<()> {
    let (witness, seed) = (Witness::default(), Seed::from(config.0.schedule().seed));
    let assembly =
        Assembly { py, parts: &parts, config: &config.0, seed, witness: Some(witness.clone()) };
    let trial = Trial { assembly, witness };
    match trial.assembly.body()? {
        Body::Maze(world, habits) => trial.mind(world, &habits),
        Body::Robot(world, habits) => trial.mind(world, &habits),
        Body::Foreign(habits) => {
            let make = || trial.assembly.reaction().map(|it| Doubted(Some(it)));
            trial.judge(Level::Reaction, make, || Doubted(None), |make| laws::reaction(make))?;
            trial.mind(trial.assembly.reaction()?, &habits)
        }
    }
}

struct Trial<'a, 'py> {
    assembly: Assembly<'a, 'py>,
    witness: Witness,
}

impl Trial<'_, '_> {
    /// Tests the upper levels, on percepts from a random walk in `world`.
    fn mind<W>(&self, world: W, habits: &affectum_lab::StandardHabits<Sorter>) -> PyResult<()>
    where
        W: Reaction<Percept: Sensed>,
    {
        let (parts, task) = (self.assembly.parts, world.task());
        let percepts = laws::percepts(world).or_raise()?;
        if ROUTINE.iter().any(|role| parts.has(role)) {
            let make = || self.assembly.routine(habits.clone());
            let spare = || -> AnyRoutine<_> { Box::new(Absent) };
            self.judge(Level::Routine, make, spare, |make| laws::routine(make, &task, &percepts))?;
        }
        if REFLECTION.iter().any(|role| parts.has(role)) {
            let make = || self.assembly.reflection(parts.has("reaction"));
            let spare = || -> AnyReflection<_> { Box::new(Absent) };
            let test = |make: &dyn Fn() -> _| laws::reflection(make, &task, &percepts);
            self.judge(Level::Reflection, make, spare, test)?;
        }
        Ok(())
    }

    /// Runs `test` on what `make` gives. The laws expect no error of that, so after one they get a
    /// `spare` that fails at once.
    fn judge<T>(
        &self,
        level: Level,
        make: impl Fn() -> PyResult<T>,
        spare: impl Fn() -> T,
        test: impl FnOnce(&dyn Fn() -> T) -> Result<(), laws::Violation>,
    ) -> PyResult<()> {
        let py = self.assembly.py;
        make()?;
        let verdict = test(&|| self.witness.watch(|_| make()).unwrap_or_else(|_| spare()));
        self.witness.interruption(py).map_or(Ok(()), Err)?;
        verdict.map_err(|violation| {
            let (law, steps) = (format!("{:?}", violation.law()), violation.steps());
            let error = Violation::new_err((format!("the {level} level: {violation}"), law, steps));
            let raised = self.witness.latest(py).filter(|_| violation.law() == Law::NeverFails);
            error.set_cause(py, raised);
            error
        })
    }
}

/// A world that is asked for its task after every call.
struct Doubted(Option<PyReaction>);

impl Doubted {
    fn with<T>(&mut self, call: impl FnOnce(&mut PyReaction) -> Result<T>) -> Result<T> {
        let world = self.0.as_mut().ok_or_else(unmade)?;
        let answer = call(world)?;
        world.refresh_task().map(|()| answer)
    }
}

impl Reaction for Doubted {
    type Percept = Foreign;

    fn task(&self) -> Task {
        self.0.as_ref().map_or(Task::new(1, 1.0), Reaction::task)
    }

    fn reset(&mut self, rng: &mut Rng) -> Result<Foreign> {
        self.with(|world| world.reset(rng))
    }

    fn act(&mut self, action: Action, rng: &mut Rng) -> Result<Step<Foreign>> {
        self.with(|world| world.act(action, rng))
    }
}

/// A level that could not be made.
struct Absent;

fn unmade() -> affectum::Error {
    affectum::Error::new("it could not be made again")
}

impl Learner for Absent {}

impl<P> Learning<P> for Absent {}

impl<P> Routine<P> for Absent {
    fn state(&mut self, _: &P) -> Result<State> {
        Err(unmade())
    }

    fn choose(&mut self, _: &P, _: State, _: &mut Rng) -> Result<Choice> {
        Err(unmade())
    }
}

impl<P> Reflection<P> for Absent {
    fn appraise(&mut self, _: &Moment<P>, _: &dyn Learner) -> Result<Appraisal> {
        Err(unmade())
    }
}
