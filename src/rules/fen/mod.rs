//! Positions as text, in four spellings. Each has a file that both reads and writes it.

mod gbgp;
mod mfen;
mod ours;
mod sanmill;
mod soundness;

use super::setup::{LARGEST_COUNTER, Setup};
use super::{Move, Outcome, Player, Point, Position, Rules, excerpt};

/// Why a position was refused. Its message names the text and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad position '{text}': {fault}")]
pub struct PositionError {
    text: String,
    pub(crate) fault: PositionFault,
}

/// What is wrong with a position. The faults that a board editor can cause have their own cases,
/// so that a front end can word them in its user's language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionFault {
    #[error(
        "{player} has {total} stones {}on the board and in hand, but plays with {most}",
        if *.has_marks { "marked, " } else { "" }
    )]
    StoneCount {
        player: Player,
        total: u32,
        most: u32,
        has_marks: bool,
    },
    #[error("both sides have fewer than three stones")]
    BothBelowThree,
    #[error("{0} has a line already, so it cannot be {0}'s turn")]
    LineAlready(Player),
    #[error("X moves first and the sides take turns, so the counts are off")]
    CountsOff,
    #[error("it has marked points, but the placing is over")]
    MarksAfterPlacing,
    #[error("{0}")]
    Other(String),
}

impl From<String> for PositionFault {
    fn from(reason: String) -> Self {
        Self::Other(reason)
    }
}

impl From<&str> for PositionFault {
    fn from(reason: &str) -> Self {
        Self::Other(reason.into())
    }
}

/// A way to write positions. MFEN and Sanmill's know only the boards of three rings, and GBGP's
/// has no room for more than the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Ours,
    Mfen,
    Gbgp,
    Sanmill,
}

/// A value, or the reason that the text gives none.
type Read<T> = Result<T, String>;

impl Rules {
    /// Reads a position in any spelling.
    pub(crate) fn read_position(&self, text: &str) -> Result<Setup, PositionError> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let setup = match fields[..] {
            [] => Err("it is empty".into()),
            [first, ..] if first.starts_with("MFEN") => mfen::read(self, &fields),
            [only] if only.contains(':') => gbgp::read(self, only),
            [board, ..] if self.variant.has_rings() && board.contains(['*', '@', 'O']) => {
                sanmill::read(self, &fields)
            }
            _ => ours::read(self, &fields),
        };
        setup.map_err(|fault| PositionError {
            text: excerpt(text.trim()),
            fault,
        })
    }

    /// Writes a position that has no history, unless the spelling cannot hold it.
    pub(crate) fn write_position(&self, setup: Setup, spelling: Spelling) -> Option<String> {
        self.spell(setup, self.verdict(setup, 1), spelling)
    }

    /// Writes a position with the game's result, for the spellings that state one.
    pub(super) fn spell(
        &self,
        setup: Setup,
        outcome: Option<Outcome>,
        spelling: Spelling,
    ) -> Option<String> {
        let has_three_rings = self.layout().names.len() == Point::COUNT;
        match spelling {
            Spelling::Ours => Some(self.setup_text(setup)),
            Spelling::Gbgp => gbgp::write(self, setup.position),
            Spelling::Mfen => has_three_rings.then(|| mfen::write(self, setup, outcome)),
            Spelling::Sanmill => has_three_rings.then(|| sanmill::write(self, setup)),
        }
    }

    /// Writes a position in our spelling, with the counters unless a reader would infer them.
    pub(crate) fn setup_text(&self, setup: Setup) -> String {
        ours::write(self, setup)
    }

    /// Writes a position in our spelling, without counters.
    pub(crate) fn position_text(&self, position: impl Into<Position>) -> String {
        self.setup_text(self.setup(position))
    }
}

fn side_letter(player: Player) -> char {
    ['w', 'b'][player as usize]
}

fn read_counter(text: &str) -> Read<u32> {
    let counter = text.parse().ok();
    counter
        .filter(|&counter| counter <= LARGEST_COUNTER)
        .ok_or_else(|| {
            let text = excerpt(text);
            format!("'{text}' is not a number from 0 to {LARGEST_COUNTER}")
        })
}

fn read_point(rules: &Rules, name: &str) -> Read<Point> {
    let point = rules.point(name);
    point.ok_or_else(|| format!("{} is not a point on this board", excerpt(name)))
}

/// Reads White's and Black's values of a field.
fn read_pair<T>(text: &str, separator: char, read: impl Fn(&str) -> Read<T>) -> Read<[T; 2]> {
    let (white, black) = text.split_once(separator).ok_or_else(|| {
        let text = excerpt(text);
        format!("'{text}' needs White's and Black's values, with '{separator}' between")
    })?;
    Ok([read(white)?, read(black)?])
}

/// A number of removals.
fn read_owed(text: &str) -> Read<u8> {
    let owed = text
        .parse()
        .ok()
        .filter(|&owed| owed <= Move::MOST_CAPTURES);
    owed.ok_or_else(|| format!("'{}' is no number of removals", excerpt(text)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{RULES, Referee, SplitGame, Variant};

    /// A game with some house rules at random. Few stones end it at odd moments.
    fn mixture(variant: Variant, rng: &mut fastrand::Rng) -> Rules {
        let mut rules = Rules::new(variant);
        for rule in RULES {
            let values = match rule.name {
                "Stones" => &["3", "4", "12"],
                _ => rule.words(),
            };
            if let Some(value) = rng.choice(values).filter(|_| rng.u8(..3) == 0) {
                let _ = rules.set(rule.name, value);
            }
        }
        rules
    }

    #[test]
    fn every_spelling_reads_back_at_every_token_of_every_game() {
        let mut rng = fastrand::Rng::with_seed(1);
        for variant in Variant::ALL.repeat(12) {
            let rules = mixture(variant, &mut rng);
            let mut game = SplitGame::new(Referee::new(rules));
            while game.referee().outcome().is_none() {
                game.play(rng.choice(game.legal_tokens()).unwrap()).unwrap();
                let setup = game.current().setup();
                for spelling in [Spelling::Ours, Spelling::Mfen, Spelling::Sanmill] {
                    let Some(text) = rules.write_position(setup, spelling) else {
                        continue;
                    };
                    let read = rules
                        .read_position(&text)
                        .unwrap_or_else(|error| panic!("{}: {error}", rules.summary()));
                    // Sanmill's marks have no owner, and MFEN's finished games no side to move.
                    let essence = |mut position: Position| {
                        position.marks = [position.marks().bits(), 0];
                        Some(position).filter(|_| !text.contains("- o o"))
                    };
                    assert_eq!(
                        essence(read.position),
                        essence(setup.position),
                        "{}: {text}",
                        rules.summary()
                    );
                    assert_eq!(rules.write_position(read, spelling).unwrap(), text);
                }
            }
        }
    }
}
