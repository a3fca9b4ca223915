//! The appraisers of the survival world, on worked values.

use affectum_core::survival::{Needs, View};
use affectum_core::{AgentId, Event, Reflection};
use affectum_reflection::survival::{Concerns, EventAppraisal, Reason};
use shame_nn::Pair::{
    self, Admiration, Gloating, HappyFor, Hope, Joy, Love, Pride, Relief, Satisfaction,
};
use shame_nn::Personality;

use crate::signals::TASK;

fn other() -> AgentId {
    AgentId::new(1)
}

fn after(concerns: Concerns, events: &[Event]) -> EventAppraisal {
    let mut mind = EventAppraisal::new(Personality::neutral(), concerns);
    events.iter().for_each(|event| mind.feel(event).unwrap());
    mind
}

/// With a goodwill of 0.5.
fn hero(events: &[Event]) -> EventAppraisal {
    after(Concerns::hero(), events)
}

/// With a goodwill of −0.5, and the standard that others should think of him.
fn grumph(events: &[Event]) -> EventAppraisal {
    after(Concerns::grumph(), events)
}

fn reasons(mut mind: EventAppraisal, event: Event) -> Vec<Reason> {
    let earlier = mind.explanations().len();
    mind.feel(&event).unwrap();
    mind.explanations()[earlier].reasons.clone()
}

/// Checks each impulse of the event, in order, but for love and hate.
#[track_caller]
fn check(mind: EventAppraisal, event: Event, expected: &[(Pair, f64)]) {
    let found: Vec<_> = reasons(mind, event).into_iter().filter(|it| it.pair != Love).collect();
    let same = |(a, b): (&Reason, &(Pair, f64))| a.pair == b.0 && (a.impulse - b.1).abs() < 1e-9;
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(same), "{found:?}");
}

#[track_caller]
fn close(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-9, "{a} is not {b}");
}

/// An event about food, of which the agent lacks 70.
fn hungry(kind: &'static str) -> Event {
    Event::new(kind).about("food").with("own", 30.0)
}

/// A hope of 70, with a chance of 0.8.
fn apple() -> Event {
    hungry("spots-resource")
}

/// A deed about that apple, by one who has 20 more.
fn rival(kind: &'static str) -> Event {
    hungry(kind).by(other()).with("other", 50.0).with("spotted", 1.0)
}

/// An event about health, of which the agent lacks 50.
fn weak(kind: &'static str) -> Event {
    Event::new(kind).with("own", 50.0)
}

/// Fears of −40 for its safety and −50 for its life, each with a chance of 0.55.
fn predator() -> Event {
    weak("spots-predator")
}

/// The desirability and the chance of what is expected for the other agent.
fn expected_for_other(mind: &EventAppraisal, goal: &str) -> Option<(f64, f64)> {
    mind.memory().prospect(goal, Some(other())).map(|it| (it.desirability, it.chance))
}

#[test]
fn hope_is_the_lack_times_a_chance_that_a_needier_companion_halves() {
    let guarded = || apple().with("predators", 1.0);
    check(hero(&[]), guarded(), &[(Hope, 56.0)]);
    check(hero(&[]), guarded().with("other", 30.0), &[(Hope, 56.0)]);
    check(hero(&[]), guarded().with("other", 29.0), &[(Hope, 28.0)]);
}

#[test]
fn fear_grows_with_weakness_and_numbers_and_is_less_beside_a_clearly_healthier_companion() {
    let guarding = || predator().with("resources", 1.0).with("lowest", 40.0);
    let fears = |chance: f64| [(Hope, -40.0 * chance), (Hope, -50.0 * chance)];
    check(hero(&[]), guarding(), &fears(0.55));
    check(hero(&[]), guarding().with("predators", 2.0), &fears(1.0 - 0.45 * 0.45));
    check(hero(&[]), guarding().with("other", 60.0), &fears(0.55));
    check(hero(&[]), guarding().with("other", 61.0), &fears(0.2));
}

#[test]
fn a_hint_tempers_a_sighting_by_its_chance_and_by_at_most_a_third() {
    check(hero(&[]), apple(), &[(Hope, 56.0), (Hope, -20.0 * 0.3)]);
    let fed = Event::new("spots-resource").about("food").with("own", 85.0);
    check(hero(&[]), fed, &[(Hope, 12.0), (Hope, -4.0)]);
    let fears = [(Hope, -22.0), (Hope, -27.5), (Hope, 0.2 * 60.0 * 0.3)];
    check(hero(&[]), predator().with("lowest", 40.0), &fears);
}

#[test]
fn a_hint_moves_a_tenth_of_the_way_to_whether_it_came_true_within_ten_turns() {
    let chance = |turns: usize| {
        let mut mind = hero(&[apple()]);
        (0..turns).for_each(|_| mind.pass_turn());
        mind.feel(&predator()).unwrap();
        mind.memory().predator_near_resource()
    };
    close(chance(9), 0.37);
    close(chance(10), 0.27);
    close(chance(30), 0.27);
    close(hero(&[predator()]).memory().predator_near_resource(), 0.3);
}

#[test]
fn a_prospect_resolves_at_the_mean_of_its_desirability_and_what_was_expected() {
    check(hero(&[apple()]), hungry("takes"), &[(Joy, 70.0)]);
    let takes = hungry("takes").with("spotted", 1.0);
    check(hero(&[apple()]), takes, &[(Joy, 70.0), (Satisfaction, 63.0)]);
    check(hero(&[apple()]), hungry("resource-gone"), &[(Relief, -63.0)]);
    check(hero(&[predator()]), weak("predators-lost"), &[(Relief, 31.0), (Relief, 38.75)]);
}

#[test]
fn death_confirms_every_fear_and_disappoints_every_hope() {
    let expected = [(Joy, -100.0), (Satisfaction, -31.0), (Satisfaction, -38.75), (Relief, -63.0)];
    check(hero(&[predator(), apple()]), weak("dies"), &expected);
    let idle = Event::new("spots-resource").about("food").with("own", 100.0);
    check(hero(&[idle]), weak("dies"), &[(Joy, -100.0), (Relief, 0.0)]);
}

#[test]
fn a_rivals_claim_lowers_the_chance_and_earns_half_the_blame_of_the_deed() {
    let claim = [(Admiration, -10.0), (Admiration, -17.5), (Hope, 70.0 * (0.48 - 0.8))];
    check(grumph(&[apple()]), rival("other-wants"), &claim);
    let claimed = grumph(&[apple(), rival("other-wants")]);
    assert_eq!(expected_for_other(&claimed, "food"), Some((50.0, 0.5)));

    // Being 20 better off costs the rival 0.4 of sympathy.
    let deed = [(HappyFor, -45.0), (Admiration, -20.0), (Admiration, -35.0), (Relief, -63.0)];
    check(grumph(&[apple()]), rival("other-takes"), &deed);
}

#[test]
fn leaving_a_resource_is_praised_by_the_gap_in_need_and_halves_the_doubt() {
    check(hero(&[]), hungry("leaves").with("other", 10.0), &[(Pride, 20.0)]);
    let expected = [(Hope, 7.0), (Admiration, 20.0), (Admiration, 35.0)];
    check(grumph(&[apple()]), rival("other-leaves"), &expected);
}

#[test]
fn a_deed_about_another_resource_is_only_the_others_fortune() {
    let elsewhere = |kind| hungry(kind).by(other()).with("other", 50.0);
    check(grumph(&[apple()]), elsewhere("other-wants"), &[]);
    check(grumph(&[apple()]), elsewhere("other-leaves"), &[]);
    check(grumph(&[apple()]), elsewhere("other-takes"), &[(HappyFor, -25.0)]);
}

#[test]
fn the_weaker_is_praised_for_attacking_and_the_healthier_blamed_for_fleeing() {
    let (own, others) = (|kind, level| weak(kind).with("other", level), |it: Event| it.by(other()));
    let afraid = || hero(&[predator()]);
    check(afraid(), own("will-attack", 70.0), &[(Pride, 24.0), (Hope, -2.0), (Hope, -2.5)]);
    let relieved = [(Admiration, 24.0), (Hope, 0.3 * 22.0), (Hope, 0.3 * 27.5)];
    check(afraid(), others(own("other-will-attack", 30.0)), &relieved);
    check(afraid(), own("will-flee", 30.0), &[(Pride, -20.0)]);
    check(afraid(), own("will-flee", 70.0), &[]);
    check(afraid(), others(own("other-will-flee", 70.0)), &[(Admiration, -20.0)]);
}

#[test]
fn wounds_and_kills_matter_more_to_the_weak() {
    let attacked = weak("attacked").with("damage", 12.0);
    check(hero(&[predator()]), attacked, &[(Joy, -12.0 * 2.5), (Satisfaction, -31.0)]);
    let wounded = weak("other-attacked").to(other()).with("other", 25.0).with("damage", 12.0);
    check(hero(&[]), wounded, &[(Gloating, -12.0 * 2.75)]);
    check(hero(&[]), weak("other-dies").to(other()), &[(Gloating, -50.0)]);
    check(hero(&[]), weak("kills"), &[(Joy, 75.0), (Pride, 60.0)]);
    check(hero(&[]), weak("other-kills").by(other()), &[(Joy, 37.5), (Admiration, 60.0)]);
}

#[test]
fn each_deed_takes_an_attitude_a_share_of_the_way_and_stirs_only_that_way() {
    let love = |mind, event| reasons(mind, event).iter().find(|it| it.pair == Love).cloned();
    // A praise of 60 goes 0.18 of the way, and stirs 80 times the attitude.
    let kill = || weak("other-kills").by(other());
    close(love(hero(&[]), kill()).unwrap().impulse, 80.0 * 0.18);
    close(love(hero(&[kill()]), kill()).unwrap().impulse, 80.0 * (1.0 - 0.82 * 0.82));

    let flight = || weak("other-will-flee").by(other()).with("other", 60.0);
    close(hero(&[kill(), flight()]).memory().attitude(other()), 0.18 - 0.03 * 1.18);
    assert_eq!(love(hero(&[kill()]), flight()), None);
    close(love(hero(&[]), flight()).unwrap().impulse, -55.0 * 0.03);
}

#[test]
fn an_ended_encounter_closes_only_its_own_prospects_for_others_and_a_new_life_all() {
    let attack = weak("other-will-attack").by(other());
    let mut mind = hero(&[apple(), predator(), rival("other-wants"), attack]);
    assert_eq!(expected_for_other(&mind, "safety"), Some((-40.0, 0.7)));
    mind.feel(&weak("predators-lost")).unwrap();
    assert_eq!(expected_for_other(&mind, "safety"), None);
    assert!(expected_for_other(&mind, "food").is_some());

    mind.begin(&TASK, &View::new(AgentId::new(0), Default::default(), Needs::FULL)).unwrap();
    assert!(mind.memory().prospects().is_empty());
}

#[test]
fn it_keeps_the_32_strongest_attitudes_and_32_prospects() {
    // Each attacker is weaker than the last, and so earns more love, but for the tenth.
    let attack = |n: usize| {
        let health = if n == 10 { 50.0 } else { 49.0 - n as f64 };
        weak("other-will-attack").by(AgentId::new(n)).with("other", health)
    };
    let mind = hero(&[predator()].into_iter().chain((1..=33).map(attack)).collect::<Vec<_>>());
    let forgotten = (1..=33).filter(|&n| mind.memory().attitude(AgentId::new(n)) == 0.0);
    assert_eq!(forgotten.collect::<Vec<_>>(), [10]);
    assert_eq!(mind.memory().prospects().len(), 32);
}

#[test]
fn wanting_is_as_proud_as_the_other_is_better_off() {
    check(hero(&[]), hungry("wants").with("other", 55.0), &[(Pride, 25.0)]);
}

#[test]
fn sympathy_is_goodwill_plus_attitude_and_less_for_what_was_expected() {
    // An attack that is no more than its duty earns a praise of 4, and an attitude of 0.012.
    let warned = hero(&[predator(), weak("other-will-attack").by(other())]);
    let wounded = weak("other-attacked").to(other()).with("damage", 10.0);
    check(warned, wounded, &[(Gloating, -40.0 * 0.512 * (1.0 - 0.3 * 0.7))]);
}

#[test]
fn a_praise_that_is_no_number_moves_nothing() {
    let mut mind = hero(&[]);
    mind.appraisers_mut().add("odd", |judgement| judgement.standard("kill-predators", f64::NAN));
    check(mind, Event::new("odd").by(other()), &[]);
}
