//! The routine level, tested alone, on small worlds of its own.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod convergence;
mod discretizers;
mod equations;
mod laws;
mod parts;
mod policies;
mod replay;
mod stored;
mod survival;
mod tiles;
mod values;
mod worlds;
