//! Dense numbers for the state-action pairs that have been tried.

use std::num::NonZeroU32;

use affectum_core::{Action, Error, Result, State, Task};
use serde::{Deserialize, Serialize};

/// As many as a table of values may have.
const MAX_SLOTS: usize = 1 << 27;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pairs {
    actions: usize,
    /// Each pair's number plus one, at `state × actions + action`.
    slots: Vec<Option<NonZeroU32>>,
    count: u32,
}

impl Pairs {
    pub(super) fn begin(&mut self, task: &Task) -> Result<()> {
        let (known, actions) = (self.actions, task.actions());
        if self.count > 0 && known != actions {
            return Err(Error::new(format!(
                "the model was learned with {known} actions, but this task has {actions}"
            )));
        }
        self.actions = actions;
        Ok(())
    }

    #[inline]
    pub(super) fn find(&self, state: State, action: Action) -> Option<usize> {
        let number = (*self.slots.get(self.slot(state, action)?)?)?;
        Some(number.get() as usize - 1)
    }

    /// The pair's number, which is the next free one if it is new.
    #[inline]
    pub(super) fn number(&mut self, state: State, action: Action) -> Result<usize> {
        self.find(state, action).map_or_else(|| self.add(state, action), Ok)
    }

    #[inline]
    fn slot(&self, state: State, action: Action) -> Option<usize> {
        let row = state.index().checked_mul(self.actions)?;
        row.checked_add(action.index()).filter(|_| action.index() < self.actions)
    }

    #[cold]
    fn add(&mut self, state: State, action: Action) -> Result<usize> {
        let Some(slot) = self.slot(state, action).filter(|&slot| slot < MAX_SLOTS) else {
            return Err(Error::new(format!(
                "the model has no room for action {action} in state {state}: it began with {} \
                 actions, and holds {MAX_SLOTS} pairs, of states numbered densely from 0",
                self.actions
            )));
        };
        if let Some(more) = (slot + 1).checked_sub(self.slots.len()) {
            let slots = &mut self.slots;
            slots.try_reserve(more).or_else(|_| slots.try_reserve_exact(more)).map_err(|_| {
                Error::new(format!("there is no memory for a model of {state} states: use fewer"))
            })?;
            self.slots.resize(slot + 1, None);
        }
        self.count = self.count.saturating_add(1);
        self.slots[slot] = NonZeroU32::new(self.count);
        Ok(self.count as usize - 1)
    }
}

#[cold]
pub(super) fn no_memory(pairs: usize) -> Error {
    Error::new(format!("there is no memory for a model of over {pairs} pairs: use fewer states"))
}

/// The entry of a pair that `Pairs` has just numbered, made by `new` if it has none yet.
#[inline]
pub(super) fn entry<T>(list: &mut Vec<T>, pair: usize, new: impl FnOnce() -> T) -> Result<&mut T> {
    if pair == list.len() {
        list.try_reserve(1).map_err(|_| no_memory(pair))?;
        list.push(new());
    }
    list.get_mut(pair).ok_or_else(|| Error::new(format!("the model has lost pair {pair}")))
}
