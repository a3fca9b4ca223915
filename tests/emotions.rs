//! Personalities and mood on the command line.

use crate::sandbox::Sandbox;

const FELT: &str = "joy,hope,satisfaction,relief,pride,admiration,happy_for,gloating,love,mood";

#[test]
fn a_personality_adds_columns_and_changes_no_step() {
    let sandbox = Sandbox::new();
    for name in ["none", "hero", "grumph"] {
        sandbox.ok(&format!("maze --runs 2 --trace --personality {name} --out {name}"));
    }
    for file in ["episodes.csv", "steps.csv"] {
        let [plain, hero, grumph] =
            ["none", "hero", "grumph"].map(|name| sandbox.csv(&format!("{name}/{file}")));
        assert_eq!(hero.header[plain.header.len()..].join(","), FELT);
        for column in &plain.header {
            assert_eq!(plain.texts(column), hero.texts(column));
            assert_eq!(plain.texts(column), grumph.texts(column));
        }
        assert_ne!(hero.texts("joy"), grumph.texts("joy"));
        assert!(hero.mean("mood") > grumph.mean("mood") + 0.5);
    }
}

#[test]
fn each_influence_changes_the_steps_and_its_control_does_not() {
    let sandbox = Sandbox::new();
    let steps = |options: &str| {
        sandbox.ok(&format!("maze --runs 2 --episodes 5 --personality hero {options}"));
        sandbox.csv("out/episodes.csv").numbers("steps")
    };
    let plain = steps("");
    assert_eq!(plain, steps("--affect emotions"));
    assert_ne!(steps("--bias previous"), steps("--bias previous --affect emotions"));
    assert_ne!(plain, steps("--bias mood"));
    assert_eq!(plain, steps("--bias mood --mood-factor 1"));
    assert_ne!(plain, steps("--affect emotions --policy affect"));
    assert_eq!(plain, steps("--affect emotions --policy affect --exploration-gain 0"));
}

#[test]
fn the_big_five_say_where_the_mood_rests() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --runs 1 --episodes 1 --mood-steps 1e9 --big-five -0.5,0,1,-1,0.5");
    assert!((sandbox.csv("out/episodes.csv").mean("mood") - (0.21 - 0.59 + 0.095)).abs() < 1e-5);
}

#[test]
fn a_config_gives_the_same_bytes_after_its_personality_file_is_gone() {
    let sandbox = Sandbox::new();
    let ratings = (1..=8).map(|n| format!("learns,{},{}\n", 5 * n, 10 * n)).collect::<String>();
    let ratings = format!("event,impulse.joy,after.joy\n{ratings}");
    sandbox.write("ratings.csv", ratings).ok("train ratings.csv --base hero --out mine.bin");
    sandbox.ok("maze --runs 2 --personality mine.bin --affect emotions --big-five 0,0,0.1,0,0");
    std::fs::remove_file(sandbox.path("mine.bin")).unwrap();
    sandbox.ok("maze --config out/config.toml --out again");
    assert!(sandbox.files("out").contains_key("config-personality.bin"));
    assert!(sandbox.files("out") == sandbox.files("again"));
}

#[test]
fn wrong_options_for_feelings_are_refused_with_their_cause() {
    let sandbox = Sandbox::new();
    sandbox.refuses("maze --personality heor", 1, &["heor", "hero"]);
    sandbox.refuses("maze --personality none --affect emotions", 2, &["--personality", "need"]);
    sandbox.refuses("maze --mood-steps 0", 2, &["--mood-steps", "between 1"]);
    sandbox.refuses("maze --big-five 1,2,3", 2, &["--big-five", "five scores"]);
    sandbox.refuses("maze --mood-factor 2", 2, &["--mood-factor", "bias is mood"]);
}

#[test]
fn the_report_names_the_cells_where_emotions_rose() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "##\nSG").ok("maze map.txt --runs 1 --personality hero");
    assert!(sandbox.read("out/report.html").contains("from cell 0,1: goal; reward 10"));
}
