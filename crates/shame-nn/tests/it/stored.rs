use std::time::Duration;

use shame_nn::{Annotation, Emotions, Feelings, Pair, Personality, Trainer};

use crate::{encode, only};

fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let config = bincode::config::standard().with_limit::<{ 1 << 20 }>();
    let decoded = bincode::serde::decode_from_slice(bytes, config);
    decoded.map(|(value, _)| value).map_err(|error| error.to_string())
}

/// A personality with every kind of network.
fn taught() -> Personality {
    let gift = |i: i32| {
        Annotation::new("gift").with_info("price", i.into()).with_after(Pair::Love, i.into())
    };
    Trainer::new(&Personality::hero())
        .train(&(0..9).map(gift).collect::<Vec<_>>())
        .unwrap()
        .personality
}

fn live(personality: &Personality, mut feelings: Feelings) -> Feelings {
    let impulse =
        Pair::ALL.into_iter().map(|pair| (pair, 90.0 - 25.0 * pair.index() as f64)).collect();
    for event in personality.events().map(|name| personality.event(name)) {
        feelings.feel(personality, event, &impulse);
        if let Some(names) = personality.info_names(event) {
            let info: Vec<_> = names.iter().map(|name| (name.as_str(), 4.0)).collect();
            feelings.appraise(personality, event, &info).unwrap();
        }
    }
    feelings.advance(personality, Duration::from_millis(2_500));
    feelings
}

#[test]
fn a_personality_and_a_character_read_back_exactly() {
    let personality = taught();
    assert_eq!(decode(&encode(&personality)), Ok(personality.clone()));
    let feelings = live(&personality, Feelings::new());
    assert_eq!(decode(&encode(&feelings)), Ok(feelings));
}

#[test]
fn the_first_stored_form_of_a_personality_still_reads() {
    // Written out field by field: no hidden units, and each head a bias and its direct weights.
    let network =
        |inputs: usize, gain: f32| (0_u8, [&[gain], &vec![0.0; inputs][..]].concat().repeat(2));
    let none = Vec::<u32>::new;
    let pair = (none(), network(3, 1.0), 0_u8, none(), network(1, 0.5), network(1, 0.25));
    let (version, unable_to_feel_distress) = (0_u32, vec![1_u32]);
    let pairs: [_; 9] = std::array::from_fn(|_| pair.clone());
    let bytes = encode(&(version, "plain", Some([0.5; 5]), unable_to_feel_distress, pairs, none()));

    let (plain, mut feelings) = (decode::<Personality>(&bytes).unwrap(), Feelings::new());
    feelings.feel(&plain, plain.event("any"), &only(Pair::Joy, -100.0).with(Pair::Love, 100.0));
    feelings.decay(&plain);
    assert_eq!((plain.name(), feelings.emotions()), ("plain", only(Pair::Love, 12.5)));
}

#[test]
fn a_cut_personality_is_refused_and_an_altered_one_is_refused_or_sound() {
    let (bytes, mut refused) = (encode(&taught()), 0);
    for at in 0..bytes.len() {
        assert!(at % 16 != 0 || decode::<Personality>(&bytes[..at]).is_err());
        let mut altered = bytes.clone();
        altered[at] = [0xff, 0x7f, 0x0b][at % 3];
        match decode::<Personality>(&altered) {
            Ok(personality) => {
                let mut feelings = live(&personality, Feelings::new());
                feelings.advance(&personality, Duration::MAX);
                assert_eq!(feelings.emotions(), Emotions::ZERO);
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > bytes.len() / 10, "{refused} of {}", bytes.len());
}

#[test]
fn a_weight_that_is_not_a_number_is_refused() {
    let mut bytes = encode(&taught());
    // The last weight of the last event's appraiser for love.
    let at = bytes.len() - 4;
    bytes[at..].copy_from_slice(&f32::NAN.to_le_bytes());
    assert!(decode::<Personality>(&bytes).unwrap_err().contains("a weight is NaN"));
}

#[test]
fn impossible_feelings_are_refused() {
    let stored = |joy: f64, turn_nanos: u64| {
        decode::<Feelings>(&encode(&(0_u32, [joy; 9], [[0.0; 9]; 3], [0.0; 9], turn_nanos, 0_u64)))
    };
    assert_eq!(stored(0.0, 1_000_000_000), Ok(Feelings::new()));
    assert!(stored(f64::NAN, 1).unwrap_err().contains("joy is NaN"));
    assert!(stored(0.0, 0).unwrap_err().contains("whole turn"));
}
