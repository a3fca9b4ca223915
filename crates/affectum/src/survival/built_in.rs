//! The scenarios of Poel and others (2002, section 4). The paper gives the turns of the fight, and
//! only names the rest; all levels but the healthy agent's are ours.

use affectum_core::survival::{Needs, kind, number};
use affectum_core::{AgentId, Error, Event, Result};

use super::Scenario;

const TURNS: u64 = 40;

impl Scenario {
    /// The names that [`Scenario::built_in`] knows.
    pub const BUILT_IN: &[&str] = &[
        "spots-apple",
        "takes-apple",
        "other-takes-apple",
        "chased",
        "attacked",
        "predator-fight",
        "predator-fight-both-weak",
    ];

    /// One of the paper's scenarios, with the agents `self` and `other`.
    ///
    /// ```
    /// use affectum::survival::{Character, Scenario};
    ///
    /// let turns = Scenario::built_in("predator-fight")?.play(&Character::grumph())?;
    /// assert_eq!(turns[13].events().next().unwrap().kind(), "attacked");
    /// # Ok::<(), affectum::Error>(())
    /// ```
    pub fn built_in(name: &str) -> Result<Self> {
        use kind::*;
        let own = Event::new;
        let other = |kind| Event::new(kind).by(AgentId::new(1));
        let fight = || {
            vec![
                (11, own(SPOTS_PREDATOR)),
                (11, own(WILL_ATTACK)),
                (11, other(OTHER_WILL_FLEE)),
                (14, own(ATTACKED)),
                (15, own(ATTACKED)),
                (15, own(KILLS)),
                (15, own(PREDATORS_LOST)),
            ]
        };
        // Each agent's food and health, the agent's own first.
        let (description, levels, cues) = match name {
            "spots-apple" => (
                "Both spot an apple and claim it; the better-fed agent gives way to the hungry other",
                [(60.0, 100.0), (25.0, 100.0)],
                vec![
                    (11, own(SPOTS_RESOURCE)),
                    (11, own(WANTS)),
                    (12, other(OTHER_WANTS)),
                    (18, own(LEAVES)),
                    (20, other(OTHER_TAKES)),
                ],
            ),
            "takes-apple" => (
                "The hungry agent takes an apple that the other leaves for it",
                [(30.0, 100.0), (70.0, 100.0)],
                vec![
                    (11, own(SPOTS_RESOURCE)),
                    (11, own(WANTS)),
                    (11, other(OTHER_LEAVES)),
                    (14, own(TAKES)),
                ],
            ),
            "other-takes-apple" => (
                "The hungry agent wants an apple, and the better-fed other takes it",
                [(25.0, 100.0), (60.0, 100.0)],
                vec![
                    (11, own(SPOTS_RESOURCE)),
                    (11, own(WANTS)),
                    (11, other(OTHER_WANTS)),
                    (14, other(OTHER_TAKES)),
                ],
            ),
            "chased" => (
                "Four predators chase both; the weaker other is caught, and then they get away",
                [(100.0, 80.0), (100.0, 50.0)],
                vec![
                    (11, own(SPOTS_PREDATOR).with(number::PREDATORS, 4.0)),
                    (11, own(WILL_FLEE)),
                    (11, other(OTHER_WILL_FLEE)),
                    (14, other(OTHER_ATTACKED)),
                    (18, own(PREDATORS_LOST)),
                ],
            ),
            "attacked" => (
                "A predator attacks the fleeing agent, and the other kills it",
                [(100.0, 60.0), (100.0, 90.0)],
                vec![
                    (11, own(SPOTS_PREDATOR)),
                    (11, own(WILL_FLEE)),
                    (11, other(OTHER_WILL_ATTACK)),
                    (13, own(ATTACKED)),
                    (18, other(OTHER_KILLS)),
                    (18, own(PREDATORS_LOST)),
                ],
            ),
            "predator-fight" => (
                "Figure 4: the weak agent attacks and kills a predator, while the healthy other flees",
                [(100.0, 35.0), (100.0, 100.0)],
                fight(),
            ),
            "predator-fight-both-weak" => (
                "The same fight, but the other is as weak",
                [(100.0, 35.0), (100.0, 35.0)],
                fight(),
            ),
            _ => {
                let known = format!("one of {}", Self::BUILT_IN.join(", "));
                return Err(Error::parameter("scenario", format!("`{name}`"), known));
            }
        };
        let mut scenario = Self::new(name, TURNS)?.with_description(description);
        for (name, (food, health)) in ["self", "other"].into_iter().zip(levels) {
            scenario.add_agent(name, Needs::new(food, 100.0, health)?, None)?;
        }
        cues.into_iter().try_for_each(|(turn, cue)| scenario.add_cue(turn, cue))?;
        Ok(scenario)
    }
}
