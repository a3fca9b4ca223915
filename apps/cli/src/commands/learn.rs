//! `affectum maze` and `affectum robot`.

use std::path::PathBuf;

use affectum_lab::{Config, Error, Key, Options, Result};

use crate::flags::{Flags, Selection};
use crate::terminal;

pub(crate) const MAZE_EXAMPLES: &str = "\
The defaults are the paper's Table I. The other built-in maps start from --preset textbook.
Flags override a config file, and that overrides the preset.

Examples:
  affectum maze                                   The paper's first experiment
  affectum maze --bias previous --runs 500        Its second
  affectum maze random:31x21 --preset solve       Learn the shortest path of a generated maze
  affectum maze shortcut --planner dyna-plus      Dyna-Q+ in a world that changes
  affectum maze cliff --rule sarsa --out sarsa    SARSA on the cliff
  affectum maze --save agents.bin                 Keep the agents,
  affectum maze --load agents.bin --goal 8,5      and see how they take a new goal";

pub(crate) const ROBOT_EXAMPLES: &str = "\
The default is --preset solve, which derives settings from the map, and prints them.
Flags override a config file, and that overrides the preset.

Examples:
  affectum robot                                  The robot in the paper's maze
  affectum robot --noise 0.1 --reflex 0.05        Worse wheels, and a reflex that brakes
  affectum robot --discretizer tiles --runs 4     Tile coding instead of bins";

#[derive(Debug, clap::Args)]
pub(crate) struct Args<W: World> {
    /// A map file; dyna (the default), blocking, shortcut, cliff or lake; or random:WxH[:SEED]
    map: Option<String>,

    /// The same, as `replay` and a config name it
    #[arg(long = "map", value_name = "MAP", conflicts_with = "map")]
    named_map: Option<String>,

    /// A TOML file whose keys are the names of these flags
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    flags: Flags<W>,
}

pub(crate) trait World {
    const NAME: &str;
}

#[derive(Debug)]
pub(crate) struct Maze;

impl World for Maze {
    const NAME: &str = "maze";
}

#[derive(Debug)]
pub(crate) struct Robot;

impl World for Robot {
    const NAME: &str = "robot";
}

impl<W: World> Selection for W {
    fn takes(key: &Key) -> bool {
        key.suits(W::NAME) && !["world", "map"].contains(&key.name())
    }

    fn starts_from_paper(key: &Key) -> bool {
        W::NAME == Maze::NAME || !key.suits(Maze::NAME) || key.group() == "Output"
    }
}

impl<W: World> Args<W> {
    pub(crate) fn run(self) -> Result<()> {
        let config = Config::new(&self.options()?)?;
        terminal::warn(config.notes());
        let derived = config.derived();
        if !derived.is_empty() {
            let flags = derived.iter().map(|(key, value)| format!("--{} {value}", key.name()));
            terminal::print(flags.collect::<Vec<_>>().join(" "))?;
        }

        let schedule = config.schedule();
        let episodes = schedule.runs * schedule.episodes;
        let summary = config.run(&terminal::runner(config.threads(), episodes)?)?;
        terminal::print(&summary)?;
        terminal::warn(config.advice(&summary));
        terminal::print(format_args!("Report: {}", config.out().join("report.html").display()))
    }

    fn options(&self) -> Result<Options> {
        let flags = self.flags.options(self.map.as_deref().or(self.named_map.as_deref()))?;
        let file = self.config.as_ref().map(Options::read).transpose()?.unwrap_or_default();
        match file.get("world") {
            Some(other) if !other.eq_ignore_ascii_case(W::NAME) => Err(Error::Usage(format!(
                "the config is for `affectum {other}`, and not for `affectum {}`",
                W::NAME
            ))),
            _ => Ok(file.with("world", W::NAME)?.overridden_by(flags)),
        }
    }
}
