//! Training a personality.

use std::path::PathBuf;

use affectum::shame::NetworkReport;
use affectum_lab::Training;
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::interrupt::abandonable;
use crate::personality::{Personality, personality};

/// A table as its name and its CSV, or a file.
#[derive(FromPyObject)]
pub(crate) enum Source {
    Table(String, String),
    File(PathBuf),
}

/// A row of `Trained.networks`.
#[derive(IntoPyObject)]
pub(crate) struct Network {
    role: &'static str,
    pair: &'static str,
    event: String,
    rows: usize,
    groups: usize,
    error: f64,
    r_squared: f64,
    straight_line_error: f64,
}

impl From<&NetworkReport> for Network {
    fn from(report: &NetworkReport) -> Self {
        let NetworkReport { part, held_out, straight_line, .. } = report;
        Self {
            role: part.role(),
            pair: part.pair().name(),
            event: part.event().unwrap_or_default().to_owned(),
            rows: report.rows,
            groups: report.groups,
            error: held_out.map_or(f64::NAN, |fit| fit.error),
            r_squared: held_out.and_then(|fit| fit.r_squared).unwrap_or(f64::NAN),
            straight_line_error: straight_line.map_or(f64::NAN, |fit| fit.error),
        }
    }
}

/// A personality, its networks, and warnings.
type Trained = (Personality, Vec<Network>, Vec<String>);

/// Trains on a description, if one of `sources` is that, and then on the annotations of the rest.
#[pyfunction]
pub(crate) fn train(
    sources: Vec<Source>,
    base: &Bound<PyAny>,
    name: Option<String>,
    seed: u64,
) -> PyResult<Trained> {
    let mut training = Training::new(personality(base)?).with_seed(seed);
    if let Some(name) = name {
        training = training.with_name(name);
    }
    let add = |training: Training, source| match source {
        Source::Table(name, text) => training.parse(&name, text.as_bytes()),
        Source::File(path) => training.read(path),
    };
    let training = sources.into_iter().try_fold(training, add).or_raise()?;
    let mut warnings: Vec<_> =
        training.annotations().notes().iter().map(ToString::to_string).collect();
    let outcome = abandonable(base.py(), move || training.run())?.or_raise()?;
    let networks = outcome.networks().map(Network::from).collect();
    warnings.extend(outcome.warnings);
    Ok((Personality(outcome.personality), networks, warnings))
}
