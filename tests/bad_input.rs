//! Bad input gets one line that names the cause and the place, and earlier results stay whole.

use affectum_lab::Folder;

use crate::sandbox::Sandbox;

/// Runs each call in a folder with `files` and an earlier result.
#[track_caller]
fn check(files: &[(&str, &str)], status: i32, cases: &[(&str, &[&str])]) {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    sandbox.ok("maze --runs 1 --episodes 1");
    let earlier = sandbox.files("out");
    for (call, parts) in cases {
        sandbox.refuses(call, status, parts);
        assert!(sandbox.files("out") == earlier, "{call}");
    }
}

#[test]
fn a_flag_out_of_range_is_a_wrong_call() {
    check(
        &[],
        2,
        &[
            ("maze --epsilon 1.5", &["--epsilon", "between 0 and 1", "1.5"]),
            ("maze --epsilon NaN", &["--epsilon", "NaN"]),
            ("maze --epsilon 0,1", &["--epsilon", "decimal point"]),
            ("maze --alpha 0", &["--alpha", "above 0"]),
            ("maze --episodes 0", &["--episodes", "not 0"]),
            ("maze --runs -1", &["--runs", "whole number"]),
            ("maze --runs 2.5", &["--runs", "whole number"]),
            ("maze --runs 100000000000000000000", &["--runs", "a smaller whole number"]),
            ("maze --max-steps 0", &["--max-steps"]),
            ("maze --planning-steps 99999999999", &["--planning-steps"]),
            ("maze --goal-reward inf", &["--goal-reward", "inf"]),
            ("maze --slope-col 2", &["--slope-col"]),
            ("maze --threads 100000", &["--threads"]),
            ("maze --bias prevous", &["--bias", "did you mean `previous`"]),
            ("maze --start 2", &["--start", "X,Y"]),
            ("maze random:9", &["random:WxH"]),
            ("maze random:9999x9999", &["4096"]),
            ("robot --radius 3", &["--radius"]),
            ("robot --bins 0", &["--bins"]),
        ],
    );
}

#[test]
fn a_combination_without_sense_is_refused_with_the_reason() {
    check(
        &[("robot.toml", "world = 'robot'")],
        2,
        &[
            ("maze --kappa 0.1", &["--kappa has no effect unless planner is dyna-plus"]),
            ("maze --policy softmax --epsilon 0.2", &["--epsilon has no effect"]),
            ("maze --planner sweeping --model counting", &["--planner", "one outcome"]),
            ("maze --planner dyna-plus --planning-steps 0", &["--planner", "nothing is planned"]),
            ("maze --change-at 5", &["--change-at needs change-to"]),
            ("maze --config robot.toml", &["affectum robot"]),
        ],
    );
}

#[test]
fn a_wrong_config_is_refused_with_its_line() {
    let files = [
        ("typo.toml", "runs = 2\nepsilom = 0.2"),
        ("range.toml", "runs = 2\n\nepsilon = 1.5"),
        ("nan.toml", "alpha = nan"),
        ("kind.toml", "runs = 'many'"),
        ("table.toml", "[routine]\nalpha = 0.1"),
        ("twice.toml", "max-steps = 5\nmax_steps = 6"),
        ("syntax.toml", "runs = 2\nalpha ="),
        ("empty.toml", "\n"),
        ("blank.toml", "map = ''"),
        ("idle.toml", "radius = 0.3"),
        ("inline.toml", "runs = 2\nmap = '''\nS#G\n'''"),
    ];
    check(
        &files,
        1,
        &[
            ("maze --config typo.toml", &["typo.toml:2", "did you mean `epsilon`"]),
            ("maze --config range.toml", &["range.toml:3", "between 0 and 1"]),
            ("maze --config nan.toml", &["nan.toml:1", "NaN"]),
            ("maze --config kind.toml", &["kind.toml:1", "whole number"]),
            ("maze --config table.toml", &["table.toml:1", "`routine` is a table"]),
            ("maze --config twice.toml", &["twice.toml:2", "twice"]),
            ("maze --config syntax.toml", &["syntax.toml:2"]),
            ("maze --config empty.toml", &["empty.toml: is empty"]),
            ("maze --config blank.toml", &["blank.toml:1", "a name or a path"]),
            ("maze --config idle.toml", &["idle.toml:1", "unless world is robot"]),
            ("maze --config inline.toml", &["inline.toml:2", "goal"]),
            ("maze --config absent.toml", &["absent.toml", "no such file"]),
        ],
    );
}

#[test]
fn a_wrong_map_or_log_is_refused_with_its_place() {
    let files = [
        ("ragged.txt", "S...\n..\n...G"),
        ("walled.txt", "S#G"),
        ("aimless.txt", "S.."),
        ("small.txt", "S.G"),
        ("log.csv", "action\nup\njump"),
        ("late.csv", "episode,action\n1,right\n1,right\n1,left"),
    ];
    check(
        &files,
        1,
        &[
            ("maze ragged.txt", &["ragged.txt:2"]),
            ("maze walled.txt", &["walled.txt", "goal", "2,0"]),
            ("maze aimless.txt", &["aimless.txt", "goal"]),
            ("maze --start 2,1", &["start", "2,1", "wall"]),
            ("maze --goal 40,1", &["goal", "40,1", "outside"]),
            ("maze --change-at 5 --change-to small.txt", &["small.txt", "3 by 1"]),
            ("robot --bins 64 --turn 1", &["9 by 6", "fewer --bins"]),
            ("replay log.csv", &["log.csv:3", "`jump`"]),
            ("replay late.csv --map small.txt", &["late.csv:4", "after it ended at the goal"]),
        ],
    );
}

#[test]
fn a_folder_that_cannot_be_written_is_refused() {
    check(
        &[("file", ""), ("blocked/report.html/file", "")],
        1,
        &[
            ("maze --out file", &["file: cannot be written"]),
            ("maze --out file/below", &["file/below: cannot be written"]),
            ("reproduce --out file", &["file: cannot be written"]),
            ("maze --runs 1 --out blocked", &["report.html", "it is a folder"]),
        ],
    );
}

#[test]
fn a_folder_in_use_is_refused() {
    let sandbox = Sandbox::new();
    let _open = Folder::open(sandbox.path("out")).unwrap();
    sandbox.refuses("maze", 1, &["out", "another program"]);
}

/// The status and the errors of `call`, with 160 MB of address space.
#[cfg(target_os = "linux")]
fn capped(sandbox: &Sandbox, call: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -v 160000; exec \"$0\" {call}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_affectum")]).current_dir(sandbox.path(""));
    // Or glibc would reserve 64 MB for each thread.
    let output = shell.env("MALLOC_ARENA_MAX", "1").env_remove("RUST_LOG").output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn a_stored_file_that_would_exhaust_memory_is_refused() {
    use affectum_formats::{file::MIB, stored::Kind};

    const AGENTS: Kind = Kind::new("agent snapshot", 1, 256 * MIB);
    let sandbox = Sandbox::new();
    let check = |cause: &str| {
        let (status, told) = capped(&sandbox, "maze --load a.bin");
        assert_eq!((status, told), (Some(1), format!("error: a.bin: {cause}\n")));
    };
    let path = sandbox.path("a.bin");
    // A snapshot begins with a list of pairs of strings. Empty ones take thrice their stored size.
    AGENTS.write(&path, &vec![(0_u64, 0_u64); 3_000_000]).unwrap();
    check("cannot be read: there is no memory for it");
    AGENTS.write(&path, &(1_u64, 1000 * MIB, " ".repeat(5 * MIB))).unwrap();
    check("is not a valid agent snapshot: its contents have another layout");
    std::fs::File::create(&path).unwrap().set_len(200 * MIB as u64).unwrap();
    check("cannot be read: there is no memory for it");
}

#[cfg(target_os = "linux")]
#[test]
fn short_of_memory_runs_take_turns_or_end_with_an_error() {
    let (sandbox, row) = (Sandbox::new(), format!("{}\n", ".".repeat(1024)));
    // Values are held up to the highest state seen, so each run takes 48 MB from its first step.
    sandbox.write("m.txt", format!("{}G{}S", row.repeat(1023), &row[..1022]));
    let (status, told) = capped(&sandbox, "maze m.txt --runs 4 --threads 4 --episodes 1");
    assert_eq!(status, Some(0), "{told}");

    // One such run fits, but not with a copy of its agent.
    for file in ["--save a.bin", "--q-table q.csv"] {
        let call = format!("maze m.txt --runs 1 --threads 1 --episodes 1 --rule double-q {file}");
        let (status, told) = capped(&sandbox, &call);
        assert!(status == Some(1) && told.contains("no memory to write out"), "{told}");
    }
}
