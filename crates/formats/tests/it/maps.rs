use affectum::reaction::{Cell, Map};
use affectum_formats::Result;
use affectum_formats::maps::{self, Format, LoadedMap, Options};

use crate::{refused, saved};

const MOUSE: &str = "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o\n";
const MOUSE_GRID: &str = "#####/#S#G#/#.#.#/#...#/#####";

pub(crate) fn options(set: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    set(&mut options);
    options
}

fn parse(text: &str) -> Result<LoadedMap> {
    maps::parse("a", text.as_bytes(), &Options::default())
}

/// The map's rows, joined by `/`.
pub(crate) fn rows(reading: Result<LoadedMap>) -> String {
    reading.unwrap().map.to_string().trim_end().replace('\n', "/")
}

/// Checks that `text`, however it is saved, is this map in this format.
#[track_caller]
fn check(text: &str, format: Format, expected: &str) {
    let mut forms = saved::as_text(text);
    forms.retain(|bytes| !bytes.windows(2).any(|pair| pair == b"&#"));
    for bytes in forms {
        let reading = maps::parse("a", &bytes, &Options::default());
        assert_eq!(reading.as_ref().map(|reading| reading.format), Ok(format), "{bytes:?}");
        assert_eq!(rows(reading), expected, "{bytes:?}");
    }
}

#[test]
fn text_maps_are_read_in_their_usual_spellings() {
    check("S.#\nHCG\n", Format::Text, "S.#/HCG");
    check("  s.#\n  ..e\n", Format::Text, "S.#/..G");
    check("##E##\n#   #\n##S##\n", Format::Text, "##G##/#...#/##S##");
    check("#####B\nA     \n######\n", Format::Text, "#####G/S...../######");
    check("S █\n  G\n", Format::Text, "S.#/..G");
    check("S.X\n..G\n", Format::Text, "S.#/..G");
    check("S01\n00G\n", Format::Text, "S.#/..G");
}

#[test]
fn trimmed_trailing_spaces_are_floor() {
    check("S  #\n #\n\n   G\n", Format::Text, "S..#/.#../..../...G");
    check("#####\n#S\n# #G#\n#####\n", Format::Text, "#####/#S.../#.#G#/#####");
    assert_eq!(parse("S  #\n G\n").unwrap().notes[0].place().line(), Some(2));
}

#[test]
fn csv_grids_are_read_with_any_delimiter() {
    for text in [
        "S,0,1\n0,0,F\n",
        "S;0;1\n0;0;G\n",
        "S\t0\t1\n0\t0\tG\n",
        "S 0 1\n0 0 G\n",
        "S . #\n. . G\n",
        "sep=|\nS|0|1\n0|0|G\n",
        "S, 0, 1,\n\n0, 0, G,\n,,,\n",
        "\"S\",\"0\",\"1\"\n\"0\",\"0\",\"G\"\n",
        "S;0,0;1,0\n0,0;0,0;G\n",
        "S 0.000e+00 1.000e+00\n0. False G\n",
        "My maze, drawn today\nS,0,1\n0,0,G\n",
        "S,,#\n,,G\n",
        "maze = [['S', 0, 1],\n        [0, 0, 'G']]\n",
    ] {
        check(text, Format::Csv, "S.#/..G");
    }
    check(",0,1,2,3\n0,0,1,1,0\n1,0,0,0,0\n", Format::Csv, ".##./....");
}

#[test]
fn a_frozen_lake_is_read_plain_or_as_a_list() {
    for text in [
        "SFH\nFFG\n",
        "[\"SFH\", \"FFG\"]\n",
        "\"SFH\",\n\"FFG\",\n",
        "\"2x3\": [\n    'SFH',\n    'FFG',\n],\n",
        "S,F,H\nF,F,G\n",
    ] {
        check(text, Format::FrozenLake, "S.H/..G");
    }
    refused(parse("['SF', 'FG'], ['SH', 'FG']"), "a:1:12: another list follows");
    refused(parse("['SF',\n'FG'"), "closing `]`");
}

#[test]
fn a_micromouse_maze_has_its_walls_between_cells() {
    check(MOUSE, Format::Micromouse, MOUSE_GRID);
    check(&MOUSE.replace('o', "+"), Format::Micromouse, MOUSE_GRID);
    check("+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n", Format::Micromouse, MOUSE_GRID);
    check(" +-+-+\n |S|G|\n + + +\n |   |\n +-+-+\n", Format::Micromouse, MOUSE_GRID);
    check("+  +--+\n|\n+--+--+\n", Format::Micromouse, "#.###/#..../#####");
    refused(parse(&MOUSE[..40]), "is cut short");
    refused(parse(&MOUSE.replace("|       |", "|      |")), "a:4:6: expected a cell");
}

#[test]
fn a_grid_past_a_limit_is_told_which() {
    let numbers: Vec<_> = (1..=64).map(|number| format!("{}", 3 * number)).collect();
    refused(parse(&numbers.join(",")), "64 kinds of cell or more");
    // The quick look for a long line goes by stretches, wherever the line begins.
    for rows in [0, 1, 70_000] {
        let text = format!("{}.{}.\n.\n", ".\n".repeat(rows), " ".repeat(256 * 1024 - 1));
        refused(parse(&text), &format!("a:{}: this line is too long", rows + 1));
    }
}

#[test]
fn moving_ai_letters_mark_no_start_or_goal() {
    check("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n", Format::MovingAi, "...#/###.");
    refused(parse("height 2\nwidth 2\nmap\n..\n.\n"), "a:5: this row has 1 cells");
    refused(parse("height 2\nwidth 2\nmap\n..\n"), "ends after 1 rows");
    refused(parse("height 1\nwidth 2\nmap\n..\n..\n"), "a:5: a row beyond");
}

#[test]
fn a_scenario_finds_its_map_and_gives_x_before_y() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.scen");
    let tasks = "0\tmaps/my room.map\t3\t2\t2\t0\t0\t1\t2.4\n0 my room.map 3 2 0 0 1 0 1\n";
    std::fs::write(&path, format!("version 1.0\n{tasks}")).unwrap();
    let task = |task| maps::read(&path, &options(|it| it.task = task));
    refused(task(None), "a.scen:2: names `maps/my room.map`, which is not beside it");
    std::fs::write(folder.path().join("my room.map"), "height 2\nwidth 3\nmap\n...\n...").unwrap();
    assert_eq!(rows(task(None)), "..S/G..");
    assert_eq!(rows(task(Some(2))), "SG./...");
    refused(task(Some(3)), "has no task 3: it has 2");
    refused(task(Some(0)), "has no task 0");
}

#[test]
fn a_scenario_scales_its_map_to_the_size_that_it_states() {
    let read = |task: &str| {
        let map = [("b.map", &b"height 2\nwidth 2\nmap\n.W\n.."[..])];
        maps::parse_with(
            "a",
            format!("version 1\n0 b.map {task} 1").as_bytes(),
            &map,
            &options(|_| ()),
        )
    };
    assert_eq!(rows(read("4 3 0 0 3 2")), "S.##/..##/...G");
    assert_eq!(rows(read("1 2 0 0 0 1")), "S/G");
    assert!(read("4 3 0 0 3 2").unwrap().notes[1].text().contains("scaled from 2 by 2"));
    refused(read("5000 2 0 0 0 1"), "a:2: ");
    refused(read("0 0 0 0 0 1"), "a:2: ");
    refused(read("2 2 1 0 0 1"), "took 1 cells of water as walls");
}

#[test]
fn bytes_never_lead_to_a_file_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("room.map");
    std::fs::write(&map, "height 1\nwidth 2\nmap\n..").unwrap();
    refused(parse(&format!("version 1\n0 {} 2 1 0 0 1 0 1", map.display())), "give that file");
}

#[test]
fn a_ragged_map_is_refused_with_its_line() {
    refused(parse("S..\n..\n..G"), "a:2: the map is ragged: this row has 2 cells");
    refused(parse("\nS...\n...\n..G"), "a:2: the map is ragged");
    refused(parse("0,1\n0,1,0\n0,0"), "a:2: the map is ragged");
    refused(parse("#####\n#S #\n#  G#\n#####"), "a:2: the map is ragged");
    refused(parse("#####\n#S    #\n#  G#\n#####"), "a:2: the map is ragged");
    refused(parse("#####\n#S G#\n###"), "a:3: the map is ragged");
    refused(parse("#####\n#SG#\n#####"), "a:2: the map is ragged");
    refused(parse("S.\n\n.G"), "a:2: a blank line");
}

#[test]
fn an_ambiguous_map_is_refused_with_the_cause() {
    refused(parse("0,1\n2,3"), "a:2:1: `2` could be a wall, a cost or a mark");
    refused(parse("S.F\n#.G"), "a:1:3: `F` could be floor or the finish");
    refused(parse("S#\n?G"), "a:2:1: `?` means nothing");
    refused(parse("S.\nSG"), "a:2:1: a second start");
    refused(parse("0,,1\n0,0,0"), "a:1:2: this cell is empty");
    refused(parse(" \n"), "a: is empty");
}

#[test]
fn options_override_the_file() {
    let with = |text: &str, set: fn(&mut Options)| maps::parse("a", text.as_bytes(), &options(set));
    assert_eq!(rows(with("SS\n.G", |it| it.start = Some(Cell::new(0, 1)))), "../SG");
    assert_eq!(rows(with("S.\n.G", |it| it.goals = vec![Cell::new(1, 0)])), "SG/..");
    assert_eq!(rows(with("0,255\n7,0", |it| it.wall = "255".parse().ok())), ".#/..");
    assert_eq!(rows(with("S..#\n...G", |it| it.coarsen = Some(2))), "SG");
    refused(with("1,0", |it| it.start = Some(Cell::new(0, 0))), "use --wall 0");
    refused(with("S.G", |it| it.wall = "black".parse().ok()), "no cell of this grid");
    assert!(with("1,0", |it| it.wall = "1".parse().ok()).unwrap().notes.is_empty());
    assert!(with("S.G", |it| it.task = Some(2)).unwrap().notes[0].text().contains("no effect"));
    let closed = with("S.#..G\n......", |it| it.coarsen = Some(2)).unwrap();
    assert!(closed.notes[0].text().contains("closed the way"));
}

#[test]
fn a_map_past_the_limit_is_refused() {
    assert_eq!(parse(&".".repeat(4096)).unwrap().map.width(), 4096);
    assert_eq!(parse(&".\n".repeat(4096)).unwrap().map.height(), 4096);
    refused(parse(&",".repeat(1 << 20)), "a:1: this line is too long");
    refused(parse(&format!("[[{}]]", ",".repeat(1 << 20))), "at most 4096 columns");
    refused(parse(&".".repeat(4097)), "at most 4096 columns");
    refused(parse(&".\n".repeat(4097)), "at most 4096 rows");
    refused(parse("height 4000000000\nwidth 4000000000\nmap\n."), "4096 by 4096");
}

#[test]
fn the_text_of_any_map_reads_back() {
    let built_in = Map::BUILT_IN.iter().map(|name| Map::built_in(name).unwrap());
    for map in built_in.chain((3..20).map(|side| Map::maze(side, 22 - side, 1).unwrap())) {
        assert_eq!(parse(&map.to_string()).unwrap().map, map);
    }
    refused(maps::load("dina", &Options::default()), "did you mean `dyna`?");
}

#[test]
fn no_damage_to_a_map_causes_a_panic() {
    let seeds = [
        MOUSE,
        "[['S', 0],\n[1, 'G']]",
        "['SF', 'HG']",
        "sep=;\nS;0\n1;G",
        "####\n#S\n#G #\n####",
        "height 1\nwidth 2\nmap\n.@",
        "version 1\n0 a 1 1 0 0 0 0 0",
        "image: a\nfree_thresh: 0\noccupied_thresh: [1]",
        "P2 2 1 9 0 9",
    ];
    for seed in seeds {
        for at in 0..seed.len() {
            for piece in ["", "é", "\u{a0}", "\n", " ", "[", "\"", ",", "-", "o", "0", "99999"] {
                for rest in [&seed[at..], &seed[at + 1..], ""] {
                    if let Err(error) = parse(&format!("{}{piece}{rest}", &seed[..at])) {
                        assert!(error.place().is_some(), "{error}");
                    }
                }
            }
        }
    }
}
