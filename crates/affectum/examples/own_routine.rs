//! Swaps the routine level for hand-written behaviour, which learns nothing but still feels.

use affectum::reaction::{GridPercept, GridWorld};
use affectum::reflection::Thought;
use affectum::*;

/// Goes straight on, and turns at random at a wall, and now and then without one.
struct Bouncer(Action);

impl Learner for Bouncer {}

impl Routine<GridPercept> for Bouncer {
    fn state(&mut self, percept: &GridPercept) -> Result<State> {
        Ok(percept.state())
    }

    fn choose(&mut self, percept: &GridPercept, _: State, rng: &mut Rng) -> Result<Choice> {
        if percept.collided() || rng.chance(0.2) {
            self.0 = Action::new(rng.below(4));
        }
        Ok(Choice::greedy(self.0))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (world, bouncer) = (GridWorld::dyna_maze(), || Bouncer(Action::new(0)));
    laws::routine(bouncer, &world.task(), &laws::percepts(world.clone())?)?;

    let mut agent = Agent::new(world, bouncer(), Thought::default(), 1);
    for _ in 0..5 {
        let episode = agent.episode()?;
        println!("{:4} steps, valence {:+.2}", episode.steps(), episode.affect().valence);
    }
    Ok(())
}
