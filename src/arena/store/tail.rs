//! Finds a last record that a kill or a power cut left half written.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

/// More than the longest record.
const WINDOW: u64 = 2 << 20;

/// How a file ends, with its length up to the last result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Clean(u64),
    Truncated(u64),
    /// With text that the runner did not write, and that is not ours to cut.
    Foreign,
}

impl Tail {
    /// Looks at the end of a file, and rewinds it. Only a record of this `event` passes for the
    /// runner's or, with none given, one that is near a match's tags.
    pub fn of(mut file: &File, event: Option<&str>) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(Self::Foreign);
        }
        let start = file.seek(SeekFrom::Start(metadata.len().saturating_sub(WINDOW)))?;
        let mut bytes = Vec::new();
        file.take(WINDOW).read_to_end(&mut bytes)?;
        file.rewind()?;
        let is_match = event.is_some() || String::from_utf8_lossy(&bytes).contains("[MatchId ");
        Ok(match is_match {
            true => Self::of_bytes(&bytes, start, event),
            false => Self::Foreign,
        })
    }

    /// The file, but for a last game that was cut short.
    pub fn whole_games(self, file: &File) -> impl Read {
        match self {
            Self::Truncated(whole) => file.take(whole),
            _ => file.take(u64::MAX),
        }
    }

    fn of_bytes(bytes: &[u8], start: u64, event: Option<&str>) -> Self {
        let mut offset = 0;
        let mut end = 0;
        for line in bytes.split_inclusive(|byte| b"\n\r".contains(byte)) {
            if let Some(length) = length_up_to_result(line) {
                end = offset + length;
            }
            offset += line.len();
        }
        let whole = start + end as u64;
        // After a power cut, a file may end in zeros.
        let rest = String::from_utf8_lossy(&bytes[end..]);
        let written = rest
            .trim_end_matches(['\0', char::REPLACEMENT_CHARACTER])
            .trim();
        let escaped = event.map(|event| event.replace('\\', "\\\\").replace('"', "\\\"") + "\"]");
        let opening = format!("[Event \"{}", escaped.unwrap_or_default());
        if end == 0 && start > 0 {
            Self::Foreign
        } else if rest.trim().is_empty() {
            Self::Clean(whole)
        } else if opening.starts_with(written) || written.rfind(&opening) == Some(0) {
            Self::Truncated(whole)
        } else {
            Self::Foreign
        }
    }
}

/// Where a game's result ends in this line, if it has one outside its tags and comments.
fn length_up_to_result(line: &[u8]) -> Option<usize> {
    const RESULTS: [&[u8]; 3] = [b"1-0", b"0-1", b"1/2-1/2"];
    let mut in_comment = false;
    for (at, byte) in line.iter().enumerate() {
        match byte {
            b'{' => in_comment = true,
            b'}' => in_comment = false,
            _ if in_comment => {}
            b'[' | b';' => break,
            _ => {
                if let Some(result) = RESULTS.iter().find(|it| line[at..].starts_with(it)) {
                    return Some(at + result.len());
                }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_at_any_byte_keeps_the_whole_games() {
        let game = "[Event \"moara match\"]\n[White \"é 1-0\"]\n\n1. a1 {! 0-1 ('0-1')} 1/2-1/2";
        let file = format!("{game}\n\n{game}\n\n");
        let ends = [0, game.len(), 2 * game.len() + 2];
        for cut in 0..=file.len() {
            let end = ends.into_iter().rfind(|&end| end <= cut).unwrap();
            let whole = end as u64;
            let clean = cut == 0 || (end > 0 && cut <= end + 2);
            let expected = [Tail::Truncated(whole), Tail::Clean(whole)][usize::from(clean)];
            assert_eq!(
                Tail::of_bytes(&file.as_bytes()[..cut], 0, Some("moara match")),
                expected
            );
        }
        assert_eq!(
            Tail::of_bytes(b"1. a1 1-0\n\n\0\0", 0, None),
            Tail::Truncated(9)
        );
        assert_eq!(Tail::of_bytes(b"my notes", 0, None), Tail::Foreign);
    }

    #[test]
    fn a_finished_game_is_never_cut_off_however_it_was_saved_again() {
        let tail = |text: &str| Tail::of_bytes(text.as_bytes(), 0, Some("x"));
        for game in [
            "[Event \"x\"]\r\r1. a1 1-0",
            "[Event \"x\"]\n\n1. a1\u{a0}1-0",
            "[Event \"x\"]\n\n1. a1 {wrapped\ncomment}1-0",
        ] {
            assert_eq!(tail(game), Tail::Clean(game.len() as u64), "{game}");
            assert_eq!(tail(&format!("{game} {{a note}}")), Tail::Foreign, "{game}");
        }
    }
}
