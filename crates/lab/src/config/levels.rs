//! From settings to the three levels.

use affectum::reaction::{Drive, GridWorld, Map, Robot, RobotSettings};
use affectum::reflection::{
    self, AnyAppraiser, AnyBias, AnyModel, AnyPlanner, Dyna, DynaPlus, Emotional, Equations,
    FartherBias, Frequencies, MoodBias, PrioritizedSweeping, RandomBias, RewardBias, Slope,
    Thought,
};
use affectum::routine::{
    AffectDriven, AnyPolicy, AnyRule, Axis, Direct, DoubleQ, EpsilonGreedy, ExpectedSarsa, Grid,
    Habits, QLearning, Sarsa, Softmax, TileCoding, Values,
};
use affectum::{Agent, Error, Level, Result, Seed, check};
use serde::{Deserialize, Serialize};

use super::personality::Nature;
use super::settings::{Affect, Bias, Discretizer, Model, Planner, Policy, Rule, Settings, World};
use crate::Subject;

/// The routine level that options describe, with the discretizer `D`.
pub type StandardHabits<D = Direct> = Habits<D, AnyRule, AnyPolicy>;

/// The reflection level that options describe.
pub type StandardThought = Thought<AnyAppraiser, AnyBias, AnyPlanner>;

/// The reflection level that options describe, for any percept `P`.
pub type EmotionalThought<P> = Thought<Emotional, Box<dyn RewardBias<P> + Send + Sync>, AnyPlanner>;

/// The agent that options describe.
// Stored by position: a new variant goes last.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StandardAgent {
    /// One that steps from cell to cell.
    Maze(Box<Agent<GridWorld, StandardHabits, StandardThought>>),
    /// The two-wheeled robot.
    Robot(Box<Agent<Robot, StandardHabits<Grid>, StandardThought>>),
}

impl StandardAgent {
    /// What it has learned.
    pub fn values(&self) -> &Values {
        match self {
            Self::Maze(agent) => agent.mind().routine().values(),
            Self::Robot(agent) => agent.mind().routine().values(),
        }
    }

    /// What the agent of `subject` has learned, if it is a standard one.
    pub(super) fn values_of(subject: &Subject) -> Option<&Values> {
        type Maze = Agent<GridWorld, StandardHabits, StandardThought>;
        type Wheeled = Agent<Robot, StandardHabits<Grid>, StandardThought>;
        let maze = subject.downcast_ref().map(|it: &Maze| it.mind().routine().values());
        maze.or_else(|| subject.downcast_ref().map(|it: &Wheeled| it.mind().routine().values()))
    }

    /// A copy of the agent of `subject`, if it is a standard one.
    pub(super) fn of(subject: &Subject) -> Option<Self> {
        let maze = subject.downcast_ref().cloned().map(Box::new).map(Self::Maze);
        maze.or_else(|| subject.downcast_ref().cloned().map(Box::new).map(Self::Robot))
    }
}

impl From<StandardAgent> for Subject {
    fn from(agent: StandardAgent) -> Self {
        match agent {
            StandardAgent::Maze(agent) => Self::located(*agent),
            StandardAgent::Robot(agent) => Self::located(*agent),
        }
    }
}

/// The reaction level. It is built once, and cloned for each run.
#[derive(Debug, Clone)]
pub(super) enum Body {
    Maze(GridWorld),
    Robot(Robot),
}

impl Settings {
    pub(super) fn body(&self, map: Map) -> Result<Body> {
        macro_rules! rewarded {
            ($world:expr) => {
                $world
                    .with_step_reward(self.step_reward)?
                    .with_goal_reward(self.goal_reward)?
                    .with_hole_reward(self.hole_reward)?
                    .with_cliff_reward(self.cliff_reward)?
            };
        }
        Ok(match self.world {
            World::Maze => Body::Maze(rewarded!(GridWorld::new(map)?).with_slip(self.slip)?),
            World::Robot => {
                let mut build = RobotSettings::default();
                (build.radius, build.stride, build.turn) = (self.radius, self.stride, self.turn);
                (build.noise, build.reflex) = (self.noise, self.reflex);
                Body::Robot(rewarded!(Robot::new(map)?).with_settings(build)?)
            }
        })
    }

    pub(super) fn agent(
        &self,
        body: &Body,
        nature: Option<&Nature>,
        seed: Seed,
    ) -> Result<StandardAgent> {
        let (habits, thought) = (self.habits()?, self.thought(nature, seed)?);
        Ok(match body {
            Body::Maze(world) => {
                let agent = Agent::new(world.clone(), habits, thought, seed);
                StandardAgent::Maze(Box::new(agent.with_max_steps(self.max_steps)))
            }
            Body::Robot(robot) => {
                let habits = self.for_robot(habits, robot)?;
                let agent = Agent::new(robot.clone(), habits, thought, seed);
                StandardAgent::Robot(Box::new(agent.with_max_steps(self.max_steps)))
            }
        })
    }

    pub(super) fn habits(&self) -> Result<StandardHabits> {
        let rule: AnyRule = match self.rule {
            Rule::QLearning => QLearning.into(),
            Rule::Sarsa => Sarsa.into(),
            Rule::ExpectedSarsa => ExpectedSarsa.into(),
            Rule::DoubleQ => DoubleQ::default().into(),
        };
        let epsilon_greedy =
            || EpsilonGreedy::new(self.epsilon)?.with_decay(self.epsilon_decay, self.epsilon_floor);
        let policy: AnyPolicy = match self.policy {
            Policy::EpsilonGreedy => epsilon_greedy()?.into(),
            Policy::Softmax => Softmax::new(self.temperature)?.into(),
            Policy::Affect => AffectDriven::new(epsilon_greedy()?, self.exploration_gain)?.into(),
        };
        let values = Values::table().with_initial(self.initial_value)?;
        let habits = Habits::new(self.alpha, self.gamma)?;
        Ok(habits.with_rule(rule).with_policy(policy).with_values(values))
    }

    fn for_robot(&self, habits: StandardHabits, robot: &Robot) -> Result<StandardHabits<Grid>> {
        let bins = check::within("bins", self.bins, 1..=64)?;
        let [x, y, heading] = robot.bounds();
        let headings = (360.0 / self.turn).round() as usize;
        let axes = [
            Axis::new(x.start, x.end, bins * robot.map().width())?,
            Axis::new(y.start, y.end, bins * robot.map().height())?,
            Axis::new(heading.start, heading.end, headings)?.wrapping().sharp(),
        ];
        let tilings = if self.discretizer == Discretizer::Tiles { self.tilings } else { 1 };
        let tilings = check::within("tilings", tilings, 1..=TileCoding::MAX_TILINGS)?;
        let factors = axes.iter().map(Axis::bins).chain([tilings, Drive::NAMES.len()]);
        if factors.fold(1, usize::saturating_mul) > Values::MAX_VALUES {
            return Err(Error::new(format!(
                "a robot on a map of {} by {} cells would need more than {} values; use \
                 --coarsen, fewer --bins or a wider --turn",
                robot.map().width(),
                robot.map().height(),
                Values::MAX_VALUES
            )));
        }
        Ok(match self.discretizer {
            Discretizer::Grid => habits.with_discretizer(Grid::new(axes)?),
            Discretizer::Tiles => habits.with_tiles(&TileCoding::new(axes, self.tilings)?),
        })
    }

    pub(super) fn thought(&self, nature: Option<&Nature>, seed: Seed) -> Result<StandardThought> {
        Ok(Thought::new(self.appraiser(nature)?, self.reward_bias(seed)?, self.any_planner()?))
    }

    pub(super) fn emotional_thought<P>(
        &self,
        nature: Option<&Nature>,
        seed: Seed,
    ) -> Result<EmotionalThought<P>> {
        let blind = |key, expected: &str| {
            let expected = format!("{expected} in a world without the signals of navigation");
            Error::parameter(key, self.word(key), expected)
        };
        let AnyAppraiser::Emotions(_, emotional) = self.appraiser(nature)? else {
            return Err(blind("affect", "`emotions`"));
        };
        let bias: Box<dyn RewardBias<P> + Send + Sync> = match self.reward_bias(seed)? {
            AnyBias::Valence(bias) => Box::new(bias),
            AnyBias::Random(bias) => Box::new(bias),
            AnyBias::Mood(bias) => Box::new(bias),
            _ => return Err(blind("bias", "another one")),
        };
        Ok(Thought::new(*emotional, bias, self.any_planner()?))
    }

    fn appraiser(&self, nature: Option<&Nature>) -> Result<AnyAppraiser> {
        let frequencies = self.frequencies()?;
        let Some(nature) = nature else { return Ok(AnyAppraiser::Frequencies(frequencies)) };
        let emotional = Box::new(Emotional::new(nature.temperament.clone()));
        Ok(match self.affect {
            Affect::Emotions => AnyAppraiser::Emotions(frequencies, emotional),
            Affect::Released | Affect::Printed => AnyAppraiser::Both(frequencies, emotional),
        })
    }

    fn frequencies(&self) -> Result<Frequencies> {
        let equations = match self.affect {
            Affect::Released | Affect::Emotions => Equations::Released,
            Affect::Printed => Equations::Printed,
        };
        let slopes = [
            (Slope::Col, self.slope_col),
            (Slope::Dir, self.slope_dir),
            (Slope::DirExploring, self.slope_dir_exploring),
            (Slope::Goal, self.slope_goal),
            (Slope::Right, self.slope_right),
        ];
        let mut given = slopes.into_iter().filter_map(|(slope, value)| Some((slope, value?)));
        given
            .try_fold(Frequencies::new(equations), |it, (slope, value)| it.with_slope(slope, value))
    }

    fn reward_bias(&self, seed: Seed) -> Result<AnyBias> {
        Ok(match self.bias {
            Bias::Off => AnyBias::Valence(reflection::Bias::Off),
            Bias::Previous => AnyBias::Valence(reflection::Bias::Previous),
            Bias::Current => AnyBias::Valence(reflection::Bias::Current),
            Bias::Farther => AnyBias::Farther(FartherBias),
            Bias::Mood => AnyBias::Mood(MoodBias::new(self.mood_factor)?),
            Bias::Random => {
                let rng = seed.child(1).stream(Level::Reflection);
                AnyBias::Random(RandomBias::new(self.waive_rate, rng)?)
            }
        })
    }

    fn any_planner(&self) -> Result<AnyPlanner> {
        let steps = self.planning_steps;
        let model = match self.model {
            Model::LastOutcome => AnyModel::LastOutcome(Default::default()),
            Model::Counting => AnyModel::Counting(Default::default()),
        };
        Ok(match (self.planner, self.model) {
            (Planner::Dyna, _) => AnyPlanner::Dyna(Dyna::new(steps)?.with_model(model)),
            _ if steps == 0 => {
                let expected = "`dyna` with 0 planning steps, as nothing is planned";
                return Err(Error::parameter("planner", self.word("planner"), expected));
            }
            (Planner::DynaPlus, _) => {
                AnyPlanner::DynaPlus(DynaPlus::new(steps, self.kappa)?.with_model(model))
            }
            (Planner::Sweeping, Model::LastOutcome) => {
                AnyPlanner::Sweeping(PrioritizedSweeping::new(steps, self.threshold)?)
            }
            (Planner::Sweeping, Model::Counting) => {
                let expected = "`dyna` or `dyna-plus` with a counting model, as sweeping ranks an \
                                action by its one outcome";
                return Err(Error::parameter("planner", self.word("planner"), expected));
            }
        })
    }
}
