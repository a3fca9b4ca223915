//! The loop of planning, for a table, in which most of a run's time is spent.
//!
//! It gives the same values as plain updates, bit for bit. Its entry points are not generic, so
//! that it is compiled here, with this crate's optimisation, whoever calls it.

use affectum_core::{Error, Placed, Result, Rng, State, Transition, Transitions};

use crate::rule::value_change;
use crate::{Learning, Policy, row};

/// Replays with the outlook of Q-learning.
pub(crate) fn toward_best(
    memory: &Transitions,
    n: usize,
    learning: &mut Learning,
    rng: &mut Rng,
) -> Result<()> {
    replay(memory, n, learning, rng, |_, row, _| Ok(row::best(row)))
}

/// Replays with the outlook of Expected SARSA.
pub(crate) fn toward_expectation(
    memory: &Transitions,
    n: usize,
    learning: &mut Learning,
    rng: &mut Rng,
) -> Result<()> {
    replay(memory, n, learning, rng, |next, row, policy| policy.expectation(next, row))
}

/// One update of Q-learning, as the fast loop makes it where it can.
#[inline]
pub(crate) fn once_toward_best(step: &Transition, learning: &mut Learning) -> Result<()> {
    #[inline(never)]
    fn plainly(step: &Transition, learning: &mut Learning) -> Result<()> {
        learning.back_up(step, |values, _| Ok(values.best(step.next)))
    }

    // A terminal step goes the plain way, which makes room for the state that it ends in.
    if learning.values.actions() == 4 && step.action.index() < 4 && !step.terminal {
        let (alpha, gamma, table) = (learning.alpha, learning.gamma, learning.values.table_mut());
        let best = |row: &[f64]| Ok(row::best(row));
        if update_in(table, 4, Placed::new(step, 4), alpha, gamma, best).is_ok() {
            return Ok(());
        }
    }
    plainly(step, learning)
}

/// What the next state is worth, given its row.
trait Outlook: Fn(State, &[f64], &dyn Policy) -> Result<f64> + Copy {}

impl<F: Fn(State, &[f64], &dyn Policy) -> Result<f64> + Copy> Outlook for F {}

/// Why the fast loop stopped.
enum Stop {
    /// It drew a step that the table has no place for.
    Outside,
    Failed(Error),
}

#[inline(always)]
fn replay(
    memory: &Transitions,
    n: usize,
    learning: &mut Learning,
    rng: &mut Rng,
    outlook: impl Outlook,
) -> Result<()> {
    let actions = learning.values.actions();
    // The same call, but compiled for the length of the rows.
    let outcome = match (memory.placed(actions), actions) {
        (Some(placed), 4) => in_table(placed, 4, n, learning, rng, outlook),
        (Some(placed), 3) => in_table(placed, 3, n, learning, rng, outlook),
        (Some(placed), 2) => in_table(placed, 2, n, learning, rng, outlook),
        _ => return one_by_one(memory, n, learning, rng, outlook, 0),
    };
    match outcome {
        Ok(()) => Ok(()),
        Err(Stop::Failed(error)) => Err(error),
        Err(Stop::Outside) => {
            let held = learning.values.table_mut().len() / actions;
            one_by_one(memory, n, learning, rng, outlook, held)
        }
    }
}

/// The fast loop, which never grows the table. If it stops, it leaves `rng` as it found it.
#[inline(always)]
fn in_table(
    memory: &[Placed],
    actions: usize,
    n: usize,
    learning: &mut Learning,
    rng: &mut Rng,
    outlook: impl Outlook,
) -> Result<(), Stop> {
    let (alpha, gamma, policy) = (learning.alpha, learning.gamma, &*learning.policy);
    let table = learning.values.table_mut();
    let mut local = rng.clone();
    local.sample(memory, n, |&step, _| {
        let next = State::new(step.next_row() / actions);
        update_in(table, actions, step, alpha, gamma, |row| outlook(next, row, policy))
    })?;
    *rng = local;
    Ok(())
}

#[inline(always)]
fn update_in(
    table: &mut [f64],
    actions: usize,
    step: Placed,
    alpha: f64,
    gamma: f64,
    outlook: impl FnOnce(&[f64]) -> Result<f64>,
) -> Result<(), Stop> {
    let outlook = match table.get(step.next_row()..step.next_row().saturating_add(actions)) {
        Some(row) => outlook(row).map_err(Stop::Failed)?,
        None => beyond_the_table(step)?,
    };
    let value = table.get_mut(step.value()).ok_or(Stop::Outside)?;
    *value += value_change(alpha, gamma, *value, step.reward(), outlook);
    Ok(())
}

/// The outlook of a step whose next row is not in the table.
#[cold]
#[inline]
fn beyond_the_table(step: Placed) -> Result<f64, Stop> {
    if step.is_terminal() { Ok(0.0) } else { Err(Stop::Outside) }
}

/// Plain updates, for any store. It takes over from a fast loop that stopped in a table of `held`
/// states by drawing the same steps again, and passing over those that the fast loop has made.
#[inline(never)]
fn one_by_one(
    memory: &[Transition],
    n: usize,
    learning: &mut Learning,
    rng: &mut Rng,
    outlook: impl Outlook,
    held: usize,
) -> Result<()> {
    let mut made = true;
    rng.sample(memory, n, |step, _| {
        made = made && step.state.index() < held && (step.terminal || step.next.index() < held);
        if made {
            return Ok(());
        }
        learning.back_up(step, |values, policy| {
            values.with_row(step.next, |row| outlook(step.next, row, policy))
        })
    })
}
