//! `affectum train`.

mod summary;

use std::fs;
use std::path::PathBuf;

use affectum_formats::file::Draft;
use affectum_formats::personalities;
use affectum_lab::{Error, Result, Training};

use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
Annotations are a table with a column `event`, and any of group, info.<name>, impulse.<pair>,
before.<pair> and after.<pair>. A description is TOML:

  [emotions]
  fear = \"strong, long\"
  joy = \"weak, 5 turns\"
  pride = \"unable\"

Examples:
  affectum train ratings.csv --out mine.bin               From ratings, and the rest from neutral
  affectum train a.csv b.csv --base hero --out mine.bin   Teach Hero new events
  affectum train timid.toml --out timid.bin               From a description
  affectum train timid.toml gifts.csv --out timid.bin     From a description, then from ratings";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Annotations, and at most one description
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// What the files leave out is taken from this: hero, grumph, neutral, or a personality file
    #[arg(long, value_name = "NAME|FILE", default_value = "neutral")]
    base: PathBuf,

    /// Where to write the personality
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Its name in reports [default: the description's, or custom]
    #[arg(long)]
    name: Option<String>,

    /// Seeds the starting weights and the validation splits
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        self.check_paths()?;
        let mut training = Training::new(personalities::load(&self.base)?).with_seed(self.seed);
        if let Some(name) = self.name {
            training = training.with_name(name);
        }
        let training = self.files.iter().try_fold(training, Training::read)?;
        terminal::warn(training.annotations().notes());
        // An unwritable file is better found before training than after.
        drop(Draft::create(&self.out)?);

        let outcome = training.run()?;
        terminal::warn(&outcome.warnings);
        personalities::write(&self.out, &outcome.personality)?;
        let (rows, base) = (training.annotations().rows().len(), self.base.to_string_lossy());
        terminal::write(summary::summary(&outcome, rows, &base))?;
        terminal::tell(format_args!("Wrote {}", self.out.display()));
        Ok(())
    }

    /// Ratings must not be overwritten, nor counted twice, which would flatter the held-out error.
    fn check_paths(&self) -> Result<()> {
        let (out, mut seen) = (fs::canonicalize(&self.out).ok(), Vec::new());
        for path in &self.files {
            let Ok(file) = fs::canonicalize(path) else { continue };
            if out.as_ref() == Some(&file) {
                return Err(Error::Usage(format!("--out would overwrite {}", path.display())));
            }
            if seen.contains(&file) {
                return Err(Error::Usage(format!("{} is given twice", path.display())));
            }
            seen.push(file);
        }
        Ok(())
    }
}
