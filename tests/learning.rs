//! What the learners, planners and presets achieve, against the textbook and value iteration.

use std::collections::HashMap;
use std::ops::ControlFlow;

use affectum::reaction::{Cell, Direction, GridWorld, Map};
use affectum::reflection::{Dyna, Planner, PrioritizedSweeping, Thought};
use affectum::routine::{Habits, Values};
use affectum::{Agent, End, Learner, Rng, Seed, Task, Transition};
use affectum_lab::{Config, Options, Runner, StandardAgent, Summary};

use crate::sandbox::Sandbox;

/// The config of `key value key value …`.
fn config(options: &str) -> Config {
    let words: Vec<_> = options.split_whitespace().collect();
    let options = words.chunks(2).try_fold(Options::new(), |all, pair| all.with(pair[0], pair[1]));
    Config::new(&options.unwrap()).unwrap()
}

fn summary(options: &str) -> Summary {
    Runner::new(0).unwrap().summarize(&config(options).experiment()).unwrap()
}

/// The mean of a column over these episodes, counted from 0.
fn mean(summary: &Summary, column: &str, episodes: std::ops::Range<usize>) -> f64 {
    let means = &summary.curve(column).unwrap()[episodes];
    means.iter().map(|mean| mean.mean()).sum::<f64>() / means.len() as f64
}

/// Each run's values after all its episodes.
fn learned(options: &str) -> Vec<Values> {
    let config = config(options);
    let schedule = config.schedule();
    let learn = |run| {
        let StandardAgent::Maze(mut agent) = config.agent(Seed::new(1, run)).unwrap() else {
            panic!("not a maze")
        };
        (0..schedule.episodes).for_each(|_| _ = agent.episode().unwrap());
        agent.mind().routine().values().clone()
    };
    (1..=schedule.runs).map(learn).collect()
}

fn greedy(values: &Values, map: &Map, cell: Cell) -> Direction {
    values.greedy(map.state(cell).unwrap()).try_into().unwrap()
}

/// The expected steps of an independent implementation of Sutton and Barto's Figure 8.2, which
/// are good to about 5%. Episode 1 is a random walk, whose mean of 868.7 is exact.
#[test]
fn plain_dyna_q_follows_figure_8_2() {
    let table = [
        (0, [703.0, 501.0, 254.0, 132.0, 48.0, 17.8]),
        (5, [153.0, 60.6, 22.8, 17.0, 16.7, 16.8]),
        (50, [39.4, 17.5, 17.1, 16.9, 16.9, 16.7]),
    ];
    for (planning, expected) in table {
        let summary = summary(&format!("preset textbook runs 1000 planning-steps {planning}"));
        let steps = summary.curve("steps").unwrap();
        assert!((steps[0].mean() - 868.7).abs() < 4.0 * steps[0].standard_error());
        for (episode, expected) in [2, 3, 5, 10, 20, 50].into_iter().zip(expected) {
            let (ours, error) = (steps[episode - 1].mean(), steps[episode - 1].standard_error());
            let allowed = 0.05 * expected + 3.0 * error;
            assert!((ours - expected).abs() < allowed, "{planning}, episode {episode}: {ours}");
        }
    }
}

#[test]
fn dyna_plus_takes_the_shortcut_and_dyna_does_not() {
    let takers = |planner| {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("maze shortcut --runs 100 --planner {planner}"));
        // The long way has 16 steps.
        let episodes = sandbox.csv("out/episodes.csv").filter("reached_goal", |it| it == 1.0);
        let mut runs = episodes.filter("steps", |steps| steps < 16.0).numbers("run");
        runs.dedup();
        runs.len()
    };
    let (plus, plain) = (takers("dyna-plus"), takers("dyna"));
    println!("the shortcut is taken by {plus} and {plain} of 100");
    assert!(plus >= 95 && plain <= 5);
}

#[test]
fn after_the_block_dyna_plus_suffers_and_recovers() {
    let sandbox = Sandbox::new();
    let goals_after = |planner| {
        sandbox.ok(&format!("maze blocking --runs 100 --planner {planner}"));
        let goals = sandbox.csv("out/goals-by-step.csv").filter("x", |step| step > 1000.0);
        goals.numbers("y").last().unwrap() - goals.numbers("y")[0]
    };
    let (plain, plus) = (goals_after("dyna"), goals_after("dyna-plus"));
    println!("after the block: {plus:.1} goals against {plain:.1}");
    assert!(plus >= 1.5 * plain);

    let felt = sandbox.csv("out/valence-by-step.csv");
    let between = |from, to| felt.filter("x", |step| step > from && step <= to).mean("y");
    let valence = [between(800.0, 950.0), between(1050.0, 1200.0), between(2800.0, 3000.0)];
    assert_eq!(valence.map(f64::signum), [1.0, -1.0, 1.0], "{valence:?}");
}

/// Counts the updates that a planner asks for.
struct Counted<P>(P, u64);

struct Counter<'a>(&'a mut dyn Learner, &'a mut u64);

impl Learner for Counter<'_> {
    fn td_error(&self, step: &Transition) -> affectum::Result<f64> {
        self.0.td_error(step)
    }

    fn update(&mut self, step: &Transition, rng: &mut Rng) -> affectum::Result<()> {
        *self.1 += 1;
        self.0.update(step, rng)
    }
}

impl<P: Planner> Planner for Counted<P> {
    fn begin(&mut self, task: &Task) -> affectum::Result<()> {
        self.0.begin(task)
    }

    fn plan(
        &mut self,
        step: &Transition,
        to: &mut dyn Learner,
        rng: &mut Rng,
    ) -> affectum::Result<()> {
        // The real step was an update too.
        self.1 += 1;
        self.0.plan(step, &mut Counter(to, &mut self.1), rng)
    }
}

/// The cells that the greedy policy visits, if it reaches the goal.
fn greedy_path(values: &Values, world: &GridWorld) -> Option<Vec<Cell>> {
    let mut path = vec![world.map().start()?];
    while path.len() <= world.map().free() {
        let here = path[path.len() - 1];
        let outcome = world.outcomes(here, greedy(values, world.map(), here))[0];
        path.push(outcome.cell);
        if outcome.end == Some(End::Goal) {
            return Some(path);
        }
    }
    None
}

/// As in Sutton and Barto's Example 8.4: the updates until the greedy path is within 20% of the
/// shortest.
#[test]
fn prioritized_sweeping_needs_several_times_fewer_updates() {
    fn updates(planner: impl Planner + Clone) -> u64 {
        let world = GridWorld::dyna_maze().with_step_reward(0.0).unwrap();
        let until_good = |seed| {
            let thought = Thought::default().with_planner(Counted(planner.clone(), 0));
            let mut agent =
                Agent::new(world.clone(), Habits::new(1.0, 0.95).unwrap(), thought, seed);
            let good =
                |values: &Values| greedy_path(values, &world).is_some_and(|it| it.len() <= 17);
            while !good(agent.mind().routine().values()) {
                let stop =
                    |good| if good { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
                agent.episode_with(|_, agent| stop(good(agent.mind().routine().values()))).unwrap();
            }
            agent.mind().reflection().planner().1
        };
        (0..100_u64).map(until_good).sum()
    }
    let dyna = updates(Dyna::new(5).unwrap());
    let sweeping = updates(PrioritizedSweeping::new(5, 1e-4).unwrap());
    println!("updates: {} against {}", sweeping / 100, dyna / 100);
    assert!(3 * sweeping < dyna);
}

#[test]
fn on_the_cliff_sarsa_is_safe_and_q_learning_takes_the_edge() {
    let world = GridWorld::cliff_walk();
    let paths = |rule: &str| -> Vec<Vec<Cell>> {
        let runs = learned(&format!("map cliff runs 20 rule {rule}"));
        runs.iter().filter_map(|values| greedy_path(values, &world)).collect()
    };
    let along_edge = |path: &Vec<Cell>| path.iter().filter(|cell| cell.y == 2).count() == 12;
    assert_eq!(paths("q-learning").into_iter().filter(along_edge).count(), 20);
    let sarsa = paths("sarsa");
    assert!(sarsa.len() > 10 && !sarsa.iter().any(along_edge));
    let late_reward = |rule| mean(&summary(&format!("map cliff rule {rule}")), "reward", 400..500);
    assert!(late_reward("sarsa") > late_reward("q-learning") + 10.0);
}

/// The exact chance that `policy` reaches the goal within 100 steps.
fn success(world: &GridWorld, policy: impl Fn(Cell) -> Direction) -> f64 {
    let mut chance: HashMap<Cell, f64> =
        world.map().goals().iter().map(|&goal| (goal, 1.0)).collect();
    for _ in 0..100 {
        let before = chance.clone();
        for cell in world.map().cells().filter(|&cell| !world.map().is_goal(cell)) {
            let outcomes = world.outcomes(cell, policy(cell));
            let parts =
                outcomes.iter().map(|it| it.probability * before.get(&it.cell).unwrap_or(&0.0));
            chance.insert(cell, parts.sum());
        }
    }
    chance[&world.map().start().unwrap()]
}

#[test]
fn on_the_slippery_lake_only_a_counting_model_nears_value_iteration() {
    let world = GridWorld::frozen_lake();
    let mut worth: HashMap<Cell, f64> = world.map().cells().map(|cell| (cell, 0.0)).collect();
    let best = |worth: &HashMap<Cell, f64>, cell| {
        let q = |way| {
            let outcomes = world.outcomes(cell, way);
            outcomes
                .iter()
                .map(|it| it.probability * (it.reward + 0.99 * worth[&it.cell]))
                .sum::<f64>()
        };
        Direction::ALL
            .map(|way| (q(way), way))
            .into_iter()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap()
    };
    for _ in 0..1000 {
        worth = world.map().cells().map(|cell| (cell, best(&worth, cell).0)).collect();
    }
    let optimal = success(&world, |cell| best(&worth, cell).1);
    assert!((optimal - 0.740).abs() < 0.001);

    let share = |model: &str| {
        let runs = learned(&format!("map lake runs 20 episodes 2000 model {model}"));
        let successes =
            runs.iter().map(|values| success(&world, |cell| greedy(values, world.map(), cell)));
        successes.sum::<f64>() / 20.0 / optimal
    };
    let (counting, last) = (share("counting"), share("last-outcome"));
    println!("of the best success: {counting:.3} against {last:.3}");
    assert!(counting >= 0.95 && last < 0.95);
}

#[test]
fn the_robot_learns_its_way_and_cheers_up() {
    let robot = summary("world robot runs 20 max-steps 2000 noise 0.05");
    let random =
        summary("world robot runs 20 max-steps 2000 episodes 10 epsilon 1 planning-steps 0");
    let (steps, aimless) = (mean(&robot, "steps", 190..200), mean(&random, "steps", 0..10));
    let valence = [0..3, 190..200].map(|episodes| mean(&robot, "valence", episodes));
    println!("{steps:.1} steps against {aimless:.0}; valence {valence:.2?}");
    assert!(mean(&robot, "reached_goal", 190..200) >= 0.95 && steps <= aimless / 10.0);
    assert!(valence[0] < 0.0 && valence[1] > 0.2);
}

#[test]
fn the_preset_solve_ends_on_a_shortest_path_in_every_run() {
    let holes = "S.......\n........\n...H....\n.....H..\n...H....\n.HH...H.\n.H..H.H.\n...H...G\n";
    for map in ["dyna", "cliff", "random:41x41", "SG\n", holes] {
        let options = Options::new().with("map", map).unwrap().with("preset", "solve").unwrap();
        let config = Config::new(&options.with("runs", 10).unwrap()).unwrap();
        let summary = Runner::new(0).unwrap().summarize(&config.experiment()).unwrap();
        let last = |column| summary.curve(column).unwrap().last().unwrap().mean();
        let shortest = config.map().shortest().unwrap() as f64;
        assert_eq!((last("steps"), last("reached_goal")), (shortest, 1.0), "{map}");
    }
}

#[test]
#[ignore = "needs the reference files: set AFFECTUM_SHARED"]
fn the_preset_solve_learns_the_micromouse_maze_and_berlin() {
    let berlin = "Berlin_1_256.map --start 0,0 --goal 255,255";
    for (map, shortest) in [("uknov2014f.txt", 126.0), (berlin, 510.0)] {
        let sandbox = Sandbox::new();
        assert!(
            sandbox.ok(&format!("maze $SHARED/maps/{map} --preset solve")).contains("--alpha 1")
        );
        assert_eq!(sandbox.csv("out/episodes.csv").numbers("steps").last(), Some(&shortest));
    }
}
