//! From steps to hopes, fears and impulses, on worked values.

use affectum_core::{Action, Choice, End, Learner, Moment, Result, State, Step, Task, Transition};
use affectum_reflection::{Appraiser, Emotional, Prospect, Temperament, core_affect};
use shame_nn::{Emotions, Feelings, Pair, Personality};

use crate::signals::TASK;

/// The state, the action, the reward and the next state.
type Row = (usize, usize, f64, usize);

/// The next state of a step that ends its episode.
const GOAL: usize = 99;

/// Fixed values of the states, with γ 0.5.
struct Fixed(fn(usize) -> f64);

const ZERO: Fixed = Fixed(|_| 0.0);

impl Learner for Fixed {
    fn value(&self, state: State, _: Action) -> Result<f64> {
        Ok(self.0(state.index()))
    }

    fn td_error(&self, t: &Transition) -> Result<f64> {
        let onward = if t.terminal { 0.0 } else { 0.5 * self.0(t.next.index()) };
        Ok(t.reward + onward - self.0(t.state.index()))
    }
}

fn hero() -> Temperament {
    Temperament::new(Personality::hero())
}

/// Each row is an episode of its own, so that it may start anywhere.
fn live(task: Task, values: &dyn Learner, rows: &[Row]) -> Emotional {
    let mut appraiser = Emotional::new(hero());
    for &(state, action, reward, next) in rows {
        let step = Step::new((), reward, (next == GOAL).then_some(End::Goal));
        let choice = Choice::greedy(Action::new(action));
        let moment = Moment::new(State::new(state), choice, &step, State::new(next));
        appraiser.begin(&task, &()).unwrap();
        let affect = appraiser.appraise(&moment, values).unwrap();
        assert_eq!(affect, appraiser.temperament().affect());
    }
    appraiser
}

/// The hope on coming to state 0 after the rows. A step costs 1, and the reward scale is 10.
fn hope(values: &dyn Learner, rows: &[Row]) -> f64 {
    live(TASK, values, &[rows, &[(50, 0, -1.0, 0)]].concat()).temperament().prospect().hope()
}

#[track_caller]
fn close(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-9, "{a} is not {b}");
}

#[track_caller]
fn assert_same(found: Emotions, expected: Emotions) {
    assert!(Pair::ALL.iter().all(|&it| (found[it] - expected[it]).abs() < 1e-4), "{found:?}");
}

const SAFE: Row = (0, 0, -1.0, 1);
/// Half of the reward scale worse than an ordinary step.
const FALL: Row = (0, 0, -6.0, 2);

#[test]
fn a_gain_is_measured_against_an_ordinary_step_and_the_mean_way_onward() {
    let rows = [SAFE, FALL, SAFE, SAFE];
    close(hope(&ZERO, &rows), -0.25);
    // The ways onward are worth 2 and −4, and 0.5 on average, so the gains are 0.15 and −0.95.
    let values = Fixed(|state| [3.0, 4.0, -8.0].get(state).copied().unwrap_or(0.0));
    close(hope(&values, &rows), 0.75_f64.sqrt() * 0.15 - 0.5 * 0.95);
}

#[test]
fn a_fear_fades_as_a_mean_over_thirty_visits_and_ends_below_half_a_percent() {
    let after = |visits: usize| hope(&ZERO, &[vec![FALL], vec![SAFE; visits]].concat());
    let fear = |chance: f64| -0.5 * chance.sqrt();
    close(after(9), fear(0.1));
    close(after(29), fear(1.0 / 30.0));
    // (29/30)ᵏ / 30 falls below 0.005 at k = 56.
    close(after(29 + 55), fear((29.0_f64 / 30.0).powi(55) / 30.0));
    close(after(29 + 56), 0.0);
}

#[test]
fn rewards_within_an_eighth_of_the_scale_are_one_outcome_with_their_mean() {
    let prize = |action, reward| (0, action, reward, 2);
    let alike = [SAFE, prize(0, 3.0), prize(0, 4.0), prize(0, 4.25)];
    close(hope(&ZERO, &alike), 0.75_f64.sqrt() * 0.475);

    let apart = |a: f64, b: f64| a.hypot(b) * 0.5_f64.sqrt();
    close(hope(&ZERO, &[prize(0, 3.0), prize(0, 4.25)]), apart(0.4, 0.525));
    close(hope(&ZERO, &[prize(0, 3.0), prize(1, 4.0)]), apart(0.4, 0.5));
}

#[test]
fn a_seventeenth_outcome_takes_the_place_of_the_rarest() {
    let mut rows = vec![FALL];
    rows.extend((0..30).map(|visit| (0, 0, -1.0, 10 + visit / 2)));
    rows.push((0, 0, 4.0, 3));
    let forgotten = (29.0_f64 / 30.0).powi(2) / 30.0;
    close(hope(&Fixed(|_| 4.0), &rows), 0.5 * (1.0 / 30.0 / (1.0 - forgotten)).sqrt());
}

#[test]
fn without_a_step_reward_the_mean_of_the_steps_that_end_nothing_stands_in() {
    let rows = [(5, 0, -2.0, 6), (6, 0, -3.0, 7), (0, 0, 2.0, GOAL), (7, 0, -7.0, 0)];
    close(live(Task::new(4, 10.0), &ZERO, &rows).temperament().prospect().hope(), 0.6);
}

#[test]
fn the_error_and_the_gain_are_felt_in_units_of_the_reward_scale() {
    let appraiser = live(TASK, &Fixed(|_| 3.0), &[(0, 0, 6.0, GOAL), (0, 0, 4.0, GOAL)]);
    let mut expected = hero();
    expected.feel(0.3).unwrap();
    expected.anticipate(Prospect::of([(1.0, 0.7)]).unwrap());
    expected.feel_outcome(0.1, 0.5).unwrap();
    assert_same(appraiser.temperament().emotions(), expected.emotions());
    close(appraiser.temperament().error(), 0.1);

    // Over 200 steps, with the expectations weighed by 1 and the errors by 5.
    let mood = hero().mood().rest() + (0.7 + 5.0 * (0.995 * 0.3 + 0.1)) / 200.0;
    close(Appraiser::<()>::mood(&appraiser), mood);
    let mut readings = Vec::new();
    Appraiser::<()>::readings(&appraiser, &mut |_, value| readings.push(value));
    assert_eq!(readings[..9], <[f64; 9]>::from(appraiser.temperament().emotions()));
    close(readings[9], mood);
}

#[test]
fn an_error_is_an_impulse_of_a_hundred_times_its_size_and_a_prospect_of_fifty() {
    let (personality, mut feelings, mut hero) = (Personality::hero(), Feelings::new(), hero());
    let learns = personality.event("learns");

    hero.anticipate(Prospect::of([(0.25, -1.0), (0.75, 0.0)]).unwrap());
    feelings.feel(&personality, learns, &Emotions::ZERO.with(Pair::Hope, -25.0));
    assert_same(hero.emotions(), feelings.emotions());

    // Three quarters of the feared loss came.
    hero.feel_outcome(-0.4, -0.75).unwrap();
    feelings.decay(&personality);
    let impulse = Emotions::ZERO.with(Pair::Joy, -40.0).with(Pair::Satisfaction, -12.5);
    feelings.feel(&personality, learns, &impulse);
    assert_same(hero.emotions(), feelings.emotions());
    close(hero.affect().valence, core_affect(&hero.emotions()).valence + hero.mood().level() / 2.0);
}
