//! The report of a study.

use affectum_report::{AffectPlane, Curves, Figure, Intervals, Report, Table};

use super::findings::Outcome;
use super::measures::{FINAL_STEPS, MISSED, TOTAL_STEPS};
use super::statistics::RESAMPLES;
use super::{Findings, Study};
use crate::output::columns::MEASURES;
use crate::output::figures;
use crate::runs::percent;

/// The most curves that one plot can keep apart.
const CURVES: usize = 6;
/// The most sets of curves that a report draws.
const PANELS: usize = 48;
/// The most rows of a plot of intervals.
const ROWS: usize = 40;

/// A condition, with the name that tells it from the rest of its group.
type Member<'a> = (String, &'a Outcome);

/// A baseline and the conditions that are compared with it.
struct Group<'a> {
    /// Their values of the `within` keys, as `key=value`.
    shared: Vec<String>,
    members: Vec<Member<'a>>,
}

pub(super) fn report(study: &Study, findings: &Findings) -> Report {
    let mut report = Report::new("A study of learning and affect");
    overview(&mut report, study);
    let groups = groups(study, findings);
    if groups.len() > 1 && !findings.comparisons.is_empty() {
        report.section("At a glance").table(tally(findings, &groups));
    }
    let mut panels = 0;
    for Group { shared, members } in &groups {
        report.section(if shared.is_empty() { "Results".to_owned() } else { shared.join(", ") });
        report.table(steps_table(findings, members));
        let (baseline, others) = members.split_at(1);
        let values = shared.iter().filter_map(|setting| setting.split_once('='));
        let suffix: String = values.map(|(_, value)| format!("-{value}")).collect();
        if panels < PANELS && !others.is_empty() {
            report.side_by_side(differences(findings, members, &suffix));
        }
        for from in (0..others.len().max(1)).step_by(CURVES - 1) {
            let drawn = baseline.iter().chain(others[from..].iter().take(CURVES - 1));
            if panels < PANELS {
                report.side_by_side(curves(&drawn.cloned().collect::<Vec<_>>(), &suffix));
            } else if panels == PANELS {
                report.note("Further conditions are not drawn. The tables have them all.");
            }
            panels += 1;
        }
        if !others.is_empty() {
            report.table(other_table(findings, others));
        }
    }
    settings(&mut report, study);
    report
}

fn groups<'a>(study: &Study, findings: &'a Findings) -> Vec<Group<'a>> {
    let group = |(index, values): (usize, Vec<String>)| {
        let shared = study.within.iter().zip(values);
        let shared: Vec<_> = shared.map(|(key, value)| format!("{}={value}", key.name())).collect();
        let members = findings.outcomes.iter().filter(|it| it.baseline == index);
        let members: Vec<_> = members.map(|it| (short(&it.name, &shared), it)).collect();
        (!members.is_empty()).then_some(Group { shared, members })
    };
    study.labels(&study.within).into_iter().enumerate().filter_map(group).collect()
}

/// In how many groups each condition takes fewer steps than its baseline, or more.
fn tally(findings: &Findings, groups: &[Group]) -> Table {
    let mut rows: Vec<(&str, [[usize; 3]; 2])> = Vec::new();
    for (name, outcome) in groups.iter().flat_map(|group| &group.members[1..]) {
        let row = rows.iter().position(|(other, _)| other == name).unwrap_or_else(|| {
            rows.push((name, Default::default()));
            rows.len() - 1
        });
        for (counts, metric) in rows[row].1.iter_mut().zip([TOTAL_STEPS, FINAL_STEPS]) {
            let clear = findings.of(outcome, metric).filter(|it| it.p_holm < 0.05);
            counts[clear.map_or(1, |it| if it.difference.mean < 0.0 { 0 } else { 2 })] += 1;
        }
    }
    let table = Table::new(["Condition", "Total steps", "Last five episodes"]).caption(format!(
        "In how many of the {} groups below a condition takes fewer steps than its baseline, or \
         more, at a corrected p under 0.05",
        groups.len()
    ));
    let words = |[fewer, unclear, more]: [usize; 3]| {
        format!("{fewer} fewer, {unclear} unclear, {more} more")
    };
    let rows =
        rows.into_iter().map(|(name, [total, last])| [name.to_owned(), words(total), words(last)]);
    rows.fold(table, Table::row)
}

fn overview(report: &mut Report, study: &Study) {
    let keys: Vec<_> = study.within.iter().map(|key| key.name()).collect();
    let same = if keys.is_empty() {
        String::new()
    } else {
        format!(" that shares its {}", keys.join(", "))
    };
    report.paragraph(format!(
        "Conditions: {}. Runs of each: {}. Each condition is compared with the first{same}, and \
         runs are paired by their number, which sets their seed.",
        study.conditions.len(),
        study.runs
    ));
    report.paragraph(format!(
        "A difference has its 95% percentile bootstrap interval, from {RESAMPLES} resamples of the \
         runs. d is its mean over its standard deviation. p is that of the paired t-test, with \
         Holm's correction for all the comparisons of the study; intervals are not corrected. IQM \
         is the mean of the middle half of the runs, which a few very long ones do not move. An \
         episode that missed the goal counts with the steps that it had."
    ));
    for warning in study.warnings() {
        report.note(format!("Warning: {warning}."));
    }
}

/// `name` without the `shared` settings, which the section's heading gives.
fn short(name: &str, shared: &[String]) -> String {
    let without = |name: String, setting| name.replacen(&format!(" {setting} "), " ", 1);
    let rest = shared.iter().fold(format!(" {name} "), without);
    if rest.trim().is_empty() { name } else { rest.trim() }.to_owned()
}

fn steps_table(findings: &Findings, group: &[Member]) -> Table {
    let header =
        ["Condition", "Mean", "IQM", "Difference", "d", "p (Holm)", "Missed goal", "Costs waived"];
    let rows = group.iter().map(|(name, outcome)| {
        let shares = [outcome.summary.missed(), outcome.waived].map(percent);
        [name.clone()].into_iter().chain(cells(findings, outcome, TOTAL_STEPS)).chain(shares)
    });
    rows.fold(Table::new(header).caption("Total steps of a run"), Table::row)
}

fn other_table(findings: &Findings, others: &[Member]) -> Table {
    let header = ["Metric", "Condition", "Mean", "IQM", "Difference", "d", "p (Holm)"];
    let mut table = Table::new(header).caption("The other comparisons");
    let baseline = others.first().map(|(_, outcome)| &findings.outcomes[outcome.baseline]);
    for (metric, _) in baseline.iter().flat_map(|it| &it.centres).filter(|it| it.0 != TOTAL_STEPS) {
        for (name, outcome) in others.iter().filter(|(_, it)| findings.of(it, metric).is_some()) {
            let names = [metric.clone(), name.clone()];
            table = table.row(names.into_iter().chain(cells(findings, outcome, metric)));
        }
    }
    table
}

/// The mean, the interquartile mean, the difference with its interval, d and the corrected p.
pub(super) fn cells(findings: &Findings, outcome: &Outcome, metric: &str) -> [String; 5] {
    let usual = findings.outcomes[outcome.baseline].centre(metric).mean;
    let decimals = match metric {
        _ if usual.abs() >= 200.0 => 0,
        TOTAL_STEPS | FINAL_STEPS | "total_reward" => 1,
        MISSED => 4,
        _ => 3,
    };
    let centre = outcome.centre(metric);
    let [mean, iqm] = [centre.mean, centre.iqm].map(|value| format!("{value:.decimals$}"));
    let Some(comparison) = findings.of(outcome, metric) else {
        return [mean, iqm, String::new(), String::new(), String::new()];
    };
    let gap = comparison.difference;
    let [by, low, high] = [gap.mean, gap.low, gap.high].map(|it| format!("{it:+.decimals$}"));
    if gap.p.is_nan() {
        return [mean, iqm, by, String::new(), String::new()];
    }
    let p = match comparison.p_holm {
        ..0.001 => "<0.001".to_owned(),
        p => format!("{p:.3}"),
    };
    [mean, iqm, format!("{by} ({low} to {high})"), format!("{:+.2}", gap.effect_size), p]
}

fn differences(findings: &Findings, group: &[Member], suffix: &str) -> [Figure; 2] {
    let plot = |metric, label: &str| {
        let rows = group.iter().filter_map(|(name, it)| Some((name, findings.of(it, metric)?)));
        rows.take(ROWS).fold(Intervals::new(label), |plot, (name, comparison)| {
            let gap = comparison.difference;
            plot.row(name, gap.mean, gap.low, gap.high)
        })
    };
    let some = if group.len() > ROWS + 1 {
        format!(" The first {ROWS} conditions.")
    } else {
        String::new()
    };
    let caption = |what| format!("{what}, less those of {}, with 95% intervals.{some}", group[0].0);
    [
        plot(TOTAL_STEPS, "Difference in total steps")
            .figure(format!("total-steps{suffix}"), caption("Total steps")),
        plot(FINAL_STEPS, "Difference in steps an episode").figure(
            format!("last-five-steps{suffix}"),
            caption("The steps of the last five episodes"),
        ),
    ]
}

fn curves(group: &[Member], suffix: &str) -> Vec<Figure> {
    let plot = |column: &str, label: &str| {
        let having = group.iter().filter(|(_, it)| it.summary.curve(column).is_some());
        let series = having.map(|(name, it)| figures::curve(name, &it.summary, column));
        series.fold(Curves::new("Episode", label), Curves::series)
    };
    let plane = group.iter().fold(AffectPlane::new().zoomed(), |plane, (name, outcome)| {
        plane.path(name, figures::affect_path(&outcome.summary))
    });
    let steps = "The mean steps of each episode, with 95% bands, on a logarithmic scale.";
    let mut figures = vec![
        plot("steps", "Steps").log_y().figure(format!("learning-curves{suffix}"), steps),
        plane.figure(format!("affect-paths{suffix}"), "The mean affect of each episode, numbered."),
    ];
    let mut readings: Vec<&str> = Vec::new();
    for name in group.iter().flat_map(|(_, it)| it.summary.columns().skip(MEASURES.len())) {
        if !readings.contains(&name) {
            readings.push(name);
            let caption = format!("The reading {name}, as its mean over each episode's steps.");
            figures.push(plot(name, name).figure(format!("reading-{name}{suffix}"), caption));
        }
    }
    figures
}

/// The settings that all conditions share.
fn settings(report: &mut Report, study: &Study) {
    let mut all = study.conditions.iter().map(|condition| condition.sure_settings());
    let mut shared = all.next().unwrap_or_default();
    all.for_each(|others| shared.retain(|setting| others.contains(setting)));
    let rows = shared.into_iter().filter(|(_, text)| !text.contains('\n'));
    let table = Table::new(["Option", "Value"]).caption("What all conditions share");
    let table = rows.map(|(key, text)| [key.to_owned(), text]).fold(table, Table::row);
    report.section("Settings").table(table);
}
