//! The table.

use affectum_core::{Action, Learner, Rng, Routine, State, Task};
use affectum_routine::{Habits, Values};

use crate::parts::{assert_refused, begun, step};

#[test]
fn a_table_grows_to_hold_a_step_and_starts_at_its_initial_value() {
    let values = Values::table().with_initial(2.0).unwrap();
    let mut habits = begun(Habits::new(1.0, 0.5).unwrap().with_values(values), 3);
    habits.update(&step(1, 1, 5.0, 4), &mut Rng::new(1)).unwrap();

    let values = habits.values();
    assert_eq!(values.states().len(), 5);
    assert_eq!(*values.row(State::new(1)), [2.0, 6.0, 2.0]);
    assert_eq!((values.best(State::new(1)), values.greedy(State::new(1)).index()), (6.0, 1));
    assert_eq!(*values.row(State::new(usize::MAX)), [2.0; 3]);
}

#[test]
fn a_table_past_the_limit_is_refused_and_loses_nothing() {
    let mut values = Values::table();
    values.prepare(&Task::new(4, 1.0)).unwrap();
    values.set(State::new(1), Action::new(2), 3.0).unwrap();
    let before = values.clone();
    let result = values.add(State::new(1 << 25), Action::new(0), 1.0);
    assert_refused(result, "33554433 states with 4 actions need more than the 134217728 values");
    assert_eq!(values, before);
}

#[test]
fn a_task_with_other_actions_is_refused() {
    let mut habits = begun(Habits::default(), 4);
    let result = Routine::<usize>::begin(&mut habits, &Task::new(3, 1.0));
    assert_refused(result, "the task has 3 actions, but the values are for 4");
    assert_refused(Values::table().prepare(&Task::new(0, 1.0)), "actions must");
}

#[test]
fn habits_without_a_task_say_so() {
    let (mut habits, mut rng, step) = (Habits::default(), Rng::new(1), step(0, 0, 1.0, 1));
    assert_refused(habits.choose(&0_usize, State::new(0), &mut rng), "call `begin` first");
    assert_refused(habits.update(&step, &mut rng), "call `begin` first");
    assert_refused(habits.replay(&[step].into(), 5, &mut rng), "call `begin` first");
    assert_refused(habits.td_error(&step), "call `begin` first");
    assert_eq!(habits.values().states().len(), 0);
}

#[test]
fn an_initial_value_must_be_a_number() {
    assert_refused(Values::table().with_initial(f64::INFINITY), "initial-value must");
}

#[test]
fn a_change_is_added_to_one_value_of_a_table_alone() {
    let mut values = Values::table().with_initial(2.0).unwrap();
    values.prepare(&Task::new(3, 1.0)).unwrap();
    values.add(State::new(2), Action::new(1), 0.5).unwrap();
    let rows: Vec<_> = values.states().map(|state| values.row(state).into_owned()).collect();
    assert_eq!(rows, [[2.0; 3], [2.0; 3], [2.0, 2.5, 2.0]]);
    assert_eq!(values.actions(), 3);
}
