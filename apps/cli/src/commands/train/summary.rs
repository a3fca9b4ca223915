//! What training did, in words and a table.

use affectum::shame::{Fit, NetworkReport, Pair, Part, TrainingReport};
use affectum_lab::TrainingOutcome;

/// What was trained from the description and from the `rows`, and what was kept of `base`.
pub(super) fn summary(outcome: &TrainingOutcome, rows: usize, mut base: &str) -> String {
    let mut sections = Vec::new();
    if let Some(report) = &outcome.described {
        sections.push(format!("From synthetic annotations of the description:\n{}", table(report)));
        base = "the description";
    }
    if let Some(report) = &outcome.annotated {
        sections.push(format!("From {rows} rows of annotations:\n{}", table(report)));
        sections.push(kept(report, base));
    } else {
        sections.push("Every network was trained anew.\n".to_owned());
    }
    sections.join("\n")
}

/// Each network's held-out fit, beside a straight line's.
fn table(report: &TrainingReport) -> String {
    let name = |network: &NetworkReport| printable(&network.part.to_string());
    let width = report.networks.iter().map(|it| name(it).chars().count()).max().unwrap_or(0);
    let line = |name: &str, [rows, error, r2, line_error, line_r2]: [&str; 5]| {
        format!("{name:width$}  {rows:>6}  {error:>14}  {r2:>6}  {line_error:>12}  {line_r2:>9}\n")
    };
    let mut table = line("network", ["rows", "held-out error", "R²", "line's error", "line's R²"]);
    for network in &report.networks {
        let ([error, r2], straight) = (figures(network.held_out), figures(network.straight_line));
        let rows = network.rows.to_string();
        table += &line(&name(network), [&rows, &error, &r2, &straight[0], &straight[1]]);
    }
    table
}

fn figures(fit: Option<Fit>) -> [String; 2] {
    let error = fit.map(|fit| format!("{:.2}", fit.error));
    let r_squared = fit.and_then(|fit| fit.r_squared).map(|share| format!("{share:.3}"));
    [error, r_squared].map(|figure| figure.unwrap_or_else(|| "-".to_owned()))
}

/// The networks that were not trained.
fn kept(report: &TrainingReport, base: &str) -> String {
    let mut text = format!("Taken unchanged from {base}: {} networks\n", report.kept.len());
    for role in ["calculator", "decay", "normalizer", "appraiser"] {
        let kept: Vec<&Part> = report.kept.iter().filter(|part| part.role() == role).collect();
        let trained = report.networks.iter().map(|it| &it.part).filter(|it| it.role() == role);
        let which = match (kept.first().map(|part| part.event()), trained.count()) {
            (None, _) => continue,
            (_, 0) => format!("all {}", kept.len()),
            (Some(Some(_)), _) => format!("the {} that are not in the table", kept.len()),
            (Some(None), _) => {
                kept.iter().map(|part| Pair::name(part.pair())).collect::<Vec<_>>().join(", ")
            }
        };
        text += &format!("  {role} networks: {which}\n");
    }
    text
}

/// An event's name comes from a file, and must not steer the terminal.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}
