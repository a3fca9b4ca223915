//! One run: living it, and what is kept of it.

use std::io::{self, BufWriter, Seek, Write};
use std::ops::ControlFlow;

use affectum::reaction::Cell;
use affectum::{Episode, Record, Seed};
use tempfile::SpooledTempFile;

use super::subject::Body;
use super::{Diary, Survey, Timeline};
use crate::output::columns::{self, Readings};
use crate::{Error, Experiment, Result, Subject};

/// What is kept of one run.
#[derive(Debug)]
pub struct Run {
    number: u64,
    episodes: Vec<Episode>,
    pub(crate) readings: Readings,
    /// The mean of each kept reading, episode after episode.
    means: Vec<f64>,
    /// How many steps had a cost that was not perceived.
    pub(crate) waived: u64,
    pub(crate) body: Option<Body>,
    pub(crate) survey: Option<Survey>,
    pub(crate) timeline: Option<Timeline>,
    /// Only the first run keeps one.
    pub(crate) diary: Option<Box<Diary>>,
    /// Where the body went in the first episode and in the last.
    pub(crate) tracks: Option<[Track; 2]>,
    /// The rows of `steps.csv`. Long ones wait on disk.
    pub(crate) trace: Option<BufWriter<SpooledTempFile>>,
    /// About how much memory it takes.
    pub(crate) bytes: usize,
}

pub(crate) type Track = Vec<(f64, f64)>;

/// Told how many more episodes are done, it may stop the run.
pub(super) type Progress<'a> = dyn Fn(u64) -> ControlFlow<()> + Send + Sync + 'a;

impl Run {
    /// Which run it is, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its episodes, in order.
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// The names of the numbers in each of [`Run::rows`]: the columns of `episodes.csv` after `run`
    /// and `episode`.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        columns::MEASURES.into_iter().chain(self.readings.kept())
    }

    /// Each episode, with its number for each of [`Run::columns`].
    pub fn rows(&self) -> impl Iterator<Item = (&Episode, impl Iterator<Item = f64>)> {
        let width = self.readings.kept().count();
        self.episodes.iter().enumerate().map(move |(index, episode)| {
            let means = self.means.iter().skip(index * width).take(width).copied();
            (episode, columns::measures(episode).into_iter().chain(means))
        })
    }

    /// The columns of `steps.csv`.
    pub fn step_columns(&self) -> impl Iterator<Item = &str> {
        columns::step_names(self)
    }

    /// Its rows of `steps.csv`, if the experiment has a trace.
    pub fn step_rows(&mut self) -> Result<Option<String>> {
        let read = |trace: &mut BufWriter<SpooledTempFile>| {
            trace.rewind()?;
            io::read_to_string(trace.get_mut())
        };
        let rows = self.trace.as_mut().map(read).transpose();
        rows.map_err(|error| Error::unwritable(&std::env::temp_dir(), &error))
    }

    /// Lives run `number` of `experiment`, and returns the agent as it ends too.
    pub(super) fn live(
        experiment: &Experiment,
        number: u64,
        progress: &Progress,
    ) -> Result<(Self, Subject)> {
        let _span = tracing::debug_span!("run", number).entered();
        let failed = |error| Error::Run(number, error);
        let schedule = experiment.schedule;
        let mut subject = (experiment.make)(Seed::new(schedule.seed, number)).map_err(failed)?;
        let readings = Readings::of(|out| subject.agent.readings(out)).map_err(failed)?;
        let mut watch = Watch::new(Self::new(experiment, number, readings, subject.body), progress);

        let (mut steps, mut episodes) =
            (schedule.total_steps.unwrap_or(u64::MAX), schedule.episodes);
        while steps > 0 && episodes > 0 {
            let episode = subject.agent.episode(schedule.max_steps.min(steps), &mut watch);
            let episode = episode.map_err(failed)?;
            watch.end(episode)?;
            steps -= episode.steps();
            // A run that is out of steps has no episodes left.
            let done = if steps == 0 { episodes } else { 1 };
            episodes -= done;
            if progress(done).is_break() {
                return Err(Error::Stopped);
            }
        }

        let mut run = watch.run;
        if let Some(survey) = &mut run.survey {
            if run.body.is_some_and(Body::states_are_cells) {
                survey.learn(|state, action| subject.agent.value(state, action)).map_err(failed)?;
            }
            run.bytes += survey.bytes();
        }
        // Its rows, as text, take about twice as much again.
        run.bytes +=
            3 * (size_of_val(&*run.episodes) + size_of_val(&*run.means)) + size_of::<Self>();
        Ok((run, subject))
    }

    fn new(experiment: &Experiment, number: u64, readings: Readings, body: Option<Body>) -> Self {
        const IN_MEMORY: usize = 1 << 20;
        let changes = experiment.change.as_ref().map(|(after, _)| after.saturating_mul(3));
        let cells = experiment.map.as_ref().filter(|_| body.is_some_and(Body::states_are_cells));
        Self {
            number,
            episodes: Vec::new(),
            diary: (number == 1)
                .then(|| Diary::new(readings.names(), cells))
                .flatten()
                .map(Box::new),
            readings,
            means: Vec::new(),
            waived: 0,
            body,
            survey: body.and(experiment.map.as_ref()).map(Survey::new),
            timeline: experiment.schedule.total_steps.or(changes).map(Timeline::new),
            tracks: (number == 1 && body.is_some_and(|body| !body.on_grid)).then(Default::default),
            trace: experiment.trace.then(|| BufWriter::new(SpooledTempFile::new(IN_MEMORY))),
            bytes: 0,
        }
    }
}

/// Sees each step of a run.
pub(super) struct Watch<'a> {
    run: Run,
    progress: &'a Progress<'a>,
    /// Whether a step needs more than the survey.
    closely: bool,
    /// Each reading at this step, and its sum over this episode.
    now: Vec<f64>,
    sums: Vec<f64>,
    track: Track,
    row: Vec<u8>,
    fault: Option<Error>,
}

impl<'a> Watch<'a> {
    /// How many steps of a long episode pass before the watcher is asked whether to go on.
    const PATIENCE: u64 = 1 << 14;
    /// The most points that a track keeps.
    const TRACK: usize = 20_000;

    fn new(run: Run, progress: &'a Progress<'a>) -> Self {
        let closely = run.readings.kept().next().is_some()
            || run.trace.is_some()
            || run.timeline.is_some()
            || run.tracks.is_some();
        let sums = vec![0.0; run.readings.names().len()];
        let (now, track, row) = Default::default();
        Self { run, progress, closely, now, sums, track, row, fault: None }
    }

    #[inline(always)]
    pub(super) fn see(
        &mut self,
        record: &Record,
        place: Option<(Cell, (f64, f64))>,
        readings: impl FnOnce(&mut dyn FnMut(&str, f64)),
    ) -> ControlFlow<()> {
        self.run.waived += u64::from((record.reward < 0.0) & (record.perceived == 0.0));
        if let (Some(survey), Some((cell, _))) = (&mut self.run.survey, place) {
            survey.feel(cell, record.affect.valence);
        }
        if self.closely || record.step.is_multiple_of(Self::PATIENCE) {
            self.now.clear();
            readings(&mut |_, value| self.now.push(value));
            // A copy, or the record would have to be built in memory on every step.
            if let Err(fault) = self.look_closely(&{ *record }, place.map(|(_, position)| position))
            {
                self.fault = Some(fault);
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn look_closely(&mut self, record: &Record, position: Option<(f64, f64)>) -> Result<()> {
        let run = &mut self.run;
        run.readings.check(&self.now, record).map_err(|error| Error::Run(run.number, error))?;
        self.sums.iter_mut().zip(&self.now).for_each(|(sum, value)| *sum += value);
        if let Some(diary) = &mut run.diary {
            diary.see(record, &self.now);
        }
        if let Some(timeline) = &mut run.timeline {
            timeline.see(record);
        }
        if run.tracks.is_some() && self.track.len() < Self::TRACK {
            self.track.extend(position);
        }
        if let Some(trace) = &mut run.trace {
            self.row.clear();
            columns::step_row(&mut self.row, run.number, record, run.body.zip(position), &self.now);
            run.bytes += self.row.len();
            let spill = |error: io::Error| Error::unwritable(&std::env::temp_dir(), &error);
            trace.write_all(&self.row).map_err(spill)?;
        }
        let stop = record.step.is_multiple_of(Self::PATIENCE) && (self.progress)(0).is_break();
        if stop { Err(Error::Stopped) } else { Ok(()) }
    }

    fn end(&mut self, episode: Episode) -> Result<()> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        let run = &mut self.run;
        run.means.extend(run.readings.keep(&self.sums).map(|sum| sum / episode.steps() as f64));
        self.sums.fill(0.0);
        if let Some(tracks) = &mut run.tracks {
            tracks[usize::from(!run.episodes.is_empty())] = std::mem::take(&mut self.track);
        }
        run.episodes.push(episode);
        Ok(())
    }
}
