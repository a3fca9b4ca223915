use affectum::survival::{Character, Needs, Scenario, Trait, Traits, Turn};
use affectum::{AgentId, Event};
use shame_nn::Emotion::{self, *};
use shame_nn::{Description, Strength, paper};

fn play(name: &str, character: &Character) -> Vec<Turn> {
    Scenario::built_in(name).unwrap().play(character).unwrap()
}

fn at(turns: &[Turn], turn: usize, emotion: Emotion) -> f64 {
    turns[turn - 1].emotions.intensity(emotion)
}

#[test]
fn the_predator_fight_goes_as_in_figure_4_for_both_characters() {
    for character in [Character::hero(), Character::grumph()] {
        let turns = play("predator-fight", &character);
        let at = |turn, emotion| at(&turns, turn, emotion);
        assert!(turns[..10].iter().all(|turn| turn.emotions.is_zero()));
        assert!(at(11, Pride) > 15.0 && at(11, Reproach) > 15.0);
        assert!(at(11, Fear) > 0.0 && at(11, Fear) < at(11, Pride) / 2.0);
        assert!(at(13, Distress) == 0.0 && at(14, Distress) > 10.0);
        assert!(at(15, Joy) > 10.0 && at(15, Relief) > 10.0 && at(14, Relief) == 0.0);
        assert!(at(15, Pride) > at(11, Pride));
    }
}

#[test]
fn with_both_weak_hero_fears_more_and_has_hardly_any_pride_and_no_reproach() {
    let hero = Character::hero();
    let (alone, both) = (play("predator-fight", &hero), play("predator-fight-both-weak", &hero));
    assert!(at(&both, 11, Fear) > 2.0 * at(&alone, 11, Fear));
    assert!(at(&both, 11, Pride) < 6.0);
    assert!(both.iter().all(|turn| turn.emotions.intensity(Reproach) == 0.0));
}

#[test]
fn emotions_that_table_2_calls_strong_average_higher_than_those_it_calls_weak() {
    for (character, table) in
        [(Character::hero(), Description::hero()), (Character::grumph(), Description::grumph())]
    {
        let turns: Vec<_> =
            Scenario::BUILT_IN.iter().flat_map(|name| play(name, &character)).collect();
        let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
        let average = |emotion| {
            mean(
                turns
                    .iter()
                    .map(|turn| turn.emotions.intensity(emotion))
                    .filter(|&felt| felt > 0.0)
                    .collect(),
            )
        };
        let of = |strength| {
            let emotions = paper::TABLE_4.iter().map(|row| row.emotion);
            let chosen = emotions.filter(|&emotion| table.strength(emotion) == strength);
            mean(chosen.map(average).filter(|average| !average.is_nan()).collect())
        };
        let (strong, weak) = (of(Strength::Strong), of(Strength::Weak));
        assert!(strong > weak, "{}: {strong} against {weak}", character.name);
    }
}

#[test]
fn an_agent_that_decides_follows_its_traits() {
    let declared = |bravery| {
        let traits = Traits::default().with(Trait::Bravery, bravery).unwrap();
        let mut scenario = Scenario::new("test", 1).unwrap();
        scenario.add_agent("self", Needs::FULL, None).unwrap();
        let other = scenario.add_agent("other", Needs::FULL, Some(traits)).unwrap();
        scenario.add_cue(1, Event::new("spots-predator")).unwrap();
        scenario.add_cue(1, Event::new(Scenario::DECIDES).by(other)).unwrap();
        let turns = scenario.play(&Character::hero()).unwrap();
        turns[0].events().nth(1).unwrap().kind().to_owned()
    };
    assert_eq!([declared(0.0), declared(1.0)], ["other-will-flee", "other-will-attack"]);
}

#[test]
fn a_faulty_cue_is_refused_when_it_is_added() {
    let mut scenario = Scenario::new("test", 9).unwrap();
    scenario.add_agent("self", Needs::FULL, None).unwrap();
    scenario.add_cue(5, Event::new("takes")).unwrap();
    let mut refusal = |turn, cue| scenario.add_cue(turn, cue).unwrap_err().to_string();
    assert!(refusal(4, Event::new("takes")).contains("must be in order"));
    assert!(refusal(10, Event::new("takes")).contains("between 1 and 9"));
    assert!(refusal(5, Event::new("takes").about("pear")).contains("`pear`"));
    assert!(refusal(5, Event::new("other-takes")).contains("another agent's"));
    assert!(refusal(5, Event::new("other-takes").by(AgentId::new(3))).contains("agent must be"));
    assert!(refusal(5, Event::new("attacked").with("damage", f64::NAN)).contains("damage"));
}
