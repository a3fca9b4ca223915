//! The table of settings. Flags, config keys and help all come from it.

use std::path::PathBuf;

use affectum::reaction::Cell;
use affectum::shame::BigFive;
use affectum_formats::maps::Wall;

use super::key::{Key, settings};
use super::value::{Value, choice};

choice!(World { Maze = "maze", Robot = "robot" });
choice!(Preset { Paper = "paper", Solve = "solve", Textbook = "textbook" });
choice!(Discretizer { Grid = "grid", Tiles = "tiles" });
choice!(Rule {
    QLearning = "q-learning",
    Sarsa = "sarsa",
    ExpectedSarsa = "expected-sarsa",
    DoubleQ = "double-q",
});
choice!(Policy { EpsilonGreedy = "epsilon-greedy", Softmax = "softmax", Affect = "affect" });
choice!(Planner { Dyna = "dyna", DynaPlus = "dyna-plus", Sweeping = "sweeping" });
choice!(Model { LastOutcome = "last-outcome", Counting = "counting" });
choice!(Affect { Released = "released", Printed = "printed", Emotions = "emotions" });
choice!(Bias {
    Off = "off",
    Previous = "previous",
    Current = "current",
    Farther = "farther",
    Random = "random",
    Mood = "mood",
});

settings! {
    "Experiment" {
        /// The body: one that steps from cell to cell, or the two-wheeled robot
        "world" "WORLD" => world: World = World::Maze;
        /// Where the other settings start from: the paper's Table I, settings derived from the map that learn its shortest path, or Sutton and Barto's for a built-in map
        "preset" "PRESET" => preset: Preset = Preset::Paper;
        /// How many independent agents learn
        "runs" "N" => runs: u64 = 50;
        /// How many episodes each run has
        "episodes" "N" => episodes: u64 = 20;
        /// The steps after which an episode is cut off
        "max-steps" "N" => max_steps: u64 = 2000;
        /// The steps after which a run ends, even before its last episode
        "total-steps" "N" => total_steps: Option<u64> = None;
        /// The seed of all runs
        "seed" "N" => seed: u64 = 1;
        /// Go on with the agents in this file, whose settings take the preset's place
        "load" "FILE" => load: Option<PathBuf> = None;
    }
    "Map" {
        /// A map file; dyna, blocking, shortcut, cliff or lake; or random:WxH[:SEED]
        "map" "MAP" => map: String = "dyna".to_owned();
        /// The start, from the top left, in place of the map's
        "start" "X,Y" => start: Option<Cell> = None;
        /// A goal, in place of the map's; repeat it for several
        "goal" "X,Y" => goal: Vec<Cell> = Vec::new();
        /// What stands for a wall, where the file does not say: a digit or character, black or white
        "wall" "WALL" => wall: Option<Wall> = None;
        /// Which task of a MovingAI .scen file to take, from 1
        "task" "N" => task: Option<usize> = None;
        /// Make one cell of each N by N block; --start and --goal still count the file's own cells
        "coarsen" "N" => coarsen: Option<usize> = None;
    }
    "World" {
        /// The reward of an ordinary step
        "step-reward" "R" => step_reward: f64 = -1.0;
        /// The reward of the step onto a goal
        "goal-reward" "R" => goal_reward: f64 = 10.0;
        /// The reward of the step into a hole, which ends the episode
        "hole-reward" "R" => hole_reward: f64 = -100.0;
        /// The reward of a step off a cliff, which leads back to the start
        "cliff-reward" "R" => cliff_reward: f64 = -100.0;
        /// The probability that a move goes sideways
        "slip" "P" => slip: f64 = 0.0, if "world" is "maze";
        /// The steps of a run after which the map changes
        "change-at" "N" => change_at: Option<u64> = None, if "world" is "maze";
        /// The map that it changes into
        "change-to" "MAP" => change_to: Option<String> = None, if "world" is "maze";
        /// The robot's radius, in cells
        "radius" "CELLS" => radius: f64 = 0.2, if "world" is "robot";
        /// How far it drives in a step
        "stride" "CELLS" => stride: f64 = 0.5, if "world" is "robot";
        /// How far it turns in a step
        "turn" "DEGREES" => turn: f64 = 45.0, if "world" is "robot";
        /// The standard deviation of each wheel's travel, as a share of it
        "noise" "SHARE" => noise: f64 = 0.05, if "world" is "robot";
        /// How far short of a wall a reflex stops it; 0 is no reflex
        "reflex" "CELLS" => reflex: f64 = 0.0, if "world" is "robot";
    }
    "Routine" {
        /// How poses become states: bins, or tile coding
        "discretizer" "KIND" => discretizer: Discretizer = Discretizer::Grid, if "world" is "robot";
        /// Bins, or tiles, along each side of a cell
        "bins" "N" => bins: usize = 2, if "world" is "robot";
        /// How many shifted tilings there are
        "tilings" "N" => tilings: usize = 2, if "discretizer" is "tiles";
        /// How values are updated
        "rule" "RULE" => rule: Rule = Rule::QLearning;
        /// The step size
        "alpha" "A" => alpha: f64 = 0.01;
        /// The discount
        "gamma" "G" => gamma: f64 = 0.95;
        /// The value of an action never tried
        "initial-value" "Q" => initial_value: f64 = 0.0;
        /// How actions are chosen; `affect` is epsilon-greedy that explores more while it feels bad
        "policy" "POLICY" => policy: Policy = Policy::EpsilonGreedy;
        /// The probability of exploring
        "epsilon" "P" => epsilon: f64 = 0.1, if "policy" is "epsilon-greedy" | "affect";
        /// What epsilon is multiplied by after each episode
        "epsilon-decay" "F" => epsilon_decay: f64 = 1.0, if "policy" is "epsilon-greedy" | "affect";
        /// The least that epsilon decays to
        "epsilon-floor" "P" => epsilon_floor: f64 = 0.0, if "policy" is "epsilon-greedy" | "affect";
        /// The temperature of softmax, in units of reward
        "temperature" "T" => temperature: f64 = 0.1, if "policy" is "softmax";
        /// How strongly valence acts on epsilon
        "exploration-gain" "G" => exploration_gain: f64 = 1.0, if "policy" is "affect";
    }
    "Reflection" {
        /// What is rehearsed: Dyna-Q, Dyna-Q+, or prioritized sweeping
        "planner" "PLANNER" => planner: Planner = Planner::Dyna;
        /// The updates that follow each real step
        "planning-steps" "N" => planning_steps: usize = 50;
        /// What is remembered: the last outcome of each action, or counts of them all
        "model" "MODEL" => model: Model = Model::LastOutcome;
        /// The weight of Dyna-Q+'s bonus
        "kappa" "K" => kappa: f64 = 1e-3, if "planner" is "dyna-plus";
        /// The least error that prioritized sweeping queues
        "threshold" "T" => threshold: f64 = 1e-4, if "planner" is "sweeping";
        /// The affect equations: as the authors' code has them, or as the paper prints them; or the personality's emotions and mood
        "affect" "AFFECT" => affect: Affect = Affect::Released;
        /// Whose positive valence waives a step's cost; `farther` and `random` are controls without affect; `mood` colours every reward instead
        "bias" "BIAS" => bias: Bias = Bias::Off;
        /// The share of step costs that are waived at random
        "waive-rate" "P" => waive_rate: f64 = 0.5, if "bias" is "random";
        /// What the best mood multiplies a gain by, and divides a loss by
        "mood-factor" "F" => mood_factor: f64 = 1.5, if "bias" is "mood";
    }
    "Emotions and mood" {
        /// Who feels the learning: hero, grumph, neutral, or a file from `affectum train`; neutral if another option needs one
        "personality" "NAME|FILE" => personality: Option<String> = None;
        /// The time scale of the mood, in steps (200)
        "mood-steps" "N" => mood_steps: Option<f64> = None;
        /// Where the mood rests, in place of the personality's scores: openness, conscientiousness, extraversion, agreeableness and stability, each from -1 to 1
        "big-five" "O,C,E,A,S" => big_five: Option<BigFive> = None;
    }
    "Slopes of the affect equations" {
        /// ν, of collisions (released: 0.15; printed: 0.2)
        "slope-col" "S" => slope_col: Option<f64> = None;
        /// θ₁, of changes of direction (released: 0.15; printed: 0.2)
        "slope-dir" "S" => slope_dir: Option<f64> = None;
        /// θ₁ on exploring steps, if it is to differ
        "slope-dir-exploring" "S" => slope_dir_exploring: Option<f64> = None;
        /// θ₂, of seeing the goal (0.2)
        "slope-goal" "S" => slope_goal: Option<f64> = None;
        /// κ, of moving away from the start (released: 0.2; printed: 0.15)
        "slope-right" "S" => slope_right: Option<f64> = None;
    }
    "Output" {
        /// Also write every step, to steps.csv
        "trace" "" => trace: bool = false;
        /// The folder for the results
        "out" "DIR" => out: PathBuf = PathBuf::from("out");
        /// Save each run's agent, as it ends, in this file
        "save" "FILE" => save: Option<PathBuf> = None;
        /// Write each run's final values to this file, as CSV
        "q-table" "FILE" => q_table: Option<PathBuf> = None;
        /// How many runs go at once, which changes no result; 0 is one for each core
        "threads" "N" => threads: usize = 0;
    }
}
