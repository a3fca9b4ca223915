//! The built-in personalities.

mod descriptions;
mod weights;

use std::sync::Arc;

pub(crate) use descriptions::events;

use crate::{Description, Error, Personality, emotion::find, network::Network};

impl Personality {
    /// The names that [`built_in`](Self::built_in) takes.
    pub const BUILT_IN: &[&str] = &["hero", "grumph", "neutral"];

    /// A built-in personality by name, in any letter case.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Ok(match find("personality", name, Self::BUILT_IN, |name| name)? {
            "hero" => Self::hero(),
            "grumph" => Self::grumph(),
            _ => Self::neutral(),
        })
    }

    /// The paper's Hero, trained on [`Description::hero`].
    pub fn hero() -> Self {
        assemble(&Description::hero(), weights::HERO)
    }

    /// The paper's Grumph, trained on [`Description::grumph`].
    pub fn grumph() -> Self {
        assemble(&Description::grumph(), weights::GRUMPH)
    }

    /// A personality with no leaning, trained on [`Description::neutral`].
    pub fn neutral() -> Self {
        assemble(&Description::neutral(), weights::NEUTRAL)
    }
}

fn assemble(description: &Description, weights: weights::Weights) -> Personality {
    let mut parts = description.untrained();
    for ((_, network), trained) in parts.networks_mut().into_iter().zip(weights) {
        // Weights that are out of date must not stop the test that regenerates them.
        if trained.len() == network.shape().len() {
            let weights = trained.iter().map(|&weight| weight.into()).collect();
            *network = Network { shape: network.shape(), weights }.into();
        }
    }
    Personality(Arc::new(parts))
}
