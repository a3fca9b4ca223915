//! Levenberg–Marquardt least squares, with weight decay toward the starting weights.

use super::NEAR;
use crate::{emotion::FULL, network::Network};

const MAX_ITERATIONS: usize = 30;
/// Stop once a step gains less than this share of the loss.
const TOLERANCE: f64 = 2e-3;
/// Weight decay on the direct weights of a head that tends to a line, relative to the others.
const LINE_DECAY: f64 = 1e-3;
/// Weight decay on a head's bias: just enough to hold one that no row bears on.
const BIAS_DECAY: f64 = 1e-6;

/// What a network should answer to one question, in units of 100 points.
#[derive(Clone, Debug)]
pub(super) struct Example {
    pub(super) inputs: Vec<f64>,
    pub(super) gates: Vec<f64>,
    pub(super) target: f64,
    /// The limits that the answer will be clamped to.
    pub(super) limits: [f64; 2],
    /// The factor on its squared error.
    pub(super) weight: f64,
}

impl Example {
    /// The network's answer within the limits.
    pub(super) fn answer(&self, network: &Network) -> f64 {
        network.output(&self.inputs, &self.gates).clamp(self.limits[0], self.limits[1])
    }

    /// The error to learn from. An output that the clamp turns into the rating, give or take
    /// noise, has nothing left to learn, and is charged only what the clamped answer misses by.
    fn residual(&self, output: f64) -> (f64, bool) {
        let [least, most] = self.limits;
        if output < least && self.target <= least + NEAR / FULL {
            (least - self.target, false)
        } else if output > most && self.target >= most - NEAR / FULL {
            (most - self.target, false)
        } else {
            (output - self.target, true)
        }
    }
}

/// The weights that training starts from, and that weight decay pulls back to.
#[derive(Clone, Debug)]
pub(super) struct Prior {
    pub(super) network: Network,
    /// Holds the hidden layer still, so that a head that no row bears on answers as before.
    pub(super) frozen: bool,
    /// Whether strong decay leaves each head free to change by a straight line, or only a constant.
    pub(super) tends_to_line: bool,
}

impl Prior {
    /// Every weight free, and tending to a line.
    pub(super) fn free(network: Network) -> Self {
        Self { network, frozen: false, tends_to_line: true }
    }

    fn relative_decay(&self, weight: usize) -> f64 {
        let shape = self.network.shape;
        match weight.checked_sub(shape.layer_len()).map(|i| i % shape.head_len()) {
            Some(0) => BIAS_DECAY,
            Some(i) if i <= shape.inputs && self.tends_to_line => LINE_DECAY,
            _ => 1.0,
        }
    }
}

/// The loss `Σ w·r² + Σ λ·(θ − θ₀)²` of a set of examples.
struct Loss<'a> {
    examples: &'a [&'a Example],
    prior: &'a Prior,
    decays: Vec<f64>,
}

impl Loss<'_> {
    fn value(&self, network: &Network) -> f64 {
        let error = |example: &&Example| {
            let (r, _) = example.residual(network.output(&example.inputs, &example.gates));
            example.weight * r * r
        };
        let weights = network.weights.iter().zip(&self.prior.network.weights).zip(&self.decays);
        let penalty: f64 =
            weights.map(|((w, start), decay)| decay * (w - start) * (w - start)).sum();
        self.examples.iter().map(error).sum::<f64>() + penalty
    }

    /// Half the gradient, and the lower triangle of half the Gauss–Newton Hessian.
    fn linearise(&self, network: &Network) -> (Vec<f64>, Vec<f64>) {
        let (n, count) = (network.weights.len(), self.examples.len());
        // A row for each weight, so that every entry of the Hessian is one contiguous dot product.
        let mut jacobian = vec![0.0; n * count];
        let (mut residuals, mut slopes) = (vec![0.0; count], vec![0.0; n]);
        // The examples that each weight bears on lie within this range.
        let mut spans = vec![(count, 0); n];
        let first_free = if self.prior.frozen { network.shape.layer_len() } else { 0 };
        for (k, example) in self.examples.iter().enumerate() {
            let output = network.gradient(&example.inputs, &example.gates, &mut slopes);
            if let (residual, true) = example.residual(output) {
                let scale = example.weight.sqrt();
                residuals[k] = scale * residual;
                for i in (first_free..n).filter(|&i| slopes[i] != 0.0) {
                    jacobian[i * count + k] = scale * slopes[i];
                    spans[i] = (spans[i].0.min(k), k + 1);
                }
            }
        }
        let row = |i: usize| &jacobian[i * count..][..count];
        let (mut gradient, mut hessian) = (vec![0.0; n], vec![0.0; n * n]);
        for i in 0..n {
            let drift = network.weights[i] - self.prior.network.weights[i];
            gradient[i] = dot(row(i), &residuals) + self.decays[i] * drift;
            for j in 0..=i {
                let shared = spans[i].0.max(spans[j].0)..spans[i].1.min(spans[j].1);
                if !shared.is_empty() {
                    hessian[i * n + j] = dot(&row(i)[shared.clone()], &row(j)[shared]);
                }
            }
            hessian[i * n + i] += self.decays[i];
        }
        (gradient, hessian)
    }
}

/// Sums in a fixed order of eight lanes: quick, and the same on every platform.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        lanes = std::array::from_fn(|i| lanes[i] + a[i] * b[i]);
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    let [s0, s1, s2, s3, s4, s5, s6, s7] = lanes;
    rest + (((s0 + s2) + (s4 + s6)) + ((s1 + s3) + (s5 + s7)))
}

/// Solves `(H + damping·I)·x = b` by Cholesky; `None` if rounding leaves it not positive definite.
fn solve(hessian: &[f64], damping: f64, b: &[f64]) -> Option<Vec<f64>> {
    let (n, mut lower, mut x) = (b.len(), hessian.to_vec(), b.to_vec());
    for i in 0..n {
        let (above, row) = lower.split_at_mut(i * n);
        for j in 0..i {
            row[j] = (row[j] - dot(&row[..j], &above[j * n..][..j])) / above[j * n + j];
        }
        let pivot = row[i] + damping - dot(&row[..i], &row[..i]);
        row[i] = (pivot > 0.0).then(|| pivot.sqrt())?;
        x[i] = (x[i] - dot(&row[..i], &x[..i])) / row[i];
    }
    for i in (0..n).rev() {
        x[i] /= lower[i * n + i];
        for j in 0..i {
            x[j] -= lower[i * n + j] * x[i];
        }
    }
    Some(x)
}

/// Lowers the mean squared error of `network` plus `weight_decay` times its drift from the prior.
pub(super) fn minimise(
    network: &mut Network,
    prior: &Prior,
    examples: &[&Example],
    weight_decay: f64,
) {
    let total: f64 = examples.iter().map(|example| example.weight).sum();
    let decay = |i| total * weight_decay * prior.relative_decay(i);
    let loss = Loss { examples, prior, decays: (0..network.weights.len()).map(decay).collect() };
    let (mut best, mut damping) = (loss.value(network), 1e-10 * total);
    for _ in 0..MAX_ITERATIONS {
        let (gradient, hessian) = loss.linearise(network);
        let (trial, value) = loop {
            if let Some(step) = solve(&hessian, damping, &gradient) {
                let mut trial = network.clone();
                trial.weights.iter_mut().zip(step).for_each(|(weight, step)| *weight -= step);
                let value = loss.value(&trial);
                if value <= best {
                    break (trial, value);
                }
            }
            damping = (damping * 10.0).max(total * weight_decay * 0.1);
            if damping >= 1e3 * total {
                return;
            }
        };
        let settled = best - value <= TOLERANCE * best;
        (*network, best, damping) = (trial, value, damping / 5.0);
        if settled {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::network::Shape;

    #[test]
    fn the_gradient_of_the_loss_matches_central_differences() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut draw = |n: usize| (0..n).map(|_| rng.random_range(-1.0..1.0)).collect::<Vec<f64>>();
        for (inputs, hidden, heads) in [(0, 0, 1), (1, 2, 2), (4, 10, 6)] {
            let shape = Shape { inputs, hidden, heads };
            let network = Network { shape, weights: draw(shape.len()) };
            let prior = Prior::free(Network { shape, weights: draw(shape.len()) });
            let example = |k: usize| {
                let mut gates = draw(heads);
                gates.iter_mut().skip(1 + k % 3).for_each(|gate| *gate = 0.0);
                let (inputs, target) = (draw(inputs), draw(1)[0]);
                Example { inputs, gates, target, limits: [-0.5, 0.5], weight: 0.1 * k as f64 }
            };
            let examples: Vec<_> = (0..20).map(example).collect();
            let examples: Vec<_> = examples.iter().collect();
            let loss = Loss { examples: &examples, prior: &prior, decays: vec![0.3; shape.len()] };
            for (i, half) in loss.linearise(&network).0.into_iter().enumerate() {
                let at = |offset: f64| {
                    let mut moved = network.clone();
                    moved.weights[i] += offset;
                    loss.value(&moved)
                };
                let numerical = (at(1e-6) - at(-1e-6)) / 2e-6;
                assert!((2.0 * half - numerical).abs() < 1e-6, "{shape:?} {i}: {numerical}");
            }
        }
    }

    #[test]
    fn cholesky_solves_a_known_system_and_refuses_an_indefinite_one() {
        let x = solve(&[3.0, 0.0, 2.0, 2.0], 1.0, &[8.0, 8.0]).unwrap();
        assert!((x[0] - 1.0).abs() < 1e-12 && (x[1] - 2.0).abs() < 1e-12, "{x:?}");
        assert_eq!(solve(&[1.0, 0.0, 2.0, 1.0], 0.0, &[1.0, 1.0]), None);
    }

    fn example(inputs: &[f64], target: f64, weight: f64) -> Example {
        Example { inputs: inputs.to_vec(), gates: vec![1.0], target, limits: [-9.0, 9.0], weight }
    }

    #[test]
    fn an_answer_past_a_limit_has_nothing_to_learn_from_a_rating_within_three_points_of_it() {
        for (output, target, error, learns) in [
            (0.75, 0.48, 0.02, false),
            (0.75, 0.6, -0.1, false),
            (0.75, 0.46, 0.29, true),
            (0.5, 0.48, 0.02, true),
            (0.25, 0.48, -0.23, true),
        ] {
            for sign in [1.0, -1.0] {
                let example = Example { limits: [-0.5, 0.5], ..example(&[], sign * target, 1.0) };
                let found = example.residual(sign * output);
                assert!((found.0 - sign * error).abs() < 1e-12 && found.1 == learns, "{found:?}");
            }
        }
    }

    #[test]
    fn decay_spares_each_heads_bias_and_perhaps_its_line() {
        let free = Prior::free(Network::constant(Shape { inputs: 1, hidden: 1, heads: 2 }, 1.0));
        let decays = |prior: &Prior| std::array::from_fn(|i| prior.relative_decay(i));
        let (bias, line) = (BIAS_DECAY, LINE_DECAY);
        assert_eq!(decays(&free), [1.0, 1.0, bias, line, 1.0, bias, line, 1.0]);
        let constant = Prior { tends_to_line: false, ..free };
        assert_eq!(decays(&constant), [1.0, 1.0, bias, 1.0, 1.0, bias, 1.0, 1.0]);
    }

    #[test]
    fn the_hessian_of_a_line_is_that_of_the_normal_equations() {
        let prior = Prior::free(Network::constant(Shape { inputs: 1, hidden: 0, heads: 1 }, 0.0));
        let examples = [&example(&[2.0], 0.0, 1.0), &example(&[3.0], 0.0, 4.0)];
        let loss = Loss { examples: &examples, prior: &prior, decays: vec![0.5, 0.25] };
        // Σw, Σwx and Σwx², with the decays on the diagonal.
        assert_eq!(loss.linearise(&prior.network).1, [5.5, 0.0, 14.0, 40.25]);
    }

    #[test]
    fn a_line_is_fitted_as_by_ridge_regression() {
        let mut network = Network::constant(Shape { inputs: 1, hidden: 0, heads: 1 }, 0.0);
        let prior = Prior { tends_to_line: false, ..Prior::free(network.clone()) };
        let examples = [&example(&[-1.0], 1.0, 2.0), &example(&[1.0], 4.0, 2.0)];
        minimise(&mut network, &prior, &examples, 0.5);
        // The slope is cov(x, y) / (var x + λ), and the bias all but the mean of y.
        let expected = [2.5 / (1.0 + 0.5 * BIAS_DECAY), 1.5 / (1.0 + 0.5)];
        assert!(network.weights.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-8));
    }

    #[test]
    fn a_singular_system_is_refused() {
        assert_eq!(solve(&[1.0, 0.0, 1.0, 1.0], 0.0, &[1.0, 1.0]), None);
    }
}
