//! Habits that are saved and loaded.

use affectum_core::{Learner, Rng, Routine, State, Task};
use affectum_routine::{Axis, DoubleQ, Grid, TileCoding, Values};
use bincode::config::{Config, standard};
use bincode::serde::{decode_from_slice, encode_to_vec};

use crate::parts::{Any, begun, combinations, epsilon, habits, learn, step};
use crate::worlds::{cliff, episode, mountain};

fn config() -> impl Config {
    standard().with_limit::<{ 1 << 20 }>()
}

#[test]
fn loaded_habits_go_on_as_the_saved_ones_do() {
    for mut habits in combinations(0.3, 0.9) {
        let mut rng = Rng::new(1);
        // Cut short, so that SARSA is saved with a commitment.
        episode(&mut habits, (4, 36), 100, &mut rng, cliff);
        let bytes = encode_to_vec(&habits, config()).unwrap();
        let (mut loaded, _): (Any, _) = decode_from_slice(&bytes, config()).unwrap();
        assert_eq!(loaded, habits);
        let path = episode(&mut loaded, (4, 36), 100, &mut rng.clone(), cliff);
        assert_eq!(path, episode(&mut habits, (4, 36), 100, &mut rng, cliff));
    }
}

/// Calls `use_it` with whatever still decodes after a byte was changed, and counts the refusals.
fn damage<T: serde::Serialize + serde::de::DeserializeOwned>(
    value: &T,
    use_it: impl Fn(T),
) -> usize {
    let (bytes, mut refused) = (encode_to_vec(value, config()).unwrap(), 0);
    for place in 0..bytes.len() {
        for byte in [0, 1, 2, 3, 5, 0x7f, 250, 252, 0xff] {
            let mut bytes = bytes.clone();
            bytes[place] = byte;
            match decode_from_slice(&bytes, config()) {
                Ok((value, _)) => use_it(value),
                Err(_) => refused += 1,
            }
        }
    }
    refused
}

fn try_out<P>(mut habits: impl Routine<P>, percept: P) {
    let (mut rng, memory) = (Rng::new(1), [step(0, 1, 1.0, 2), step(2, 2, 1.0, 0)]);
    for _ in 0..2 {
        let state = habits.state(&percept).unwrap_or(State::new(0));
        _ = habits.choose(&percept, state, &mut rng);
        _ = habits.td_error(&memory[0]);
        _ = habits.replay(&memory.into(), 6, &mut rng);
        _ = habits.begin(&Task::new(3, 1.0));
    }
}

#[test]
fn damaged_habits_are_refused_or_harmless() {
    for habits in combinations(0.3, 0.9) {
        let mut habits = begun(habits, 3);
        learn(&mut habits, &step(0, 1, 1.0, 1), &mut Rng::new(1));
        assert!(damage(&habits, |habits| try_out(habits, 1_usize)) > 0);
    }

    let axes = [Axis::new(-1.2, 0.6, 1).unwrap(), Axis::new(-0.07, 0.07, 1).unwrap()];
    let tiles = TileCoding::new(axes, 2).unwrap();
    let mut habits: Any<Grid> =
        habits(0.3, 0.9, DoubleQ::default(), epsilon(0.1)).with_tiles(&tiles);
    episode(&mut habits, (3, [-0.5, 0.0]), 5, &mut Rng::new(1), mountain);
    habits.update(&step(0, 1, 1.0, 2), &mut Rng::new(1)).unwrap();
    assert!(damage(&habits, |habits| try_out(habits, [0.0, 0.0])) > 0);
}

#[test]
fn a_store_with_a_ragged_row_is_refused() {
    let json = r#"{"actions": 2, "initial": 0, "tiles": null, "weights": [1, 2, 3]}"#;
    let error = serde_json::from_str::<Values>(json).unwrap_err();
    assert!(error.to_string().contains("the store has 3 values, but needs 2"));
}
