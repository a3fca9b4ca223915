//! Emotions, mood and its fit, without a world.

use std::collections::BTreeMap;

use affectum_core::{Affect, Rng, Task, laws};
use affectum_reflection::{
    Emotional, Mood, MoodBias, MoodFit, MoodModel, Pad, Prospect, Temperament, Thought, Trial,
    core_affect,
};
use shame_nn::{BigFive, Emotions, Pair, Personality};

#[track_caller]
fn close(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-9, "{a} is not {b}");
}

#[test]
fn the_emotional_appraiser_obeys_the_laws_with_any_reward_scale() {
    for task in [crate::signals::TASK, Task::new(30, 1e-300), Task::new(1, 1e300)] {
        let grumph = Emotional::new(Temperament::new(Personality::grumph()));
        let thought =
            Thought::default().with_appraiser(grumph).with_bias(MoodBias::new(100.0).unwrap());
        laws::reflection(|| thought.clone(), &task, &[(); 3]).unwrap();
    }
}

#[test]
fn core_affect_and_the_resting_point_match_worked_values() {
    let affect = core_affect(&Emotions::ZERO.with(Pair::Joy, 20.0).with(Pair::Hope, -60.0));
    close(affect.valence, 0.6 * (0.25 * 0.4 - 0.75 * 0.64));
    close(affect.arousal, 0.6 * (0.25 * 0.2 + 0.75 * 0.6));
    let rest = Pad::of_big_five(BigFive::new([0.4, 0.8, 0.6, 0.3, 0.4]).unwrap());
    close(rest.pleasure, 0.379);
    close(rest.arousal, -0.078);
    close(rest.dominance, 0.5);
}

#[test]
fn mood_follows_its_closed_form_and_returns_to_rest() {
    let mut mood = Mood::over(20.0).unwrap();
    (0..30).for_each(|_| mood.update(0.2, -0.1).unwrap());
    close(mood.level(), (0.2 - 0.5) * (1.0 - 0.95_f64.powi(30)));
    (0..1000).for_each(|_| mood.update(0.0, 0.0).unwrap());
    close(mood.level(), 0.0);
}

#[test]
fn mood_weighs_its_sums_around_its_rest_and_shifts_affect_by_half() {
    let rest = Pad::of_big_five(BigFive::new([0.4, 0.8, 0.6, 0.3, 0.4]).unwrap());
    let mut mood = Mood::over(4.0).unwrap().resting_at(rest).with_weights(0.2, -0.5).unwrap();
    assert_eq!((mood.rest(), mood.decay(), mood.weights()), (rest.pleasure, 0.75, [0.2, -0.5]));
    mood.update(0.5, 0.4).unwrap();
    close(mood.level(), 0.279);
    let shifted = mood.shift(Affect::new(0.1, -0.3));
    close(shifted.valence, 0.2395);
    close(shifted.arousal, -0.339);
    assert_eq!(mood.shift(Affect::new(1.0, -1.0)), Affect::new(1.0, -1.0));
}

#[test]
fn a_bare_error_moves_emotions_briefly_and_mood_for_long() {
    let mut hero = Temperament::new(Personality::hero());
    hero.anticipate(Prospect::of([(0.5, -1.0), (0.5, 0.0)]).unwrap());
    assert_eq!(hero.word(), "fear");
    hero.feel(f64::NEG_INFINITY).unwrap();
    assert_eq!(hero.word(), "distress");
    (0..100).for_each(|_| hero.feel(0.0).unwrap());
    assert!(hero.emotions().is_zero() && hero.mood().level() < hero.mood().rest() - 0.01);

    let before = hero.clone();
    assert!(hero.feel(f64::NAN).is_err());
    assert_eq!(hero, before);
}

/// A person with α 0.3 and γ 0.6, whose ratings have this much noise.
fn person(noise: f64) -> Vec<(usize, f64, f64)> {
    let (mut rng, mut chances, mut sums) = (Rng::new(1), [0.5; 2], [0.0; 2]);
    let trial = |_| {
        let option = rng.below(2);
        let win = f64::from(rng.chance([0.8, 0.2][option]));
        sums = [0.6 * sums[0] + chances[option] - 0.5, 0.6 * sums[1] + win - chances[option]];
        chances[option] += 0.3 * (win - chances[option]);
        (option, win, 0.5 + 0.1 * sums[0] + 0.25 * sums[1] + noise * rng.normal())
    };
    (0..24).map(trial).collect()
}

fn fit(rows: &[(usize, f64, f64)], unrated: Option<usize>) -> affectum_core::Result<MoodFit> {
    let trial = |(index, &(option, win, rating))| {
        Trial::new(option, win, (Some(index) != unrated).then_some(rating)).unwrap()
    };
    MoodFit::new(&rows.iter().enumerate().map(trial).collect::<Vec<_>>(), MoodModel::Learning)
}

#[test]
fn a_fit_recovers_the_parameters_that_made_the_ratings() {
    let fit = fit(&person(0.0), None).unwrap();
    let (mood, [expectation, error]) = (fit.mood(), fit.mood().weights());
    let found = [fit.alpha(), mood.decay(), mood.rest(), expectation, error, fit.r_squared()];
    found.into_iter().zip([0.3, 0.6, 0.5, 0.1, 0.25, 1.0]).for_each(|(a, b)| close(a, b));
}

#[test]
fn a_held_out_prediction_is_that_of_a_fit_which_never_saw_the_rating() {
    let rows = person(0.1);
    let whole = fit(&rows, None).unwrap();
    for left_out in [0, 11, 23] {
        let others = fit(&rows, Some(left_out)).unwrap();
        let (mut mood, mut chances) = (others.mood().clone(), [0.5; 2]);
        for &(option, win, _) in &rows[..=left_out] {
            mood.update(chances[option] - 0.5, win - chances[option]).unwrap();
            chances[option] += others.alpha() * (win - chances[option]);
        }
        close(whole.held_out_predictions()[left_out], mood.level());
    }
}

#[test]
fn ratings_that_are_too_few_or_all_alike_are_refused() {
    assert!(fit(&person(0.1)[..6], None).unwrap_err().to_string().contains("at least 7"));
    assert!(fit(&[(0, 1.0, 0.5); 9], None).unwrap_err().to_string().contains("every rating"));
}

/// The mean r², fitted and held out, over the people of Blain and Rutledge (2020) in one block.
fn happiness(block: &str, model: MoodModel, shuffled: bool) -> [f64; 2] {
    let folder = std::path::PathBuf::from(std::env::var_os("AFFECTUM_SHARED").unwrap());
    let text = std::fs::read_to_string(folder.join("ratings/happiness.csv")).unwrap();
    let mut people = BTreeMap::<_, Vec<Vec<&str>>>::new();
    for row in text.lines().map(|line| line.split(',').collect::<Vec<_>>()) {
        if row[2] == block {
            people.entry(row[0]).or_default().push(row);
        }
    }
    assert_eq!(people.len(), 75);
    let (mut rng, mut means) = (Rng::new(1), [0.0; 2]);
    for rows in people.values() {
        let mut ratings: Vec<f64> = rows.iter().filter_map(|row| row[9].parse().ok()).collect();
        let trial = |row: &Vec<&str>| {
            let rating = (!row[9].is_empty())
                .then(|| ratings.remove(if shuffled { rng.below(ratings.len()) } else { 0 }));
            Trial::new(row[3].parse().unwrap(), row[7].parse().unwrap(), rating).unwrap()
        };
        let fit = MoodFit::new(&rows.iter().map(trial).collect::<Vec<_>>(), model).unwrap();
        means = [means[0] + fit.r_squared() / 75.0, means[1] + fit.held_out_r_squared() / 75.0];
    }
    println!(
        "{block}, {model:?}, shuffled {shuffled}: r² {:.3}, held out {:.3}",
        means[0], means[1]
    );
    means
}

#[test]
#[ignore = "needs the reference files: set AFFECTUM_SHARED"]
fn mood_explains_the_happiness_that_people_report() {
    for (block, least) in [("stable", 0.60), ("volatile", 0.63)] {
        let [fitted, held_out] = happiness(block, MoodModel::Learning, false);
        let [wins_only, _] = happiness(block, MoodModel::WinsOnly, false);
        let [shuffled, shuffled_held_out] = happiness(block, MoodModel::Learning, true);
        assert!(fitted >= least && held_out >= 0.30);
        assert!(wins_only < fitted && shuffled < 0.25 && shuffled_held_out < 0.0);
    }
}

#[test]
fn r_squared_is_the_share_of_the_variance_that_the_predictions_explain() {
    let rows = person(0.1);
    let (fit, ratings) = (fit(&rows, None).unwrap(), || rows.iter().map(|row| row.2));
    let spread = ratings().map(|x| x * x).sum::<f64>() - ratings().sum::<f64>().powi(2) / 24.0;
    let share = |predictions: &[f64]| {
        assert_eq!(predictions.len(), 24);
        1.0 - ratings().zip(predictions).map(|(a, b)| (a - b).powi(2)).sum::<f64>() / spread
    };
    close(fit.r_squared(), share(fit.predictions()));
    close(fit.held_out_r_squared(), share(fit.held_out_predictions()));
}

#[test]
fn seven_ratings_are_enough() {
    close(fit(&person(0.0)[..7], None).unwrap().r_squared(), 1.0);
}

#[test]
fn a_rating_that_no_fit_to_the_others_bears_on_is_predicted_by_their_mean() {
    // Until the last trial, everything goes just as expected.
    let row = |n: u8| (0, if n == 7 { 1.0 } else { 0.5 }, f64::from(n));
    close(fit(&[1, 2, 3, 4, 5, 6, 7].map(row), None).unwrap().held_out_predictions()[6], 3.5);
}

#[test]
fn a_temperament_lives_by_the_mood_that_it_is_given() {
    let mut hero = Temperament::new(Personality::hero()).with_mood(Mood::over(10.0).unwrap());
    hero.feel(0.4).unwrap();
    close(hero.mood().level(), 5.0 * 0.4 / 10.0);
}
