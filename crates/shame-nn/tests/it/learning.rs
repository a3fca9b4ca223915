use shame_nn::{
    Annotation, Architecture, Coupling, Description, Emotion, Feelings, Pair, Part, Personality,
    Trained, Trainer,
};

use crate::{assert_near, encode, only, reaction};

fn train(base: &Personality, rows: &[Annotation]) -> Trained {
    Trainer::new(base).train(rows).unwrap()
}

fn train_as(architecture: Architecture, rows: &[Annotation]) -> Trained {
    Trainer::new(&Personality::neutral()).with_architecture(architecture).train(rows).unwrap()
}

/// Runs of joy and distress from several starts, each following `next(turn, state)`.
fn decay_rows(next: impl Fn(usize, f64) -> f64) -> Vec<Annotation> {
    let mut rows = Vec::new();
    for run in 0..24 {
        let (sign, mut state) =
            (if run % 2 == 0 { 1.0 } else { -1.0 }, 30.0 + 3.0 * f64::from(run));
        for turn in 0..6 {
            let row = Annotation::new("decay").with_group(&run.to_string());
            let before = state;
            state = next(turn, before);
            rows.push(
                row.with_before(Pair::Joy, sign * before).with_after(Pair::Joy, sign * state),
            );
        }
    }
    rows
}

fn joy_curve(personality: &Personality, start: f64) -> [f64; 4] {
    let mut feelings = Feelings::new();
    feelings.set(personality, only(Pair::Joy, start));
    [(); 4].map(|()| {
        feelings.decay(personality);
        feelings.emotions()[Pair::Joy]
    })
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_seed_does_not() {
    let bytes = |seed| encode(&Description::grumph().train(seed).unwrap().personality);
    assert_eq!(bytes(0), encode(&Personality::grumph()));
    assert_ne!(bytes(1), encode(&Personality::grumph()));
}

#[test]
fn a_feeling_that_lingers_and_then_falls_needs_the_earlier_states() {
    let rows = decay_rows(|turn, state| state * if turn == 0 { 0.98 } else { 0.7 });
    let seeing = |earlier| {
        train_as(Architecture::default().with_decay(Pair::Joy, 5, earlier, &[]).unwrap(), &rows)
    };
    let error = |trained: &Trained| trained.report.networks[0].held_out.unwrap().error;
    let (blind, sighted) = (seeing(0), seeing(1));
    assert!(error(&blind) > 3.0 && error(&sighted) < 0.5, "{} {}", error(&blind), error(&sighted));
    for (found, expected) in
        joy_curve(&sighted.personality, 70.0).into_iter().zip([68.6, 48.0, 33.6, 23.5])
    {
        assert_near(found, expected, 1.0);
    }
}

#[test]
fn decay_can_be_a_straight_fall_rather_than_an_exponential() {
    let rows = decay_rows(|_, state| (state - 8.0).max(0.0));
    let personality = train(&Personality::neutral(), &rows).personality;
    for (found, expected) in joy_curve(&personality, 50.0).into_iter().zip([42.0, 34.0, 26.0, 18.0])
    {
        assert_near(found, expected, 1.0);
    }
}

#[test]
fn decay_can_depend_on_another_pair() {
    let row = |i: u32| {
        let (joy, hope) = (f64::from(i * 37 % 200) - 99.5, f64::from(i * 13 % 100));
        (Annotation::new("decay").with_group(&i.to_string()).with_before(Pair::Hope, hope))
            .with_before(Pair::Joy, joy)
            .with_after(Pair::Joy, joy * (0.5 + 0.004 * hope))
    };
    let architecture = Architecture::default().with_decay(Pair::Joy, 3, 0, &[Pair::Hope]).unwrap();
    let personality = train_as(architecture, &(0..60).map(row).collect::<Vec<_>>()).personality;
    for (hope, expected) in [(0.0, 30.0), (100.0, 54.0)] {
        let mut feelings = Feelings::new();
        feelings.set(&personality, only(Pair::Joy, 60.0).with(Pair::Hope, hope));
        feelings.decay(&personality);
        assert_near(feelings.emotions()[Pair::Joy], expected, 0.5);
    }
}

#[test]
fn a_declared_coupling_is_learned_and_an_undeclared_one_is_reported() {
    // Joy kindles love, by the square of its impulse.
    let row = |i: u32| {
        let (joy, love) = (f64::from(i * 37 % 101), f64::from(i * 13 % 81) - 40.0);
        let (joy, love) = if i.is_multiple_of(2) { (joy, 0.0) } else { (0.0, love) };
        (Annotation::new("impulse").with_impulse(Pair::Joy, joy).with_impulse(Pair::Love, love))
            .with_after(Pair::Love, love + joy * joy / 200.0)
    };
    let rows: Vec<_> = (0..100).map(row).collect();
    let coupling = Coupling::Moves { cause: Emotion::Joy, pair: Pair::Love };
    let coupled = train_as(
        Architecture::default().with_calculator(Pair::Love, 4, &[coupling]).unwrap(),
        &rows,
    );
    let love = |trained: &Trained, joy| {
        trained.personality.calculate(&only(Pair::Love, 0.0), &only(Pair::Joy, joy))[Pair::Love]
    };
    assert_near(love(&coupled, 40.0), 8.0, 0.5);
    assert_near(love(&coupled, 90.0), 40.5, 0.5);
    assert_eq!(coupled.report.unreachable, []);

    let plain = train(&Personality::neutral(), &rows);
    assert_eq!(love(&plain, 90.0), 0.0);
    assert!(plain.report.unreachable.len() > 30 && plain.report.unused_rows.len() >= 50);
}

#[test]
fn twenty_annotations_raise_an_events_joy_and_change_nothing_else() {
    let hero = Personality::hero();
    let joy =
        |p: &Personality, event, impulse| reaction(p, event, only(Pair::Joy, impulse))[Pair::Joy];
    // Varied impulses or always the same, in groups of their own or all in one.
    for (step, group) in [(2.0, ""), (0.0, ""), (2.0, "one sitting"), (0.0, "one sitting")] {
        let row = |i: i32| {
            let impulse = 40.0 + step * f64::from(i - 10);
            (Annotation::new("takes").with_group(group).with_impulse(Pair::Joy, impulse))
                .with_after(Pair::Joy, joy(&hero, "takes", impulse) + 25.0)
        };
        let Trained { personality, report, .. } =
            train(&hero, &(0..20).map(row).collect::<Vec<_>>());
        assert_near(joy(&personality, "takes", 40.0), joy(&hero, "takes", 40.0) + 25.0, 2.0);
        assert_eq!(joy(&personality, "takes", -40.0), joy(&hero, "takes", -40.0));
        assert_eq!(joy(&personality, "kills", 40.0), joy(&hero, "kills", 40.0));
        assert_eq!(joy_curve(&personality, 60.0), joy_curve(&hero, 60.0));
        assert!(!personality.can_feel(Emotion::Gloating));

        let [network] = &report.networks[..] else { panic!("{:?}", report.networks) };
        assert_eq!(
            (&network.part, network.rows),
            (&Part::Normalizer("takes".into(), Pair::Joy), 20)
        );
        assert_eq!(network.held_out.is_some(), group.is_empty());
        assert!(report.kept.contains(&Part::Normalizer("takes".into(), Pair::Pride)));
        assert!(
            report.kept.contains(&Part::Decay(Pair::Joy)) && !report.kept.contains(&network.part)
        );
    }
}

#[test]
fn ratings_of_joys_decay_leave_distress_as_it_was() {
    let joyful = |row: &Annotation| row.values().all(|(_, value)| value > 0.0);
    let rows: Vec<_> = decay_rows(|_, state| 0.9 * state).into_iter().filter(joyful).collect();
    let hero = Personality::hero();
    let personality = train(&hero, &rows).personality;
    assert_eq!(personality.decay_time(Emotion::Joy), Some(22));
    assert_eq!(joy_curve(&personality, -60.0), joy_curve(&hero, -60.0));
}

#[test]
fn a_new_events_normalizer_sees_through_the_state_before() {
    // The normalized impulse is half the appraiser's, and it fills that share of the headroom.
    let row = |i: u32| {
        let (impulse, before) = (f64::from(10 + i * 3), f64::from(i * 37 % 90));
        (Annotation::new("praised")
            .with_impulse(Pair::Pride, impulse)
            .with_before(Pair::Pride, before))
        .with_after(Pair::Pride, before + impulse / 2.0 * (1.0 - before / 100.0))
    };
    let personality =
        train(&Personality::grumph(), &(0..30).map(row).collect::<Vec<_>>()).personality;
    let normalized = personality.normalize(personality.event("praised"), &only(Pair::Pride, 80.0));
    assert_near(normalized[Pair::Pride], 40.0, 1.0);
}

#[test]
fn a_learned_appraisal_bends_where_a_straight_line_cannot() {
    let comfort = |degrees: f64| 60.0 - 0.3 * (degrees - 20.0) * (degrees - 20.0);
    let row = |degrees: i32| {
        (Annotation::new("weather").with_info("degrees", degrees.into()).with_info("planet", 0.3))
            .with_after(Pair::Joy, comfort(degrees.into()))
    };
    let Trained { personality, report, .. } =
        train(&Personality::neutral(), &(0..=40).map(row).collect::<Vec<_>>());
    let (network, weather) = (&report.networks[0], personality.event("Weather"));
    assert!(network.held_out.unwrap().r_squared > Some(0.99), "{network:?}");
    assert!(network.straight_line.unwrap().r_squared < Some(0.1), "{network:?}");
    assert_eq!(personality.info_names(weather).unwrap(), ["degrees", "planet"]);
    let joy = |info: &[_]| personality.appraise(weather, info).map(|it| it[Pair::Joy]);
    assert_near(joy(&[("planet", 4.0), ("Degrees", 12.5)]).unwrap(), comfort(12.5), 2.0);
    assert_eq!(
        joy(&[("degrees", f64::NAN), ("planet", f64::NAN)]).unwrap(),
        joy(&[("degrees", 20.0), ("planet", 0.3)]).unwrap()
    );
    let all = [("degrees", 1.0), ("planet", 1.0), ("wind", 1.0)];
    for wrong in [&all[..1], &all[1..], &all] {
        assert!(joy(wrong).unwrap_err().to_string().contains(r#"takes ["degrees", "planet"]"#));
    }
    assert!(personality.appraise(personality.event("whether"), &all[..2]).is_err());
}

#[test]
fn a_group_never_helps_to_predict_itself() {
    // Each group has its own level, which its number gives away only to one who has seen it.
    let row = |i: u32| {
        let (group, level) = (i % 8, if i.is_multiple_of(2) { 50.0 } else { -50.0 });
        let row = Annotation::new("noise").with_group(&group.to_string());
        row.with_info("x", f64::from(group) + f64::from(i) / 1e4).with_after(Pair::Joy, level)
    };
    let report = train(&Personality::neutral(), &(0..160).map(row).collect::<Vec<_>>()).report;
    assert_eq!(report.networks[0].groups, 8);
    assert!(report.networks[0].held_out.unwrap().r_squared < Some(0.0), "{report:?}");
}
