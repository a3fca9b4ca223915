//! One run's emotions, step by step, with what happened at each.

use std::collections::VecDeque;

use affectum::Record;
use affectum::reaction::Map;
use affectum::shame::{Emotion, Emotions, Pair};

/// The last steps of a run, and for each emotion the step that raised it most.
#[derive(Debug, Clone)]
pub(crate) struct Diary {
    /// Where the nine pairs begin among the readings.
    offset: usize,
    /// The map, if the states are its cells.
    pub map: Option<Map>,
    pub steps: u64,
    pub latest: VecDeque<(Record, Emotions)>,
    /// In the order of [`Emotion::ALL`]: the step, and the intensity before and after it.
    pub rises: [Option<(Record, f64, f64)>; 18],
}

impl Diary {
    const LATEST: usize = 80;

    /// An empty one, if the nine pairs are among the `readings`.
    pub(super) fn new(readings: &[String], map: Option<&Map>) -> Option<Self> {
        let offset = readings.windows(9).position(|names| names == Pair::ALL.map(Pair::name))?;
        Some(Self {
            offset,
            map: map.cloned(),
            steps: 0,
            latest: VecDeque::new(),
            rises: [None; 18],
        })
    }

    pub(super) fn see(&mut self, record: &Record, readings: &[f64]) {
        let values = readings.iter().skip(self.offset).copied();
        let now: Emotions = Pair::ALL.into_iter().zip(values).collect();
        let before = self.latest.back().map_or(Emotions::ZERO, |&(_, emotions)| emotions);
        for (emotion, rise) in Emotion::ALL.into_iter().zip(&mut self.rises) {
            let (from, to) = (before.intensity(emotion), now.intensity(emotion));
            if to - from > rise.map_or(0.0, |(_, from, to)| to - from) {
                *rise = Some((*record, from, to));
            }
        }
        if self.latest.len() == Self::LATEST {
            self.latest.pop_front();
        }
        self.latest.push_back((*record, now));
        self.steps += 1;
    }
}
