//! The sources of the built-in personalities.

use crate::{
    BigFive, Description, Emotion, Pair, Span,
    Strength::{self, Strong, Unable, Weak},
    description::DescribedEvent,
    paper,
};

/// Hero's and Grumph's strengths (Table 2) and decay times (Table 4). The paper has neither for
/// satisfaction, fears-confirmed, love and hate: those follow its sketch of each character.
const EMOTIONS: [(Emotion, [(Strength, u32); 2]); 18] = [
    (Emotion::Joy, [(Strong, 7), (Weak, 16)]),
    (Emotion::Distress, [(Strong, 7), (Weak, 18)]),
    (Emotion::Hope, [(Strong, 11), (Weak, 18)]),
    (Emotion::Fear, [(Strong, 8), (Weak, 19)]),
    (Emotion::Satisfaction, [(Strong, 16), (Weak, 8)]),
    (Emotion::FearsConfirmed, [(Strong, 8), (Weak, 16)]),
    (Emotion::Relief, [(Strong, 9), (Weak, 8)]),
    (Emotion::Disappointment, [(Strong, 9), (Strong, 20)]),
    (Emotion::Pride, [(Strong, 14), (Weak, 7)]),
    (Emotion::Shame, [(Strong, 14), (Weak, 19)]),
    (Emotion::Admiration, [(Strong, 18), (Unable, 8)]),
    (Emotion::Reproach, [(Strong, 15), (Strong, 18)]),
    (Emotion::HappyFor, [(Weak, 8), (Weak, 7)]),
    // Table 2 makes Grumph's resentment long, against Table 4's 9 turns.
    (Emotion::Resentment, [(Weak, 8), (Weak, 16)]),
    (Emotion::Gloating, [(Unable, 8), (Strong, 21)]),
    (Emotion::Pity, [(Weak, 9), (Weak, 8)]),
    (Emotion::Love, [(Strong, 16), (Weak, 8)]),
    (Emotion::Hate, [(Weak, 8), (Strong, 16)]),
];

impl Description {
    /// The paper's Hero: self-confident and idealistic, with strong feelings.
    pub fn hero() -> Self {
        Self {
            emotions: EMOTIONS.map(|(_, [(strength, turns), _])| (strength, Span(turns))),
            big_five: Some(BigFive([0.3, 0.4, 0.5, 0.3, 0.4])),
            ..Self::new("hero")
        }
    }

    /// The paper's Grumph: an introvert who does not enjoy life, and takes slights to heart.
    pub fn grumph() -> Self {
        let mut grumph = Self {
            emotions: EMOTIONS.map(|(_, [_, (strength, turns)])| (strength, Span(turns))),
            big_five: Some(BigFive([-0.2, 0.0, -0.6, -0.3, -0.2])),
            ..Self::new("grumph")
        };
        for sizes in paper::TABLE_3 {
            grumph.architecture.decays[sizes.pair.index()].hidden = sizes.grumph_decay_hidden;
        }
        grumph
    }

    /// Every emotion of medium strength and span.
    pub fn neutral() -> Self {
        Self::new("neutral")
    }
}

/// The kinds of event that descriptions start with. An outcome counts in full, an intention or
/// another's fortune for less, and a mere sight or a feeling about a feeling for least.
pub(crate) fn events() -> Vec<DescribedEvent> {
    use Pair::{Admiration, Gloating, HappyFor, Hope, Joy, Love, Pride, Relief, Satisfaction};
    let events: [(&str, f64, &[Pair]); 21] = [
        ("spots-resource", 0.7, &[Joy, Hope]),
        ("spots-predator", 0.7, &[Hope]),
        ("wants", 0.85, &[Pride]),
        ("leaves", 0.85, &[Pride]),
        ("other-wants", 0.85, &[Hope, Admiration]),
        ("other-leaves", 0.85, &[Hope, Admiration]),
        ("takes", 1.0, &[Joy, Satisfaction, Pride]),
        ("other-takes", 0.85, &[Relief, Admiration, HappyFor, Gloating, Love]),
        ("resource-gone", 1.0, &[Joy, Relief]),
        ("will-attack", 0.85, &[Hope, Pride]),
        ("will-flee", 0.85, &[Pride]),
        ("other-will-attack", 0.85, &[Hope, Admiration, Love]),
        ("other-will-flee", 0.85, &[Admiration, Love]),
        ("attacked", 1.0, &[Joy, Satisfaction]),
        ("other-attacked", 0.85, &[HappyFor, Gloating]),
        ("kills", 1.0, &[Joy, Pride]),
        ("other-kills", 0.85, &[Joy, Admiration, Love]),
        ("predators-lost", 1.0, &[Relief]),
        ("other-dies", 1.0, &[Joy, HappyFor, Gloating]),
        ("feels", 0.7, &[Pride]),
        ("learns", 1.0, &[Joy, Hope, Satisfaction, Relief]),
    ];
    let describe = |(name, weight, pairs): (&str, f64, &[Pair])| DescribedEvent {
        name: name.to_owned(),
        pairs: pairs.to_vec(),
        weight,
    };
    events.map(describe).into()
}
