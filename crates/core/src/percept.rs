//! What the upper levels may ask of a percept, whatever world it comes from.

use crate::State;

/// A percept that is already one of a few situations.
#[diagnostic::on_unimplemented(
    note = "implement `Discrete` for the percept, or give `Habits` a discretizer such as `Grid`"
)]
pub trait Discrete {
    /// Which one. Numbers should be dense, as tables are indexed by them.
    fn state(&self) -> State;
}

impl Discrete for State {
    #[inline]
    fn state(&self) -> State {
        *self
    }
}

impl Discrete for usize {
    #[inline]
    fn state(&self) -> State {
        State::new(*self)
    }
}

/// A percept made of measurements, which a discretizer sorts into bins.
pub trait Continuous {
    /// The measurements, always as many and in the same order.
    fn features(&self) -> &[f64];
}

impl Continuous for Vec<f64> {
    fn features(&self) -> &[f64] {
        self
    }
}

impl<const N: usize> Continuous for [f64; N] {
    fn features(&self) -> &[f64] {
        self
    }
}

/// The percept of a body that looks for a goal: the four signals that Feldmaier and Diepold (2014)
/// appraise.
#[diagnostic::on_unimplemented(
    note = "the default appraiser needs these signals; `Emotional` serves any percept"
)]
pub trait Navigation {
    /// Whether the step ran into something.
    fn collided(&self) -> bool;

    /// Whether the step changed direction.
    fn turned(&self) -> bool;

    /// Whether a goal can be seen from here.
    fn goal_in_sight(&self) -> bool;

    /// Whether the step led farther from the start, or `None` if it is no evidence either way,
    /// as a turn on the spot is not.
    fn farther(&self) -> Option<bool>;
}
