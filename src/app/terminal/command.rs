//! What the player may type.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;

use crate::rules::{Player, Variant, excerpt};

pub const TOP_LEVEL: u8 = 20;

pub const HELP: &str = "Type a move or a command:
  b2          place a stone
  b2-b4       move a stone; b2 b4 does the same
  b2xd6       close a mill and take d6; or leave out xd6, and you are asked
  moves       list the legal moves
  hint        suggest a move
  undo        take back your last move
  resign      give up this game
  board       show the board again
  new [GAME]  start again: nine, twelve, lasker, six, three or tictactoe
  side SIDE   play white, black, random or both
  level N     the engine's strength, from 0 to 20
  time T      the engine's time for a move, as in 500ms or 2s
  save [FILE] save the game as PGN
  load FILE   go on with a saved game
  quit        leave";

/// Whose stones the player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Side {
    #[value(aliases = ["w", "x"])]
    White,
    #[value(aliases = ["b", "o"])]
    Black,
    Random,
    Both,
}

impl Side {
    pub(super) fn engine_side(self, rng: &mut fastrand::Rng) -> Option<Player> {
        match self {
            Self::White => Some(Player::Black),
            Self::Black => Some(Player::White),
            Self::Random => rng.choice(Player::BOTH),
            Self::Both => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Nothing,
    /// In our spelling, but not yet known to be legal.
    Move(String),
    Moves,
    Hint,
    Undo,
    Resign,
    Board,
    New(Option<Variant>),
    Side(Side),
    Level(u8),
    Time(Duration),
    Save(Option<PathBuf>),
    Load(PathBuf),
    Help,
    Quit,
}

impl FromStr for Command {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let file = || expand(rest.trim_matches(['"', '\'']));
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("", _) => Self::Nothing,
            ("moves", "") => Self::Moves,
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("resign", "") => Self::Resign,
            ("board", "") => Self::Board,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            ("new", "") => Self::New(None),
            ("new" | "game", name) => Self::New(Some(name.parse().map_err(|e| format!("{e}"))?)),
            ("side", side) => Self::Side(
                Side::from_str(side, true).map_err(|_| "a side is white, black, random or both")?,
            ),
            ("level", level) => Self::Level(parse_level(level)?),
            ("time" | "movetime", time) => Self::Time(parse_time(time)?),
            ("save", "") => Self::Save(None),
            ("save", _) => Self::Save(Some(file())),
            ("load", "") => return Err("name the file, as in load game.pgn".into()),
            ("load", _) => Self::Load(file()),
            _ if line.chars().nth(1).is_some_and(|c| c.is_ascii_digit()) => Self::Move(tidy(line)),
            _ => {
                let line = excerpt(line);
                return Err(format!(
                    "'{line}' is neither a move nor a command; type help"
                ));
            }
        })
    }
}

/// The path that a shell would make of a name, as far as `~/` goes.
fn expand(file: &str) -> PathBuf {
    match (file.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => file.into(),
    }
}

/// A move without its spaces, and with the dash that `b2 b4` and `b2b4` leave out.
fn tidy(text: &str) -> String {
    let mut text: String = text.split_whitespace().collect();
    if let [_, b'0'..=b'9', b'a'..=b'w' | b'A'..=b'W', ..] = text.as_bytes() {
        text.insert(2, '-');
    }
    text
}

pub fn parse_level(text: &str) -> Result<u8, String> {
    let level = text.parse().ok().filter(|&level| level <= TOP_LEVEL);
    level.ok_or_else(|| format!("a level is a number from 0 to {TOP_LEVEL}"))
}

/// A time with its unit, or a number of milliseconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let milliseconds = text.parse().map(Duration::from_millis).ok();
    let allowed = Duration::from_millis(1)..=Duration::from_secs(3600);
    (milliseconds.or_else(|| humantime::parse_duration(text).ok()))
        .filter(|time| allowed.contains(time))
        .ok_or_else(|| "a time is from 1ms to 1h, as in 500ms or 2s".into())
}
