//! What the player may type.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;

use crate::engine::FULL_STRENGTH;
use crate::rules::{Player, Variant, excerpt};
use crate::study::puzzles::HARDEST;

pub const HELP: &str = "Type a move or a command:
  b2            place a stone
  b2-b4         move a stone; b2 b4 does the same
  b2xd6         close a mill and take d6; or leave out xd6, and you are asked
  moves         list the legal moves
  board         show the board again
  history       show the moves so far
  rules         explain the rules in force
  hint          suggest a move
  eval          say who stands better
  review        judge each move so far
  undo, redo    take back your last move, or play it again
  draw, resign  offer a draw, or give up
  puzzle [N]    solve a puzzle, of difficulty 1 to 10; back returns to your game
  new [GAME]    start again, in the same game or another
  rule NAME=V   start again with a house rule, as in rule Flying=false
  fen [TEXT]    show the position as text, or start from one
  side SIDE     play white, black, random or both
  level N       the engine's strength, from 0 to 20
  time T        the engine's time for a move, as in 500ms or 2s
  save [FILE]   save the game as PGN
  load FILE     go on with a saved game
  quit          leave";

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
    /// One move or more, as they were typed.
    Play(String),
    Moves,
    History,
    Fen,
    Rules,
    Hint,
    Eval,
    Review,
    Undo,
    Redo,
    Resign,
    Draw,
    Puzzle(Option<u8>),
    Back,
    Position(String),
    Rule(String, String),
    Board,
    New(Option<Variant>),
    Side(Side),
    Level(u32),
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
            ("history", "") => Self::History,
            ("fen" | "position", "") => Self::Fen,
            ("fen" | "position", _) => Self::Position(rest.into()),
            ("rules" | "rule", "") => Self::Rules,
            ("rules" | "rule", _) => {
                let (name, value) = rest
                    .split_once('=')
                    .or(rest.split_once(' '))
                    .unwrap_or((rest, ""));
                Self::Rule(name.into(), value.into())
            }
            ("eval", "") => Self::Eval,
            ("review", "") => Self::Review,
            ("redo", "") => Self::Redo,
            ("puzzle" | "puzzles", "") => Self::Puzzle(None),
            ("puzzle" | "puzzles", difficulty) => Self::Puzzle(Some(
                (difficulty
                    .parse()
                    .ok()
                    .filter(|number| (1..=HARDEST).contains(number)))
                .ok_or_else(|| format!("a difficulty is a number from 1 to {HARDEST}"))?,
            )),
            ("back", "") => Self::Back,
            ("draw", "") => Self::Draw,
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
            _ if is_move(line) => Self::Play(line.into()),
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

/// Whether a line starts with a point, after any move number or `x`.
fn is_move(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || ". xX×".contains(c));
    rest.chars().nth(1).is_some_and(|c| c.is_ascii_digit())
}

pub fn parse_level(text: &str) -> Result<u32, String> {
    let level = text.parse().ok().filter(|&level| level <= FULL_STRENGTH);
    level.ok_or_else(|| format!("a level is a number from 0 to {FULL_STRENGTH}"))
}

/// A time with its unit, or a number of milliseconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let milliseconds = text.parse().map(Duration::from_millis).ok();
    let allowed = Duration::from_millis(1)..=Duration::from_secs(3600);
    (milliseconds.or_else(|| humantime::parse_duration(text).ok()))
        .filter(|time| allowed.contains(time))
        .ok_or_else(|| "a time is from 1ms to 1h, as in 500ms or 2s".into())
}
