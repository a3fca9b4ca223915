//! Agents of standard parts and parts in Python.

use std::collections::BTreeMap;

use affectum::reaction::{GridWorld, Robot};
use affectum::reflection::{Appraiser, Dyna, DynaPlus, Emotional, Planner, RewardBias, Thought};
use affectum::routine::{self, Axis, Direct, Grid, Policy, TileCoding, UpdateRule};
use affectum::{Agent, Reaction, Reflection, Routine, Seed};
use affectum_lab::{Config, Located, StandardAgent, StandardHabits, StandardThought, Subject};
use pyo3::prelude::*;

use crate::error::{OrRaise, in_python, refusal};
use crate::habits::Habits;
use crate::levels::{PyReaction, PyReflection, PyRoutine};
use crate::object::{Object, Witness};
use crate::parts::{PyAppraiser, PyBias, PyPlanner, PyPolicy, PyRule, WithModel};
use crate::percept::{Sensed, Sorter};

/// A routine, which may have values to show.
pub(crate) trait Learning<P>: Routine<P> + Send + Sync {
    fn habits(&self) -> Option<Habits> {
        None
    }
}

pub(crate) type AnyRoutine<P> = Box<dyn Learning<P>>;
pub(crate) type AnyReflection<P> = Box<dyn Reflection<P> + Send + Sync>;
type Mixed<W> =
    Agent<W, AnyRoutine<<W as Reaction>::Percept>, AnyReflection<<W as Reaction>::Percept>>;

type AnyRule = Box<dyn UpdateRule + Send + Sync>;
type AnyPolicy = Box<dyn Policy + Send + Sync>;
type AnyPlanner = Box<dyn Planner + Send + Sync>;
type SortedHabits = StandardHabits<Sorter>;

impl<P: Sensed> Learning<P> for PyRoutine {}

impl<P: Sensed> Learning<P> for routine::Habits<Sorter, AnyRule, AnyPolicy> {
    fn habits(&self) -> Option<Habits> {
        Some(Habits::new(self.values(), self.discretizer().clone()))
    }
}

/// What is in Python: the fields of `affectum._parts.Parts`.
#[derive(FromPyObject)]
pub(crate) struct Parts {
    /// For each role, what makes its object.
    makers: BTreeMap<String, Py<PyAny>>,
    /// The bins of a world in Python: each axis's edges, its bins, and whether it is a category.
    axes: Vec<(f64, f64, usize, bool)>,
    tilings: Option<usize>,
    /// The number that the world's own interface gives its first action.
    pub first_action: i64,
}

impl Parts {
    pub(crate) fn is_empty(&self) -> bool {
        self.makers.is_empty()
    }

    pub(crate) fn has(&self, role: &str) -> bool {
        self.makers.contains_key(role)
    }

    /// The agent of one run.
    pub(crate) fn subject(&self, config: &Config, seed: Seed) -> affectum::Result<Subject> {
        in_python(|py| {
            let assembly = Assembly { py, parts: self, config, seed, witness: None };
            match assembly.body()? {
                Body::Maze(world, habits) => assembly.on_map(world, habits),
                Body::Robot(world, habits) => assembly.on_map(world, habits),
                Body::Foreign(habits) => {
                    assembly.agent(assembly.reaction()?, habits).map(Subject::new)
                }
            }
        })
    }

    /// Whether the percepts of a world in Python must have the paper's four signals.
    pub(crate) fn navigates(&self, config: &Config) -> bool {
        let appraises = !self.has("appraiser") && config.setting("affect") != "emotions";
        let waives = !self.has("bias") && config.setting("bias") == "farther";
        !self.has("reflection") && (appraises || waives)
    }
}

/// What the agent of a run has learned, whether it is standard or from [`Parts::subject`].
pub(crate) fn habits_of(subject: &Subject) -> Option<Habits> {
    fn mixed<W: Reaction + 'static>(subject: &Subject) -> Option<Habits> {
        subject.downcast_ref::<Mixed<W>>()?.mind().routine().habits()
    }
    type Standard<W, D> = Agent<W, StandardHabits<D>, StandardThought>;
    let maze = subject.downcast_ref::<Standard<GridWorld, Direct>>().map(|it| it.mind().routine());
    let robot = subject.downcast_ref::<Standard<Robot, Grid>>().map(|it| it.mind().routine());
    let standard =
        |values, grid: Option<&Grid>| Habits::new(values, Sorter::Standard(grid.cloned()));
    maze.map(|it| standard(it.values(), None))
        .or_else(|| robot.map(|it| standard(it.values(), Some(it.discretizer()))))
        .or_else(|| mixed::<GridWorld>(subject))
        .or_else(|| mixed::<Robot>(subject))
        .or_else(|| mixed::<PyReaction>(subject))
}

/// A world, with the standard habits for it.
#[allow(clippy::large_enum_variant, reason = "it is taken apart as soon as it is made")]
pub(crate) enum Body {
    Maze(GridWorld, SortedHabits),
    Robot(Robot, SortedHabits),
    Foreign(SortedHabits),
}

/// Makes the levels of one run.
pub(crate) struct Assembly<'a, 'py> {
    pub py: Python<'py>,
    pub parts: &'a Parts,
    pub config: &'a Config,
    pub seed: Seed,
    pub witness: Option<Witness>,
}

impl<'py> Assembly<'_, 'py> {
    pub(crate) fn body(&self) -> PyResult<Body> {
        if self.parts.has("reaction") {
            return self.foreign_habits().map(Body::Foreign);
        }
        match self.config.agent(self.seed).or_raise()? {
            StandardAgent::Maze(agent) => {
                let habits = agent.mind().routine().clone();
                Ok(Body::Maze(
                    agent.world().clone(),
                    habits.with_discretizer(Sorter::Standard(None)),
                ))
            }
            StandardAgent::Robot(agent) => {
                let habits = agent.mind().routine().clone();
                let sorter = Sorter::Standard(Some(habits.discretizer().clone()));
                Ok(Body::Robot(agent.world().clone(), habits.with_discretizer(sorter)))
            }
            _ => Err(refusal("this world takes no parts in Python")),
        }
    }

    /// The standard habits for percepts from Python.
    pub(crate) fn foreign_habits(&self) -> PyResult<SortedHabits> {
        let habits = self.config.habits().or_raise()?;
        let axis = |&(low, high, bins, category): &_| {
            Axis::new(low, high, bins).map(|axis| if category { axis.sharp() } else { axis })
        };
        let axes: affectum::Result<Vec<_>> = self.parts.axes.iter().map(axis).collect();
        let habits = match (axes.or_raise()?, self.parts.tilings) {
            (axes, _) if axes.is_empty() => {
                return Ok(habits.with_discretizer(Sorter::Standard(None)));
            }
            (axes, None) => habits.with_discretizer(Grid::new(axes).or_raise()?),
            (axes, Some(tilings)) => habits.with_tiles(&TileCoding::new(axes, tilings).or_raise()?),
        };
        let sorter = Sorter::Standard(Some(habits.discretizer().clone()));
        Ok(habits.with_discretizer(sorter))
    }

    pub(crate) fn reaction(&self) -> PyResult<PyReaction> {
        let object = self.make("reaction")?.ok_or_else(|| refusal("there is no reaction"))?;
        PyReaction::new(&object, self.parts.navigates(self.config))
    }

    pub(crate) fn routine<P: Sensed>(&self, standard: SortedHabits) -> PyResult<AnyRoutine<P>> {
        let sorter = standard.discretizer().clone();
        if let Some(object) = self.make("routine")? {
            return Ok(Box::new(PyRoutine::new(&object, sorter)?));
        }
        let sorter = match self.make("discretizer")? {
            Some(object) => Sorter::Python(object.method("state")?.into()),
            None => sorter,
        };
        let rule: AnyRule = match self.make("rule")? {
            Some(object) => Box::new(PyRule::new(&object)?),
            None => Box::new(standard.rule().clone()),
        };
        let policy: AnyPolicy = match self.make("policy")? {
            Some(object) => Box::new(PyPolicy::new(&object)?),
            None => Box::new(standard.policy().clone()),
        };
        Ok(Box::new(standard.with_discretizer(sorter).with_rule(rule).with_policy(policy)))
    }

    /// `foreign` says that percepts come from Python.
    pub(crate) fn reflection<P: Sensed>(&self, foreign: bool) -> PyResult<AnyReflection<P>> {
        if let Some(object) = self.make("reflection")? {
            return Ok(Box::new(PyReflection::new(&object)?));
        }
        let standard = self.config.thought(self.seed).or_raise()?;
        // Without the signals, the four frequencies would be readings of nothing.
        let blind = foreign && !self.parts.navigates(self.config);
        let temperament = standard.appraiser().temperament().filter(|_| blind);
        let appraiser: Box<dyn Appraiser<P> + Send + Sync> =
            match (self.make("appraiser")?, temperament) {
                (Some(object), _) => Box::new(PyAppraiser::new(&object)?),
                (None, Some(temperament)) => Box::new(Emotional::new(temperament.clone())),
                (None, None) => Box::new(standard.appraiser().clone()),
            };
        let bias: Box<dyn RewardBias<P> + Send + Sync> = match self.make("bias")? {
            Some(object) => Box::new(PyBias::new(&object)?),
            None => Box::new(standard.bias().clone()),
        };
        let planner: AnyPlanner = match (self.make("planner")?, self.make("model")?) {
            (Some(object), _) => Box::new(PyPlanner::new(&object)?),
            (None, Some(model)) => self.planner_around(&model)?,
            (None, None) => Box::new(standard.planner().clone()),
        };
        Ok(Box::new(Thought::new(appraiser, bias, planner)))
    }

    fn planner_around(&self, model: &Object) -> PyResult<AnyPlanner> {
        let steps = self.config.setting("planning-steps").parse()?;
        Ok(match self.config.setting("planner").as_str() {
            "dyna" => {
                let planner = Dyna::new(steps).or_raise()?;
                Box::new(WithModel::new(model, |model| planner.with_model(model))?)
            }
            "dyna-plus" => {
                let kappa = self.config.setting("kappa").parse()?;
                let planner = DynaPlus::new(steps, kappa).or_raise()?;
                Box::new(WithModel::new(model, |model| planner.with_model(model))?)
            }
            other => {
                let needs = "a model in Python needs the planner dyna or dyna-plus";
                return Err(refusal(format!("{needs}, not {other}")));
            }
        })
    }

    fn agent<W>(&self, world: W, habits: SortedHabits) -> PyResult<Mixed<W>>
    where
        W: Reaction<Percept: Sensed>,
    {
        let reflection = self.reflection(self.parts.has("reaction"))?;
        Ok(Agent::new(world, self.routine(habits)?, reflection, self.seed))
    }

    fn on_map<W>(&self, world: W, habits: SortedHabits) -> PyResult<Subject>
    where
        W: Reaction<Percept: Sensed + Located> + 'static,
    {
        let subject = Subject::located(self.agent(world, habits)?);
        let own_states = self.parts.has("routine") || self.parts.has("discretizer");
        Ok(if own_states { subject.with_own_states() } else { subject })
    }

    /// A new object for `role`, if that is in Python.
    fn make(&self, role: &'static str) -> PyResult<Option<Object<'py>>> {
        let object = self.parts.makers.get(role).map(|make| make.bind(self.py).call0());
        Ok(object.transpose()?.map(|object| Object { object, role, witness: self.witness.clone() }))
    }
}
