//! A personality in words, as Table 2 gives it.

use std::{fmt, str::FromStr};

use crate::{
    Architecture, Emotion, Error, Pair, built_in,
    emotion::find,
    event::{EventKind, kind_name},
    personality::Parts,
};

/// How strongly an emotion is felt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Strength {
    /// Never felt: Table 2's "u.e.".
    Unable,
    /// Table 2's "−".
    Weak,
    /// Between the two, for emotions that a description leaves out.
    Medium,
    /// Table 2's "+".
    Strong,
}

impl Strength {
    /// The word for it, which also parses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unable => "unable",
            Self::Weak => "weak",
            Self::Medium => "medium",
            Self::Strong => "strong",
        }
    }
}

impl FromStr for Strength {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        find("strength", text, &[Self::Strong, Self::Medium, Self::Weak, Self::Unable], Self::name)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How long an emotion lasts, as its [decay time](crate::Personality::decay_time).
///
/// ```
/// use shame_nn::Span;
///
/// assert_eq!("long".parse::<Span>()?, Span::turns(16)?);
/// assert_eq!("21".parse::<Span>()?.get(), 21);
/// # Ok::<(), shame_nn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span(pub(crate) u32);

impl Span {
    /// 8 turns, the paper's average for short emotions.
    pub const SHORT: Self = Self(8);
    /// 12 turns, for emotions that a description leaves out.
    pub const MEDIUM: Self = Self(12);
    /// 16 turns, the paper's average for long emotions.
    pub const LONG: Self = Self(16);

    /// From 1 to 100 turns. For longer feelings, make the turns longer.
    pub fn turns(turns: u32) -> Result<Self, Error> {
        Error::check_range("the number of turns", turns.into(), 1.0, 100.0).map(|()| Self(turns))
    }

    /// The number of turns.
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().as_str() {
            "short" => Ok(Self::SHORT),
            "medium" => Ok(Self::MEDIUM),
            "long" => Ok(Self::LONG),
            number => Self::turns(number.parse().map_err(|_| Error::UnknownName {
                what: "duration",
                name: text.to_owned(),
                known: vec!["short", "medium", "long", "a whole number of turns"],
            })?),
        }
    }
}

/// Scores on the Big Five traits, each in −1…1.
///
/// ```
/// let loner = shame_nn::BigFive::new([0.2, 0.0, -0.8, -0.1, 0.3])?;
/// assert_eq!(loner.extraversion(), -0.8);
/// # Ok::<(), shame_nn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BigFive(pub(crate) [f64; 5]);

impl BigFive {
    /// The traits, in the order that [`new`](Self::new) takes them.
    pub const NAMES: [&str; 5] =
        ["openness", "conscientiousness", "extraversion", "agreeableness", "stability"];

    /// From scores in the order of [`NAMES`](Self::NAMES).
    pub fn new(scores: [f64; 5]) -> Result<Self, Error> {
        for (name, score) in Self::NAMES.into_iter().zip(scores) {
            Error::check_range(name, score, -1.0, 1.0)?;
        }
        Ok(Self(scores))
    }

    /// Openness to experience.
    pub fn openness(self) -> f64 {
        self.0[0]
    }

    /// Conscientiousness.
    pub fn conscientiousness(self) -> f64 {
        self.0[1]
    }

    /// Extraversion.
    pub fn extraversion(self) -> f64 {
        self.0[2]
    }

    /// Agreeableness.
    pub fn agreeableness(self) -> f64 {
        self.0[3]
    }

    /// Emotional stability, the opposite of neuroticism.
    pub fn stability(self) -> f64 {
        self.0[4]
    }
}

/// A kind of event that gets normalizers of its own, and how much it matters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DescribedEvent {
    pub(crate) name: String,
    pub(crate) pairs: Vec<Pair>,
    pub(crate) weight: f64,
}

/// Each emotion's strength and duration, from which a personality is trained.
///
/// ```
/// use shame_nn::{Description, Emotion, Span, Strength};
///
/// let timid = Description::new("timid")
///     .with_emotion(Emotion::Fear, Strength::Strong, Span::turns(20)?)
///     .with_emotion(Emotion::Pride, Strength::Unable, Span::SHORT);
/// assert_eq!(timid.span(Emotion::Pride), None);
/// assert_eq!(timid.strength(Emotion::Joy), Strength::Medium);
/// # Ok::<(), shame_nn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    pub(crate) name: String,
    pub(crate) emotions: [(Strength, Span); 18],
    pub(crate) big_five: Option<BigFive>,
    pub(crate) architecture: Architecture,
    pub(crate) events: Vec<DescribedEvent>,
}

impl Description {
    /// Every emotion of medium strength and span, with the built-in personalities' kinds of event.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            emotions: [(Strength::Medium, Span::MEDIUM); 18],
            big_five: None,
            architecture: Architecture::default(),
            events: built_in::events(),
        }
    }

    /// Gives it another name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Describes one emotion. The span of one that cannot be felt has no effect.
    #[must_use]
    pub fn with_emotion(mut self, emotion: Emotion, strength: Strength, span: Span) -> Self {
        self.emotions[emotion.index()] = (strength, span);
        self
    }

    /// Adds scores for the personality to carry.
    #[must_use]
    pub fn with_big_five(self, scores: BigFive) -> Self {
        Self { big_five: Some(scores), ..self }
    }

    /// Declares other sizes and inputs for the networks.
    #[must_use]
    pub fn with_architecture(self, architecture: Architecture) -> Self {
        Self { architecture, ..self }
    }

    /// Adds or replaces a kind of event, whose impulses on `pairs` count `weight` times (0…2) as
    /// much as those of an unknown event.
    pub fn with_event(mut self, name: &str, pairs: &[Pair], weight: f64) -> Result<Self, Error> {
        Error::check_range("the weight of an event", weight, 0.0, 2.0)?;
        let name = kind_name(name)?;
        self.events.retain(|event| event.name != name);
        let pairs = Pair::ALL.into_iter().filter(|pair| pairs.contains(pair)).collect();
        self.events.push(DescribedEvent { name, pairs, weight });
        Ok(self)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How strongly an emotion is felt.
    pub fn strength(&self, emotion: Emotion) -> Strength {
        self.emotions[emotion.index()].0
    }

    /// How long an emotion lasts; `None` if it cannot be felt.
    pub fn span(&self, emotion: Emotion) -> Option<Span> {
        let (strength, span) = self.emotions[emotion.index()];
        (strength != Strength::Unable).then_some(span)
    }

    /// The personality's parts, with every network in place and none trained.
    pub(crate) fn untrained(&self) -> Parts {
        let mut parts = Parts::untrained(&self.architecture, |e| self.span(e).is_some());
        parts.name.clone_from(&self.name);
        parts.big_five = self.big_five;
        for event in &self.events {
            let normalizers = Pair::ALL.map(|pair| {
                let felt = self.span(pair.positive()).or(self.span(pair.negative())).is_some();
                (felt && event.pairs.contains(&pair)).then(|| parts.defaults[pair.index()].clone())
            });
            let name = event.name.clone();
            parts.events.push(EventKind { name, normalizers, ..Default::default() });
        }
        parts
    }
}
