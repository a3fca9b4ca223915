//! The two-wheeled robot.

use std::f64::consts::{FRAC_PI_4, SQRT_2, TAU};

use affectum_core::{Action, Continuous, End, Navigation, Reaction, Rng, Step};
use affectum_reaction::Drive::{Forward, Left, Right};
use affectum_reaction::{Cell, Drive, Map, Pose, Robot, RobotPercept, RobotSettings, Tile};

use crate::random_map::{ANY_OBSTACLE, parse, random_map};

fn build(map: Map, adjust: impl FnOnce(&mut RobotSettings)) -> affectum_core::Result<Robot> {
    let mut settings = RobotSettings::default();
    adjust(&mut settings);
    Robot::new(map)?.with_settings(settings)
}

fn noiseless(text: &str) -> Robot {
    build(parse(text), |it| it.noise = 0.0).unwrap()
}

/// The last of these steps.
fn drive(robot: &mut Robot, drives: &[Drive]) -> Step<RobotPercept> {
    let mut step = None;
    for &drive in drives {
        step = Some(robot.act(drive.into(), &mut Rng::new(0)).unwrap());
    }
    step.unwrap()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5);
    assert!(near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn it_drives_half_a_cell_and_turns_45_degrees() {
    let mut robot = noiseless("...\n.S.\n..G");
    let turn = drive(&mut robot, &[Left]).percept;
    assert_near(turn.features(), &[1.5, 1.5, 7.0 * FRAC_PI_4]);
    assert_eq!((turn.turned(), turn.farther()), (true, None));

    let stride = drive(&mut robot, &[Forward]).percept;
    assert_near(stride.features(), &[1.5 + 0.5 / SQRT_2, 1.5 - 0.5 / SQRT_2, 7.0 * FRAC_PI_4]);
    assert_eq!((stride.turned(), stride.farther()), (false, Some(true)));

    let back = drive(&mut robot, &[Right, Right, Right, Right, Forward]).percept;
    assert_near(back.features(), &[1.5, 1.5, 3.0 * FRAC_PI_4]);
    assert_eq!(back.farther(), Some(false));
}

#[test]
fn its_eight_headings_fall_in_the_middle_of_eight_bins() {
    let mut robot = noiseless("S.G");
    let [.., headings] = robot.bounds();
    for turns in 1..100 {
        let heading = drive(&mut robot, &[Right]).percept.pose().heading;
        assert_near(&[(heading - headings.start) / TAU * 8.0], &[f64::from(turns % 8) + 0.5]);
    }
}

#[test]
fn it_stops_where_its_rim_meets_a_side_or_a_corner() {
    let side = drive(&mut noiseless("S#G\n..."), &[Forward, Forward]).percept;
    assert_near(side.features(), &[0.8, 0.5, 0.0]);
    assert!(side.collided() && side.farther() == Some(false));

    let corner = drive(&mut noiseless("S.G\n.#."), &[Right, Forward, Forward]).percept;
    assert_near(corner.features(), &[1.0 - 0.2 / SQRT_2, 1.0 - 0.2 / SQRT_2, FRAC_PI_4]);
    assert!(corner.bumper());
}

#[test]
fn the_reflex_stops_it_short_without_a_collision() {
    let mut robot = build(parse("S#G\n..."), |it| (it.noise, it.reflex) = (0.0, 0.1)).unwrap();
    let percept = drive(&mut robot, &[Forward]).percept;
    assert!(percept.braked() && !percept.collided());
    assert_near(&percept.ranges()[..1], &[0.1]);
}

#[test]
fn its_sensors_measure_from_the_rim_clockwise() {
    let robot = build(parse("......\n......\n.SH..G\n.#...."), |it| it.sensors = 4).unwrap();
    assert_near(robot.percept().ranges(), &[3.0, 0.3, 1.3, 2.3]);
    assert_near(&noiseless("S.G").percept().ranges()[1..2], &[0.5 * SQRT_2 - 0.2]);
}

#[test]
fn goals_holes_and_cliffs_catch_its_centre() {
    let ahead = |text| {
        let step = drive(&mut noiseless(text), &[Forward]);
        (step.percept.pose().cell().x, step.reward, step.end)
    };
    assert_eq!(ahead("SG"), (1, 10.0, Some(End::Goal)));
    assert_eq!(ahead("GSH"), (2, -100.0, Some(End::Failure)));
    assert_eq!(ahead("GSC"), (1, -100.0, None));

    // This stride begins and ends outside the hole, and cuts its corner.
    let adjust = |it: &mut RobotSettings| (it.noise, it.stride, it.turn) = (0.0, 1.0, 40.0);
    let step = drive(&mut build(parse("SH\n.G"), adjust).unwrap(), &[Right, Forward]);
    assert_eq!((step.percept.pose().cell(), step.end), (Cell::new(1, 0), Some(End::Failure)));
}

#[test]
fn wheel_noise_spreads_as_the_kinematics_predict() {
    let mut robot = Robot::new(parse("...\nS.G\n...")).unwrap();
    let mut rng = Rng::new(6);
    let (mut length, mut angle) = (0.0, 0.0);
    for _ in 0..10_000 {
        robot.reset(&mut rng).unwrap();
        let pose = robot.act(Forward.into(), &mut rng).unwrap().percept.pose();
        length += ((pose.x - 0.5).hypot(pose.y - 1.5) - 0.5).powi(2) / 10_000.0;
        angle += pose.heading.sin().asin().powi(2) / 10_000.0;
    }
    // Each wheel errs by 5% of 0.5, and they are 0.4 apart.
    assert!((length.sqrt() / (0.025 / SQRT_2) - 1.0).abs() < 0.03);
    assert!((angle.sqrt() / (0.025 * SQRT_2 / 0.4) - 1.0).abs() < 0.03);
}

#[test]
fn an_edit_moves_it_only_out_of_a_new_wall() {
    let mut robot = noiseless("S..G\n....");
    drive(&mut robot, &[Forward]);
    assert_eq!(robot.set_map(parse("S.#G\n....")).unwrap().pose().x, 1.0);
    assert_eq!(robot.set_map(parse(".#.G\nS...")).unwrap().pose().y, 1.5);
}

#[test]
fn bad_settings_are_refused_by_name() {
    let name = |adjust: fn(&mut RobotSettings)| {
        build(parse("SG"), adjust).unwrap_err().parameter_name().unwrap().to_owned()
    };
    assert_eq!(name(|it| it.radius = 0.5), "radius");
    assert_eq!(name(|it| it.stride = 0.0), "stride");
    assert_eq!(name(|it| it.turn = f64::INFINITY), "turn");
    assert_eq!(name(|it| it.noise = f64::NAN), "noise");
    assert_eq!(name(|it| it.sensors = 17), "sensors");
    assert_eq!(name(|it| it.sensor_range = -1.0), "sensor-range");
    assert_eq!(name(|it| it.reflex = 1.0), "reflex");
    assert!(noiseless("SG").act(Action::new(3), &mut Rng::new(0)).is_err());
}

/// The distance from a point to the nearest wall or edge, by trying them all.
fn room(map: &Map, x: f64, y: f64) -> f64 {
    let edge = x.min(y).min(map.width() as f64 - x).min(map.height() as f64 - y);
    let gap = |at: f64, low: usize| at - at.clamp(low as f64, low as f64 + 1.0);
    let walls = map.cells().filter(|&cell| map.tile(cell) == Tile::Wall);
    walls.map(|cell| gap(x, cell.x).hypot(gap(y, cell.y))).fold(edge, f64::min)
}

/// Shows `check` each step of many robots that mostly drive forward, with the pose before it.
fn wander(obstacles: &[Tile], noise: f64, mut check: impl FnMut(&Robot, Pose, &RobotPercept)) {
    let mut rng = Rng::new(7);
    for round in 0..150 {
        let mut robot = build(random_map(&mut rng, 7, obstacles, 1), |it| {
            it.radius = [0.05, 0.2, 0.25, 0.45][rng.below(4)];
            it.stride = [0.25, 0.5, 1.0][rng.below(3)];
            it.turn = [17.0, 45.0, 90.0][rng.below(3)];
            it.noise = noise * rng.uniform();
            it.reflex = if round % 4 == 0 { 0.1 } else { 0.0 };
        })
        .unwrap();
        for _ in 0..300 {
            let (from, drive) = (robot.pose(), [Forward, Forward, Left, Right][rng.below(4)]);
            let step = robot.act(drive.into(), &mut rng).unwrap();
            check(&robot, from, &step.percept);
            if step.end.is_some() {
                robot.reset(&mut rng).unwrap();
            }
        }
    }
}

#[test]
fn it_never_overlaps_a_wall_and_bumps_only_what_it_touches() {
    let mut bumps = 0;
    for noise in [0.0, 0.5] {
        wander(ANY_OBSTACLE, noise, |robot, _, percept| {
            let (pose, map) = (percept.pose(), robot.map());
            let gap = room(map, pose.x, pose.y) - robot.settings().radius;
            assert!(gap > -1e-12, "{pose:?} on\n{map}");
            assert!(!percept.bumper() || (gap < 1e-5 && robot.settings().reflex == 0.0));
            assert!(percept.ranges().iter().all(|&range| range >= gap.min(3.0) - 1e-9));
            assert!(robot.bounds().iter().zip(percept.features()).all(|(it, at)| it.contains(at)));
            bumps += usize::from(percept.bumper());
        });
    }
    assert!(bumps > 1000);
}

#[test]
fn it_never_cuts_through_a_corner() {
    wander(&[Tile::Wall], 0.0, |robot, from, percept| {
        let to = percept.pose();
        for share in (1..10).map(|tenths| f64::from(tenths) / 10.0) {
            let (x, y) = (from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
            assert!(room(robot.map(), x, y) > robot.settings().radius - 1e-9);
        }
    });
}

#[test]
fn it_never_crosses_a_diagonal_wall() {
    let map = parse("G..#\n.S#.\n.#..\n#...");
    let mut robot = build(map, |it| (it.radius, it.stride, it.noise) = (0.05, 1.0, 0.5)).unwrap();
    let mut rng = Rng::new(8);
    for _ in 0..50_000 {
        let step = robot.act(Action::new(rng.below(3)), &mut rng).unwrap();
        let cell = step.percept.pose().cell();
        assert!(cell.x + cell.y < 3);
        if step.end.is_some() {
            robot.reset(&mut rng).unwrap();
        }
    }
}

#[test]
fn it_can_always_turn_and_drive_away_from_a_collision() {
    let mut rng = Rng::new(9);
    wander(&[Tile::Wall], 0.0, |robot, _, percept| {
        if percept.bumper() && robot.settings().turn <= 45.0 {
            let mut robot = robot.clone();
            let mut escapes = || {
                assert!(!robot.act(Left.into(), &mut rng).unwrap().percept.collided());
                let (from, to) =
                    (robot.pose(), drive(&mut robot.clone(), &[Forward]).percept.pose());
                (to.x - from.x).hypot(to.y - from.y) > 0.04
            };
            assert!((0..22).any(|_| escapes()));
        }
    });
}

/// The radius and the angle of the circle on which wheels 0.4 apart, that mean to travel `meant`,
/// carry the centre with the noise that `rng` is about to give them.
fn circle(meant: [f64; 2], noise: f64, rng: &Rng) -> (f64, f64) {
    let mut rng = rng.clone();
    let [left, right] = meant.map(|way| way * (1.0 + noise * rng.normal()).clamp(0.0, 2.0));
    (0.2 * (left + right) / (left - right), (left - right) / 0.4)
}

#[test]
fn uneven_wheels_carry_it_along_a_circle_forwards_or_backwards() {
    let mut robot = build(parse("G....\n.....\n..S..\n.....\n....."), |it| it.noise = 0.2).unwrap();
    let (spin, mut rng) = (0.2 * FRAC_PI_4, Rng::new(1));
    for (drive, meant) in [(Forward, [0.5, 0.5]), (Left, [-spin, spin]), (Right, [spin, -spin])] {
        for _ in 0..50 {
            robot.reset(&mut rng).unwrap();
            let (radius, angle) = circle(meant, 0.2, &rng);
            let pose = robot.act(drive.into(), &mut rng).unwrap().percept.pose();
            let (sin, cos) = angle.sin_cos();
            let expected = [2.5 + radius * sin, 2.5 + radius * (1.0 - cos), sin, cos];
            assert_near(&[pose.x, pose.y, pose.heading.sin(), pose.heading.cos()], &expected);
        }
    }
}

#[test]
fn a_wall_stops_it_on_its_circle_with_the_heading_that_it_has_there() {
    let mut robot = build(parse("G.\n.S\n.."), |it| (it.noise, it.stride) = (0.1, 1.0)).unwrap();
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        robot.reset(&mut rng).unwrap();
        let (radius, angle) = circle([1.0, 1.0], 0.1, &rng);
        let pose = robot.act(Forward.into(), &mut rng).unwrap().percept.pose();
        let (sin, cos) = pose.heading.sin_cos();
        let miss = (pose.x - 1.5 - radius * sin).hypot(pose.y - 1.5 - radius * (1.0 - cos));
        // It moves in chords of at most 0.2 radians, which leave the circle by this much.
        let sagitta = radius.abs() * (1.0 - (angle.abs().min(0.2) / 2.0).cos());
        assert!(miss <= sagitta + 1e-9, "{pose:?} is {miss} off");
        assert_near(&[pose.x], &[1.8]);
    }
}

#[test]
fn a_goal_entered_from_the_right_holds_its_centre_on_that_edge() {
    let step = drive(&mut noiseless("GS"), &[Left, Left, Left, Left, Forward]);
    assert_eq!((step.percept.pose().cell(), step.end), (Cell::new(0, 0), Some(End::Goal)));
    assert_near(&[step.percept.pose().x], &[1.0]);
}

#[test]
fn it_is_farther_only_by_more_than_a_tenth_of_a_stride() {
    let sideways_after = |strides| {
        let adjust = |it: &mut RobotSettings| (it.noise, it.stride, it.turn) = (0.0, 0.25, 90.0);
        let drives = [vec![Forward; strides], vec![Right, Forward]].concat();
        drive(&mut build(parse("S..G\n...."), adjust).unwrap(), &drives).percept.farther()
    };
    // √(1 + 0.25²) − 1 is 0.031, and √(1.5² + 0.25²) − 1.5 is 0.021.
    assert_eq!([sideways_after(4), sideways_after(6)], [Some(true), Some(false)]);
}

#[test]
fn only_a_reflex_that_stops_it_counts_as_braking() {
    let mut wary = build(parse("S.G"), |it| (it.noise, it.reflex) = (0.0, 0.1)).unwrap();
    assert!(!drive(&mut wary, &[Forward]).percept.braked());
    assert!(!drive(&mut noiseless("S#G\n..."), &[Forward]).percept.braked());
}

#[test]
fn a_new_wall_on_any_side_sends_it_to_the_start_just_if_they_overlap() {
    let open = parse("G......\n.......\n.......\n...S...\n.......\n.......\n.......");
    let mut robot = build(open.clone(), |it| it.radius = 0.4).unwrap();
    let (mut rng, mut outcomes) = (Rng::new(1), [0, 0]);
    for _ in 0..300 {
        let step = robot.act(Action::new(rng.below(3)), &mut rng).unwrap();
        if step.end.is_some() {
            robot.reset(&mut rng).unwrap();
        }
        let pose = robot.pose();
        let near = |it: &Cell| it.x.abs_diff(pose.cell().x).max(it.y.abs_diff(pose.cell().y)) == 1;
        for cell in open.cells().filter(near) {
            let Ok(map) = open.clone().with_tile(cell, Tile::Wall) else { continue };
            let stays = room(&map, pose.x, pose.y) >= 0.4;
            assert_eq!(
                robot.clone().set_map(map).unwrap().pose() == pose,
                stays,
                "{pose:?} {cell}"
            );
            outcomes[usize::from(stays)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn new_settings_put_it_at_the_start_and_a_new_reward_rescales_its_task() {
    let mut robot = noiseless("S.G");
    drive(&mut robot, &[Forward]);
    let robot = robot.with_settings(RobotSettings::default()).unwrap();
    assert_eq!(robot.pose().x, 0.5);
    assert_eq!(robot.with_goal_reward(25.0).unwrap().task().reward_scale(), 25.0);
}
