//! The trained weights of the built-in personalities, and the test that generates them.
#![allow(clippy::approx_constant, reason = "a weight may happen to look like a constant")]

mod grumph;
mod hero;
mod neutral;

/// Each network's weights, in the order of `Parts::networks_mut`.
pub(super) type Weights = &'static [&'static [f32]];

pub(super) const HERO: Weights = hero::WEIGHTS;
pub(super) const GRUMPH: Weights = grumph::WEIGHTS;
pub(super) const NEUTRAL: Weights = neutral::WEIGHTS;

#[cfg(test)]
mod tests {
    use std::{env, fs, path::Path};

    use crate::{Description, Personality, personality::Parts};

    const REGENERATE: &str = "SHAME_REGENERATE=1 cargo test -p shame-nn --lib built_in";

    fn source(mut parts: Parts) -> String {
        let mut text = format!(
            "// @generated from `Description::{}` with seed 0. Do not edit; instead run\n\
             // {REGENERATE}\n\n#[rustfmt::skip]\npub(super) const WEIGHTS: &[&[f32]] = &[\n",
            parts.name
        );
        for (part, network) in parts.networks_mut() {
            let numbers: Vec<_> =
                network.network().weights.iter().map(|&w| format!("{:?}", w as f32)).collect();
            let lines: Vec<_> = numbers.chunks(7).map(|line| line.join(", ")).collect();
            text += &format!("    // {part}\n    &[{}],\n", lines.join(",\n      "));
        }
        text + "];\n"
    }

    #[test]
    fn retraining_gives_the_built_in_personalities_bit_for_bit() {
        for description in [Description::hero(), Description::grumph(), Description::neutral()] {
            let (name, trained) = (description.name(), description.train(0).unwrap().personality);
            if env::var_os("SHAME_REGENERATE").is_some() {
                let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/built_in/weights");
                fs::write(folder.join(format!("{name}.rs")), source(Parts::clone(&trained.0)))
                    .unwrap();
            } else {
                assert_eq!(trained, Personality::built_in(name).unwrap(), "run {REGENERATE}");
            }
        }
    }
}
