//! Mood that colours the perceived reward.

use affectum_core::{Moment, Result, Task, check};
use serde::{Deserialize, Serialize};

use crate::{AffectiveState, RewardBias};

/// A good mood makes gains look larger, after Eldar and Niv (2015), and losses smaller:
///
/// perceived = r · f^mood for a gain, and r / f^mood for a loss
///
/// It needs an appraiser that has a mood, such as [`Emotional`](crate::Emotional).
///
/// ```
/// use affectum_reflection::{Emotional, MoodBias, Temperament, Thought};
/// use shame_nn::Personality;
///
/// let grumph = Emotional::new(Temperament::new(Personality::grumph()));
/// let reflection = Thought::default().with_appraiser(grumph).with_bias(MoodBias::new(2.0)?);
/// # Ok::<(), affectum_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MoodBias {
    factor: f64,
}

impl MoodBias {
    /// The best mood multiplies a gain by `factor`, which lies in 0.01…100. At 1 nothing changes,
    /// and below it the effect turns round.
    pub fn new(factor: f64) -> Result<Self> {
        Ok(Self { factor: check::within("mood-factor", factor, 0.01..=100.0)? })
    }
}

impl<P> RewardBias<P> for MoodBias {
    fn perceive(&mut self, moment: &Moment<P>, felt: AffectiveState, _: &Task) -> Result<f64> {
        let reward = moment.transition.reward;
        let coloured = reward * libm::pow(self.factor, felt.mood * reward.signum());
        Ok(coloured.clamp(-check::MAX_REWARD, check::MAX_REWARD))
    }
}
