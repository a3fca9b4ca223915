//! The names of the numbers that an [`Event`](crate::Event) of the survival world may carry.

/// The agent's own level of the need in question, before the event.
pub const OWN: &str = "own";
/// The other's level, known only within a group. Where the event names no other, it is that of
/// the neediest companion for a resource, and of the healthiest for a predator.
pub const OTHER: &str = "other";
/// 1 if the resource is the one that the agent had spotted, and else 0.
pub const SPOTTED: &str = "spotted";
/// How many predators are in sight.
pub const PREDATORS: &str = "predators";
/// How many kinds of resource are in sight.
pub const RESOURCES: &str = "resources";
/// The level of the agent's most pressing need.
pub const LOWEST: &str = "lowest";
/// The health that an attack cost.
pub const DAMAGE: &str = "damage";
/// By how much a feeling rose.
pub const INTENSITY: &str = "intensity";
