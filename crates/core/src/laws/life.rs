//! Random lives, and the search for a small one that breaks a law.

use std::cell::Cell;
use std::fmt::{self, Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestError, TestRng, TestRunner};

use super::violation::{Law, Violation, require};
use crate::{Action, End, Rng, Task};

const LIVES: u32 = 64;
const MAX_STEPS: usize = 120;

/// What the world does in one step of a routine's or a reflection's life.
#[derive(Debug, Clone, Copy)]
pub(super) struct Turn {
    pub action: Action,
    /// An index into the caller's percepts.
    pub percept: usize,
    pub reward: f64,
    pub end: Option<End>,
}

impl Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { action, percept, reward, end } = self;
        write!(f, "action {action} leads to percepts[{percept}], with reward {reward}")?;
        end.map_or(Ok(()), |end| write!(f, ", and ends as {end:?}"))
    }
}

/// Any turn of `task`, with one of `percepts` sample percepts.
pub(super) fn turns(
    task: &Task,
    percepts: usize,
) -> Result<impl Strategy<Value = Turn>, Violation> {
    task.check().map_err(|error| Violation::new(Law::SteadyTask, error))?;
    require(percepts > 0, Law::NeverFails, || "the laws need at least one percept".to_owned())?;
    let scale = task.reward_scale();
    // Tenths of the scale, so that rewards repeat, are often zero, and shrink to round numbers.
    let reward = (-10..=10).prop_map(move |tenths| f64::from(tenths) * scale / 10.0);
    let end = prop_oneof![
        27 => Just(None),
        1 => Just(Some(End::Goal)),
        1 => Just(Some(End::Failure)),
        1 => Just(Some(End::Truncated)),
    ];
    let parts = (0..task.actions(), 0..percepts, reward, end);
    Ok(parts.prop_map(|(action, percept, reward, end)| Turn {
        action: Action::new(action),
        percept,
        reward,
        end,
    }))
}

/// Calls `live` twice on each of many random lives. It returns what the level put out.
pub(super) fn search<S: Debug + Display, T: PartialEq>(
    step: impl Strategy<Value = S>,
    live: impl Fn(&[S], &mut Rng) -> Result<T, Violation>,
) -> Result<(), Violation> {
    let panicked = Cell::new(false);
    let judge = |seed: u64, steps: &[S]| {
        let twice = AssertUnwindSafe(|| {
            let same = live(steps, &mut Rng::new(seed))? == live(steps, &mut Rng::new(seed))?;
            require(same, Law::Deterministic, || "two such lives differ".to_owned())
        });
        let verdict = catch_unwind(twice).unwrap_or_else(|panic| {
            panicked.set(true);
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            Err(Violation::new(Law::NeverFails, format!("it panicked: {text}")))
        });
        verdict.map_err(|it| it.in_life(seed, steps.iter().map(S::to_string).collect()))
    };
    // Each panic prints a message, so such a life is only cut short, which takes two more.
    let shorten = |seed: u64, steps: &[S]| {
        let end = (0..steps.len()).find(|&end| judge(seed, &steps[..end]).is_err());
        let steps = &steps[..end.unwrap_or(steps.len())];
        (0..=steps.len()).rev().find_map(|start| judge(seed, &steps[start..]).err())
    };

    let config = Config {
        cases: LIVES,
        max_shrink_iters: 4096,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    // Shrinking ends on the last life that failed. A level that is not deterministic may not fail
    // on it again, so the violation is kept as it is found.
    let last = Cell::new(None);
    let outcome = runner.run(&(vec(step, 0..=MAX_STEPS), any::<u64>()), |(steps, seed)| {
        if panicked.get() {
            return Ok(());
        }
        judge(seed, &steps).map_err(|violation| {
            let shorter = if panicked.get() { shorten(seed, &steps) } else { None };
            last.set(shorter.or(Some(violation)));
            TestCaseError::fail("a law is broken")
        })
    });
    outcome.map_err(|(TestError::Fail(reason, _) | TestError::Abort(reason))| {
        last.take().unwrap_or_else(|| Violation::new(Law::NeverFails, reason))
    })
}
