//! The kinds of [`Event`](crate::Event) in the survival world.
//!
//! An event about a resource has its [`Need`](super::Need) as its topic. In the rest, the need in
//! question is health.

/// A resource that the agent wants comes into sight.
pub const SPOTS_RESOURCE: &str = "spots-resource";
/// The agent declares that it will take the resource.
pub const WANTS: &str = "wants";
/// The agent declares that it leaves the resource for another.
pub const LEAVES: &str = "leaves";
/// The agent eats or drinks.
pub const TAKES: &str = "takes";
/// Another declares that it will take a resource.
pub const OTHER_WANTS: &str = "other-wants";
/// Another declares that it leaves a resource.
pub const OTHER_LEAVES: &str = "other-leaves";
/// Another eats or drinks.
pub const OTHER_TAKES: &str = "other-takes";
/// The spotted resource has withered, dried up or been left behind.
pub const RESOURCE_GONE: &str = "resource-gone";
/// More predators are in sight than at any time in this encounter.
pub const SPOTS_PREDATOR: &str = "spots-predator";
/// The agent declares that it will attack.
pub const WILL_ATTACK: &str = "will-attack";
/// The agent declares that it will flee.
pub const WILL_FLEE: &str = "will-flee";
/// A predator wounds the agent.
pub const ATTACKED: &str = "attacked";
/// The agent kills a predator.
pub const KILLS: &str = "kills";
/// The agent dies. The topic is the need that ran out.
pub const DIES: &str = "dies";
/// Another declares that it will attack.
pub const OTHER_WILL_ATTACK: &str = "other-will-attack";
/// Another declares that it will flee.
pub const OTHER_WILL_FLEE: &str = "other-will-flee";
/// A predator wounds another.
pub const OTHER_ATTACKED: &str = "other-attacked";
/// Another kills a predator.
pub const OTHER_KILLS: &str = "other-kills";
/// Another dies.
pub const OTHER_DIES: &str = "other-dies";
/// No predator is in sight any more.
pub const PREDATORS_LOST: &str = "predators-lost";
/// The agent notices a feeling of its own, which is the topic. Reflection raises it, not a world.
pub const FEELS: &str = "feels";
