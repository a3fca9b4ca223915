//! The CSV files of a run and of a scenario.

use affectum::AgentId;
use affectum::shame::{Emotions, Pair};
use affectum::survival::{Explanation, Member, Scenario, Society, Status, Turn, View, number};
use affectum_report::csv;

use crate::output::Sheet;
use crate::output::columns::{end_row, header, numbers};
use crate::{Folder, Result};

/// The numbers that the survival world's events declare.
const INFO: [&str; 8] = [
    number::OWN,
    number::OTHER,
    number::SPOTTED,
    number::PREDATORS,
    number::RESOURCES,
    number::LOWEST,
    number::DAMAGE,
    number::INTENSITY,
];

/// The three files that grow with a run.
pub(super) struct Sheets {
    turns: Sheet,
    events: Sheet,
    lives: Sheet,
    row: Vec<u8>,
}

impl Sheets {
    pub(super) fn create(folder: &mut Folder) -> Result<Self> {
        let mut create = |name, header: Vec<u8>| {
            let mut sheet = folder.create(name)?;
            sheet.write(&header).map(|()| sheet)
        };
        let state =
            "turn,agent,life,x,y,food,water,health,intention,companions,leader,valence,arousal";
        Ok(Self {
            turns: create("turns.csv", header(state.split(',').chain(Pair::ALL.map(Pair::name))))?,
            events: create("events.csv", explanation_header())?,
            lives: create("lives.csv", header("agent,behaviour,life,turns,died_of".split(',')))?,
            row: Vec::new(),
        })
    }

    /// Adds the turn that has just been played.
    pub(super) fn add(&mut self, society: &Society) -> Result<()> {
        let (world, row) = (society.world(), &mut self.row);
        let name = |id: AgentId| society.members().get(id.index()).map_or("", Member::name);
        for (member, step) in society.members().iter().zip(world.steps()) {
            let (view, status) = (&step.percept, world.status(step.percept.id));
            if status == Status::Dead {
                continue;
            }
            row.clear();
            state_row(
                row,
                world.turns(),
                member,
                view,
                view.leader().map_or("", |leader| name(leader.id)),
            );
            self.turns.write(row)?;

            row.clear();
            for why in member.explanations().iter().filter(|why| !why.is_decay()) {
                explanation_row(row, world.turns(), member.name(), why, name);
            }
            self.events.write(row)?;
            if status == Status::Died {
                self.lives.write(&life_row(member, view.needs.pressing().name()))?;
            }
        }
        Ok(())
    }

    /// Adds the unfinished lives, and closes the files.
    pub(super) fn finish(mut self, society: &Society) -> Result<()> {
        for (number, member) in society.members().iter().enumerate() {
            if society.world().status(AgentId::new(number)).is_alive() {
                self.lives.write(&life_row(member, ""))?;
            }
        }
        [self.turns, self.events, self.lives].into_iter().try_for_each(Sheet::finish)
    }
}

/// A played scenario as `turn`, `events` and the nine pairs after each turn.
///
/// ```
/// use affectum::survival::{Character, Scenario};
///
/// let turns = Scenario::built_in("takes-apple")?.play(&Character::hero())?;
/// let csv = affectum_lab::survival::scenario_csv(&turns);
/// assert!(csv.starts_with(b"turn,events,joy,hope,"));
/// # Ok::<(), affectum::Error>(())
/// ```
pub fn scenario_csv(turns: &[Turn]) -> Vec<u8> {
    let mut rows = header(["turn", "events"].into_iter().chain(Pair::ALL.map(Pair::name)));
    for turn in turns {
        numbers(&mut rows, [turn.number as f64]);
        texts(
            &mut rows,
            [turn.events().map(|event| event.kind()).collect::<Vec<_>>().join(" ").as_str()],
        );
        pairs(&mut rows, &turn.emotions);
        end_row(&mut rows);
    }
    rows
}

/// Every change of feeling in the `turns` of a played scenario, in the columns of `events.csv`.
pub fn scenario_explanations_csv(scenario: &Scenario, turns: &[Turn]) -> Vec<u8> {
    let name = |id: AgentId| scenario.agents().nth(id.index()).unwrap_or_default();
    let mut rows = explanation_header();
    for turn in turns {
        for why in &turn.explanations {
            explanation_row(&mut rows, turn.number, name(AgentId::default()), why, name);
        }
    }
    rows
}

/// The reasons of an explanation in one line.
pub(crate) fn reasons(why: &Explanation) -> String {
    if !why.appraised && !why.is_decay() {
        let numbers = why.event.numbers().map(|(name, value)| format!("{name} = {value}"));
        return format!("learned, from {}", numbers.collect::<Vec<_>>().join(", "));
    }
    why.reasons.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

fn state_row(row: &mut Vec<u8>, turn: u64, member: &Member, view: &View, leader: &str) {
    numbers(row, [turn as f64]);
    texts(row, [member.name()]);
    numbers(row, [member.mind().episodes() as f64, view.at.x.into(), view.at.y.into()]);
    numbers(row, <[f64; 3]>::from(view.needs));
    texts(row, [view.intention.name()]);
    numbers(row, [view.companions().count() as f64]);
    texts(row, [leader]);
    let affect = member.affect();
    numbers(row, [affect.valence, affect.arousal]);
    pairs(row, &member.emotions());
    end_row(row);
}

fn life_row(member: &Member, cause: &str) -> Vec<u8> {
    let (mut row, mind) = (Vec::new(), member.mind());
    texts(&mut row, [member.name(), mind.routine().behaviour().name()]);
    numbers(&mut row, [mind.episodes() as f64, mind.steps() as f64]);
    texts(&mut row, [cause]);
    end_row(&mut row);
    row
}

fn explanation_header() -> Vec<u8> {
    let stages = ["impulse", "normalized", "before", "after"];
    let stages =
        stages.into_iter().flat_map(|stage| Pair::ALL.map(|pair| format!("{stage}.{pair}")));
    let numbered: Vec<_> =
        INFO.map(|name| format!("info.{name}")).into_iter().chain(stages).collect();
    header("turn,agent,event,about,other,why".split(',').chain(numbered.iter().map(String::as_str)))
}

fn explanation_row<'a>(
    row: &mut Vec<u8>,
    turn: u64,
    agent: &str,
    why: &Explanation,
    name: impl Fn(AgentId) -> &'a str,
) {
    let event = &why.event;
    numbers(row, [turn as f64]);
    texts(
        row,
        [
            agent,
            event.kind(),
            event.topic().unwrap_or(""),
            event.other().map_or("", name),
            &reasons(why),
        ],
    );
    for name in INFO {
        event.number(name).into_iter().for_each(|value| csv::number(row, value));
        row.push(b',');
    }
    for impulse in [&why.impulse, &why.normalized] {
        if why.is_decay() { texts(row, Pair::ALL.map(|_| "")) } else { pairs(row, impulse) }
    }
    pairs(row, &why.before);
    pairs(row, &why.after);
    end_row(row);
}

fn pairs(row: &mut Vec<u8>, emotions: &Emotions) {
    numbers(row, emotions.iter().map(|(_, value)| value));
}

fn texts<'a>(row: &mut Vec<u8>, cells: impl IntoIterator<Item = &'a str>) {
    for cell in cells {
        csv::text(row, cell);
        row.push(b',');
    }
}
