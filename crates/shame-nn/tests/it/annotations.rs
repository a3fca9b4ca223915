use std::time::Duration;

use shame_nn::{
    Annotation, Architecture, BigFive, Column, Coupling, Description, Emotion, Emotions, Feelings,
    Pair, Personality, RowError, Span, Strength, Trainer,
};

use crate::only;

fn takes(impulse: f64, after: f64) -> Annotation {
    Annotation::new("takes").with_impulse(Pair::Joy, impulse).with_after(Pair::Joy, after)
}

fn gift(price: f64) -> Annotation {
    Annotation::new("gift").with_info("price", price).with_after(Pair::Joy, price)
}

/// Six sound rows, and then `last`.
fn ending_in(last: Annotation) -> Vec<Annotation> {
    (1..=6).map(|i| gift(10.0 * f64::from(i))).chain([last]).collect()
}

#[track_caller]
fn check<T: std::fmt::Debug>(result: Result<T, RowError>, row: usize, column: &str, says: &str) {
    let error = result.unwrap_err();
    assert_eq!((error.row, error.column.as_str()), (row, column), "{error}");
    assert!(error.to_string().contains(says), "{error}");
}

#[test]
fn training_refuses_a_bad_row_with_its_place() {
    let train = |last| Trainer::new(&Personality::hero()).train(&ending_in(last));
    check(train(takes(50.0, 140.0)), 6, "after.joy", "row 7, column after.joy: 140 is not from");
    check(train(takes(f64::NAN, 0.0)), 6, "impulse.joy", "NaN");
    check(train(gift(1.0).with_before(Pair::Love, -101.0)), 6, "before.love", "-101");
    check(train(gift(1.0).with_info("price", 1e300)), 6, "info.price", "1e300");
    check(train(Annotation::new(" ")), 6, "event", "no name");
    check(train(Annotation::new("decay").with_impulse(Pair::Joy, 5.0)), 6, "impulse.joy", "decay");
    check(train(Annotation::new("gift").with_after(Pair::Joy, 5.0)), 6, "info.price", "empty");
    check(train(takes(50.0, 50.0)), 6, "after.joy", "normalizer of joy for takes: it has 1");
    let wide = (10..50).fold(gift(1.0), |row, i| row.with_info(&i.to_string(), 1.0));
    check(train(wide), 0, "info.42", "at most 32");
    check(Trainer::new(&Personality::hero()).train(&[]), 0, "event", "no row");
}

#[test]
fn training_refuses_to_lose_part_of_the_base() {
    let base = Trainer::new(&Personality::hero()).train(&ending_in(gift(5.0))).unwrap().personality;
    let by_size = Annotation::new("gift").with_info("size", 1.0).with_after(Pair::Love, 9.0);
    check(
        Trainer::new(&base).train(&vec![by_size; 6]),
        0,
        "after.joy",
        "other info columns (price)",
    );

    let reshaped = Architecture::default().with_decay(Pair::Joy, 3, 2, &[]).unwrap();
    let fading = Annotation::new("decay").with_before(Pair::Joy, 50.0).with_after(Pair::Joy, 40.0);
    let trained = Trainer::new(&base).with_architecture(reshaped).train(&vec![fading; 6]);
    check(trained, 0, "after.joy", "rows for distress");
}

#[test]
fn every_row_that_trains_nothing_and_every_unreachable_rating_is_reported() {
    let mut rows = vec![takes(50.0, 60.0); 6];
    rows.extend([
        Annotation::new("takes").with_impulse(Pair::Joy, 50.0),
        takes(0.0, 30.0),
        takes(50.0, -20.0),
        takes(50.0, 90.0).with_before(Pair::Joy, -80.0),
        Annotation::new("takes")
            .with_impulse(Pair::Gloating, 50.0)
            .with_after(Pair::Gloating, 50.0),
        Annotation::new("decay").with_after(Pair::Joy, 10.0),
        Annotation::new("unrated"),
    ]);
    let report = Trainer::new(&Personality::hero()).train(&rows).unwrap().report;
    assert_eq!(report.unused_rows, [6, 7, 10, 11, 12]);
    let missed: Vec<_> =
        report.unreachable.iter().map(|t| (t.row, (t.nearest / 10.0).round())).collect();
    assert_eq!(missed, [(7, 0.0), (8, 0.0), (9, 2.0), (10, 0.0), (11, 0.0)]);
    assert_eq!(report.networks[0].rows, 8);
}

#[test]
fn feeling_rows_is_feeling_their_events_one_by_one() {
    let hero = Trainer::new(&Personality::hero()).train(&ending_in(gift(5.0))).unwrap().personality;
    let rows = [
        takes(50.0, 0.0),
        Annotation::new("decay"),
        Annotation::new(" Decay "),
        Annotation::new("impulse").with_impulse(Pair::Hope, -30.0).with_before(Pair::Joy, 5.0),
        Annotation::new("default").with_impulse(Pair::Love, 20.0),
        Annotation::new("gift").with_info("PRICE", 25.0),
    ];
    let mut feelings = Feelings::new();
    let steps: [&dyn Fn(&mut Feelings); 6] = [
        &|f| _ = f.feel(&hero, hero.event("takes"), &only(Pair::Joy, 50.0)),
        &|f| f.decay(&hero),
        &|f| f.decay(&hero),
        &|f| f.set(&hero, hero.calculate(&only(Pair::Joy, 5.0), &only(Pair::Hope, -30.0))),
        &|f| _ = f.feel(&hero, hero.event("unheard-of"), &only(Pair::Love, 20.0)),
        &|f| _ = f.appraise(&hero, hero.event("gift"), &[("price", 25.0)]).unwrap(),
    ];
    let expected = steps.map(|step| {
        step(&mut feelings);
        feelings.emotions()
    });
    assert_eq!(hero.feel_rows(&rows).unwrap(), expected);

    let feel = |row| hero.feel_rows(&[Annotation::new("decay"), row]);
    check(feel(Annotation::new("tkaes").with_impulse(Pair::Joy, 5.0)), 1, "event", "takes");
    check(feel(Annotation::new("takes")), 1, "event", "needs an impulse");
    check(feel(Annotation::new("gift")), 1, "info.price", "empty");
    check(feel(takes(140.0, 0.0)), 1, "impulse.joy", "140");
}

#[test]
fn names_read_back_in_any_case() {
    for emotion in Emotion::ALL {
        assert_eq!(emotion.name().to_uppercase().replace('_', "-").parse(), Ok(emotion));
        let pair = emotion.pair();
        assert_eq!(if emotion.sign() > 0.0 { pair.positive() } else { pair.negative() }, emotion);
        for column in [Column::Impulse(pair), Column::Before(pair), Column::After(pair)] {
            assert_eq!(column.to_string().to_uppercase().parse(), Ok(column));
        }
    }
    assert_eq!(" Unable".parse(), Ok(Strength::Unable));
}

#[test]
fn bad_names_and_parameters_are_refused() {
    let says = |error: Option<shame_nn::Error>, words: &str| {
        assert!(error.as_ref().is_some_and(|e| e.to_string().contains(words)), "{error:?}");
    };
    let own = Coupling::Moves { cause: Emotion::Distress, pair: Pair::Joy };
    says("after.jyo".parse::<Column>().err(), "unknown pair \"jyo\"; expected one of joy, hope");
    says("info.".parse::<Column>().err(), "unknown column");
    says("0".parse::<Span>().err(), "from 1 to 100");
    says("ages".parse::<Span>().err(), "short, medium, long");
    says(Personality::built_in("villain").err(), "hero, grumph, neutral");
    says(BigFive::new([0.0, 0.0, f64::NAN, 0.0, 0.0]).err(), "extraversion is NaN");
    says(Emotions::try_from([101.0; 9]).err(), "joy is 101");
    says(Feelings::with_turn_length(Duration::ZERO).err(), "length of a turn");
    says(Description::hero().with_event("Decay", &[], 1.0).err(), "cannot be named");
    says(Architecture::default().with_decay(Pair::Joy, 11, 0, &[]).err(), "hidden units is 11");
    says(Architecture::default().with_decay(Pair::Joy, 1, 4, &[]).err(), "earlier states is 4");
    says(Architecture::default().with_calculator(Pair::Joy, 1, &[own]).err(), "another pair");
}
