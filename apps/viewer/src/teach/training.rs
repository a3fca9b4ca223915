//! Training on as much of the annotations as can be learned from yet.

use std::collections::BTreeMap;

use affectum::shame::{Annotation, Column, NetworkReport, Pair, Personality, Trainer};
use affectum_formats::{annotations, personalities};
use serde::Deserialize;
use serde_json::{Value, json};

use super::reactions;
use super::row::{Rows, copy};
use crate::refusal::{Refusal, Result};

#[derive(Deserialize)]
pub(crate) struct Train {
    /// The name of a built-in personality.
    base: String,
    rows: Rows,
}

/// `Training` in `page/types.js`.
pub(crate) fn train(request: &Train) -> Result<Value> {
    let base = Personality::built_in(&request.base)?;
    let rows = &request.rows;
    let old = reactions(&base, rows)?;

    // A network refuses too few ratings, which must not keep the others from being trained.
    let mut scarce = ratings(&base, &rows.0);
    scarce.retain(|_, count| *count < Trainer::MIN_ROWS);
    let is_scarce = |row: &Annotation, pair| scarce.contains_key(&(row.event(), pair));
    let lessons: Vec<_> = rows.0.iter().filter_map(|row| without(row, is_scarce)).collect();
    if lessons.is_empty() {
        return Err(Refusal::bad(format!(
            "nothing can be learned yet: rate one emotion at {} events of one kind",
            Trainer::MIN_ROWS
        )));
    }
    let trained = Trainer::new(&base).train(&lessons)?;

    Ok(json!({
        "networks": trained.report.networks.iter().map(network).collect::<Vec<_>>(),
        "waiting": scarce.iter().map(|((event, pair), count)| (event, pair.index(), count)).collect::<Vec<_>>(),
        "needed": Trainer::MIN_ROWS,
        "unreachable": trained.report.unreachable.len(),
        "old": old,
        "new": reactions(&trained.personality, rows)?,
        "csv": annotations::to_csv(&lessons)?,
        "personality": personalities::encode(&trained.personality)?,
    }))
}

/// How many ratings each event has of each pair, not counting those that can teach nothing.
fn ratings<'a>(base: &Personality, rows: &'a [Annotation]) -> BTreeMap<(&'a str, Pair), usize> {
    let mut counts = BTreeMap::new();
    for row in rows {
        let stirs = |pair| {
            let appraised = Pair::ALL.iter().any(|&it| row.get(&Column::Impulse(it)).is_some());
            !appraised || can_move(base, row, pair)
        };
        for pair in Pair::ALL.into_iter().filter(|&it| row.get(&Column::After(it)).is_some()) {
            *counts.entry((row.event(), pair)).or_default() += usize::from(stirs(pair));
        }
    }
    counts
}

/// Whether `row` has an impulse on `pair`, toward an emotion that can be felt.
pub(super) fn can_move(personality: &Personality, row: &Annotation, pair: Pair) -> bool {
    let impulse = row.get(&Column::Impulse(pair)).unwrap_or(0.0);
    let pushed = if impulse > 0.0 { pair.positive() } else { pair.negative() };
    impulse != 0.0 && personality.can_feel(pushed)
}

/// `row` without the ratings that are `unwanted`, unless that leaves none.
fn without(row: &Annotation, unwanted: impl Fn(&Annotation, Pair) -> bool) -> Option<Annotation> {
    let wanted = |column: &Column| !matches!(column, Column::After(pair) if unwanted(row, *pair));
    let kept = copy(row, row.event(), wanted);
    let rated = kept.values().any(|(column, _)| matches!(column, Column::After(_)));
    rated.then_some(kept)
}

fn network(report: &NetworkReport) -> Value {
    json!({
        "event": report.part.event().unwrap_or(if report.part.role() == "decay" { "decay" } else { "impulse" }),
        "pair": report.part.pair().index(),
        "rows": report.rows,
        "error": report.held_out.map(|fit| fit.error),
    })
}
