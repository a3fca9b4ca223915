//! An agent with its types erased, so that one runner serves every kind.

use std::any::Any;
use std::fmt;

use affectum::reaction::{Cell, Direction, Drive, GridPercept, RobotPercept};
use affectum::{Action, Agent, Episode, Reaction, Reflection, Result, Routine, State};

use super::run::Watch;

/// The percept of a body on a map.
pub trait Located {
    /// The names of the actions, for `steps.csv`.
    const ACTIONS: &'static [&'static str];

    /// Whether the body steps from cell to cell in the four directions, with the map's states.
    /// The report then draws its policy, and otherwise its tracks.
    const ON_GRID: bool;

    /// Where the body is. Cell X,Y reaches from X to X + 1, and from Y to Y + 1.
    fn position(&self) -> (f64, f64);

    /// The cell of that position.
    fn cell(&self) -> Cell {
        let (x, y) = self.position();
        Cell::new(x as usize, y as usize)
    }
}

impl Located for GridPercept {
    const ACTIONS: &'static [&'static str] = &Direction::NAMES;
    const ON_GRID: bool = true;

    #[inline]
    fn position(&self) -> (f64, f64) {
        (f64::from(self.cell().x as u32), f64::from(self.cell().y as u32))
    }

    #[inline]
    fn cell(&self) -> Cell {
        Self::cell(self)
    }
}

impl Located for RobotPercept {
    const ACTIONS: &'static [&'static str] = &Drive::NAMES;
    const ON_GRID: bool = false;

    fn position(&self) -> (f64, f64) {
        (self.pose().x, self.pose().y)
    }
}

/// The agent of one run of an [`Experiment`](crate::Experiment), whatever its levels.
pub struct Subject {
    pub(super) agent: Box<dyn Live>,
    pub(super) body: Option<Body>,
}

/// What [`Located`] says of a body.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Body {
    pub actions: &'static [&'static str],
    pub on_grid: bool,
    pub own_states: bool,
}

impl Body {
    pub(super) fn states_are_cells(self) -> bool {
        self.on_grid && !self.own_states
    }
}

impl Subject {
    /// An agent in any world.
    pub fn new<W, Ro, Re>(agent: Agent<W, Ro, Re>) -> Self
    where
        W: Reaction + 'static,
        Ro: Routine<W::Percept> + 'static,
        Re: Reflection<W::Percept> + 'static,
    {
        Self { agent: Box::new((agent, |_: &W::Percept| None)), body: None }
    }

    /// An agent whose whereabouts are recorded too. The report draws them if the experiment
    /// [has a map](crate::Experiment::with_map).
    pub fn located<W, Ro, Re>(agent: Agent<W, Ro, Re>) -> Self
    where
        W: Reaction<Percept: Located> + 'static,
        Ro: Routine<W::Percept> + 'static,
        Re: Reflection<W::Percept> + 'static,
    {
        let body =
            Body { actions: W::Percept::ACTIONS, on_grid: W::Percept::ON_GRID, own_states: false };
        let locate = |percept: &W::Percept| Some((percept.cell(), percept.position()));
        Self { agent: Box::new((agent, locate)), body: Some(body) }
    }

    /// Says that its routine's states are not the map's cells, so that no policy is drawn from them.
    #[must_use]
    pub fn with_own_states(self) -> Self {
        Self { body: self.body.map(|body| Body { own_states: true, ..body }), ..self }
    }

    /// The agent, if it is an `A`.
    pub fn downcast_ref<A: 'static>(&self) -> Option<&A> {
        self.agent.as_any().downcast_ref()
    }
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subject").finish_non_exhaustive()
    }
}

/// One dynamic call lasts an episode, so the steps cost what they would without it.
pub(super) trait Live {
    fn episode(&mut self, max_steps: u64, watch: &mut Watch) -> Result<Episode>;
    fn readings(&self, out: &mut dyn FnMut(&str, f64));
    fn value(&self, state: State, action: Action) -> Result<f64>;
    fn as_any(&self) -> &dyn Any;
}

impl<W, Ro, Re, L> Live for (Agent<W, Ro, Re>, L)
where
    W: Reaction + 'static,
    Ro: Routine<W::Percept> + 'static,
    Re: Reflection<W::Percept> + 'static,
    L: Fn(&W::Percept) -> Option<(Cell, (f64, f64))>,
{
    fn episode(&mut self, max_steps: u64, watch: &mut Watch) -> Result<Episode> {
        let (agent, locate) = self;
        agent.set_max_steps(max_steps);
        agent.episode_with(|record, agent| {
            let place = agent.percept().and_then(&*locate);
            watch.see(record, place, |out| agent.readings(out))
        })
    }

    fn readings(&self, out: &mut dyn FnMut(&str, f64)) {
        self.0.readings(out);
    }

    fn value(&self, state: State, action: Action) -> Result<f64> {
        self.0.mind().routine().value(state, action)
    }

    fn as_any(&self) -> &dyn Any {
        &self.0
    }
}
