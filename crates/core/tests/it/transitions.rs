//! Remembered steps keep their places in a table.

use affectum_core::{Action, Rng, State, Transition, Transitions};

fn step(state: usize, action: usize, reward: f64, next: usize) -> Transition {
    Transition::new(State::new(state), Action::new(action), reward, State::new(next))
}

#[test]
fn places_follow_every_change_to_the_steps() {
    let mut rng = Rng::new(1);
    let (mut memory, mut plain, mut actions) = (Transitions::default(), Vec::new(), 0);
    for round in 0..2000 {
        // Few states, so that many a step differs from the one before it in one field only.
        let step = step(rng.below(2), rng.below(1 + round / 500), rng.uniform(), rng.below(2))
            .with_terminal(rng.chance(0.2));
        let index = rng.below(12);
        memory.set(index, &step);
        match plain.get_mut(index) {
            Some(known) => *known = step,
            None => plain.push(step),
        }
        actions = actions.max(step.action.index() + 1);

        assert_eq!(*memory, plain);
        assert_eq!((memory.placed(actions - 1), memory.placed(actions + 1)), (None, None));
        assert_eq!(memory.placed(actions).unwrap().len(), plain.len());
        for (placed, step) in memory.placed(actions).unwrap().iter().zip(&plain) {
            assert_eq!((placed.reward(), placed.is_terminal()), (step.reward, step.terminal));
            assert_eq!(placed.value(), step.state.index() * actions + step.action.index());
            assert!(step.terminal || placed.next_row() == step.next.index() * actions);
        }
    }
}

#[test]
fn a_place_past_32_bits_lies_outside_any_table_and_is_not_terminal() {
    for (state, action) in [(1 << 30, 3), (usize::MAX, 0), (usize::MAX, u32::MAX as usize - 1)] {
        let memory = Transitions::from([step(state, action, 0.0, state)]);
        let placed = memory.placed(action + 1).unwrap()[0];
        assert!(placed.value().min(placed.next_row()) > 1 << 31 && !placed.is_terminal());
    }
}

#[test]
fn lists_of_the_same_steps_are_equal_however_they_were_made() {
    let steps = [step(0, 0, 1.0, 1), step(1, 2, -1.0, 0)];
    let (collected, mut extended) = (Transitions::from_iter(steps), Transitions::default());
    assert_ne!(collected, extended);
    extended.extend(steps);
    assert_eq!((&collected, collected.placed(3)), (&extended, extended.placed(3)));
    assert_eq!(*collected, steps);
    assert!(extended.try_reserve(1).is_ok() && extended.try_reserve(usize::MAX).is_err());
}
