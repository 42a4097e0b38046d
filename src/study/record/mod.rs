//! A recorded game: its tags, its tree of moves and its result. `pgn` and `import` read it.

mod ending;
mod error;
mod numbering;

use std::fmt;

pub use error::ReadError;
pub use numbering::Numbering;

use crate::rules::{Move, Player, Referee, Rules, Setup};

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 2 << 20;
/// The most points, numbers, marks, comments and so on, which take more memory than their text.
pub const MAX_GAME_TOKENS: usize = 250_000;
/// How deep variations may nest.
pub const MAX_NESTING: usize = 64;

/// One game, whose moves are all legal. `Display` writes it as PGN, with a blank line after it.
///
/// ```
/// use moara::record::Record;
///
/// let mut record: Record = "1. D6 F4 2. B4 Black resigns".parse()?;
/// assert_eq!(record.game().moves().len(), 3);
/// record.set_tag("White", "Ana");
/// assert!(record.to_string().ends_with("1. d6 f4\n2. b4 1-0\n\n"));
/// # Ok::<(), moara::record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, in order. The tags that say what the other fields hold (`Result`,
    /// `Variant`, `FEN` and so on) are not listed here: the writer derives them.
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) rules: Rules,
    pub(crate) start: Setup,
    pub(crate) main: Line,
    pub(crate) result: GameResult,
    pub(crate) notes: Vec<String>,
}

/// The main line or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves, in order.
    pub turns: Vec<Turn>,
}

/// A move with its annotations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The whole turn.
    pub mv: Move,
    /// PGN's numeric glyphs, of which 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub marks: Vec<u8>,
    /// The comments after it.
    pub comments: Vec<String>,
    /// Lines that replace this move.
    pub variations: Vec<Line>,
}

/// The usual spellings of the glyphs `$1` to `$6`.
pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The result that a record states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Player),
    /// `1/2-1/2`.
    Draw,
    /// `*`: unfinished, or not told.
    Unknown,
}

impl GameResult {
    /// The result of a game that is over.
    pub(crate) fn finished(winner: Option<Player>) -> Self {
        winner.map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Player::White) => "1-0",
            Self::Win(Player::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}

impl Record {
    /// The record of a game so far, with the referee's result and no tags.
    pub fn new(game: &Referee) -> Self {
        Self {
            tags: Vec::new(),
            rules: game.rules(),
            start: game.start(),
            main: Line::of(game.moves()),
            result: game
                .outcome()
                .map_or(GameResult::Unknown, |end| GameResult::finished(end.winner)),
            notes: Vec::new(),
        }
    }

    /// The game and its house rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The game before its first move.
    pub fn start(&self) -> Referee {
        Referee::from_setup(self.rules, self.start)
    }

    /// The main line, with its comments and variations.
    pub fn main_line(&self) -> &Line {
        &self.main
    }

    /// What the record says, which need not be what the referee would.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// States a result, as for a game that was decided off the board.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
    }

    /// What whoever opens the record should know about how it was read. Notes are not written.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Each tag's name and value, but for those of the rules, the start and the result.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// The value of a tag, whose name may be in either case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|t| t.0.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Replaces a tag's value, or adds the tag after the others.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        let tags = &mut self.tags;
        match tags.iter_mut().find(|t| t.0.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => tags.push((name.into(), value.into())),
        }
    }

    /// Whether it has neither a move nor a position of its own.
    pub(crate) fn is_empty(&self) -> bool {
        self.main.turns.is_empty() && self.has_usual_start()
    }

    pub(crate) fn has_usual_start(&self) -> bool {
        self.start == Referee::new(self.rules).start()
    }

    /// The length of the main line as Sanmill counts it, with each removal a ply of its own.
    pub(crate) fn ply_count(&self) -> usize {
        self.main
            .turns
            .iter()
            .flat_map(|turn| turn.mv.tokens())
            .count()
    }

    /// The number of each move of the main line: `7.` or `7...`.
    pub(crate) fn numbers(&self) -> Vec<String> {
        let mut numbering = Numbering::new(self.start);
        let turns = self.main.turns.iter();
        turns.map(|turn| numbering.label(turn.mv)).collect()
    }

    /// The game at the end of the main line.
    pub fn game(&self) -> Referee {
        let mut game = self.start();
        for turn in &self.main.turns {
            game.play(turn.mv).expect("a record holds legal moves");
        }
        game
    }
}

impl Line {
    /// Bare moves.
    pub(crate) fn of(moves: &[Move]) -> Self {
        Self {
            comments: Vec::new(),
            turns: moves.iter().copied().map(Turn::new).collect(),
        }
    }

    /// Takes away the turns from this index on, as a line of their own.
    pub(crate) fn split_off(&mut self, index: usize) -> Self {
        Self {
            comments: Vec::new(),
            turns: self.turns.split_off(index),
        }
    }

    /// How deep its variations nest.
    pub(crate) fn depth(&self) -> usize {
        let variations = self.turns.iter().flat_map(|turn| &turn.variations);
        variations.map(|line| line.depth() + 1).max().unwrap_or(0)
    }

    /// Adds a comment after the last move.
    pub(crate) fn comment(&mut self, text: String) {
        match self.turns.last_mut() {
            _ if text.is_empty() => {}
            Some(turn) => turn.comments.push(text),
            None => self.comments.push(text),
        }
    }
}

impl Turn {
    pub(crate) fn new(mv: Move) -> Self {
        Self {
            mv,
            marks: Vec::new(),
            comments: Vec::new(),
            variations: Vec::new(),
        }
    }
}
