//! Agreement with the authors' code, and with an independent implementation.

use std::fs;

use affectum_lab::{Config, Options, Runner};

use crate::sandbox::{Csv, Sandbox, shared};

fn reference(name: &str) -> Csv {
    Csv::new(&fs::read_to_string(shared(&format!("reference/{name}"))).unwrap())
}

#[test]
#[ignore = "needs the reference files: set AFFECTUM_SHARED"]
fn the_authors_trace_replays_to_twelve_digits() {
    let theirs = reference("authors-trace.csv");
    let ours = Csv::new(&Sandbox::new().ok("replay $SHARED/reference/authors-trace.csv"));
    assert_eq!((&ours.header, ours.texts("action")), (&theirs.header, theirs.texts("action")));
    for column in ours.header.iter().filter(|name| *name != "action") {
        for (row, (a, b)) in ours.numbers(column).iter().zip(theirs.numbers(column)).enumerate() {
            assert!((a - b).abs() <= 1e-12, "{column} in row {row}: {a} against {b}");
        }
    }
}

#[test]
#[ignore = "needs the reference files: set AFFECTUM_SHARED"]
fn all_six_conditions_agree_with_the_reference_means() -> affectum_lab::Result<()> {
    let means = reference("dyna-maze-means.csv");
    assert_eq!(means.rows.len(), 6 * 20);
    let mut worst: f64 = 0.0;
    for rows in means.rows.chunks(20) {
        let theirs = Csv { header: means.header.clone(), rows: rows.to_vec() };
        let (affect, bias) = (theirs.texts("affect")[0], theirs.texts("bias")[0]);
        let options =
            Options::new().with("affect", affect)?.with("bias", bias)?.with("runs", 4000)?;
        let summary = Runner::new(0)?.summarize(&Config::new(&options)?.experiment())?;
        for column in ["steps", "valence", "arousal"] {
            let expected =
                theirs.numbers(column).into_iter().zip(theirs.numbers(&format!("{column}_se")));
            for (ours, (mean, error)) in summary.curve(column).unwrap().iter().zip(expected) {
                let gap = (ours.mean() - mean).abs() / ours.standard_error().hypot(error);
                assert!(gap <= 4.5, "{affect} {bias} {column}: {} against {mean}", ours.mean());
                worst = worst.max(gap);
            }
        }
    }
    println!("the largest gap is {worst:.2} standard errors");
    Ok(())
}
