//! The statistics of paired samples.
//!
//! ```
//! use affectum_lab::study::statistics::{Difference, holm};
//!
//! let difference = Difference::paired(&[3.0, 5.0, 4.0, 8.0], &[1.0, 2.0, 3.0, 4.0]);
//! assert_eq!(format!("{} (p = {:.3})", difference.mean, difference.p), "2.5 (p = 0.030)");
//! assert_eq!(holm(&[0.04, 0.01]), [0.04, 0.02]);
//! ```

use affectum::Rng;
use statrs::function::beta::checked_beta_reg;

use crate::{Estimate, Runner};

/// How many resamples a bootstrap interval rests on.
pub(super) const RESAMPLES: usize = 4000;
/// The resamples come from this many generators, so that threads can share the work.
const STREAMS: usize = 80;
/// How many metrics are resampled at once: a cache line.
const LANES: usize = 8;

/// How one sample differs from another, pair by pair. With a single pair, all but the mean are NaN.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The mean of the differences.
    pub mean: f64,
    /// The lower end of its 95% percentile bootstrap interval (Efron 1979).
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Cohen's d for pairs: the mean of the differences over their standard deviation.
    pub effect_size: f64,
    /// The two-sided p-value of the paired t-test. It is 1 if no pair differs.
    pub p: f64,
}

impl Difference {
    /// `sample` less `baseline`, as far as both reach. The same samples give the same interval.
    pub fn paired(sample: &[f64], baseline: &[f64]) -> Self {
        Self::of_each(&[(sample, baseline)], &Runner::on_this_thread())[0]
    }

    /// [`paired`](Self::paired) for several metrics of the same runs.
    pub(super) fn of_each(metrics: &[(&[f64], &[f64])], runner: &Runner) -> Vec<Self> {
        let runs = metrics.iter().map(|(a, b)| a.len().min(b.len())).min().unwrap_or(0);
        let mut differences = Vec::new();
        for metrics in metrics.chunks(LANES) {
            let gap = |run, lane| {
                metrics.get(lane).map_or(0.0, |(a, b): &(&[f64], &[f64])| a[run] - b[run])
            };
            let gaps: Vec<_> = (0..runs)
                .map(|run: usize| std::array::from_fn(|lane: usize| gap(run, lane)))
                .collect();
            let means = runner.map(STREAMS, |stream| resample(&gaps, stream)).concat();
            differences.extend((0..metrics.len()).map(|lane| {
                let of =
                    |rows: &[[f64; LANES]]| rows.iter().map(|row| row[lane]).collect::<Vec<_>>();
                Self::new(&of(&gaps), of(&means))
            }));
        }
        differences
    }

    fn new(gaps: &[f64], mut resampled: Vec<f64>) -> Self {
        let (mean, n) = (mean(gaps), gaps.len() as f64);
        if gaps.len() < 2 {
            return Self {
                mean,
                low: f64::NAN,
                high: f64::NAN,
                effect_size: f64::NAN,
                p: f64::NAN,
            };
        }
        let error = gaps.iter().copied().collect::<Estimate>().standard_error();
        let t = if mean == 0.0 { 0.0 } else { mean / error };
        resampled.sort_unstable_by(f64::total_cmp);
        let [low, high] = [0.025, 0.975].map(|share| quantile(&resampled, share));
        Self { mean, low, high, effect_size: t / n.sqrt(), p: student_tails(t, n - 1.0) }
    }
}

/// The mean of the middle half of `values`: a quarter, rounded down, is cut from each end. It is
/// NaN if there are none.
pub fn interquartile_mean(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let cut = sorted.len() / 4;
    mean(&sorted[cut..sorted.len() - cut])
}

/// Holm's (1979) step-down correction of a family of p-values. A NaN stays one, and does not count.
pub fn holm(p: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p.len()).filter(|&index| !p[index].is_nan()).collect();
    order.sort_by(|&a, &b| p[a].total_cmp(&p[b]));
    let (mut corrected, mut floor) = (p.to_vec(), 0.0_f64);
    for (rank, &index) in order.iter().enumerate() {
        floor = floor.max((order.len() - rank) as f64 * p[index]).min(1.0);
        corrected[index] = floor;
    }
    corrected
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The means of one stream's resamples of `rows`.
fn resample(rows: &[[f64; LANES]], stream: usize) -> Vec<[f64; LANES]> {
    let mut rng = Rng::new(stream as u64);
    let means = |_| {
        let mut sums = [0.0; LANES];
        for _ in rows {
            let row = &rows[rng.below(rows.len())];
            sums = std::array::from_fn(|lane| sums[lane] + row[lane]);
        }
        sums.map(|sum| sum / rows.len() as f64)
    };
    (0..RESAMPLES / STREAMS).map(means).collect()
}

/// The value below which `share` of the `sorted` ones lie, by linear interpolation.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + place.fract() * (above - below)
}

/// The chance that Student's t lies farther from zero than `t`: I(ν / (ν + t²); ν / 2, 1 / 2).
fn student_tails(t: f64, freedom: f64) -> f64 {
    checked_beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t)).unwrap_or(f64::NAN)
}
