//! Emotions as points of pleasure, arousal and dominance.

use affectum_reflection::Pad;
use shame_nn::{Emotion, Emotions, Pair};

/// Gebhard (2005), in hundredths, in the order of [`Emotion::ALL`].
#[rustfmt::skip]
const ALMA: [[i8; 3]; 18] = [
    [40, 20, 10],   [-40, -20, -50],
    [20, 20, -10],  [-64, 60, -43],
    [30, -20, 40],  [-50, -30, -70],
    [20, -30, 40],  [-30, 10, -40],
    [40, 30, 30],   [-30, 10, -60],
    [50, 30, -20],  [-30, -10, 40],
    [40, 20, 20],   [-20, -30, -20],
    [30, -30, -10], [-40, -20, -50],
    [30, 10, 20],   [-60, 60, 30],
];

#[track_caller]
fn check(emotions: Emotions, expected: [f64; 3]) {
    let Pad { pleasure, arousal, dominance, .. } = Pad::of_emotions(&emotions);
    let found = [pleasure, arousal, dominance];
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?}");
}

#[test]
fn an_emotion_alone_at_full_strength_lies_where_alma_puts_it() {
    for (emotion, point) in Emotion::ALL.into_iter().zip(ALMA) {
        let alone = Emotions::ZERO.with(emotion.pair(), 100.0 * emotion.sign());
        check(alone, point.map(|hundredths| f64::from(hundredths) / 100.0));
    }
}

#[test]
fn a_blend_is_the_weighted_mean_scaled_by_the_strongest_and_rest_is_the_origin() {
    // 0.6 of a quarter of pride and three quarters of hate.
    check(Emotions::ZERO.with(Pair::Pride, 20.0).with(Pair::Love, -60.0), [-0.21, 0.315, 0.18]);
    check(Emotions::ZERO, [0.0; 3]);
}
