//! Adds a kind of event, with its appraiser, a goal and a standard, from outside the crate.

use affectum::survival::{Character, Judgement, Settings, Society, Whom};
use affectum::{AgentId, Event, Result};

/// Another sings: a pleasure as far as it is in tune, and a deed to be judged.
fn appraise_song(judgement: &mut Judgement) {
    let in_tune = judgement.event().number("in-tune").unwrap_or(0.0);
    judgement.outcome("music", 50.0 * in_tune);
    judgement.standard("sing-well", 80.0 * in_tune);
}

fn main() -> Result<()> {
    let mut critic = Character::hero().with_name("critic");
    critic.appraisers.add("other-sings", appraise_song);
    critic.concerns =
        critic.concerns.with_goal("music", 1.5)?.with_standard("sing-well", 1.0, Whom::Others)?;

    let (listener, singer) = (AgentId::new(0), AgentId::new(1));
    let mut society = Society::new(Settings::default(), &[critic, Character::grumph()], 1)?;
    for in_tune in [0.9, -0.8] {
        society.turn()?;
        society.tell(listener, &Event::new("other-sings").by(singer).with("in-tune", in_tune))?;

        let told = society.members()[listener.index()].explanations();
        for why in told.iter().filter(|why| why.event.kind() == "other-sings") {
            println!("{}, in tune {in_tune}", why.event);
            why.reasons.iter().for_each(|reason| println!("  {reason}"));
            why.after
                .felt()
                .for_each(|(emotion, level)| println!("  now feels {emotion} {level:.0}"));
        }
    }
    Ok(())
}
