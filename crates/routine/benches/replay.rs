//! Dyna-Q on the Dyna maze under Table I, with the parts chosen at run time and planning behind a
//! dynamic call, as in the shipped binary. An item is one update.
//!
//! With `AFFECTUM_YARDSTICK` set to the updates a second of the same task in plain C, it also
//! prints the ratios to that.

use std::hint::black_box;
use std::time::Instant;

use affectum_core::{Affect, Learner, Result, Rng, Routine, State, Task, Transition, Transitions};
use affectum_routine::{
    AnyPolicy, AnyRule, Direct, DoubleQ, ExpectedSarsa, Habits, QLearning, Sarsa,
};
use divan::Bencher;
use divan::counter::ItemsCount;

const MAZE: [&[u8; 9]; 6] =
    [b".......#G", b"..#....#.", b"S.#....#.", b"..#......", b".....#...", b"........."];
const START: usize = 18;
const GOAL: usize = 8;
const PLANNING: usize = 50;
const RUNS: u64 = 10;
const TASK: Task = Task::new(4, 10.0);

fn main() -> Result<()> {
    divan::main();
    if let Some(yardstick) = std::env::var("AFFECTUM_YARDSTICK").ok().and_then(|v| v.parse().ok()) {
        let rule = AnyRule::default();
        let lives = live(&rule)?;
        compare("replay", steps(&lives) * PLANNING, yardstick, || rehearse(&rule, &lives))?;
        compare("whole step", steps(&lives) * (PLANNING + 1), yardstick, || live(&rule).map(drop))?;
    }
    Ok(())
}

#[divan::bench(args = ["q-learning", "sarsa", "expected-sarsa", "double-q"], sample_count = 20)]
fn replay(bencher: Bencher, name: &str) {
    let rule = rule(name);
    let Ok(lives) = live(&rule) else { return };
    let updates = ItemsCount::new(steps(&lives) * PLANNING);
    bencher.counter(updates).bench_local(|| rehearse(&rule, &lives));
}

#[divan::bench(args = ["q-learning", "sarsa", "expected-sarsa", "double-q"], sample_count = 20)]
fn whole_step(bencher: Bencher, name: &str) {
    let rule = rule(name);
    let Ok(lives) = live(&rule) else { return };
    let updates = ItemsCount::new(steps(&lives) * (PLANNING + 1));
    bencher.counter(updates).bench_local(|| live(&rule));
}

fn compare(name: &str, updates: usize, yardstick: f64, job: impl Fn() -> Result<()>) -> Result<()> {
    let mut least = f64::INFINITY;
    for _ in 0..200 {
        let began = Instant::now();
        job()?;
        least = least.min(began.elapsed().as_secs_f64());
    }
    let speed = updates as f64 / least;
    println!("{name}: {:.0} million updates/s, {:.2} yardsticks", speed / 1e6, speed / yardstick);
    Ok(())
}

fn rule(name: &str) -> AnyRule {
    match name {
        "sarsa" => Sarsa.into(),
        "expected-sarsa" => ExpectedSarsa.into(),
        "double-q" => DoubleQ::default().into(),
        _ => QLearning.into(),
    }
}

fn habits(rule: &AnyRule) -> Habits<Direct, AnyRule, AnyPolicy> {
    black_box(Habits::default().with_rule(rule.clone()).with_policy(AnyPolicy::default()))
}

/// What a run came to remember, and how much of it it knew at each step.
#[derive(Default)]
struct Life {
    memory: Transitions,
    known: Vec<usize>,
}

fn steps(lives: &[Life]) -> usize {
    lives.iter().map(|life| life.known.len()).sum()
}

/// Whole runs: choose, move, learn, plan.
fn live(rule: &AnyRule) -> Result<Vec<Life>> {
    let moves: [[usize; 4]; 54] = std::array::from_fn(neighbours);
    let run = |seed| {
        let (mut habits, mut life) = (habits(rule), Life::default());
        let (mut rng, mut seen) = (Rng::new(seed), [[false; 4]; 54]);
        for _ in 0..20 {
            Routine::<usize>::begin(&mut habits, &TASK)?;
            let mut cell = START;
            for _ in 0..2000 {
                let state = habits.state(&cell)?;
                let action = habits.choose(&cell, state, &mut rng)?.action;
                let next = moves[cell][action.index()];
                let reward = if next == GOAL { 10.0 } else { -1.0 };
                let step = Transition::new(state, action, reward, State::new(next))
                    .with_terminal(next == GOAL);
                Routine::<usize>::learn(&mut habits, &step, Affect::NEUTRAL, &mut rng)?;
                if !std::mem::replace(&mut seen[cell][action.index()], true) {
                    life.memory.push(step);
                }
                life.known.push(life.memory.len());
                black_box::<&mut dyn Learner>(&mut habits).replay(
                    &life.memory,
                    PLANNING,
                    &mut rng,
                )?;
                cell = next;
                if cell == GOAL {
                    break;
                }
            }
        }
        Ok(life)
    };
    (0..RUNS).map(run).collect()
}

/// The planning of those runs alone.
fn rehearse(rule: &AnyRule, lives: &[Life]) -> Result<()> {
    let mut rng = Rng::new(1);
    for life in lives {
        let mut habits = habits(rule);
        Routine::<usize>::begin(&mut habits, &TASK)?;
        let learner = black_box::<&mut dyn Learner>(&mut habits);
        let mut memory = Transitions::default();
        for &known in &life.known {
            memory.extend(life.memory[memory.len()..known].iter().copied());
            learner.replay(&memory, PLANNING, &mut rng)?;
        }
    }
    Ok(())
}

fn neighbours(cell: usize) -> [usize; 4] {
    [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| {
        let (x, y) = ((cell % 9).wrapping_add_signed(dx), (cell / 9).wrapping_add_signed(dy));
        let free = MAZE.get(y).and_then(|row| row.get(x)).is_some_and(|&tile| tile != b'#');
        if free { y * 9 + x } else { cell }
    })
}
