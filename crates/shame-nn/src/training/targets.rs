//! From a rating to what a network should answer, through the inverse of the state calculator.

use super::optimiser::Example;
use crate::{
    Emotions,
    calculator::{Calculator, Question},
    decay::{self, Decay, Earlier},
    emotion::FULL,
    event::Normalizer,
};

/// What one rating teaches.
pub(super) struct Lesson {
    /// `None` if the guarantees leave the network no say.
    pub(super) example: Option<Example>,
    /// The nearest state to the rating that can be reached.
    pub(super) nearest: f64,
}

/// One pair's rating, with the normalized impulses on the other pairs.
pub(super) struct Rating<'a> {
    pub(super) calculator: &'a Calculator,
    pub(super) before: f64,
    pub(super) after: f64,
    pub(super) others: Emotions,
}

impl Rating<'_> {
    fn state_after(&self, impulse: f64) -> f64 {
        self.calculator.next(self.before, impulse, &self.others)
    }

    /// The inverse of the calculator: the impulse that comes nearest to `goal`, by bisection.
    fn impulse_for(&self, goal: f64) -> f64 {
        let gap = goal - self.state_after(0.0);
        if gap == 0.0 {
            return 0.0;
        }
        let direction = gap.signum();
        // A goal past what can be felt needs no more than the impulse that reaches that edge.
        let goal = self.calculator.confine(goal);
        let (mut short, mut enough) = (0.0, FULL * direction);
        for _ in 0..24 {
            let middle = 0.5 * (short + enough);
            if (goal - self.state_after(middle)) * direction > 0.0 {
                short = middle;
            } else {
                enough = middle;
            }
        }
        enough
    }

    /// The lesson for a network that answers with an impulse within `limits`.
    ///
    /// Where the state hardly responds, as near ±100, the inverse magnifies the noise of a rating.
    /// Weighting by the squared response undoes that, and puts every error in points of state.
    fn impulse_lesson(&self, inputs: &[f64], gates: &[f64], limits: [f64; 2]) -> Lesson {
        let impulse = self.impulse_for(self.after).clamp(limits[0], limits[1]);
        let allowed_side = if impulse == 0.0 { limits[0] + limits[1] } else { impulse };
        let probe = impulse.abs().max(1.0).copysign(allowed_side);
        let response = ((self.state_after(probe) - self.state_after(0.0)) / probe).max(0.05);
        // A rating past the limits goes on at the same response, or its noise would bias the mean.
        let nearest = self.state_after(impulse);
        let beyond = (self.after - nearest) / response;
        let example = Example {
            inputs: inputs.to_vec(),
            gates: gates.to_vec(),
            target: (impulse + beyond) / FULL,
            limits: limits.map(|limit| limit / FULL),
            weight: response * response,
        };
        Lesson { example: Some(example), nearest }
    }

    fn no_lesson(&self) -> Lesson {
        Lesson { example: None, nearest: self.state_after(0.0) }
    }

    pub(super) fn for_calculator(&self) -> Lesson {
        let own = self.others[self.calculator.pair];
        let Some(Question { inputs, gates, limits }) =
            self.calculator.question(self.before, own, &self.others)
        else {
            return self.no_lesson();
        };
        let example = Example {
            inputs: inputs.to_vec(),
            gates: gates.to_vec(),
            target: (self.after - self.before) / FULL,
            limits: limits.map(|limit| (limit - self.before) / FULL),
            weight: 1.0,
        };
        Lesson { example: Some(example), nearest: self.after.clamp(limits[0], limits[1]) }
    }

    pub(super) fn for_decay(&self, network: &Decay, state: &Emotions, earlier: &Earlier) -> Lesson {
        if self.before == 0.0 {
            return self.no_lesson();
        }
        let (inputs, gates) = network.question(self.calculator.pair, state, earlier);
        let ending = self.impulse_for(0.0);
        let lesson = self.impulse_lesson(&inputs, &gates, [ending.min(0.0), ending.max(0.0)]);
        let [least, most] = decay::limits(self.before);
        Lesson { nearest: lesson.nearest.clamp(least, most), ..lesson }
    }

    pub(super) fn for_normalizer(&self, impulse: f64) -> Lesson {
        if self.calculator.confine(impulse) == 0.0 {
            return self.no_lesson();
        }
        let (inputs, gates) = Normalizer::question(impulse);
        self.impulse_lesson(&inputs, &gates, Normalizer::limits(impulse))
    }

    pub(super) fn for_appraiser(&self, inputs: &[f64]) -> Lesson {
        if self.calculator.range == [0.0; 2] {
            return self.no_lesson();
        }
        self.impulse_lesson(inputs, &[1.0], self.calculator.range)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Architecture, Pair, network::Network, personality::Parts};

    /// Checks the target, the limits, the weight and the nearest state of the lesson that `teach`
    /// draws from a rating of joy, whose calculator adds a quarter of each impulse.
    #[track_caller]
    fn check([before, after]: [f64; 2], teach: fn(&Rating) -> Lesson, expected: [f64; 5]) {
        let [mut calculator, ..] = Parts::untrained(&Architecture::default(), |_| true).calculators;
        calculator.network = Network::constant(calculator.wiring.shape(), 0.25).into();
        let others = Emotions::ZERO.with(Pair::Joy, 40.0);
        let Lesson { example, nearest } =
            teach(&Rating { calculator: &calculator, before, after, others });
        let Example { target, limits: [least, most], weight, .. } = example.unwrap();
        let found = [target, least, most, weight, nearest];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?}");
    }

    #[test]
    fn the_calculator_is_taught_the_change_within_what_is_left_of_the_range() {
        check([20.0, 35.0], |it| it.for_calculator(), [0.15, 0.0, 0.8, 1.0, 35.0]);
        check([20.0, 15.0], |it| it.for_calculator(), [-0.05, 0.0, 0.8, 1.0, 20.0]);
    }

    #[test]
    fn an_impulse_is_the_change_over_the_response_and_weighs_its_square() {
        check([20.0, 35.0], |it| it.for_normalizer(50.0), [0.6, 0.0, 1.0, 0.0625, 35.0]);
        check([20.0, 10.0], |it| it.for_appraiser(&[]), [-0.4, -1.0, 1.0, 0.0625, 10.0]);
    }

    #[test]
    fn a_rating_out_of_reach_goes_on_at_the_same_response() {
        check([20.0, 55.0], |it| it.for_normalizer(50.0), [1.4, 0.0, 1.0, 0.0625, 45.0]);
        check([20.0, 15.0], |it| it.for_normalizer(50.0), [-0.2, 0.0, 1.0, 0.0625, 20.0]);
    }

    #[test]
    fn the_response_is_measured_on_the_side_that_the_impulse_takes_or_may_take() {
        // Joy at 100 responds to a fall alone, and to a rise by the least that is allowed for.
        check([100.0, 100.0], |it| it.for_normalizer(-50.0), [0.0, -1.0, 0.0, 0.0625, 100.0]);
        check([100.0, 100.0], |it| it.for_normalizer(50.0), [0.0, 0.0, 1.0, 0.0025, 100.0]);
        check([100.0, 90.0], |it| it.for_appraiser(&[]), [-0.4, -1.0, 1.0, 0.0625, 90.0]);
        check([-100.0, -100.0], |it| it.for_normalizer(50.0), [0.0, 0.0, 1.0, 0.0625, -100.0]);
    }

    #[test]
    fn decay_is_taught_no_more_than_ends_the_feeling_and_always_fades_a_tenth() {
        let teach = |rating: &Rating| {
            let [decay, ..] = Parts::untrained(&Architecture::default(), |_| true).decays;
            let state = Emotions::ZERO.with(Pair::Joy, rating.before);
            rating.for_decay(&decay, &state, &Earlier::default())
        };
        check([20.0, 15.0], teach, [-0.2, -0.8, 0.0, 0.0625, 15.0]);
        check([20.0, 20.0], teach, [0.0, -0.8, 0.0, 0.0625, 19.9]);
    }
}
