//! The score sheet: what was really played. The page owns it, and no request changes it.

use serde::{Deserialize, Serialize};

use super::comments::set_command;
use super::place::write_moves;
use crate::rules::{Outcome, Player, Reason};
use crate::study::record::{GameResult, Record};

const NAME_TAGS: [&str; 2] = ["White", "Black"];
const TERMINATION: &str = "Termination";
/// The endings that a record's `Termination` tag can name.
const TERMINATIONS: [(EndReason, &str); 3] = [
    (EndReason::Resignation, "resignation"),
    (EndReason::Agreement, "agreement"),
    (EndReason::Time, "time forfeit"),
];

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    /// A path.
    pub moves: String,
    /// An ending that the moves do not show.
    pub ending: Option<Ending>,
    names: [Option<String>; 2],
    clock: Option<Clock>,
}

/// All times are in milliseconds.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Clock {
    base: u32,
    increment: u32,
    /// What each move left on its mover's clock.
    left: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Ending {
    winner: Option<Side>,
    reason: EndReason,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    TooFewStones,
    Blocked,
    Line,
    FullBoard,
    Repetition,
    MoveLimit,
    Resignation,
    Agreement,
    Time,
    /// The record gives a result, and no reason.
    Record,
}

/// White is 0.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "0 | 1"))]
#[serde(into = "u8", try_from = "u8")]
pub struct Side(pub Player);

impl From<Side> for u8 {
    fn from(side: Side) -> Self {
        side.0 as u8
    }
}

impl TryFrom<u8> for Side {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let player = Player::BOTH.get(usize::from(number));
        player.copied().map(Self).ok_or("a side is 0 or 1")
    }
}

impl Ending {
    pub fn by_rule(outcome: Outcome) -> Self {
        let reason = match outcome.reason {
            Reason::TooFewStones => EndReason::TooFewStones,
            Reason::Blocked => EndReason::Blocked,
            Reason::Line => EndReason::Line,
            Reason::FullBoard => EndReason::FullBoard,
            Reason::Repetition => EndReason::Repetition,
            Reason::MoveLimit => EndReason::MoveLimit,
        };
        let winner = outcome.winner.map(Side);
        Self { winner, reason }
    }

    pub fn result(self) -> GameResult {
        GameResult::finished(self.winner.map(|side| side.0))
    }

    /// What a record says of its end, beyond what its last position does.
    fn stated(record: &Record) -> Option<Self> {
        let winner = match record.result() {
            GameResult::Unknown => return None,
            GameResult::Win(winner) => Some(winner),
            GameResult::Draw => None,
        };
        if (record.game().outcome()).is_some_and(|outcome| outcome.winner == winner) {
            return None;
        }
        let tag = record.tag(TERMINATION);
        let named = TERMINATIONS.iter().find(|row| Some(row.1) == tag);
        Some(Self {
            winner: winner.map(Side),
            reason: named.map_or(EndReason::Record, |row| row.0),
        })
    }
}

impl Sheet {
    /// Takes a record's main line for the game. Its clocks stay in its comments.
    pub fn of(record: &Record) -> Self {
        Self {
            moves: write_moves(record.rules(), record.game().moves()),
            ending: Ending::stated(record),
            names: NAME_TAGS.map(|tag| record.tag(tag).map(String::from)),
            clock: None,
        }
    }

    /// States the result in a record whose main line is this sheet's.
    pub fn write_result(&self, record: &mut Record) {
        let by_rule = record.game().outcome().map(Ending::by_rule);
        let ending = self.ending.or(by_rule);
        record.set_result(ending.map_or(GameResult::Unknown, Ending::result));
        (record.tags).retain(|tag| !tag.0.eq_ignore_ascii_case(TERMINATION));
        let reason = ending.map(|ending| ending.reason);
        if let Some(&(_, word)) = TERMINATIONS.iter().find(|row| Some(row.0) == reason) {
            record.set_tag(TERMINATION, word);
        }
    }

    /// Puts the names and the clocks in a record whose main line is this sheet's.
    pub fn write_players(&self, record: &mut Record) {
        for (tag, name) in NAME_TAGS.into_iter().zip(&self.names) {
            if let Some(name) = name {
                record.set_tag(tag, name);
            }
        }
        let Some(clock) = &self.clock else { return };
        let control = format!("{}+{}", clock.base / 1000, clock.increment / 1000);
        record.set_tag("TimeControl", control);
        for (turn, milliseconds) in record.main.turns.iter_mut().zip(&clock.left) {
            let seconds = milliseconds / 1000;
            let minutes = seconds / 60 % 60;
            let command = format!("[%clk {}:{minutes:02}:{:02}]", seconds / 3600, seconds % 60);
            set_command(&mut turn.comments, &command);
        }
    }
}
