//! Least squares on two regressors and a constant, with each point's leverage.

/// A regressor with less than this share of its square left by the others adds nothing.
const DEPENDENT: f64 = 1e-10;

/// A fit by Gram–Schmidt: the second regressor is taken without its part along the first.
pub(super) struct Regression {
    share: f64,
    means: [f64; 2],
    mean: f64,
    along: f64,
    /// 1 / the square of each orthogonal regressor, or 0 for one that adds nothing.
    inverses: [f64; 2],
    slopes: [f64; 2],
}

impl Regression {
    pub(super) fn new(xs: &[[f64; 2]], ys: &[f64]) -> Self {
        let share = 1.0 / ys.len() as f64;
        let means = [0, 1].map(|k| xs.iter().map(|x| x[k]).sum::<f64>() * share);
        let mean = ys.iter().sum::<f64>() * share;
        let (mut aa, mut ab, mut bb, mut ay, mut by) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for (x, y) in xs.iter().zip(ys) {
            let (a, b, y) = (x[0] - means[0], x[1] - means[1], y - mean);
            (aa, ab, bb, ay, by) = (aa + a * a, ab + a * b, bb + b * b, ay + a * y, by + b * y);
        }
        let inverse = |left: f64, centred: f64, mean: f64| {
            let inverse = 1.0 / left;
            let adds = left > DEPENDENT * (centred + mean * mean / share) && inverse.is_finite();
            if adds { inverse } else { 0.0 }
        };
        let first = inverse(aa, aa, means[0]);
        let along = ab * first;
        let second = inverse(bb - along * ab, bb, means[1]);
        let slopes = [ay * first, (by - along * ay) * second];
        Self { share, means, mean, along, inverses: [first, second], slopes }
    }

    /// The constant, and the weight of each regressor.
    pub(super) fn coefficients(&self) -> (f64, [f64; 2]) {
        let weights = [self.slopes[0] - self.along * self.slopes[1], self.slopes[1]];
        (self.mean - weights[0] * self.means[0] - weights[1] * self.means[1], weights)
    }

    /// A point's residual and leverage.
    #[inline]
    pub(super) fn at(&self, x: [f64; 2], y: f64) -> (f64, f64) {
        let a = x[0] - self.means[0];
        let b = x[1] - self.means[1] - self.along * a;
        let residual = y - self.mean - self.slopes[0] * a - self.slopes[1] * b;
        (residual, self.share + a * a * self.inverses[0] + b * b * self.inverses[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regressor_that_repeats_the_other_or_the_constant_gets_no_weight() {
        // The line through (1, 1), (2, 3), (3, 2) and (4, 6) is 1.4x − 0.5.
        let (xs, ys) = ([1.0, 2.0, 3.0, 4.0], [1.0, 3.0, 2.0, 6.0]);
        let seconds: [fn(f64) -> f64; 3] =
            [|x| 0.3 * x + 1e-7 * x * x, |x| 1e3 + 5e-3 * x * x, |_| 0.0];
        for second in seconds {
            let (constant, weights) =
                Regression::new(&xs.map(|x| [x, second(x)]), &ys).coefficients();
            assert!((constant + 0.5).abs() < 1e-12 && (weights[0] - 1.4).abs() < 1e-12);
            assert_eq!(weights[1], 0.0);
        }
    }
}
