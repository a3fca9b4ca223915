use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use shame_nn::{Annotation, Feelings, Pair, Personality, Trainer};

use crate::only;

const TURN: Duration = Duration::from_millis(250);

fn stirred(personality: &Personality) -> Feelings {
    let mut feelings = Feelings::with_turn_length(TURN).unwrap();
    feelings.apply(personality, &only(Pair::Joy, 80.0).with(Pair::Hope, -60.0));
    feelings
}

#[test]
fn any_split_of_the_same_time_gives_the_same_state() {
    let (grumph, mut rng) = (Personality::grumph(), Xoshiro256PlusPlus::seed_from_u64(1));
    let (mut split, mut total) = (stirred(&grumph), Duration::ZERO);
    while total < 100 * TURN {
        let frame = Duration::from_nanos(rng.random_range(0..400_000_000));
        split.advance(&grumph, frame);
        total += frame;
        let mut whole = stirred(&grumph);
        whole.advance(&grumph, total);
        assert_eq!(split, whole);
    }
    assert!(split.emotions().is_zero(), "the test should cover coming to rest");
}

#[test]
fn a_turn_of_real_time_is_a_turn_of_decay() {
    let hero = Personality::hero();
    let (mut timed, mut counted) = (stirred(&hero), stirred(&hero));
    timed.advance(&hero, 4 * TURN - Duration::from_nanos(1));
    (0..3).for_each(|_| counted.decay(&hero));
    assert_eq!(timed.emotions(), counted.emotions());
}

#[test]
fn the_smooth_value_falls_to_zero_without_a_jump() {
    let hero = Personality::hero();
    let mut feelings = stirred(&hero);
    assert_eq!(feelings.smooth(), feelings.emotions());
    for _ in 0..4_000 {
        let shown = feelings.smooth()[Pair::Joy];
        feelings.advance(&hero, TURN / 100);
        let fall = shown - feelings.smooth()[Pair::Joy];
        assert!((0.0..0.3).contains(&fall), "{fall}");
    }
    assert_eq!(feelings.smooth()[Pair::Joy], 0.0);
}

#[test]
fn the_longest_pause_in_the_shortest_turns_ends_at_rest() {
    let grumph = Personality::grumph();
    let at_rest = Feelings::with_turn_length(Duration::from_nanos(1)).unwrap();
    let mut feelings = at_rest.clone();
    feelings.apply(&grumph, &only(Pair::Gloating, 100.0));
    feelings.advance(&grumph, Duration::MAX);
    assert_eq!(feelings, at_rest);
}

#[test]
fn a_character_lives_without_allocating() {
    let gift =
        |price| Annotation::new("gift").with_info("price", price).with_after(Pair::Joy, price);
    let rows = [1.0, 2.0, 3.0, 4.0, 5.0].map(gift);
    let hero = Trainer::new(&Personality::hero()).train(&rows).unwrap().personality;
    let (event, gift, mut feelings) = (hero.event("learns"), hero.event("gift"), stirred(&hero));
    let counted = allocation_counter::measure(|| {
        feelings.feel(&hero, event, &only(Pair::Joy, 30.0).with(Pair::Relief, 40.0));
        feelings.appraise(&hero, gift, &[("price", 2.5)]).unwrap();
        feelings.advance(&hero.clone(), 3 * TURN);
        assert!(!feelings.smooth().is_zero());
    });
    assert_eq!(counted.count_total, 0);
    assert!(size_of::<Feelings>() <= 376);
}
