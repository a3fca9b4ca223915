//! Line of sight, against another statement of the rule.

use affectum_core::{Navigation, Reaction, Rng};
use affectum_reaction::{Cell, Direction, GridWorld, Map, Tile};

use crate::random_map::{ANY_OBSTACLE, parse, random_map};

/// The true line, rounded to the nearest cell at each step, with ties toward the eye.
fn is_clear(map: &Map, eye: Cell, goal: Cell) -> bool {
    let n = eye.x.abs_diff(goal.x).max(eye.y.abs_diff(goal.y));
    (1..n).all(|k| {
        let round = |from: usize, to: usize| {
            let exact = (to as f64 - from as f64) * k as f64 / n as f64;
            (from as f64 + (exact.abs() - 0.5).ceil() * exact.signum()) as usize
        };
        map.tile(Cell::new(round(eye.x, goal.x), round(eye.y, goal.y))) != Tile::Wall
    })
}

/// `None` where no world can start.
fn sees_goal(map: &Map, eye: Cell) -> Option<bool> {
    let world = map.clone().with_start(eye).and_then(GridWorld::new).ok()?;
    Some(world.percept().goal_in_sight())
}

#[test]
fn ties_go_toward_the_eye_and_only_walls_block() {
    let sees = |text| GridWorld::new(parse(text)).unwrap().percept().goal_in_sight();
    assert!(!sees("S#.\n..G"));
    assert!(sees("S..\n.#G"));
    assert!(sees("G#.\n..S"));
    assert!(sees("SHCG\n...."));
    assert!(sees("G.#S.G\n......"));
}

/// Walls off most goals, or with many of them nearly every cell would see one.
fn hide_goals(mut map: Map, rng: &mut Rng) -> Map {
    for goal in map.goals().to_vec().into_iter().skip(1) {
        for (x, y) in (0..3).flat_map(|x| (0..3).map(move |y| (x, y))) {
            let cell = Cell::new((goal.x + x).saturating_sub(1), (goal.y + y).saturating_sub(1));
            if rng.chance(0.97) {
                map = map.clone().with_tile(cell, Tile::Wall).unwrap_or(map);
            }
        }
    }
    map
}

#[test]
fn sight_follows_the_rule_with_few_goals_and_with_many() {
    let mut rng = Rng::new(3);
    for (side, goals) in [(12, 1), (30, 3), (24, 17), (140, 20)] {
        let mut answers = [0, 0];
        for _ in 0..100 {
            let map = hide_goals(random_map(&mut rng, side, ANY_OBSTACLE, goals), &mut rng);
            for _ in 0..30 {
                let eye = Cell::new(rng.below(map.width()), rng.below(map.height()));
                let Some(seen) = sees_goal(&map, eye) else { continue };
                let expected = map.goals().iter().any(|&goal| is_clear(&map, eye, goal));
                assert_eq!(seen, expected, "from {eye} on\n{map}");
                answers[usize::from(seen)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 100), "{side}: {answers:?}");
    }
}

/// A map with the start, one wall and one goal where they are given, and so many more goals, walled
/// off in its first row, that they are looked for by a sweep.
fn with_hidden_goals(width: usize, [eye, wall, goal]: [Cell; 3]) -> Map {
    let mut tiles = vec![Tile::Free; width * 19];
    tiles[width..2 * width].fill(Tile::Wall);
    tiles[wall.y * width + wall.x] = Tile::Wall;
    let goals = (0..width).map(|x| Cell::new(x, 0)).chain([goal]);
    Map::new(width, 19, tiles).unwrap().with_start(eye).unwrap().with_goals(goals).unwrap()
}

#[test]
fn among_many_goals_one_wall_hides_just_the_cells_whose_lines_cross_it() {
    // The cells around the eye lie on both sides of column 64.
    let eye = Cell::new(63, 10);
    let within = |r: usize| {
        let rows = move |x| (eye.y - r..=eye.y + r).map(move |y| Cell::new(x, y));
        (eye.x - r..=eye.x + r).flat_map(rows).filter(move |&cell| cell != eye)
    };
    for wall in within(2) {
        for goal in within(6).filter(|&goal| goal != wall) {
            let map = with_hidden_goals(70, [eye, wall, goal]);
            assert_eq!(sees_goal(&map, eye), Some(is_clear(&map, eye, goal)), "{wall} {goal}");
        }
    }
}

#[test]
fn among_many_goals_the_one_underfoot_is_in_sight() {
    let map = with_hidden_goals(20, [Cell::new(5, 5), Cell::new(9, 9), Cell::new(6, 5)]);
    let step = GridWorld::new(map).unwrap().act(Direction::Right.into(), &mut Rng::new(1));
    assert!(step.unwrap().percept.goal_in_sight());
}
