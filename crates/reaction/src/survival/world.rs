//! The world and its turn.

use affectum_core::survival::{Intention, Need, Needs, Position, View};
use affectum_core::{AgentId, End, Error, Result, Rng, Step, Task};
use serde::{Deserialize, Serialize, Serializer};

use super::body::{Body, Surroundings};
use super::deed::Deed;
use super::nearby::Nearby;
use super::predator::{Predator, SCENT};
use super::senses::{Scene, notice};
use super::{Place, Settings};

/// Where an agent is in its life.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    /// Its life has just begun, and it has not acted yet.
    Born,
    /// It has lived through the last turn.
    Living,
    /// It died in the last turn.
    Died,
    /// It died earlier, in a world without rebirth.
    Dead,
}

impl Status {
    /// Whether it will act in the next turn.
    pub fn is_alive(self) -> bool {
        matches!(self, Self::Born | Self::Living)
    }
}

/// Grass with trees, pools and rocks, predators, and the bodies of any number of agents.
///
/// The order of the agents is their social order. Of two that reach a resource in the same turn,
/// the earlier gets it.
///
/// ```
/// use affectum_core::survival::{Intention, Need};
/// use affectum_core::Rng;
/// use affectum_reaction::survival::{Settings, World};
///
/// let mut rng = Rng::new(1);
/// let mut world = World::new(Settings::default(), 2, &mut rng)?;
/// world.turn(&[Intention::Take(Need::Food), Intention::Wander], &mut rng)?;
/// assert_eq!(world.steps()[1].percept.needs[Need::Water], 99.0);
/// # Ok::<(), affectum_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Stored")]
pub struct World {
    state: Stored,
    places_nearby: Nearby,
    predators_nearby: Nearby,
    bodies_nearby: Nearby,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Stored {
    settings: Settings,
    turns: u64,
    places: Vec<Place>,
    predators: Vec<Predator>,
    bodies: Vec<Body>,
    steps: Vec<Step<View>>,
}

impl World {
    /// What it asks of a mind: one of [`Intention::ALL`] each turn. The reward is the fall in
    /// drive, which is the sum of the squared shares that the needs lack, and −1 for dying.
    pub const TASK: Task = Task::new(Intention::ALL.len(), 1.0);

    /// A world laid out at random, with this many newborn agents.
    pub fn new(settings: Settings, agents: usize, rng: &mut Rng) -> Result<Self> {
        settings.check()?;
        settings.check_room_for(agents)?;
        let places = Place::scatter(&settings, rng);
        let predators = (0..settings.predators).map(|_| Predator::new(&settings, rng)).collect();
        let bodies: Vec<_> = (0..agents).map(|_| Body::new(&settings, rng)).collect();
        let views = bodies
            .iter()
            .enumerate()
            .map(|(n, body)| View::new(AgentId::new(n), body.at, body.needs));
        let steps = views.map(|view| Step::new(view, 0.0, None)).collect();
        let mut world =
            Self::try_from(Stored { settings, turns: 0, places, predators, bodies, steps })?;
        world.sense();
        Ok(world)
    }

    /// Plays one turn, with an intention for each agent. Those of the dead are ignored.
    pub fn turn(&mut self, intentions: &[Intention], rng: &mut Rng) -> Result<()> {
        let agents = self.state.bodies.len();
        if intentions.len() != agents {
            return Err(Error::parameter("the number of intentions", intentions.len(), agents));
        }
        self.state.turns = self.state.turns.saturating_add(1);
        self.move_bodies(intentions, rng);
        self.locate_bodies();
        self.move_predators(rng);
        self.locate_predators();
        self.pass_time(rng);
        self.sense();
        Ok(())
    }

    /// What the last turn was to each agent: its view, its reward, and whether it died.
    pub fn steps(&self) -> &[Step<View>] {
        &self.state.steps
    }

    /// Where `agent` is in its life. One that is not of this world counts as dead.
    pub fn status(&self, agent: AgentId) -> Status {
        self.state.bodies.get(agent.index()).map_or(Status::Dead, |body| body.status)
    }

    /// How many turns have been played.
    pub fn turns(&self) -> u64 {
        self.state.turns
    }

    /// What it is like.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// Its trees, pools and rocks.
    pub fn places(&self) -> &[Place] {
        &self.state.places
    }

    /// Where the living predators are.
    pub fn predators(&self) -> impl Iterator<Item = Position> {
        self.state
            .predators
            .iter()
            .filter(|predator| predator.is_alive())
            .map(|predator| predator.at)
    }

    /// Whether `agent` can see what is at `cell`.
    pub fn sees(&self, agent: AgentId, cell: Position) -> bool {
        self.state
            .bodies
            .get(agent.index())
            .is_some_and(|body| self.state.settings.sees(body.at, cell))
    }

    fn move_bodies(&mut self, intentions: &[Intention], rng: &mut Rng) {
        let Stored { settings, places, predators, bodies, steps, .. } = &mut self.state;
        let (places_nearby, predators_nearby) = (&self.places_nearby, &self.predators_nearby);
        let mut around =
            Surroundings { settings, places, predators, places_nearby, predators_nearby };
        for ((body, step), &intention) in bodies.iter_mut().zip(steps).zip(intentions) {
            body.deeds.clear();
            if body.status.is_alive() {
                body.status = Status::Living;
                body.act(intention, &step.percept, &mut around, rng);
            } else if settings.rebirth {
                *body = Body::new(settings, rng);
            } else {
                body.status = Status::Dead;
            }
        }
    }

    fn move_predators(&mut self, rng: &mut Rng) {
        let Stored { settings, places, predators, bodies, .. } = &mut self.state;
        for predator in predators {
            let living = |number: usize| bodies[number].status == Status::Living;
            let prey = self.bodies_nearby.nearest(predator.at, SCENT, living);
            let resource = self.places_nearby.nearest(predator.at, SCENT, |n| places[n].stocked);
            if let Some(victim) = predator.prowl(prey, resource.map(|(_, at)| at), settings, rng) {
                bodies[victim].needs.change(Need::Health, -settings.damage);
                bodies[victim].deeds.push((Deed::Attacked { damage: settings.damage }, None));
            }
        }
    }

    fn pass_time(&mut self, rng: &mut Rng) {
        let Stored { settings, places, bodies, .. } = &mut self.state;
        places.iter_mut().for_each(|place| place.change(settings, rng));
        for body in bodies.iter_mut().filter(|body| body.status == Status::Living) {
            body.needs.change(Need::Food, -settings.hunger);
            body.needs.change(Need::Water, -settings.thirst);
            if body.needs.lowest() <= 0.0 {
                body.status = Status::Died;
                body.deeds.push((Deed::Dies(body.needs.pressing()), None));
            }
        }
    }

    fn sense(&mut self) {
        let Stored { settings, places, bodies, steps, .. } = &mut self.state;
        let Self { places_nearby, predators_nearby, bodies_nearby, .. } = self;
        let scene = Scene { settings, places, places_nearby, predators_nearby, bodies_nearby };
        for (number, step) in steps.iter_mut().enumerate() {
            let (view, status) = (&mut step.percept, bodies[number].status);
            step.reward = match status {
                Status::Living => drive(&view.needs) - drive(&bodies[number].needs),
                Status::Died => -1.0,
                Status::Born | Status::Dead => 0.0,
            };
            step.end = (!status.is_alive()).then_some(End::Failure);
            match status {
                Status::Living | Status::Died => scene.witness(bodies, view),
                Status::Born | Status::Dead => view.events.clear(),
            }
            if status != Status::Dead {
                scene.look(bodies, view);
                notice(&mut bodies[number], view);
            }
        }
    }

    fn locate_bodies(&mut self) {
        let present =
            self.state.bodies.iter().enumerate().filter(|(_, body)| body.status != Status::Dead);
        self.bodies_nearby.fill(present.map(|(number, body)| (number, body.at)));
    }

    fn locate_predators(&mut self) {
        let alive =
            self.state.predators.iter().enumerate().filter(|(_, predator)| predator.is_alive());
        self.predators_nearby.fill(alive.map(|(number, predator)| (number, predator.at)));
    }
}

/// How far the needs are from being met. Its fall is the reward, as in homeostatic reinforcement
/// learning, so that the same apple is worth more to a hungrier agent.
fn drive(needs: &Needs) -> f64 {
    Need::ALL.iter().map(|&need| 1.0 - needs[need] / 100.0).map(|lack| lack * lack).sum()
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.serialize(serializer)
    }
}

impl Stored {
    /// Whether there is a view for each body, and all that is indexed or walked to lies within.
    fn is_sound(&self) -> bool {
        let views = || self.steps.iter().map(|step| &step.percept);
        let mut cells = (self.places.iter().map(|place| place.at))
            .chain(self.predators.iter().map(|predator| predator.at))
            .chain(self.bodies.iter().flat_map(Body::cells))
            .chain(views().flat_map(|view| view.predators.iter().copied()))
            .chain(views().flat_map(|view| view.resources.into_iter().flatten()))
            .chain(views().flat_map(|view| view.others.iter().map(|other| other.at)));
        views().map(|view| view.id.index()).eq(0..self.bodies.len())
            && cells.all(|at| self.settings.contains(at))
    }
}

impl TryFrom<Stored> for World {
    type Error = Error;

    fn try_from(state: Stored) -> Result<Self> {
        state.settings.check()?;
        state.settings.check_room_for(state.bodies.len())?;
        if !state.is_sound() {
            return Err(Error::new("the stored world does not fit its own settings"));
        }
        let empty = Nearby::new(&state.settings);
        let mut places_nearby = empty.clone();
        places_nearby.fill(state.places.iter().map(|place| place.at).enumerate());
        let mut world =
            Self { state, places_nearby, predators_nearby: empty.clone(), bodies_nearby: empty };
        world.locate_bodies();
        world.locate_predators();
        Ok(world)
    }
}

#[cfg(test)]
mod tests;
