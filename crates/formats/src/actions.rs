//! Logs of the moves that an agent, an animal or a person made.
//!
//! A log is a [table](crate::table) with a column `action` (`up`, `right`, `down` or `left`) and,
//! if it has several episodes, a column `episode`, and perhaps `run`. Other columns are ignored.
//!
//! ```
//! use affectum::reaction::Direction;
//!
//! let log = affectum_formats::actions::parse("walk.csv", b"episode,action\n1,up\n2,left\n")?;
//! let last = log.steps[1];
//! assert_eq!((last.line, last.episode, last.direction), (3, 2, Direction::Left));
//! # Ok::<(), affectum_formats::Error>(())
//! ```

use std::path::Path;

use affectum::reaction::Direction;

use crate::table::{Row, Table};
use crate::{Note, Place, Result, did_you_mean, file, unknown};

/// The largest log that is read, in bytes.
pub const MAX_BYTES: usize = 256 * file::MIB;
/// The most rows in one log.
pub const MAX_ROWS: usize = 4_000_000;

/// A log of at least one move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Log {
    /// The moves, in the file's order.
    pub steps: Vec<Move>,
    /// Whether the file has an `episode` column.
    pub numbered: bool,
    /// What was passed over.
    pub notes: Vec<Note>,
}

/// One row of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The row's line in the file.
    pub line: usize,
    /// Which run it belongs to, counted from 1 as the column `run` changes.
    pub run: u64,
    /// The episode's number as the file gives it, or 1 without that column. An empty cell
    /// continues the episode above.
    pub episode: u64,
    /// The move.
    pub direction: Direction,
}

/// Reads the log at `path`.
pub fn read(path: impl AsRef<Path>) -> Result<Log> {
    parse(&path.as_ref().to_string_lossy(), &file::read(&path, MAX_BYTES)?)
}

/// Reads a log from `bytes`, which errors will call `name`.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Log> {
    file::check_size(name, bytes.len(), MAX_BYTES)?;
    let table = Table::parse(name, bytes, "action")?;
    let (runs, episodes) = (table.column("run"), table.column("episode"));
    let (mut steps, mut run, mut episode) = (Vec::new(), 1, 1);
    let mut last_run = String::new();
    let mut notes = table.for_each_row(|row| {
        if steps.len() == MAX_ROWS {
            return Err(Place::new(name).error(format!("has more than {MAX_ROWS} rows")));
        }
        if let Some(column) = episodes {
            episode = episode_number(row, column)?.unwrap_or(episode);
        }
        // A run may have a name, such as a person's.
        if let Some(name) = runs.and_then(|column| row.text(column)).filter(|&it| it != last_run) {
            run += u64::from(!last_run.is_empty());
            name.clone_into(&mut last_run);
        }
        steps.push(Move {
            line: row.line(),
            run,
            episode,
            direction: direction(row, table.key())?,
        });
        Ok(())
    })?;
    if steps.is_empty() {
        return Err(Place::new(name).error("has no actions below its header"));
    }
    if episodes.is_none()
        && let Some(near) = did_you_mean("episode", table.columns().iter().map(String::as_str))
        && let Some(column) = table.column(near)
    {
        notes.push(table.place(column).note("ignored; name it `episode` if it numbers episodes"));
    }
    Ok(Log { steps, numbered: episodes.is_some(), notes })
}

fn direction(row: Row, column: usize) -> Result<Direction> {
    let word = row.text(column).ok_or_else(|| row.error(column, "the action is missing"))?;
    word.parse().map_err(|_| row.error(column, unknown("action", word, Direction::NAMES)))
}

fn episode_number(row: Row, column: usize) -> Result<Option<u64>> {
    if let Some(Ok(whole)) = row.text(column).map(str::parse) {
        return Ok(Some(whole));
    }
    match row.number(column)? {
        Some(number) if number.fract() != 0.0 || !(0.0..1e15).contains(&number) => {
            Err(row.error(column, format!("an episode is a whole number, 0 or more, not {number}")))
        }
        number => Ok(number.map(|number| number as u64)),
    }
}
