use std::{error::Error, path::Path, time::Duration};

use affectum::shame::{Emotions, Feelings, Pair};
use affectum_formats::personalities;

pub(crate) fn play(file: &Path) -> Result<Emotions, Box<dyn Error>> {
    // One personality serves any number of characters. Look its events up once.
    let shopkeeper = personalities::read(file)?;
    let (sale, thief) = (shopkeeper.event("sale"), shopkeeper.event("thief"));
    let mut feelings = Feelings::with_turn_length(Duration::from_secs(1))?;

    // A sale at a price of 50, by the appraisal that was learned from the ratings.
    feelings.appraise(&shopkeeper, sale, &[("price", 50.0)])?;
    feelings.advance(&shopkeeper, Duration::from_secs(1));

    // A thief, whom the program appraises itself: fear of 60.
    feelings.feel(&shopkeeper, thief, &Emotions::ZERO.with(Pair::Hope, -60.0));

    // Each frame, let its time pass, and show `feelings.smooth()`.
    for _frame in 0..50 {
        feelings.advance(&shopkeeper, Duration::from_millis(20));
    }
    Ok(feelings.emotions())
}
