//! Appraising a path that was logged elsewhere.

use affectum::reflection::Frequencies;
use affectum::{Choice, End};
use affectum_formats::Place;
use affectum_formats::actions::Log;

use crate::output::columns::{end_row, header, numbers};
use crate::{Config, Error, Result, StandardAgent};

/// Walks the moves of `log`, which errors call `name`, on the map of `config`, and returns how
/// each step felt, as CSV: `episode,step,action,x,y,f_col,f_dir,f_goal,f_right,valence,arousal`.
/// A personality's readings follow those.
///
/// An episode starts wherever the log's run or episode changes. In a log without numbers, one starts after
/// each goal or hole. Moves never slip, and no episode is cut off.
///
/// ```
/// use affectum_lab::{Config, Options, replay};
///
/// let log = affectum_formats::actions::parse("log", b"action\nup")?;
/// let csv = replay(&Config::new(&Options::new())?, "log", &log)?;
/// assert!(csv.ends_with(b"\n1,1,up,0,1,-0.15,-0.15,0,-0.2,-0.2,-0.15\n"));
/// # Ok::<(), affectum_lab::Error>(())
/// ```
pub fn replay(config: &Config, name: &str, log: &Log) -> Result<Vec<u8>> {
    let StandardAgent::Maze(mut agent) = config.agent(0)? else {
        return Err(Error::Usage("only a maze's moves can be replayed, not a robot's".to_owned()));
    };
    agent.set_max_steps(u64::MAX);
    *agent.world_mut() = agent.world().clone().with_slip(0.0)?;

    let place = ["episode", "step", "action", "x", "y"];
    let mut names = Vec::new();
    agent.readings(|name, _| names.push(name.to_owned()));
    // The frequencies come first, and any emotions follow the affect.
    let split = Frequencies::READINGS.len();
    names.splice(split..split, ["valence", "arousal"].map(str::to_owned));
    let mut csv = header(place.into_iter().chain(names.iter().map(String::as_str)));
    let mut values = Vec::new();
    let mut before: Option<((u64, u64), Option<End>)> = None;
    for step in &log.steps {
        match before {
            Some((episode, _)) if episode != (step.run, step.episode) => agent.abandon_episode(),
            Some(((_, episode), Some(end))) if log.numbered => {
                let how = if end == End::Goal { "at the goal" } else { "in a hole" };
                let cause = format!(
                    "episode {episode} goes on after it ended {how}; was it logged on this map?"
                );
                return Err(Place::new(name).at_line(step.line).error(cause).into());
            }
            _ => {}
        }
        let record = agent.step_with(Choice::greedy(step.direction.into()))?;
        before = Some(((step.run, step.episode), record.end));

        let episode = if log.numbered { step.episode } else { record.episode };
        let cell = agent.percept().map_or(agent.world().cell(), |percept| percept.cell());
        csv.extend(format!("{episode},{},{},{cell},", record.step, step.direction).as_bytes());
        agent.readings(|_, value| values.push(value));
        values.splice(split..split, [record.affect.valence, record.affect.arousal]);
        numbers(&mut csv, values.drain(..));
        end_row(&mut csv);
    }
    Ok(csv)
}
