use affectum_core::*;
use affectum_reflection::{
    AffectiveState, AnyBias, Appraiser, Bias, FartherBias, MoodBias, RandomBias, RewardBias,
    Thought,
};

use crate::signals::{Blank, Signals, TASK, every_percept};

/// Feels good on a step marked `+`, bad on one marked `-`, and else nothing.
struct Told;

impl Appraiser<Signals> for Told {
    fn appraise(&mut self, moment: &Moment<Signals>, _: &dyn Learner) -> Result<Affect> {
        let has = |mark| f64::from(moment.percept.0.contains(mark));
        Ok(Affect::new(has('+') - has('-'), 0.0))
    }
}

/// The perceived rewards of the steps, of which one marked `!` ends its episode.
fn perceived(bias: impl RewardBias<Signals>, steps: &[(&str, f64)]) -> Vec<f64> {
    let mut thought = Thought::default().with_appraiser(Told).with_bias(bias);
    let mut ended = true;
    let perceive = |&(marks, reward): &(&str, f64)| {
        let end = marks.contains('!').then_some(End::Goal);
        let step = Step::new(Signals(marks.to_owned()), reward, end);
        if std::mem::replace(&mut ended, end.is_some()) {
            thought.begin(&TASK, &step.percept).unwrap();
        }
        let moment =
            Moment::new(State::new(0), Choice::greedy(Action::new(0)), &step, State::new(0));
        thought.appraise(&moment, &Blank).unwrap().reward
    };
    steps.iter().map(perceive).collect()
}

const WALK: [(&str, f64); 4] = [("+n", -1.0), ("-f", -1.0), ("", -1.0), ("+f", -1.0)];

#[test]
fn each_bias_waives_its_own_steps() {
    assert_eq!(perceived(Bias::Off, &WALK), [-1.0; 4]);
    assert_eq!(perceived(Bias::Previous, &WALK), [-1.0, 0.0, -1.0, -1.0]);
    assert_eq!(perceived(Bias::Current, &WALK), [0.0, -1.0, -1.0, 0.0]);
    assert_eq!(perceived(FartherBias, &WALK), [-1.0, 0.0, -1.0, 0.0]);
}

#[test]
fn a_bias_is_the_same_in_a_box_or_chosen_at_run_time() {
    let expected = perceived(Bias::Current, &WALK);
    assert_eq!(perceived(Box::new(Bias::Current), &WALK), expected);
    assert_eq!(perceived(AnyBias::Valence(Bias::Current), &WALK), expected);
    assert_eq!(perceived(AnyBias::Farther(FartherBias), &WALK), perceived(FartherBias, &WALK));
}

#[test]
fn a_good_mood_multiplies_a_gain_and_divides_a_loss() {
    let perceive = |mood, reward| {
        let (step, mut felt) = (Step::new((), reward, None), AffectiveState::default());
        felt.mood = mood;
        let moment =
            Moment::new(State::new(0), Choice::greedy(Action::new(0)), &step, State::new(0));
        MoodBias::new(4.0).unwrap().perceive(&moment, felt, &TASK).unwrap()
    };
    assert_eq!([perceive(0.5, 3.0), perceive(0.5, -3.0)], [6.0, -1.5]);
    assert_eq!([perceive(-1.0, 3.0), perceive(-1.0, -3.0)], [0.75, -12.0]);
}

#[test]
fn a_goal_and_a_penalty_stay() {
    let steps = [("+", -100.0), ("+!", 10.0), ("+!", -1.0)];
    assert_eq!(perceived(Bias::Current, &steps), [-100.0, 10.0, -1.0]);
}

#[test]
fn the_last_episodes_valence_does_not_carry_over() {
    assert_eq!(perceived(Bias::Previous, &[("+!", 10.0), ("+", -1.0)]), [10.0, -1.0]);
}

#[test]
fn the_random_control_waives_at_its_rate() {
    let bias = RandomBias::new(0.3, Rng::new(1)).unwrap();
    let mean = perceived(bias, &[("", -1.0); 10_000]).iter().sum::<f64>() / 1e4;
    assert!((mean + 0.7).abs() < 0.02, "{mean}");
}

#[test]
fn every_bias_obeys_the_laws() -> Result<(), laws::Violation> {
    let percepts = every_percept();
    for bias in [Bias::Off, Bias::Previous, Bias::Current] {
        laws::reflection(|| Thought::default().with_bias(bias), &TASK, &percepts)?;
    }
    laws::reflection(|| Thought::default().with_bias(FartherBias), &TASK, &percepts)?;
    let random = RandomBias::new(0.5, Rng::new(1))?;
    laws::reflection(|| Thought::default().with_bias(random.clone()), &TASK, &percepts)
}
