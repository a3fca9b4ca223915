//! Each update, on values worked by hand.

use affectum_core::{Action, Learner, Result, Rng, Routine, State, Task};
use affectum_routine::{
    AnyRule, DoubleQ, EpsilonGreedy, ExpectedSarsa, Habits, Policy, QLearning, Sarsa, UpdateRule,
    Values,
};

use crate::parts::{
    Any, assert_near, assert_refused, begun, epsilon, habits, learn, random_step, rules, step,
};

/// α 0.5, γ 0.9 and ε 0.4, with Q(0, ·) = 2, 0 and Q(1, ·) = 4, 10.
fn worked(rule: impl Into<AnyRule>) -> Any {
    let mut habits = begun(habits(0.5, 0.9, rule, epsilon(0.4)), 2);
    for (state, action, value) in [(0, 0, 2.0), (1, 0, 4.0), (1, 1, 10.0)] {
        habits.values_mut().set(State::new(state), Action::new(action), value).unwrap();
    }
    habits
}

fn first(habits: &impl Learner) -> f64 {
    habits.value(State::new(0), Action::new(0)).unwrap()
}

#[test]
fn the_default_is_table_one() {
    let habits = Habits::default();
    assert_eq!((habits.alpha(), habits.gamma(), habits.policy().epsilon()), (0.01, 0.95, 0.1));
}

#[test]
fn an_imagined_step_moves_a_value_by_alpha_times_its_error() {
    // The best of the next values is 10, and their expectation 0.2 × 4 + 0.8 × 10 = 8.8.
    for (rule, error) in rules().into_iter().zip([6.0, 4.92, 4.92]) {
        let (mut habits, step) = (worked(rule), step(0, 0, -1.0, 1));
        assert_near(habits.td_error(&step).unwrap(), error, 1e-12);
        habits.update(&step, &mut Rng::new(1)).unwrap();
        assert_near(first(&habits), 2.0 + 0.5 * error, 1e-12);
    }
}

#[test]
fn a_terminal_step_is_worth_its_reward_alone() {
    for rule in [QLearning.into(), Sarsa.into(), AnyRule::from(ExpectedSarsa)] {
        let mut habits = worked(rule);
        learn(&mut habits, &step(0, 0, -1.0, 1).with_terminal(true), &mut Rng::new(1));
        assert_eq!(first(&habits), 0.5);
    }
}

#[test]
fn sarsa_takes_the_action_that_it_learned_from() {
    let (mut rng, mut taken) = (Rng::new(1), [0; 2]);
    for _ in 0..100 {
        let mut habits = worked(Sarsa);
        learn(&mut habits, &step(0, 0, -1.0, 1), &mut rng);
        let action = habits.choose(&1_usize, State::new(1), &mut rng).unwrap().action.index();
        assert_near(first(&habits), [2.3, 5.0][action], 1e-12);
        taken[action] += 1;
    }
    assert!(taken[0] > 0 && taken[1] > 0);
}

#[test]
fn sarsa_keeps_a_commitment_only_for_the_very_next_choice_there() {
    let draws = |between: fn(&mut Any), state: usize| {
        let (mut habits, mut rng) = (worked(Sarsa), Rng::new(1));
        learn(&mut habits, &step(0, 0, -1.0, 1), &mut rng);
        between(&mut habits);
        let before = rng.clone();
        habits.choose(&state, State::new(state), &mut rng).unwrap();
        rng != before
    };
    assert!(!draws(|_| (), 1));
    assert!(draws(|_| (), 0));
    assert!(draws(|habits| Routine::<usize>::begin(habits, &Task::new(2, 1.0)).unwrap(), 1));
    assert!(draws(|habits| habits.set_policy(epsilon(0.0)), 1));
    assert!(draws(|h| _ = h.choose(&1_usize, State::new(1), &mut Rng::new(2)), 1));
}

#[test]
fn double_q_holds_the_mean_of_the_textbooks_two_tables() {
    let (mut luck, mut rng) = (Rng::new(1), Rng::new(2));
    let mut habits = begun(habits(0.3, 0.9, DoubleQ::default(), epsilon(0.1)), 3);
    // Distinct values, so that no pick hangs on how a tie is rounded.
    let start: [[f64; 3]; 5] = [(); 5].map(|()| [(); 3].map(|()| luck.uniform()));
    for (place, &value) in start.as_flattened().iter().enumerate() {
        habits.values_mut().set(State::new(place / 3), Action::new(place % 3), value).unwrap();
    }
    let mut tables = [start; 2];
    for _ in 0..2000 {
        let step = random_step(5, 3, &mut luck);
        let (s, a, next) = (step.state.index(), step.action.index(), step.next.index());
        let errors = [0, 1].map(|own| {
            let row = tables[own][next];
            let pick = (0..3).max_by(|&a, &b| row[a].total_cmp(&row[b])).unwrap();
            let outlook = if step.terminal { 0.0 } else { tables[1 - own][next][pick] };
            step.reward + 0.9 * outlook - tables[own][s][a]
        });
        assert_near(habits.td_error(&step).unwrap(), (errors[0] + errors[1]) / 2.0, 1e-9);

        let coin = rng.clone().below(2);
        tables[coin][s][a] += 0.3 * errors[coin];
        habits.update(&step, &mut rng).unwrap();
        let mean = (tables[0][s][a] + tables[1][s][a]) / 2.0;
        assert_near(habits.value(step.state, step.action).unwrap(), mean, 1e-9);
    }
}

#[test]
fn a_living_agent_takes_a_new_alpha_and_gamma_and_keeps_them_if_a_change_is_refused() {
    let mut habits = worked(QLearning);
    habits.set_alpha(1.0).unwrap();
    habits.set_gamma(0.5).unwrap();
    assert_refused(habits.set_alpha(0.0), "alpha must be above 0 and at most 1, not 0");
    assert_refused(habits.set_gamma(f64::NAN), "gamma must be between 0 and 1, not NaN");
    learn(&mut habits, &step(0, 0, -1.0, 1), &mut Rng::new(1));
    assert_eq!(first(&habits), 4.0);
}

#[test]
fn a_users_boxed_rule_is_used_and_its_error_comes_back() {
    struct Seven;

    impl UpdateRule for Seven {
        fn outlook(&self, next: State, _: &Values, _: &dyn Policy) -> Result<f64> {
            if next.index() == 1 { Ok(7.0) } else { Err(affectum_core::Error::new("lost")) }
        }
    }

    let rule: Box<dyn UpdateRule> = Box::new(Seven);
    let policy: Box<dyn Policy> = Box::new(EpsilonGreedy::default());
    let habits = Habits::new(1.0, 1.0).unwrap().with_rule(rule).with_policy(policy);
    let (mut habits, mut rng) = (begun(habits, 2), Rng::new(1));
    habits.replay(&[step(0, 0, 1.0, 1)].into(), 1, &mut rng).unwrap();
    assert_eq!(first(&habits), 8.0);
    assert_refused(habits.replay(&[step(0, 0, 1.0, 2)].into(), 1, &mut rng), "lost");
}
