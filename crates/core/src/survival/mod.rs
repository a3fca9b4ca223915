//! What the three levels share of the survival world (Poel and others 2002, section 3).

mod intention;
pub mod kind;
mod needs;
pub mod number;
mod view;

pub use intention::Intention;
pub use needs::{Need, Needs};
pub use view::{Other, Position, View};
