//! The grid world.

use affectum_core::{Action, Discrete, End, Navigation, Reaction, Rng, Step, Task};
use affectum_reaction::Direction::{Down, Left, Right, Up};
use affectum_reaction::{Cell, Direction, GridPercept, GridWorld, Map, Tile};

use crate::random_map::{ANY_OBSTACLE, parse, random_map};

fn world(text: &str) -> GridWorld {
    GridWorld::new(parse(text)).unwrap()
}

fn go(world: &mut GridWorld, direction: Direction) -> Step<GridPercept> {
    world.act(direction.into(), &mut Rng::new(0)).unwrap()
}

#[test]
fn a_walk_through_the_dyna_maze_gives_the_worked_signals() {
    let mut world = GridWorld::dyna_maze();
    // The move, and then the state, collided, turned and farther.
    for (direction, expected) in [
        (Right, (19, false, false, true)),
        (Right, (19, true, false, false)),
        (Down, (28, false, true, true)),
        (Left, (27, false, true, false)),
        (Left, (27, true, false, false)),
    ] {
        let Step { percept: it, reward, end, .. } = go(&mut world, direction);
        assert_eq!(
            (it.state().index(), it.collided(), it.turned(), it.farther().unwrap()),
            expected
        );
        assert_eq!((reward, end, it.goal_in_sight()), (-1.0, None, false));
    }
    world.reset(&mut Rng::new(0)).unwrap();
    assert!(!go(&mut world, Up).percept.turned());
}

#[test]
fn goals_and_holes_end_an_episode_and_cliffs_do_not() {
    let after = |direction| {
        let mut world = world(".H.\nS.G\n.C.").with_hole_reward(-7.0).unwrap();
        go(&mut world, Right);
        let step = go(&mut world, direction);
        (step.percept.cell(), step.reward, step.end)
    };
    assert_eq!(after(Right), (Cell::new(2, 1), 10.0, Some(End::Goal)));
    assert_eq!(after(Up), (Cell::new(1, 0), -7.0, Some(End::Failure)));
    assert_eq!(after(Down), (Cell::new(0, 1), -100.0, None));
}

#[test]
fn the_reward_scale_is_the_largest_reward_that_can_occur() {
    assert_eq!(GridWorld::dyna_maze().task(), Task::new(4, 10.0).with_step_reward(-1.0));
    let scale = |world: GridWorld| world.task().reward_scale();
    assert_eq!(scale(GridWorld::cliff_walk()), 100.0);
    assert_eq!(scale(GridWorld::frozen_lake().with_goal_reward(0.0).unwrap()), 1.0);
    assert_eq!(scale(world("SG.").with_step_reward(-20.0).unwrap()), 20.0);
    assert_eq!(scale(world("SG.").with_change(5, parse("SGH")).unwrap()), 100.0);
}

#[test]
fn bad_worlds_and_settings_are_refused_by_name() {
    let maze = GridWorld::dyna_maze;
    for (result, name) in [
        (GridWorld::new(parse(".G")), "start"),
        (GridWorld::new(parse("S.")), "goal"),
        (GridWorld::new(parse("S#G")), "goal"),
        (GridWorld::new(parse(".G").with_start(Cell::new(1, 0)).unwrap()), "start"),
        (maze().with_step_reward(f64::NAN), "step-reward"),
        (maze().with_goal_reward(f64::INFINITY), "goal-reward"),
        (maze().with_hole_reward(1e300), "hole-reward"),
        (maze().with_cliff_reward(-1e300), "cliff-reward"),
        (maze().with_slip(1.5), "slip"),
        (maze().with_slip(f64::NAN), "slip"),
    ] {
        assert_eq!(result.unwrap_err().parameter_name(), Some(name));
    }
    assert!(maze().with_change(1, parse("SG")).is_err());
    assert!(maze().act(Action::new(4), &mut Rng::new(0)).is_err());
}

#[test]
fn the_changing_mazes_change_at_their_step_whatever_the_episodes() {
    for (mut world, at, ways) in
        [(GridWorld::blocking_maze(), 1000, [10, 16]), (GridWorld::shortcut_maze(), 3000, [16, 10])]
    {
        while world.steps() < at {
            assert_eq!(world.map().shortest(), Some(ways[0]));
            world.reset(&mut Rng::new(0)).unwrap();
            go(&mut world, Left);
        }
        assert_eq!(world.map().shortest(), Some(ways[1]));
    }
}

#[test]
fn a_new_wall_waits_until_its_cell_is_empty() {
    let later = parse("S#G\n...");
    let mut world = world("S.G\n...").with_change(1, later.clone()).unwrap();
    go(&mut world, Right);
    go(&mut world, Up);
    assert_ne!(world.map(), &later);

    let mut restarted = world.clone();
    restarted.reset(&mut Rng::new(0)).unwrap();
    assert_eq!(restarted.map(), &later);
    assert!(!go(&mut world, Left).percept.goal_in_sight());
    assert!(go(&mut world, Right).percept.collided());
}

#[test]
fn an_edit_keeps_the_body_where_it_can_stay() {
    let after = |text| {
        let mut world = world("S.G\n...");
        go(&mut world, Right);
        let accepted = world.set_map(parse(text)).is_ok();
        assert_eq!(world.task().reward_scale(), 10.0);
        assert_eq!(world.map() == &parse(text), accepted);
        (accepted, world.cell().x)
    };
    assert_eq!(after("S.G\nH#."), (true, 1));
    assert_eq!(after("S#G\n..."), (true, 0));
    assert_eq!(after("SG.\n..."), (true, 0));
    assert_eq!(after("S#G\n.#."), (false, 1));
    assert_eq!(after("S.G"), (false, 1));
}

#[test]
fn a_body_never_enters_a_wall_and_does_only_what_the_model_says() {
    let mut rng = Rng::new(4);
    for round in 0..200 {
        let map = random_map(&mut rng, 10, ANY_OBSTACLE, 1);
        let slips = round % 2 == 1;
        let mut world =
            GridWorld::new(map.clone()).unwrap().with_slip(0.3 * f64::from(slips)).unwrap();
        for _ in 0..200 {
            let (from, direction) = (world.cell(), Direction::ALL[rng.below(4)]);
            let (outcomes, before) = (world.outcomes(from, direction), rng.clone());
            let Step { percept, reward, end, .. } = world.act(direction.into(), &mut rng).unwrap();
            let to = percept.cell();
            assert_eq!(rng != before, slips, "only slipping draws numbers");
            assert!(matches!(map.tile(to), Tile::Free | Tile::Hole));
            if reward != -100.0 {
                assert_eq!(
                    from.x.abs_diff(to.x) + from.y.abs_diff(to.y),
                    usize::from(!percept.collided())
                );
            }
            assert!(outcomes.iter().any(|it| (it.cell, it.reward, it.end) == (to, reward, end)));
            assert!((outcomes.iter().map(|it| it.probability).sum::<f64>() - 1.0).abs() < 1e-12);
            if end.is_some() {
                world.reset(&mut rng).unwrap();
            }
        }
    }
}

#[test]
fn a_slip_goes_to_either_side_equally_and_never_back() {
    const DRAWS: f64 = 30_000.0;
    let mut rng = Rng::new(5);
    for slip in [0.1, 2.0 / 3.0, 1.0] {
        let mut world = world("..G\n.S.\n...").with_slip(slip).unwrap();
        let mut counts = [0.0; 9];
        for _ in 0..DRAWS as usize {
            world.reset(&mut rng).unwrap();
            counts[world.act(Up.into(), &mut rng).unwrap().percept.state().index()] += 1.0;
        }
        for (state, p) in [(1, 1.0 - slip), (3, slip / 2.0), (5, slip / 2.0), (7, 0.0)] {
            let deviation = (p * (1.0 - p) / DRAWS).sqrt();
            assert!((counts[state] / DRAWS - p).abs() <= 4.0 * deviation, "{slip}: {counts:?}");
        }
    }
}

/// The best expected return from the start within `horizon` steps.
fn best_return(world: &GridWorld, gamma: f64, horizon: usize) -> f64 {
    let map: &Map = world.map();
    let index = |cell| map.state(cell).unwrap().index();
    let mut values = vec![0.0; map.tiles().len()];
    for _ in 0..horizon {
        let q = |cell, direction| -> f64 {
            let outcomes = world.outcomes(cell, direction).into_iter();
            outcomes.map(|it| it.probability * (it.reward + gamma * values[index(it.cell)])).sum()
        };
        let best = |cell| Direction::ALL.map(|it| q(cell, it)).into_iter().fold(f64::MIN, f64::max);
        values = map.cells().map(best).collect();
    }
    values[index(map.start().unwrap())]
}

#[test]
fn value_iteration_on_the_true_model_gives_the_known_optima() {
    assert_eq!(best_return(&GridWorld::dyna_maze(), 1.0, 50), -3.0);
    assert_eq!(best_return(&GridWorld::cliff_walk(), 1.0, 50), -13.0);
    // With unlimited time, the lake is crossed 14 times in 17.
    assert!((best_return(&GridWorld::frozen_lake(), 1.0, 1500) - 14.0 / 17.0).abs() < 1e-9);
}

#[test]
fn the_true_model_lists_no_outcome_that_cannot_happen() {
    let outcomes = world("..G\n.S.\n...").outcomes(Cell::new(1, 1), Up);
    let ways: Vec<_> = outcomes.iter().map(|it| (it.probability, it.cell)).collect();
    assert_eq!(ways, [(1.0, Cell::new(1, 0))]);
}
