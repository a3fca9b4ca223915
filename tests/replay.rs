//! `affectum replay`.

use crate::sandbox::{Csv, Sandbox};

#[test]
fn a_short_path_gives_the_worked_values() {
    let sandbox = Sandbox::new();
    sandbox.write("path.csv", "action\nright\nright\n");
    let csv = Csv::new(&sandbox.ok("replay path.csv --affect printed"));
    assert_eq!(
        csv.header.join(","),
        "episode,step,action,x,y,f_col,f_dir,f_goal,f_right,valence,arousal"
    );
    assert_eq!(csv.rows[1][..5], ["1", "2", "right", "1", "2"]);
    for (cell, expected) in
        csv.rows[1][5..].iter().zip([0.04, -0.36, -0.36, -0.0225, -0.19125, -0.16])
    {
        assert!((cell.parse::<f64>().unwrap() - expected).abs() < 1e-15, "{:?}", csv.rows[1]);
    }
}

#[test]
fn an_episode_starts_at_a_new_number_or_else_after_the_goal() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "S.G").write("plain.csv", "action\nright\nright\nright");
    sandbox.write("numbered.csv", "episode,action\n7,right\n9,right\n9,right");
    let places = |log: &str| {
        let csv = Csv::new(&sandbox.ok(&format!("replay {log} --map map.txt")));
        ["episode", "step", "x"].map(|column| csv.texts(column).concat())
    };
    assert_eq!(places("plain.csv"), ["112", "121", "121"]);
    assert_eq!(places("numbered.csv"), ["799", "112", "112"]);
}

#[test]
fn a_trace_replays_as_it_was_felt() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --runs 2 --episodes 4 --max-steps 300 --trace");
    let (lived, replayed) =
        (sandbox.csv("out/steps.csv"), Csv::new(&sandbox.ok("replay out/steps.csv")));
    for column in &replayed.header {
        assert_eq!(replayed.texts(column), lived.texts(column), "{column}");
    }
}

#[test]
fn a_new_run_starts_anew_and_a_personality_adds_its_readings() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", "run,episode,action\nann,1,up\n,1,up\nbo,1,up\n");
    let csv = Csv::new(&sandbox.ok("replay log.csv --personality hero"));
    assert_eq!((csv.numbers("step"), csv.numbers("y")), (vec![1.0, 2.0, 1.0], vec![1.0, 0.0, 1.0]));
    assert_eq!(csv.header[8..12], ["f_right", "valence", "arousal", "joy"]);
    assert!(csv.numbers("valence")[0] == -0.2 && csv.numbers("joy")[0] < 0.0);
}
