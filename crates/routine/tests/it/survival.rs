//! What traits make an agent intend, on each side of each threshold.

use affectum_core::survival::Intention::{Attack, Flee, Follow, Join, Leave, Take, Wander};
use affectum_core::survival::Need::{Food, Water};
use affectum_core::survival::{Intention, Needs, Other, Position, View};
use affectum_core::{AgentId, Discrete, Rng, Routine};
use affectum_routine::survival::{Trait, Traits};

const HERE: Position = Position { x: 0, y: 0 };

fn view(food: f64, water: f64, health: f64) -> View {
    View::new(AgentId::new(1), HERE, Needs::new(food, water, health).unwrap())
}

/// With a companion who has this much food. Agent 0 is the leader.
fn beside(mut view: View, id: usize, intention: Intention, food: f64) -> View {
    let needs = Needs::new(food, 100.0, 100.0).ok();
    view.others.push(Other::new(AgentId::new(id), HERE, intention, needs));
    view
}

fn with_apple(mut view: View) -> View {
    view.resources[Food as usize] = Some(HERE);
    view
}

fn hunted(mut view: View, predators: usize, distance: u16) -> View {
    view.predators = vec![Position { x: distance, y: 0 }; predators];
    view
}

/// Every other trait is 0.5.
fn intend(which: Trait, value: f64, view: &View) -> Intention {
    Traits::default().with(which, value).unwrap().intend(view, &mut Rng::new(1))
}

fn loner(view: View) -> Intention {
    intend(Trait::Sociability, 0.0, &view)
}

#[test]
fn it_takes_what_it_sees_below_70_sets_out_below_60_and_drops_all_else_below_35() {
    assert_eq!(loner(with_apple(view(70.0, 100.0, 100.0))), Wander);
    assert_eq!(loner(with_apple(view(69.0, 100.0, 100.0))), Take(Food));
    assert_eq!(loner(view(100.0, 60.0, 100.0)), Wander);
    assert_eq!(loner(view(100.0, 59.0, 100.0)), Take(Water));
    assert_eq!(loner(with_apple(view(69.0, 35.0, 100.0))), Take(Food));
    assert_eq!(loner(with_apple(view(69.0, 34.0, 100.0))), Take(Water));
}

#[test]
fn it_keeps_to_a_quest_until_another_need_is_ten_lower() {
    let seeking_food = |food| {
        let mut view = view(food, 40.0, 100.0);
        view.intention = Take(Food);
        loner(view)
    };
    assert_eq!([seeking_food(49.0), seeking_food(50.0)], [Take(Food), Take(Water)]);
}

#[test]
fn it_attacks_once_health_bravery_resolve_and_example_outweigh_the_predators() {
    #[track_caller]
    fn check(view: &View, bravery: f64) {
        let around = [bravery - 0.01, bravery + 0.01].map(|it| intend(Trait::Bravery, it, view));
        assert_eq!(around, [Flee, Attack]);
    }
    let facing = |predators| hunted(view(100.0, 100.0, 80.0), predators, 2);
    // The nerve must pass 1.35, of which its health gives 0.8.
    check(&facing(1), 0.55);
    check(&facing(2), 0.8);
    check(&beside(facing(1), 0, Attack, 100.0), 0.4);
    check(&beside(facing(1), 0, Flee, 100.0), 0.7);
    let mut fighting = facing(1);
    fighting.intention = Attack;
    check(&fighting, 0.4);
}

#[test]
fn a_distant_predator_is_never_fled_and_is_attacked_only_without_an_urgent_need() {
    let meet = |bravery, food, distance| {
        intend(Trait::Bravery, bravery, &hunted(view(food, 100.0, 100.0), 1, distance))
    };
    assert_eq!(meet(0.0, 100.0, 3), Wander);
    assert_eq!([meet(1.0, 35.0, 3), meet(1.0, 34.0, 3)], [Attack, Take(Food)]);
    assert_eq!(meet(1.0, 34.0, 2), Attack);
}

#[test]
fn it_leaves_a_resource_to_a_rival_who_is_needier_by_more_than_its_margin() {
    // The margin is 40 · (1 − generosity).
    for (generosity, level) in [(0.75, 50.0), (0.25, 30.0)] {
        let rival = |food| beside(with_apple(view(60.0, 100.0, 100.0)), 2, Take(Food), food);
        let around =
            [level, level - 1.0].map(|it| intend(Trait::Generosity, generosity, &rival(it)));
        assert_eq!(around, [Take(Food), Leave]);
    }
}

#[test]
fn it_follows_a_leader_on_a_quest_while_its_needs_allow() {
    let led = |food, plan| loner(beside(view(food, 100.0, 100.0), 0, plan, 100.0));
    // Half of the way from 100 to the urgent 35.
    assert_eq!([led(67.5, Take(Water)), led(68.0, Take(Water))], [Wander, Follow]);
    assert_eq!(led(100.0, Wander), Wander);
}

#[test]
fn it_seeks_company_only_if_it_is_sociable_and_sees_some() {
    let alone = view(100.0, 100.0, 100.0);
    let seen = beside(alone.clone(), 2, Wander, 100.0);
    assert_eq!(intend(Trait::Sociability, 1.0, &seen), Join);
    assert_eq!(intend(Trait::Sociability, 0.0, &seen), Wander);
    assert_eq!(intend(Trait::Sociability, 1.0, &alone), Wander);
}

#[test]
fn as_a_routine_it_reports_the_state_of_the_view() {
    let view = hunted(view(100.0, 50.0, 100.0), 1, 2);
    assert_eq!(Traits::default().state(&view).unwrap(), view.state());
}
