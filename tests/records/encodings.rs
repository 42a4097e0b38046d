//! A file has one encoding, which is recognised however its bytes arrive.

use std::io::{self, Read};

use moara::Rules;
use moara::record::Reader;

use super::{read, read_all};

/// A pipe that gives one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn names_survive_windows_1252() {
    for name in ["Zoë", "Müller", "José", "Søren", "François", "„Åsa“"] {
        let text = format!("[White \"{name}\"]\n1.\u{a0}a1 ½–½");
        let bytes = encoding_rs::WINDOWS_1252.encode(&text).0;
        assert_eq!(read(bytes), read(&text));
    }
}

#[test]
fn names_survive_utf16_and_a_slow_pipe() {
    for name in ["Ștefan", "Łukasz", "王伟", "Zoë 😀"] {
        let text = format!("[White \"{name}\"]\r\n1. a1 b6");
        for bytes in [
            text.clone().into_bytes(),
            utf16(&text, u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        ] {
            let record = read(&bytes);
            assert_eq!(record.tag("White"), Some(name));
            let mut trickled = Reader::new(Trickle(&bytes), Rules::default());
            assert_eq!(trickled.next().unwrap().unwrap(), record);
        }
    }
}

#[test]
fn the_first_accent_may_come_late() {
    let text = format!("{}[White \"Müller\"]\n1. a1", "% filler\n".repeat(20_000));
    let bytes = encoding_rs::WINDOWS_1252.encode(&text).0;
    assert_eq!(read(bytes).tag("White"), Some("Müller"));
}

#[test]
fn a_file_cut_within_a_character_keeps_its_names() {
    let text = "[White \"Zoë\"]\n1. a1 ; é";
    let record = read(&text.as_bytes()[..text.len() - 1]);
    assert_eq!(record.tag("White"), Some("Zoë"));
}

#[test]
fn a_game_in_another_encoding_than_its_file_gets_a_note() {
    let first = "[Event \"The club's evening of the first of March\"]\n1. a1 b6 2. d1 d6 *\n\n";
    let second = utf16("[White \"Ștefan\"]\n1. d1 d2 *\n", u16::to_le_bytes);
    let games = read_all([first.as_bytes(), &second].concat());
    let notes = Vec::from_iter(games.into_iter().map(|game| game.unwrap().notes().concat()));
    let lost = "line 4: some of its bytes are no text in the file's encoding, and are lost";
    assert_eq!(notes, ["", lost]);
}
