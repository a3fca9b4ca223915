use affectum::shame::{Annotation, Emotion, Pair, Personality};
use affectum_formats::personalities::{self, Source};

use crate::refused;

#[test]
fn a_personality_is_loaded_by_name_or_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero");
    personalities::write(&path, &Personality::grumph()).unwrap();
    assert_eq!(personalities::load(&path).unwrap(), Personality::grumph());
    assert_eq!(personalities::load("Hero").unwrap(), Personality::hero());
    refused(personalities::load("grump"), "did you mean `grumph`?");
}

#[test]
fn a_file_in_the_wrong_place_is_told_where_it_belongs() {
    let stored = personalities::encode(&Personality::hero()).unwrap();
    refused(Source::parse("a", &stored, &Personality::hero()), "give it as --base");
    refused(personalities::parse("a", b"[emotions]"), "`affectum train` makes one");
    refused(personalities::parse("a", b"event\nwin"), "`affectum train` makes one");
    refused(personalities::parse("a", &stored[..stored.len() / 2]), "is cut short");
}

#[test]
fn a_source_is_recognised_by_its_content() {
    let is_description = |text: &str| {
        let source = Source::parse("a", text.as_bytes(), &Personality::neutral());
        matches!(source.unwrap(), Source::Description(_))
    };
    assert!(is_description("# event, by event\n[emotions]\njoy = 'weak'"));
    assert!(!is_description("[draft] n = 20\nevent,after.joy\nwin,5"));
    assert!(!is_description("sep=;\nevent;after.joy\nwin;5"));
}

#[test]
fn a_personality_with_too_many_kinds_of_event_is_refused() {
    // The value ends with the events: their count, the length of the first name, that name.
    let neutral = Personality::neutral();
    let mut bytes = personalities::encode(&neutral).unwrap();
    let at = |name: &str| bytes.windows(name.len()).position(|it| it == name.as_bytes());
    let first = neutral.events().filter_map(at).min().unwrap();
    bytes.truncate(first - 16);
    bytes.extend(100_001_u64.to_le_bytes());
    bytes.resize(bytes.len() + 100_001 * (8 + 9 + 8 + 9), 0);
    let length = bytes.len() as u64 - 36;
    bytes[28..36].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    refused(personalities::parse("a", &bytes), "kinds of event is 100001");
}

/// Users keep such files, so this one is never regenerated.
#[test]
fn a_personality_stored_in_version_1_still_feels_the_same() {
    let stored = personalities::parse("a", include_bytes!("data/personality-v1.bin")).unwrap();
    let rows = [
        Annotation::new("sale").with_info("price", 50.0),
        Annotation::new("decay"),
        Annotation::new("default").with_impulse(Pair::Hope, -60.5),
        Annotation::new("decay"),
    ];
    let last = stored.feel_rows(&rows).unwrap()[3];
    for (pair, value) in
        [(Pair::Joy, 30.643_641), (Pair::Hope, -17.284_033), (Pair::Pride, 23.033_510)]
    {
        assert!((last[pair] - value).abs() < 1e-6, "{pair}: {}", last[pair]);
    }
    assert_eq!((stored.name(), stored.can_feel(Emotion::Gloating)), ("shopkeeper", false));
}
