//! What the rules learn in the long run.

use affectum_core::{Action, Learner, Rng, State, Transitions};
use affectum_routine::{AnyRule, DoubleQ, ExpectedSarsa, QLearning, Sarsa};
use proptest::prelude::{any, prop_assert, proptest};

use crate::parts::{
    Any, assert_near, begun, combinations, epsilon, habits, learn, random_step, rules, seeded,
};
use crate::worlds::{Mdp, cliff, episode};

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn values_stay_within_the_bounds_of_the_rewards(
        alpha in 0.01..=1.0, gamma in 0.0..0.99, actions in 1..7_usize, seed in any::<u64>(),
    ) {
        let bounds = -1.0 / (1.0 - gamma) - 1e-9..=2.0 / (1.0 - gamma) + 1e-9;
        let mut rng = Rng::new(seed);
        // Rewards at their very bounds, and few states, push the values out as far as they go.
        let reward = [-1.0, 2.0][rng.below(2)];
        for habits in combinations(alpha, gamma) {
            let (mut habits, mut memory) = (begun(habits, actions), Transitions::default());
            for _ in 0..40 {
                let step = random_step(3, actions, &mut rng);
                let step = if rng.chance(0.9) { step.with_reward(reward) } else { step };
                memory.push(step);
                learn(&mut habits, &step, &mut rng);
                habits.replay(&memory, 10, &mut rng).unwrap();
                for state in habits.values().states() {
                    prop_assert!(habits.values().row(state).iter().all(|q| bounds.contains(q)));
                }
            }
        }
    }
}

fn largest_error(habits: &Any, answer: &[Vec<f64>]) -> f64 {
    let error = |(state, row): (usize, &Vec<f64>)| {
        let learned = habits.values().row(State::new(state));
        learned.iter().zip(row).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    };
    answer.iter().enumerate().map(error).fold(0.0, f64::max)
}

#[test]
fn each_rule_converges_to_value_iteration_for_the_policy_that_it_learns_about() {
    for seed in 0..6 {
        let (mut rng, actions) = (Rng::new(seed), 2 + seed as usize % 3);
        let mdp = Mdp::random(4, actions, &mut rng);
        let (best, followed) = (mdp.solve(0.7, 0.0), mdp.solve(0.7, 0.7));
        let answers =
            [(&best, &followed), (&followed, &best), (&followed, &best), (&best, &followed)];
        for (rule, (answer, other)) in rules().into_iter().zip(answers) {
            let mut habits = habits(0.2, 0.7, rule, epsilon(0.7));
            for stage in 0..4 {
                habits.set_alpha(0.2 / 7_f64.powi(stage)).unwrap();
                let mut steps = 0;
                while steps < 2000 * 5_usize.pow(stage as u32) {
                    let start = (actions, rng.below(4));
                    let world = |s: usize, a: usize, rng: &mut Rng| mdp.0[s][a][rng.below(2)];
                    steps += episode(&mut habits, start, 50, &mut rng, world).len();
                }
            }
            let error = largest_error(&habits, answer);
            assert!(error < 0.05, "{:?} is off by {error} in world {seed}", habits.rule());
            assert!(largest_error(&habits, other) > error);
        }
    }
}

/// Over 20 runs: the mean share of the last episodes' steps that were along the edge, and the
/// length of each greedy walk.
fn on_the_cliff(rule: &AnyRule) -> (f64, Vec<usize>) {
    let (mut share, mut walks) = (0.0, Vec::new());
    for seed in 0..20 {
        let (mut habits, mut rng) = (habits(0.2, 1.0, rule.clone(), epsilon(0.1)), Rng::new(seed));
        let episodes = (0..1000).map(|_| episode(&mut habits, (4, 36), 1000, &mut rng, cliff));
        let late: Vec<_> = episodes.collect::<Vec<_>>()[900..].concat();
        let edge = late.iter().filter(|cell| (25..35).contains(*cell)).count();
        share += edge as f64 / late.len() as f64 / 20.0;

        let onward = |&cell: &usize| {
            let action = habits.values().greedy(State::new(cell)).index();
            (cell != 47).then(|| cliff(cell, action, &mut rng).0)
        };
        walks.push(std::iter::successors(Some(36), onward).take(100).count() - 1);
    }
    (share, walks)
}

#[test]
fn on_a_cliff_q_learning_walks_the_edge_and_sarsa_the_safe_way() {
    let (share, walks) = on_the_cliff(&QLearning.into());
    assert!(share > 0.5 && walks == [13; 20], "{share}, {walks:?}");
    for rule in [Sarsa.into(), ExpectedSarsa.into()] {
        let (share, mut walks) = on_the_cliff(&rule);
        walks.sort_unstable();
        assert!(share < 0.1 && walks[0] >= 15 && walks[10] <= 17, "{rule:?}: {share}, {walks:?}");
    }
}

/// Sutton and Barto (2018), example 6.7: from state 0, action 0 leads to a state whose actions all
/// pay N(−0.1, 1), and any other ends at once with nothing. Returns what action 0 seems worth.
fn worth_of_gambling(rule: &AnyRule) -> f64 {
    let world = |state, action, rng: &mut Rng| match (state, action) {
        (0, 0) => (1, 0.0, false),
        (0, _) => (2, 0.0, true),
        _ => (2, rng.normal() - 0.1, true),
    };
    let run = |seed| {
        let (mut habits, mut rng) = (habits(0.1, 1.0, rule.clone(), epsilon(1.0)), Rng::new(seed));
        for _ in 0..20_000 {
            episode(&mut habits, (5, 0), 2, &mut rng, world);
        }
        habits.value(State::new(0), Action::new(0)).unwrap()
    };
    (0..60).map(run).sum::<f64>() / 60.0
}

#[test]
fn double_q_is_free_of_the_maximisation_bias() {
    // Each estimate has a spread of √(α / (2 − α)) = 0.229, and the best of five is 1.163 of those.
    assert_near(worth_of_gambling(&QLearning.into()), -0.1 + 1.163 * 0.229, 0.05);
    assert_near(worth_of_gambling(&DoubleQ::default().into()), -0.1, 0.05);
}
