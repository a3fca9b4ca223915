use shame_nn::{
    Description, Emotion, Emotions, EventId, Feelings, Pair, Personality, Span, Strength, paper,
};

use crate::{assert_near, only, reaction};

fn builtins() -> [(Description, Personality); 3] {
    [Description::hero(), Description::grumph(), Description::neutral()].map(|description| {
        (description.clone(), Personality::built_in(description.name()).unwrap())
    })
}

/// Within 1 turn of Table 4 for short emotions and 3 for long ones, and on the right side of 9.
fn matches_table_4(personality: &Personality) -> bool {
    paper::TABLE_4.iter().all(|row| {
        let expected = match (personality.name(), row.emotion) {
            // Where Table 4 contradicts Table 2.
            ("hero", Emotion::Gloating) | ("grumph", Emotion::Admiration) => {
                return personality.decay_time(row.emotion).is_none();
            }
            ("grumph", Emotion::Resentment) => Span::LONG.get(),
            ("hero", _) => row.hero_decay,
            _ => row.grumph_decay,
        };
        let (found, short) = (personality.decay_time(row.emotion).unwrap(), expected <= 9);
        found.abs_diff(expected) <= if short { 1 } else { 3 } && (found <= 9) == short
    })
}

#[test]
fn decay_times_match_table_4_for_nine_seeds_in_ten() {
    let matches = |seed| {
        let both = [Description::hero(), Description::grumph()];
        both.iter()
            .all(|description| matches_table_4(&description.train(seed).unwrap().personality))
    };
    let passed = (1..=10).filter(|&seed| matches(seed)).count();
    println!("{passed} of 10 seeds match Table 4 for both characters");
    assert!(passed >= 9, "{passed}");
    assert!(matches_table_4(&Personality::hero()) && matches_table_4(&Personality::grumph()));
}

#[test]
fn the_synthetic_annotations_come_in_table_3s_amounts() {
    let rows = Description::grumph().annotations(0);
    for sizes in paper::TABLE_3 {
        let rated = shame_nn::Column::After(sizes.pair);
        let count =
            |event| rows.iter().filter(|r| r.event() == event && r.get(&rated).is_some()).count();
        assert_eq!((count("impulse"), count("decay")), (sizes.calculator_rows, sizes.decay_rows));
        let architecture = Personality::grumph().architecture();
        assert_eq!(architecture.calculator_hidden(sizes.pair), sizes.calculator_hidden);
        assert_eq!(architecture.decay_hidden(sizes.pair), sizes.grumph_decay_hidden);
    }
}

#[test]
fn nothing_drifts_at_rest() {
    for (_, personality) in builtins() {
        let mut feelings = Feelings::new();
        for _ in 0..10_000 {
            feelings.feel(&personality, personality.event("learns"), &Emotions::ZERO);
            feelings.decay(&personality);
            assert_eq!(feelings.emotions(), Emotions::ZERO);
        }
    }
}

#[test]
fn hero_never_gloats_and_grumph_never_admires() {
    for (personality, pair) in
        [(Personality::hero(), Pair::Gloating), (Personality::grumph(), Pair::Admiration)]
    {
        for event in personality.events().chain(["unheard-of"]) {
            assert_eq!(reaction(&personality, event, only(pair, 100.0)), Emotions::ZERO);
            assert!(reaction(&personality, event, only(pair, -100.0))[pair] < -20.0);
        }
        assert_eq!(personality.calculate(&only(pair, -5.0), &only(pair, 100.0)), Emotions::ZERO);
    }
}

#[test]
fn every_event_known_or_not_expresses_the_described_strengths() {
    for (description, personality) in builtins() {
        assert_eq!(personality.event("unheard-of"), EventId::DEFAULT);
        for emotion in Emotion::ALL {
            let impulse = only(emotion.pair(), 50.0 * emotion.sign());
            let felt = |event| reaction(&personality, event, impulse).intensity(emotion);
            let expected = match description.strength(emotion) {
                Strength::Strong => 50.0,
                Strength::Medium => 38.9,
                Strength::Weak => 25.0,
                _ => 0.0,
            };
            assert_near(felt("unheard-of"), expected, 1.5);
            for event in personality.events() {
                assert_near(felt(event), 0.85 * expected, 0.15 * expected + 1.5);
            }
        }
    }
}

#[test]
fn an_outcome_ends_the_prospect_that_it_resolves_and_no_other() {
    for (_, personality) in builtins() {
        let hope_after = |hope: f64, outcome: Emotion, size: f64| {
            let impulse = only(outcome.pair(), size * outcome.sign());
            personality.calculate(&only(Pair::Hope, hope), &impulse)[Pair::Hope]
        };
        for (outcome, prospect) in [
            (Emotion::Satisfaction, 60.0),
            (Emotion::Disappointment, 60.0),
            (Emotion::Relief, -60.0),
            (Emotion::FearsConfirmed, -60.0),
        ] {
            assert_near(hope_after(prospect, outcome, 80.0), 0.0, 3.0);
            assert_near(hope_after(prospect, outcome, 21.0), prospect / 2.0, 4.0);
            assert!(hope_after(prospect / 30.0, outcome, 2.0).abs() < 2.0);
            assert_eq!(hope_after(-prospect, outcome, 80.0), -prospect);
            assert_eq!(hope_after(0.0, outcome, 80.0), 0.0);
        }
    }
}

#[test]
fn a_description_at_its_limits_trains() {
    let all = |description: Description, emotion: Emotion| {
        description.with_emotion(emotion, Strength::Unable, Span::SHORT)
    };
    let stone = Emotion::ALL.into_iter().fold(Description::new("stone"), all);
    assert!(stone.train(0).unwrap().report.networks.is_empty());

    let odd = (stone.with_event("Insult", &[Pair::Love], 2.0).unwrap())
        .with_emotion(Emotion::Joy, Strength::Weak, Span::turns(1).unwrap())
        .with_emotion(Emotion::Hate, Strength::Weak, Span::turns(100).unwrap());
    let odd = odd.train(0).unwrap().personality;
    assert_eq!(odd.decay_time(Emotion::Joy), Some(1));
    assert_near(odd.decay_time(Emotion::Hate).unwrap().into(), 100.0, 10.0);
    assert_near(reaction(&odd, "insult", only(Pair::Love, -50.0))[Pair::Love], -50.0, 1.5);
}
