//! A config as it is written back: as text, and as files.

use std::sync::Arc;

use super::personality::Nature;
use super::settings::Settings;
use super::{Config, Key, snapshot, value};

impl Config {
    /// What one option has come to, as text. It is empty if that is unset.
    pub fn setting(&self, key: &str) -> String {
        Key::named(key).map(|key| self.settings.word(key.name)).unwrap_or_default()
    }

    /// Each setting that bears on the results, as text that [`crate::Options::with`] takes.
    pub fn settings(&self) -> Vec<(&'static Key, String)> {
        self.values().filter_map(|(key, value)| Some((key, value::text_of(&value)?))).collect()
    }

    /// The settings in which the preset differs from the paper's, and that no option overrides.
    pub fn derived(&self) -> Vec<(&'static Key, String)> {
        let paper = Settings::default();
        let mut derived = self.settings();
        derived.retain(|(Key { name, .. }, _)| {
            let preset = self.preset.get(name);
            preset != paper.get(name) && preset == self.settings.get(name)
        });
        derived
    }

    /// A config file that gives the same results, and holds its map unless that is huge.
    pub fn toml(&self) -> String {
        let mut text = String::new();
        let mut group = "";
        for (key, value) in self.values() {
            if std::mem::replace(&mut group, key.group) != key.group {
                text += &format!("\n# {group}\n");
            }
            text += &format!("{} = {value}\n", key.name);
        }
        format!("# affectum {} --config config.toml\n{text}", self.settings.word("world"))
    }

    /// `config.toml`, and the files that it names.
    pub(crate) fn files(&self) -> Vec<(&'static str, Arc<Vec<u8>>)> {
        let named = self.named_files().into_iter();
        let mut files: Vec<_> = named.map(|(name, bytes)| (name, Arc::new(bytes))).collect();
        files.extend(self.loaded.iter().map(|loaded| (snapshot::FILE, loaded.bytes.clone())));
        files.push(("config.toml", self.toml().into_bytes().into()));
        files
    }

    /// The maps and the personality that cannot stand in the config itself.
    pub(super) fn named_files(&self) -> Vec<(&'static str, Vec<u8>)> {
        let mut files = self.maps.files();
        files.extend(self.nature.as_ref().and_then(Nature::file));
        files
    }

    /// Whether `key` comes to the same here and in `other`.
    pub(super) fn agrees(&self, other: &Self, key: &Key) -> bool {
        let file = |config: &Self| config.nature.as_ref().and_then(Nature::file);
        match key.name {
            "map" => self.map() == other.map(),
            "change-to" => self.maps.change() == other.maps.change(),
            "personality" if file(self) != file(other) => false,
            _ => self.value(key) == other.value(key),
        }
    }

    /// What a config file says for `key`, if it has a line for it.
    pub(super) fn value(&self, key: &Key) -> Option<toml::Value> {
        if (key.group == "Output" && key.name != "trace") || self.settings.unmet(key).is_some() {
            return None;
        }
        let (value, in_preset) = match key.name {
            "load" => (self.loaded.as_ref().map(|_| snapshot::FILE.into()), false),
            name if key.is_map() => (self.maps.value(name), false),
            name => (self.settings.get(name), self.preset.get(name).is_some()),
        };
        let set_below = || in_preset || self.loaded.as_ref().is_some_and(|loaded| loaded.sets(key));
        value.or_else(|| set_below().then(|| value::NONE.into()))
    }

    fn values(&self) -> impl Iterator<Item = (&'static Key, toml::Value)> {
        Key::all().iter().filter_map(|key| Some((key, self.value(key)?)))
    }
}
