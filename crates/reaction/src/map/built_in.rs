//! The maps of the textbooks.

use affectum_core::{Error, Result};

use crate::Map;

/// Sutton and Barto (2018), Figure 8.2.
const DYNA: &str = "\
.......#G
..#....#.
S.#....#.
..#......
.....#...
.........";

/// Figure 8.4, before the change.
const GAP_RIGHT: &str = "\
........G
.........
.........
########.
.........
...S.....";

/// Figure 8.4 after the change, and Figure 8.5 before it.
const GAP_LEFT: &str = "\
........G
.........
.........
.########
.........
...S.....";

/// Figure 8.5, after the change.
const GAP_BOTH: &str = "\
........G
.........
.........
.#######.
.........
...S.....";

/// Example 6.6.
const CLIFF: &str = "\
............
............
............
SCCCCCCCCCCG";

/// Gymnasium's FrozenLake.
const LAKE: &str = "\
S...
.H.H
...H
H..G";

impl Map {
    /// The names that [`Map::built_in`] knows.
    pub const BUILT_IN: &[&str] = &["dyna", "blocking", "shortcut", "cliff", "lake"];

    /// One of the maps of Sutton and Barto (2018), or Gymnasium's 4 by 4 FrozenLake.
    ///
    /// ```
    /// assert_eq!(affectum_reaction::Map::built_in("dyna")?.shortest(), Some(14));
    /// # Ok::<(), affectum_core::Error>(())
    /// ```
    pub fn built_in(name: &str) -> Result<Self> {
        match name {
            "dyna" => DYNA.parse(),
            "blocking" => GAP_RIGHT.parse(),
            "shortcut" => GAP_LEFT.parse(),
            "cliff" => CLIFF.parse(),
            "lake" => LAKE.parse(),
            _ => {
                let expected = format!("one of {}", Self::BUILT_IN.join(", "));
                Err(Error::parameter("map", format!("{name:?}"), expected))
            }
        }
    }

    /// After how many steps the built-in map of this name changes, and into what: the arguments
    /// of [`GridWorld::with_change`](crate::GridWorld::with_change). Only `blocking` and
    /// `shortcut` change.
    pub fn built_in_change(name: &str) -> Option<(u64, Self)> {
        match name {
            "blocking" => Some((1000, GAP_LEFT.parse().ok()?)),
            "shortcut" => Some((3000, GAP_BOTH.parse().ok()?)),
            _ => None,
        }
    }
}
