use std::io::Cursor;

use affectum_formats::Result;
use affectum_formats::maps::{self, LoadedMap, Options};
use image::{DynamicImage, GrayAlphaImage, GrayImage, ImageFormat};

use crate::maps::{options, rows};
use crate::{refused, saved};

const THRESHOLDS: &str = "free_thresh: 0.2\noccupied_thresh: 0.65\n";

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn plain(bytes: &[u8]) -> Result<LoadedMap> {
    maps::parse("a", bytes, &Options::default())
}

fn ros(yaml: &str, image: &[u8]) -> Result<LoadedMap> {
    let yaml = format!("image: /home/robot/b.pgm\n{yaml}");
    maps::parse_with("a.yaml", yaml.as_bytes(), &[("b.pgm", image)], &Options::default())
}

#[test]
fn dark_pixels_are_walls_in_every_image_format() {
    let grey = DynamicImage::from(GrayImage::from_raw(2, 2, vec![0, 255, 255, 255]).unwrap());
    for bytes in [
        encode(grey.clone(), ImageFormat::Png),
        encode(grey.to_rgba16(), ImageFormat::Png),
        encode(grey.to_rgb8(), ImageFormat::Bmp),
        encode(grey.clone(), ImageFormat::Jpeg),
        b"P1\n2 2\n1 0\n0 0\n".into(),
        b"P2\r\n# a comment\r\n2 2\r\n15\r\n0 15\r\n15 15\r\n".into(),
        b"P5\n# a comment\n2 2\n1000\n\x00\xff\x03\xe8\x03\x00\x03\xe8".into(),
    ] {
        assert_eq!(rows(plain(&bytes)), "#./..", "{bytes:?}");
        let white = options(|it| it.wall = "white".parse().ok());
        assert_eq!(rows(maps::parse("a", &bytes, &white)), ".#/##");
        assert!(plain(&bytes[..bytes.len() * 2 / 3]).is_err());
    }
}

#[test]
fn transparent_is_floor_in_a_drawing_and_unknown_to_ros() {
    let image = GrayAlphaImage::from_raw(3, 1, vec![0, 0, 255, 0, 255, 255]).unwrap();
    let png = encode(image, ImageFormat::Png);
    assert_eq!(rows(plain(&png)), "...");
    assert_eq!(rows(ros(&format!("{THRESHOLDS}mode: scale"), &png)), "##.");
}

#[test]
fn a_small_image_that_claims_a_huge_size_is_refused() {
    refused(plain(b"P5 100000 100000 255 "), "4096 by 4096");
    let mut png = encode(GrayImage::new(1, 1), ImageFormat::Png);
    png[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    refused(plain(&png), "not 65536 by 65536");
}

#[test]
fn of_the_optional_chunks_of_a_png_only_transparency_is_read() {
    let with = |name: &[u8], data: &[u8]| {
        let mut png = encode(GrayImage::from_raw(2, 1, vec![0, 9]).unwrap(), ImageFormat::Png);
        let body = [name, data].concat();
        let (length, checksum) = (data.len() as u32, crc32fast::hash(&body));
        png.splice(33..33, [&length.to_be_bytes()[..], &body, &checksum.to_be_bytes()].concat());
        rows(plain(&png))
    };
    assert_eq!(with(b"tRNS", &[0, 9]), "#.");
    // Neither is valid, which only a decoder that reads them would find.
    assert_eq!(with(b"tEXt", b"no keyword"), "##");
    assert_eq!(with(b"fcTL", b"no frame"), "##");
}

#[test]
fn ros_frees_what_is_at_or_below_the_threshold() {
    // (255 − 204) / 255 is exactly 0.2.
    let image = b"P2 6 1 255 0 20 51 203 204 254";
    let read = |more| rows(ros(&format!("{THRESHOLDS}{more}"), image));
    assert_eq!(read("origin: [0, 0, 0] # metres\nnegate: 0"), "####..");
    assert_eq!(read("negate: true"), "...###");
    assert_eq!(read("mode: \"raw\""), "..####");
}

#[test]
fn ros_warns_when_unseen_cells_become_free() {
    let notes = ros(THRESHOLDS, b"P2 3 1 255 205 205 254").unwrap().notes;
    assert!(notes[0].to_string().starts_with("a.yaml:2: a `free_thresh` of 0.2 frees 2 grey"));
}

#[test]
fn a_grey_is_unknown_to_ros_only_in_a_trinary_map() {
    let notes = |more| {
        let reading = ros(&format!("{THRESHOLDS}{more}"), b"P2 4 1 255 205 128 50 0").unwrap();
        reading.notes.iter().map(|note| note.text().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(notes("")[1], "took 1 unknown cells as walls");
    assert_eq!(notes("mode: scale"), ["took 1 partly occupied cells as walls"]);
    assert_eq!(notes("mode: raw"), ["took 2 unknown and 1 partly occupied cells as walls"]);
    assert!(notes("mode: raw\nnegate: 1")[0].starts_with("`negate` has no effect"));
}

#[test]
fn ros_yaml_reads_the_same_however_it_was_saved() {
    for yaml in saved::as_text(&format!("# A map\n---\nimage: 'b.pgm'\n{THRESHOLDS}")) {
        let others = [("b.pgm", &b"P2 2 1 1 0 1"[..])];
        assert_eq!(rows(maps::parse_with("a", &yaml, &others, &Options::default())), "#.");
    }
}

#[test]
fn a_mistake_in_ros_yaml_gets_its_line() {
    refused(ros("free_tresh: 0.2", b""), "a.yaml:2: unknown key `free_tresh`; did you mean");
    refused(ros("free_thresh: 20", b""), "a.yaml:2: `free_thresh` must be between 0 and 1");
    refused(ros("mode: trinay", b""), "did you mean `trinary`?");
    refused(ros("image: c.pgm", b""), "a.yaml:2: `image` is given twice");
    refused(ros(THRESHOLDS, b"text"), "b.pgm: is not a PNG");
}
