//! Goals, standards and attitudes, as data.

use std::sync::Arc;

use affectum_core::{Result, check};
use serde::{Deserialize, Serialize};

/// The names of the goals that the built-in appraisers know.
pub mod goal {
    /// To eat.
    pub const FOOD: &str = "food";
    /// To drink.
    pub const WATER: &str = "water";
    /// To be healed.
    pub const HEALTH: &str = "health";
    /// Not to be wounded.
    pub const SAFETY: &str = "safety";
    /// Not to be killed.
    pub const LIFE: &str = "life";

    /// All of them.
    pub const ALL: &[&str] = &[FOOD, WATER, HEALTH, SAFETY, LIFE];
}

/// The names of the standards that the built-in appraisers know.
pub mod standard {
    use shame_nn::Emotion;

    /// Whoever has least should get the next apple, drink or herb.
    pub const NEEDIEST_FIRST: &str = "neediest-first";
    /// The healthiest should attack the predator.
    pub const HEALTHIEST_ATTACKS: &str = "healthiest-attacks";
    /// Killing a predator is praiseworthy.
    pub const KILL_PREDATORS: &str = "kill-predators";
    /// Others should think of me, and not of themselves.
    pub const THINK_OF_ME: &str = "think-of-me";

    /// All that are about deeds.
    pub const DEEDS: &[&str] = &[NEEDIEST_FIRST, HEALTHIEST_ATTACKS, KILL_PREDATORS, THINK_OF_ME];

    pub(in crate::survival) const FEEL: &str = "feel-";

    /// The standard that it is praiseworthy to feel `emotion`, such as `feel-pity`. A negative
    /// weight makes it blameworthy.
    pub fn feel(emotion: Emotion) -> String {
        format!("{FEEL}{emotion}")
    }
}

/// Whose deeds a standard judges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Whom {
    /// The agent's own and others'.
    Anyone,
    /// Only the agent's own, with pride or shame.
    Oneself,
    /// Only others', with admiration or reproach.
    Others,
}

/// What a character cares about. Goals and standards are names with weights, so an appraiser of
/// your own can bring new ones.
///
/// ```
/// use affectum_reflection::survival::{Concerns, Whom, goal, standard};
///
/// let glutton = Concerns::default()
///     .with_goal(goal::FOOD, 2.0)?
///     .with_standard(standard::NEEDIEST_FIRST, 1.0, Whom::Others)?;
/// assert!(glutton.goals().any(|goal| goal == ("food", 2.0)));
/// # Ok::<(), affectum_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Concerns {
    goals: Vec<(Arc<str>, f64)>,
    standards: Vec<(Arc<str>, f64, Whom)>,
    goodwill: f64,
}

/// Every built-in goal, the paper's four shared standards, and indifference to strangers.
impl Default for Concerns {
    fn default() -> Self {
        use shame_nn::Emotion::{Gloating, HappyFor, Pity, Resentment};
        let deeds = [standard::NEEDIEST_FIRST, standard::HEALTHIEST_ATTACKS];
        let deeds = deeds.map(|name| (name.into(), 1.0, Whom::Anyone));
        let feelings = [(Resentment, -1.0), (Gloating, -1.0), (HappyFor, 1.0), (Pity, 1.0)]
            .map(|(emotion, weight)| (standard::feel(emotion).into(), weight, Whom::Oneself));
        Self {
            goals: goal::ALL.iter().map(|&name| (name.into(), 1.0)).collect(),
            standards: deeds.into_iter().chain(feelings).collect(),
            goodwill: 0.0,
        }
    }
}

impl Concerns {
    /// Hero's: he praises whoever kills a predator, and wishes strangers well.
    pub fn hero() -> Self {
        let mut hero = Self { goodwill: 0.5, ..Self::default() };
        hero.standards.push((standard::KILL_PREDATORS.into(), 1.0, Whom::Anyone));
        hero
    }

    /// Grumph's: he praises only his own kills, thinks that others should think of him, and
    /// dislikes strangers.
    pub fn grumph() -> Self {
        let mut grumph = Self { goodwill: -0.5, ..Self::default() };
        grumph.standards.push((standard::KILL_PREDATORS.into(), 1.0, Whom::Oneself));
        grumph.standards.push((standard::THINK_OF_ME.into(), 1.0, Whom::Others));
        grumph
    }

    /// Sets a goal's importance, in 0…2. At 0 the goal is dropped.
    pub fn with_goal(mut self, name: &str, importance: f64) -> Result<Self> {
        check::within(name, importance, 0.0..=2.0)?;
        self.goals.retain(|(known, _)| &**known != name);
        self.goals.extend((importance != 0.0).then(|| (name.into(), importance)));
        Ok(self)
    }

    /// Sets a standard's weight, in −2…2. At 0 the standard is dropped.
    pub fn with_standard(mut self, name: &str, weight: f64, whom: Whom) -> Result<Self> {
        check::within(name, weight, -2.0..=2.0)?;
        self.standards.retain(|(known, ..)| &**known != name);
        self.standards.extend((weight != 0.0).then(|| (name.into(), weight, whom)));
        Ok(self)
    }

    /// Sets the attitude to a stranger, from dislike (−1) to liking (1).
    pub fn with_goodwill(self, goodwill: f64) -> Result<Self> {
        Ok(Self { goodwill: check::within("goodwill", goodwill, -1.0..=1.0)?, ..self })
    }

    /// Each goal, with its importance.
    pub fn goals(&self) -> impl Iterator<Item = (&str, f64)> {
        self.goals.iter().map(|(name, importance)| (&**name, *importance))
    }

    /// Each standard, with its weight and whom it judges.
    pub fn standards(&self) -> impl Iterator<Item = (&str, f64, Whom)> {
        self.standards.iter().map(|(name, weight, whom)| (&**name, *weight, *whom))
    }

    /// The attitude to a stranger.
    pub fn goodwill(&self) -> f64 {
        self.goodwill
    }

    pub(super) fn goal(&self, name: &str) -> Option<(&Arc<str>, f64)> {
        self.goals.iter().find(|(known, _)| &**known == name).map(|(name, weight)| (name, *weight))
    }

    /// The standard of this name, if it applies to one's `own` deed, or else to another's.
    pub(super) fn standard(&self, name: &str, own: bool) -> Option<(&Arc<str>, f64)> {
        let (name, weight, whom) = self.standards.iter().find(|(known, ..)| &**known == name)?;
        (*whom != if own { Whom::Others } else { Whom::Oneself }).then_some((name, *weight))
    }
}
