//! One appraiser for each kind of event.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use affectum_core::survival::{kind, number};
use affectum_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::{Judgement, predators, resources, standard};

type Appraise = dyn Fn(&mut Judgement) + Send + Sync;

const BUILT_IN: [(&str, &Appraise); 21] = [
    (kind::SPOTS_RESOURCE, &resources::spots_resource),
    (kind::WANTS, &resources::wants),
    (kind::LEAVES, &resources::leaves),
    (kind::TAKES, &resources::takes),
    (kind::OTHER_WANTS, &resources::other_wants),
    (kind::OTHER_LEAVES, &resources::other_leaves),
    (kind::OTHER_TAKES, &resources::other_takes),
    (kind::RESOURCE_GONE, &resources::resource_gone),
    (kind::SPOTS_PREDATOR, &predators::spots_predator),
    (kind::WILL_ATTACK, &predators::will_attack),
    (kind::WILL_FLEE, &predators::will_flee),
    (kind::ATTACKED, &predators::attacked),
    (kind::KILLS, &predators::kills),
    (kind::DIES, &predators::dies),
    (kind::OTHER_WILL_ATTACK, &predators::other_will_attack),
    (kind::OTHER_WILL_FLEE, &predators::other_will_flee),
    (kind::OTHER_ATTACKED, &predators::other_attacked),
    (kind::OTHER_KILLS, &predators::other_kills),
    (kind::OTHER_DIES, &predators::other_dies),
    (kind::PREDATORS_LOST, &predators::predators_lost),
    (kind::FEELS, &feels),
];

fn feels(judgement: &mut Judgement) {
    let name = [standard::FEEL, judgement.event().topic().unwrap_or_default()].concat();
    judgement.standard(&name, resources::count(judgement, number::INTENSITY));
}

/// The appraisers of the survival world, and any of your own.
///
/// A snapshot keeps only the names of your own. After loading one, add them again: until then
/// their events are an error.
///
/// ```
/// use affectum_reflection::survival::{Appraisers, goal};
///
/// let mut appraisers = Appraisers::default();
/// appraisers.add("storm", |judgement| judgement.outcome(goal::SAFETY, -40.0));
/// assert!(appraisers.kinds().any(|kind| kind == "storm"));
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Appraisers {
    added: BTreeMap<String, Option<Arc<Appraise>>>,
}

impl Appraisers {
    /// Adds the appraiser of a kind of event, or replaces it.
    pub fn add(&mut self, kind: &str, appraise: impl Fn(&mut Judgement) + Send + Sync + 'static) {
        self.added.insert(kind.to_owned(), Some(Arc::new(appraise)));
    }

    /// The kinds of event that have an appraiser.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        let kept = BUILT_IN
            .into_iter()
            .map(|(kind, _)| kind)
            .filter(|&kind| !self.added.contains_key(kind));
        kept.chain(self.added.keys().map(String::as_str))
    }

    pub(super) fn get(&self, kind: &str) -> Result<Option<&Appraise>> {
        match self.added.get(kind) {
            Some(Some(added)) => Ok(Some(&**added)),
            Some(None) => Err(Error::new(format!(
                "the appraiser of `{kind}` is code, which a snapshot does not hold: add it again"
            ))),
            None => {
                Ok(BUILT_IN.into_iter().find(|&(known, _)| known == kind).map(|(_, found)| found))
            }
        }
    }
}

impl fmt::Debug for Appraisers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Appraisers").field("added", &self.added.keys()).finish()
    }
}

impl From<Vec<String>> for Appraisers {
    fn from(kinds: Vec<String>) -> Self {
        Self { added: kinds.into_iter().map(|kind| (kind, None)).collect() }
    }
}

impl From<Appraisers> for Vec<String> {
    fn from(appraisers: Appraisers) -> Self {
        appraisers.added.into_keys().collect()
    }
}
