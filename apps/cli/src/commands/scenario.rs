//! `affectum scenario`.

use std::path::PathBuf;

use affectum::survival::Scenario;
use affectum_formats::survival::{characters, scenarios};
use affectum_lab::Result;
use affectum_lab::survival::{scenario_csv, scenario_explanations_csv};

use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
It prints turn,events and the nine pairs after each turn.

Examples:
  affectum scenario                                      The built-in scenarios
  affectum scenario predator-fight --character grumph    Figure 4 of Poel and others, for Grumph
  affectum scenario chased --explain                     Why each feeling changed
  affectum scenario ambush.toml --character timid.toml   Your own situation and character";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A built-in scenario or a TOML file. Without it, the built-in ones are listed
    #[arg(value_name = "NAME|FILE")]
    scenario: Option<PathBuf>,

    /// Who lives it: hero, grumph, neutral, a TOML file or a trained personality
    #[arg(long, value_name = "C", default_value = "hero", requires = "scenario")]
    character: PathBuf,

    /// Print a row for each change of feeling instead, with its reasons and impulses
    #[arg(long, requires = "scenario")]
    explain: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let Some(scenario) = self.scenario else { return list() };
        let character = characters::load(self.character)?;
        let scenario = scenarios::load(scenario, &character)?;
        let turns = scenario.play(&character)?;
        terminal::write(match self.explain {
            true => scenario_explanations_csv(&scenario, &turns),
            false => scenario_csv(&turns),
        })
    }
}

fn list() -> Result<()> {
    Scenario::BUILT_IN.iter().try_for_each(|name| {
        terminal::print(format_args!("{name:<26}{}", Scenario::built_in(name)?.description()))
    })
}
