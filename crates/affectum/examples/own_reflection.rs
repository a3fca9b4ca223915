//! Swaps the reflection level for one that feels surprise, and dwells on the last hundred steps.

use affectum::reaction::GridWorld;
use affectum::routine::Habits;
use affectum::*;

#[derive(Default)]
struct Brooder(Vec<Transition>);

impl<P> Reflection<P> for Brooder {
    fn appraise(&mut self, moment: &Moment<P>, values: &dyn Learner) -> Result<Appraisal> {
        let surprise = values.td_error(&moment.transition)?.tanh();
        Ok(Appraisal::new(Affect::new(surprise, surprise.abs()), moment.transition.reward))
    }

    fn plan(&mut self, step: &Transition, learner: &mut dyn Learner, rng: &mut Rng) -> Result<()> {
        self.0.push(*step);
        let recent = &self.0[self.0.len().saturating_sub(100)..];
        rng.sample(recent, 20, |step, rng| learner.update(step, rng))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    laws::reflection(Brooder::default, &Task::new(4, 10.0), &[()])?;

    let habits = Habits::new(0.5, 0.95)?;
    let mut agent = Agent::new(GridWorld::dyna_maze(), habits, Brooder::default(), 1);
    for _ in 0..10 {
        let episode = agent.episode()?;
        println!("{:4} steps, arousal {:.2}", episode.steps(), episode.affect().arousal);
    }
    Ok(())
}
