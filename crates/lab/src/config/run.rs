//! Running a config, with all the files that it asks for.

use std::io::Write;

use affectum::State;
use affectum::reaction::{Cell, Direction, Drive, Tile};
use affectum::routine::Values;
use affectum_formats::Place;
use affectum_formats::file::Draft;

use super::{Config, StandardAgent, snapshot};
use crate::output::columns::{end_row, header, numbers};
use crate::runs::has_room;
use crate::{Error, Result, Run, Runner, Subject, Summary};

impl Config {
    /// Does all that `affectum maze` or `affectum robot` does: runs the experiment, and writes its
    /// folder, and the files of `save` and `q-table` if those are set.
    ///
    /// ```
    /// use affectum_lab::{Config, Options, Runner};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let (out, file) = (folder.path().display(), folder.path().join("agents.bin"));
    /// # let file = file.display();
    /// let options = Options::new().with("runs", 2)?.with("out", out)?;
    /// let first = Config::new(&options.clone().with("save", &file)?)?.run(&Runner::new(0)?)?;
    /// let later = Config::new(&options.with("load", &file)?)?.run(&Runner::new(0)?)?;
    /// assert!(later.total_steps().mean() < first.total_steps().mean());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&self, runner: &Runner) -> Result<Summary> {
        self.run_with(runner, |_, _| Ok(()), |()| Ok(()))
    }

    /// Runs as [`Config::run`] does, and hands on each run as [`Runner::each`] does.
    pub fn run_with<T: Send>(
        &self,
        runner: &Runner,
        prepare: impl Fn(&mut Run, &Subject) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<Summary> {
        // These files may lie in the folder, and a path that cannot be written should fail now.
        std::fs::create_dir_all(self.out()).map_err(|it| Error::unwritable(self.out(), &it))?;
        let save = self.settings.save.as_ref().map(Draft::create).transpose()?;
        let mut table = self.settings.q_table.as_ref().map(Draft::create).transpose()?;
        let (saving, tabling) = (save.is_some(), table.is_some());

        let (mut agents, mut bytes) = (Vec::new(), 0);
        let keep = |run: &mut Run, subject: Subject| {
            let values = StandardAgent::values_of(&subject).filter(|_| saving || tabling);
            // Two tables of values at most, and the index of a model.
            if values.is_some_and(|values| !has_room(20 * size(values))) {
                return Err(no_memory(run.number()));
            }
            let agent = values.and_then(|_| StandardAgent::of(&subject));
            let rows = agent.as_ref().filter(|_| tabling).map(|agent| q_rows(agent, run.number()));
            let rows = rows.transpose()?;
            run.bytes += agent.as_ref().map_or(0, |agent| 16 * size(agent.values()));
            Ok((prepare(run, &subject)?, agent.filter(|_| saving), rows))
        };
        let summary =
            runner.write_with(&self.experiment(), self.out(), keep, |(item, agent, rows)| {
                if let Some(agent) = agent {
                    bytes = snapshot::grown(bytes, &agent)?;
                    agents.push(agent);
                }
                if let (Some(table), Some(rows)) = (&mut table, rows) {
                    table.write_all(&rows).map_err(|error| table.error(&error))?;
                }
                take(item)
            })?;

        table.map(Draft::commit).transpose()?;
        if let (Some(mut draft), Some(path)) = (save, &self.settings.save) {
            let bytes =
                self.snapshot(agents).map_err(|error| error.at(Place::new(path.display())))?;
            draft.write_all(&bytes).map_err(|error| draft.error(&error))?;
            draft.commit()?;
        }
        Ok(summary)
    }
}

fn no_memory(run: u64) -> Error {
    let cause = "there is no memory to write out what the agent has learned: use fewer states";
    Error::Run(run, affectum::Error::new(cause))
}

fn size(values: &Values) -> usize {
    values.states().len() * values.actions()
}

/// A run's rows of the Q-table, after the header if it is the first. A row is a state outside the
/// walls: the cell, or the middle of the robot's bin, and each action's value.
fn q_rows(agent: &StandardAgent, run: u64) -> Result<Vec<u8>> {
    const LONGEST_ROW: usize = 256;
    let (place, actions): (&[_], &[_]) = match agent {
        StandardAgent::Maze(_) => (&["x", "y"], &Direction::NAMES),
        StandardAgent::Robot(_) => (&["x", "y", "heading"], &Drive::NAMES),
    };
    let names = ["run", "state"].iter().chain(place).chain(actions).copied();
    let mut rows = if run == 1 { header(names) } else { Vec::new() };
    let mut row = |state: State, place: &[f64]| -> Result<()> {
        rows.try_reserve(LONGEST_ROW).map_err(|_| no_memory(run))?;
        numbers(&mut rows, [run as f64, state.index() as f64]);
        numbers(&mut rows, place.iter().chain(&*agent.values().row(state)).copied());
        end_row(&mut rows);
        Ok(())
    };
    match agent {
        StandardAgent::Maze(agent) => {
            let map = agent.world().map();
            for (index, cell) in
                map.cells().enumerate().filter(|&(_, it)| map.tile(it) != Tile::Wall)
            {
                row(State::new(index), &[cell.x as f64, cell.y as f64])?;
            }
        }
        StandardAgent::Robot(agent) => {
            let (map, grid) = (agent.world().map(), agent.mind().routine().discretizer());
            for state in (0..grid.states()).map(State::new) {
                if let Some(place @ &[x, y, _]) = grid.centre(state).as_deref()
                    && map.tile(Cell::new(x as usize, y as usize)) != Tile::Wall
                {
                    row(state, place)?;
                }
            }
        }
    }
    Ok(rows)
}
