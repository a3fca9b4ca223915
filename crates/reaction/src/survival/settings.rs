//! The size and the laws of a world.

use affectum_core::survival::{Need, Position};
use affectum_core::{Result, Rng, check};
use serde::{Deserialize, Serialize};

/// What a [`World`](super::World) is like. It checks them when it is built.
///
/// ```
/// use affectum_reaction::survival::Settings;
///
/// let mut settings = Settings::for_agents(6);
/// assert_eq!((settings.width, settings.height), (24, 16));
/// settings.hunger = -1.0;
/// assert!(settings.check().is_err());
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Columns of grass.
    pub width: u32,
    /// Rows of grass.
    pub height: u32,
    /// How many apple trees there are.
    pub trees: u32,
    /// How many pools there are.
    pub pools: u32,
    /// How many rocks there are.
    pub rocks: u32,
    /// How many predators there are. A killed one is replaced 39 turns after the turn of its death.
    pub predators: u32,
    /// How many steps far an agent sees.
    pub sight: u32,
    /// The chance in a turn that an empty place gains its apple, water or herb.
    pub growth: f64,
    /// The chance in a turn that a place loses it untaken.
    pub withering: f64,
    /// The food that a turn costs.
    pub hunger: f64,
    /// The water that a turn costs.
    pub thirst: f64,
    /// What an apple, a drink or a herb restores.
    pub portion: f64,
    /// The health that a predator's attack costs.
    pub damage: f64,
    /// Whether a dead agent starts a new life in the next turn.
    pub rebirth: bool,
}

impl Settings {
    /// The most agents.
    pub const MAX_AGENTS: usize = 10_000;

    /// The most predators, or places of one kind.
    const MAX_COUNT: u32 = 100_000;

    /// The longest side.
    pub const MAX_SIDE: u32 = 4096;

    /// The standard world, with 64 cells for each of this many agents, and room for at least four.
    pub fn for_agents(agents: usize) -> Self {
        let agents = agents.clamp(4, Self::MAX_AGENTS) as f64;
        let each = |share: f64| (agents * share).round() as u32;
        let side = |cells: f64| (agents * cells).sqrt().round() as u32;
        Self {
            width: side(96.0),
            height: side(128.0 / 3.0),
            trees: each(1.5),
            pools: each(1.5),
            rocks: each(1.0),
            predators: each(0.3),
            sight: 4,
            growth: 0.04,
            withering: 0.01,
            hunger: 0.8,
            thirst: 1.0,
            portion: 50.0,
            damage: 12.0,
            rebirth: true,
        }
    }

    /// Refuses a value out of range, with an error that names it.
    pub fn check(&self) -> Result<()> {
        check::within("width", self.width, 2..=Self::MAX_SIDE)?;
        check::within("height", self.height, 2..=Self::MAX_SIDE)?;
        check::within("sight", self.sight, 1..=16)?;
        // Each place has a cell of its own, and a quarter of the cells keeps the search for one short.
        let room = Self::MAX_COUNT.min(self.width * self.height / 4);
        for (name, count) in [
            ("trees", self.trees),
            ("pools", self.pools),
            ("rocks", self.rocks),
            ("predators", self.predators),
        ] {
            check::within(name, count, 0..=room)?;
        }
        check::within("growth", self.growth, 0.0..=1.0)?;
        check::within("withering", self.withering, 0.0..=1.0)?;
        for (name, amount) in [
            ("hunger", self.hunger),
            ("thirst", self.thirst),
            ("portion", self.portion),
            ("damage", self.damage),
        ] {
            check::within(name, amount, 0.0..=100.0)?;
        }
        Ok(())
    }

    /// Refuses more agents than the world has cells.
    pub fn check_room_for(&self, agents: usize) -> Result<()> {
        let room = Self::MAX_AGENTS.min(self.width.saturating_mul(self.height) as usize);
        check::within("agents", agents, 1..=room).map(drop)
    }

    pub(super) fn places_for(&self, need: Need) -> u32 {
        [self.trees, self.pools, self.rocks][need as usize]
    }

    pub(super) fn sees(&self, from: Position, to: Position) -> bool {
        u32::from(from.distance(to)) <= self.sight
    }

    pub(super) fn contains(&self, at: Position) -> bool {
        u32::from(at.x) < self.width && u32::from(at.y) < self.height
    }

    pub(super) fn anywhere(&self, rng: &mut Rng) -> Position {
        let x = rng.below(self.width as usize) as u16;
        Position { x, y: rng.below(self.height as usize) as u16 }
    }

    /// One step in any direction, or none.
    pub(super) fn stroll(&self, from: Position, rng: &mut Rng) -> Position {
        self.shift(from, rng.below(9))
    }

    /// The step that leads farthest from `threat`, which slips along an edge.
    pub(super) fn retreat(&self, from: Position, threat: Position) -> Position {
        let gap = |at: &Position| {
            u32::from(at.x.abs_diff(threat.x)).pow(2) + u32::from(at.y.abs_diff(threat.y)).pow(2)
        };
        (0..9).map(|direction| self.shift(from, direction)).max_by_key(gap).unwrap_or(from)
    }

    fn shift(&self, from: Position, direction: usize) -> Position {
        let along = |at: u16, step: usize, side: u32| {
            (at + step as u16).saturating_sub(1).min(side as u16 - 1)
        };
        Position {
            x: along(from.x, direction % 3, self.width),
            y: along(from.y, direction / 3, self.height),
        }
    }
}

/// The world for six agents.
impl Default for Settings {
    fn default() -> Self {
        Self::for_agents(6)
    }
}

/// One step from `from` to `to`.
pub(super) fn approach(from: Position, to: Position) -> Position {
    let along = |from: u16, to: u16| from + u16::from(to > from) - u16::from(to < from);
    Position { x: along(from.x, to.x), y: along(from.y, to.y) }
}
