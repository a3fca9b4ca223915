//! What a study comes to.

use std::collections::BTreeMap;
use std::fmt;

use affectum_report::Report;

use super::episodes::{Column, Layout};
use super::measures::{Sample, TOTAL_STEPS};
use super::statistics::{self, Difference};
use super::store::Store;
use super::{Study, page, tables};
use crate::{Folder, Result, Runner, Summary};

/// The results of a study. It displays as a table of total steps, for a terminal.
#[derive(Debug)]
pub struct Findings {
    pub(super) layout: Layout,
    pub(super) outcomes: Vec<Outcome>,
    pub(super) comparisons: Vec<Comparison>,
    report: Report,
    store: Store,
}

/// One metric of one condition against its baseline: a row of `comparisons.csv`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The condition's name.
    pub condition: String,
    /// The name of the one that it is compared with.
    pub baseline: String,
    /// `total_steps`, `last_five_steps`, `missed_goal`, `total_reward`, `valence`, `arousal`, or a
    /// reading that both have.
    pub metric: String,
    /// The condition less the baseline, run by run.
    pub difference: Difference,
    /// The p-value after Holm's correction for all the comparisons of the study.
    pub p_holm: f64,
}

/// One condition by itself.
#[derive(Debug)]
pub(super) struct Outcome {
    pub name: String,
    pub baseline: usize,
    pub summary: Summary,
    pub waived: f64,
    pub centres: Vec<(String, Centre)>,
    /// Where its comparisons are in the study's.
    pub compared: std::ops::Range<usize>,
}

/// A metric over the runs of a condition.
#[derive(Debug, Clone, Copy)]
pub(super) struct Centre {
    pub mean: f64,
    pub iqm: f64,
}

impl Outcome {
    pub(super) fn centre(&self, metric: &str) -> Centre {
        let found = self.centres.iter().find(|(name, _)| name == metric);
        found.map_or(Centre { mean: f64::NAN, iqm: f64::NAN }, |(_, centre)| *centre)
    }
}

impl Findings {
    /// Every comparison, condition after condition.
    pub fn comparisons(&self) -> &[Comparison] {
        &self.comparisons
    }

    /// The comparison of a condition with its baseline on one metric.
    pub fn comparison(&self, condition: &str, metric: &str) -> Option<&Comparison> {
        self.comparisons.iter().find(|it| it.condition == condition && it.metric == metric)
    }

    /// The means over the runs of a condition.
    pub fn summary(&self, condition: &str) -> Option<&Summary> {
        self.outcomes.iter().find(|it| it.name == condition).map(|it| &it.summary)
    }

    /// The report, as it is in `report.html`.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The named columns of `episodes.csv`, read into memory from the study's folder.
    pub fn episodes(&self) -> Result<Vec<(String, Column)>> {
        self.layout.columns(&self.store)
    }

    /// Writes all results into `folder`, from a `store` that has every run.
    pub(super) fn write(
        study: &Study,
        store: Store,
        runner: &Runner,
        folder: &mut Folder,
    ) -> Result<Self> {
        let layout = Layout::new(study, &store)?;
        let (outcomes, comparisons) = Default::default();
        let mut findings = Self { layout, outcomes, comparisons, report: Report::new(""), store };
        findings.merge(study, runner, folder)?;
        let p: Vec<f64> = findings.comparisons.iter().map(|it| it.difference.p).collect();
        for (comparison, p) in findings.comparisons.iter_mut().zip(statistics::holm(&p)) {
            comparison.p_holm = p;
        }
        findings.report = page::report(study, &findings);
        folder.write("conditions.csv", tables::conditions(&findings))?;
        folder.write("comparisons.csv", tables::comparisons(&findings))?;
        folder.write_report(&findings.report)?;
        Ok(findings)
    }

    /// Streams each condition's episodes to disk, and compares it. Only its own runs' metrics are
    /// in memory, and those of baselines that are still needed.
    fn merge(&mut self, study: &Study, runner: &Runner, folder: &mut Folder) -> Result<()> {
        let mut episodes = folder.create("episodes.csv")?;
        episodes.write(&self.layout.header())?;
        let (baselines, mut kept) = (study.baselines(), BTreeMap::new());
        for (index, (condition, &baseline)) in study.conditions.iter().zip(&baselines).enumerate() {
            let mut sample = Sample::default();
            for batch in self.store.batches(index) {
                runner.go_on()?;
                let batch = batch?;
                sample.add(&batch).map_err(|error| condition.blame(error))?;
                let rows = runner.map(batch.runs.len(), |run| self.layout.rows(&batch, run));
                rows.iter().try_for_each(|rows| episodes.write(rows))?;
            }
            let from = self.comparisons.len();
            if let Some(other) = kept.get(&baseline) {
                let names = (condition.name.as_str(), self.outcomes[baseline].name.as_str());
                self.comparisons.extend(compare(names, &sample, other, runner));
            }
            let centre = |(name, values): &(String, Vec<f64>)| {
                let (mean, iqm) =
                    (statistics::mean(values), statistics::interquartile_mean(values));
                (name.clone(), Centre { mean, iqm })
            };
            self.outcomes.push(Outcome {
                name: condition.name.clone(),
                baseline,
                summary: std::mem::take(&mut sample.summary),
                waived: sample.waived.mean(),
                centres: sample.metrics.iter().map(centre).collect(),
                compared: from..self.comparisons.len(),
            });
            kept.insert(index, sample);
            kept.retain(|kept, _| baselines[index + 1..].contains(kept));
        }
        episodes.finish()
    }

    /// The comparison of `outcome` on one metric.
    pub(super) fn of(&self, outcome: &Outcome, metric: &str) -> Option<&Comparison> {
        self.comparisons[outcome.compared.clone()].iter().find(|it| it.metric == metric)
    }
}

fn compare(
    (condition, baseline): (&str, &str),
    sample: &Sample,
    other: &Sample,
    runner: &Runner,
) -> Vec<Comparison> {
    let shared = (sample.metrics.iter())
        .filter_map(|(name, values)| Some((name, (values.as_slice(), other.metric(name)?))));
    let (metrics, pairs): (Vec<_>, Vec<_>) = shared.unzip();
    let comparison = |(metric, difference): (&String, _)| Comparison {
        condition: condition.to_owned(),
        baseline: baseline.to_owned(),
        metric: metric.clone(),
        difference,
        p_holm: f64::NAN,
    };
    metrics.into_iter().zip(Difference::of_each(&pairs, runner)).map(comparison).collect()
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = ["condition", "total steps", "IQM", "missed", "difference (95%)", "p (Holm)"];
        let mut rows = vec![header.map(str::to_owned)];
        rows.extend(self.outcomes.iter().map(|outcome| {
            let [mean, iqm, difference, _, p] = page::cells(self, outcome, TOTAL_STEPS);
            let name = outcome.name.replace(char::is_control, " ");
            [name, mean, iqm, crate::runs::percent(outcome.summary.missed()), difference, p]
        }));
        let width = |column| {
            rows.iter()
                .map(|row: &[String; 6]| &row[column])
                .map(|it: &String| it.chars().count())
                .max()
        };
        let widths: [usize; 6] =
            std::array::from_fn(|column: usize| width(column).unwrap_or(0).min(200));
        for (index, row) in rows.iter().enumerate() {
            let mut line = format!("{:<1$}", row[0], widths[0]);
            for (cell, width) in row.iter().zip(widths).skip(1) {
                line += &format!("  {cell:>width$}");
            }
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, line.trim_end())?;
        }
        Ok(())
    }
}
