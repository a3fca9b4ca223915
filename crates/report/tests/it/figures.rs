use affectum_report::{AffectPlane, Curves, Figure, Intervals, Series};

use crate::svg::{find, first_series, texts};

fn plot(series: Series) -> Curves {
    Curves::new("x", "y").series(series)
}

fn assert_near(drawn: f64, expected: f64) {
    assert!((drawn - expected).abs() <= 1.0, "{drawn} is not {expected}");
}

#[test]
fn points_are_drawn_level_with_their_ticks() {
    let curves = plot(Series::numbered("", [1000.0, 200.0, 600.0]));
    for figure in [curves.figure("a", ""), curves.log_y().figure("a", "")] {
        let line = &first_series(&figure, "polyline")[0];
        for (point, (x, y)) in line.iter().zip([("1", "1000"), ("2", "200"), ("3", "600")]) {
            assert_near(point.0, find(&figure, x).0);
            assert_near(point.1, find(&figure, y).1);
        }
    }
}

#[test]
fn a_log_axis_gives_each_decade_the_same_height() {
    let figure = plot(Series::numbered("", [10.0, 100.0, 1000.0])).log_y().figure("a", "");
    let line = &first_series(&figure, "polyline")[0];
    assert_near(line[1].1, line[0].1.midpoint(line[2].1));
}

#[test]
fn a_band_that_nears_zero_does_not_stretch_a_log_axis() {
    let line = |low| {
        let series = Series::numbered("", [10.0, 100.0]).band([(low, 20.0), (90.0, 110.0)]);
        first_series(&plot(series).log_y().figure("a", ""), "polyline")
    };
    assert_eq!(line(0.001), line(10.0));
    assert_ne!(line(5.0), line(10.0));
}

#[test]
fn a_band_spans_its_bounds_on_a_fixed_range() {
    let series = Series::numbered("", [0.0, 0.0]).band([(-20.0, 40.0); 2]);
    let figure = plot(series).y_range(60.0, -60.0).figure("a", "");
    let band = &first_series(&figure, "polygon")[0];
    assert_near(band[0].1, find(&figure, "−20").1);
    assert_near(band[3].1, find(&figure, "40").1);
    assert!(find(&figure, "−60").1 > band[0].1);
}

#[test]
fn a_missing_value_breaks_the_line_and_stays_in_the_csv() {
    let figure = plot(Series::numbered("", [1.0, 2.0, f64::NAN, 4.0, 5.0])).figure("a", "");
    assert_eq!(first_series(&figure, "polyline").iter().map(Vec::len).collect::<Vec<_>>(), [2, 2]);
    assert!(figure.csv().contains(",3,NaN,,\n"));
}

#[test]
fn a_long_series_is_thinned_but_keeps_its_extremes() {
    let value = |i| match i {
        31_337 => 6.0,
        77_001 => -4.0,
        _ => f64::from(i % 7) / 7.0,
    };
    let figure = plot(Series::numbered("", (0..100_000).map(value))).figure("a", "");
    let heights: Vec<_> = first_series(&figure, "polyline")[0].iter().map(|p| p.1).collect();
    assert!(heights.len() <= 1200 && figure.svg().len() < 30_000);
    assert_near(heights.iter().copied().fold(f64::MAX, f64::min), find(&figure, "6").1);
    assert_near(heights.iter().copied().fold(0.0, f64::max), find(&figure, "−4").1);
    assert_eq!(figure.csv().lines().count(), 100_001);
}

#[test]
fn crowded_marks_share_a_label_and_all_reach_the_csv() {
    let curves = plot(Series::numbered("", [0.0; 100])).mark(50.0, "bitten").mark(50.5, "flees");
    let figure = curves.figure("a", "");
    find(&figure, "bitten +1");
    assert!(figure.csv().starts_with("series,x,y,low,high,mark\n"));
    assert!(figure.csv().ends_with(",50,,,,bitten\n,50.5,,,,flees\n"));
}

#[test]
fn quadrants_run_clockwise_from_excited() {
    let figure = AffectPlane::new().figure("a", "");
    let [q1, q2, q3, q4] =
        ["Q1 excited", "Q2 calm", "Q3 depressed", "Q4 anxious"].map(|q| find(&figure, q));
    assert!(q1.0 > q4.0 && q2.0 > q3.0 && q1.1 < q2.1 && q4.1 < q3.1);
}

/// The labels of episodes, checked to be clear of each other in Helvetica's digits.
fn numbers(figure: &Figure) -> Vec<String> {
    let mut labels = texts(figure);
    labels.retain(|label| label.haloed && !label.text.starts_with('Q'));
    for (i, a) in labels.iter().enumerate() {
        for b in &labels[..i] {
            let reach = (a.text.chars().count() + b.text.chars().count()) as f64 * 55.6 / 2.0;
            assert!(
                (a.at.0 - b.at.0).abs() > reach || (a.at.1 - b.at.1).abs() > 80.0,
                "{a:?} on {b:?}"
            );
        }
    }
    labels.sort_by_key(|label| label.text.split('–').next().unwrap().parse::<u32>().unwrap());
    labels.into_iter().map(|label| label.text).collect()
}

#[test]
fn episodes_that_bunch_up_share_a_label() {
    let way = (0..7).map(|i| (f64::from(i) * 0.08 - 0.2, 0.1 - f64::from(i) * 0.05));
    let bunch = (0..13).map(|i| (0.4 + f64::from(i % 3) * 0.005, -0.3));
    let figure = AffectPlane::new().path("", way.chain(bunch)).figure("a", "");
    assert_eq!(numbers(&figure), ["1", "2", "3", "4", "5", "6", "7", "8–20"]);
}

#[test]
fn a_bunch_that_jitters_is_still_one_bunch() {
    let bunch = (0..19).map(|i| (0.4 + f64::from(i % 2) * 0.06, -0.3 + f64::from(i % 3) * 0.02));
    let figure =
        AffectPlane::new().path("", [(-0.1, 0.1)].into_iter().chain(bunch)).figure("a", "");
    assert_eq!(numbers(&figure), ["1", "2–20"]);
}

#[test]
fn a_long_path_is_numbered_at_round_episodes() {
    let path = (0..230).map(|i| (f64::from(i) / 300.0 - 0.3, -f64::from(i) / 500.0));
    let figure = AffectPlane::new().path("", path).zoomed().figure("a", "");
    assert_eq!(numbers(&figure), ["1", "2", "5", "10", "20", "50", "100", "200", "230"]);
}

#[test]
fn paths_that_coincide_keep_their_ends_numbered() {
    let path = |_| (0..20).map(|i| (f64::from(i) / 50.0, -0.3));
    let plane = (0..4).map(path).fold(AffectPlane::new(), |plane, path| plane.path("", path));
    let numbers = numbers(&plane.figure("a", ""));
    assert_eq!(numbers.iter().filter(|n| *n == "1" || *n == "20").count(), 8);
}

#[test]
fn an_interval_spans_its_bounds_and_zero_is_in_view() {
    let figure = Intervals::new("d").row("bias", 30.0, 20.0, 40.0).figure("a", "");
    let line = &first_series(&figure, "polyline")[0];
    assert_near(line[0].0, find(&figure, "20").0);
    assert_near(line[1].0, find(&figure, "40").0);
    assert_near(line[0].1, find(&figure, "bias").1);
    assert!(find(&figure, "0").0 < line[0].0);
}

#[test]
fn a_name_is_a_safe_file_stem() {
    let check = |name, stem| assert_eq!(Intervals::new("").figure(name, "").name(), stem);
    check("affect-path_2", "affect-path_2");
    check("../maps/α 0.1", "maps-α-0-1");
    check("", "figure");
    check("NUL", "figure-NUL");
}
