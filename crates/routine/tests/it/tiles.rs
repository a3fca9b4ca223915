//! Tile coding.

use affectum_core::{Action, Learner, Rng, Routine, State, Task};
use affectum_routine::{Axis, Grid, Habits, QLearning, Sarsa, TileCoding, Values};

use crate::parts::{assert_refused, epsilon, habits, step};
use crate::worlds::{episode, mountain};

fn axis(bins: usize) -> Axis {
    Axis::new(0.0, 1.0, bins).unwrap()
}

/// The value of every cell, after the one at `cell` was raised by the number of tilings: so, how
/// many tiles each shares with it.
fn spread(axes: &[Axis], tilings: usize, cell: usize) -> Vec<f64> {
    let mut values = TileCoding::new(axes.to_vec(), tilings).unwrap().values();
    values.prepare(&Task::new(2, 1.0)).unwrap();
    values.add(State::new(cell), Action::new(1), tilings as f64).unwrap();
    assert!(values.states().all(|state| values.row(state)[0] == 0.0));
    values.states().map(|state| values.row(state)[1]).collect()
}

#[test]
fn a_lesson_fades_evenly_over_the_width_of_a_tile() {
    assert_eq!(spread(&[axis(3)], 4, 5), [0., 0., 1., 2., 3., 4., 3., 2., 1., 0., 0., 0.]);
    assert_eq!(spread(&[axis(2)], 4, 7), [0., 0., 0., 0., 1., 2., 3., 4.]);
    assert_eq!(spread(&[axis(3)], 1, 1), [0., 1., 0.]);
}

#[test]
fn a_lesson_spreads_round_a_wrapping_axis_and_not_along_a_sharp_one() {
    assert_eq!(spread(&[axis(3).wrapping()], 3, 0), [3., 2., 1., 0., 0., 0., 0., 1., 2.]);
    assert_eq!(spread(&[axis(2).sharp(), axis(2)], 2, 3), [0., 1., 0., 2., 0., 1., 0., 0.]);
}

#[test]
fn any_number_of_tilings_tells_every_cell_from_its_neighbours_on_every_axis() {
    for tilings in 1..=12 {
        let side = 2 * tilings;
        let middle = tilings * (1 + side + side * side);
        let shared = spread(&[axis(2); 3], tilings, middle);
        for stride in [1, side, side * side] {
            assert_eq!(shared[middle - stride], tilings as f64 - 1.0, "{tilings} tilings");
        }
    }
}

/// The mean length of the last 100 of 500 episodes.
fn mountain_steps(mut habits: impl Routine<[f64; 2]>, seed: u64) -> f64 {
    let mut rng = Rng::new(seed);
    let lengths = [(); 500].map(|()| {
        let start = (3, [0.2 * rng.uniform() - 0.6, 0.0]);
        episode(&mut habits, start, 400, &mut rng, mountain).len()
    });
    lengths[400..].iter().sum::<usize>() as f64 / 100.0
}

#[test]
fn tiles_learn_the_mountain_car_where_a_table_of_the_same_cells_does_not_yet() {
    let axes = [Axis::new(-1.2, 0.6, 8).unwrap(), Axis::new(-0.07, 0.07, 8).unwrap()];
    let tiles = TileCoding::new(axes, 8).unwrap();
    for seed in 0..3 {
        let habits = habits(0.3, 1.0, Sarsa, epsilon(0.0));
        let tiled = mountain_steps(habits.clone().with_tiles(&tiles), seed);
        let tabled = mountain_steps(habits.with_discretizer(tiles.grid()), seed);
        assert!(tiled < 150.0 && tabled > 300.0, "{tiled} and {tabled} steps");
    }
}

#[test]
fn tiles_keep_the_initial_value() {
    let tiles = TileCoding::new([axis(2)], 4).unwrap();
    let values = Values::table().with_initial(3.0).unwrap();
    let mut habits = Habits::default().with_values(values).with_tiles(&tiles);
    Routine::<[f64; 1]>::begin(&mut habits, &Task::new(10, 1.0)).unwrap();
    assert_eq!(*habits.values().row(State::new(7)), [3.0; 10]);
}

#[test]
fn diverging_values_end_in_an_error() {
    let tiles = TileCoding::new([axis(2)], 4).unwrap();
    let mut habits = habits(1.0, 1.0, QLearning, epsilon(0.1)).with_tiles(&tiles);
    Routine::<[f64; 1]>::begin(&mut habits, &Task::new(2, 1.0)).unwrap();
    let result = habits.replay(&[step(3, 0, f64::MAX, 3)].into(), 5, &mut Rng::new(1));
    assert_refused(result, "action 0 in state 3 has diverged");
}

#[test]
fn tiles_that_cannot_be_are_refused() {
    assert_refused(TileCoding::new([axis(2)], 0), "tilings must");
    assert_refused(TileCoding::new([axis(2)], 65), "tilings must");
    assert_refused(
        TileCoding::new([axis(8); 6], 8),
        "8 tilings cut 8 by 8 by 8 by 8 by 8 by 8 bins",
    );
    assert!(Grid::new([axis(8); 6]).is_ok());

    let mut values = TileCoding::new([axis(10_000); 2], 2).unwrap().values();
    assert_refused(values.prepare(&Task::new(3, 1.0)), "tiles with 3 actions need more than");

    let mut values = TileCoding::new([axis(2)], 4).unwrap().values();
    values.prepare(&Task::new(3, 1.0)).unwrap();
    assert_refused(values.add(State::new(8), Action::new(0), 1.0), "tile coding's 8 cells");
}

#[test]
fn setting_a_value_moves_its_neighbours_by_their_share_and_no_cell_beyond_the_grid() {
    let mut values = TileCoding::new([axis(2)], 2).unwrap().values().with_initial(3.0).unwrap();
    assert!(values.row(State::new(0)).is_empty());
    values.prepare(&Task::new(1, 1.0)).unwrap();
    values.set(State::new(0), Action::new(0), 7.0).unwrap();
    assert_eq!(
        [0, 1, 2, 3, 4].map(|cell| values.best(State::new(cell))),
        [7.0, 5.0, 3.0, 3.0, 3.0]
    );
}
