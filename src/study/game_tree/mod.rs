//! A game that is being played, with undo and redo. No move is ever removed: those that were taken
//! back and played otherwise stay as variations.

mod node;

use super::record::{GameResult, Line, MAX_GAME_BYTES, MAX_NESTING, Record};
use crate::rules::{Move, MoveError, Player, Referee};
use node::{Fork, NodeId};

/// Why an edit changed nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("the game has no such position")]
    NoSuchNode,
    #[error("the game is over")]
    GameOver,
    #[error("this needs a move on the board")]
    AtStart,
    #[error("there is no move of yours to take back")]
    NothingToUndo,
    #[error("there is no move to play again")]
    NothingToRedo,
    #[error("a game has at most {} MiB of text, and variations {MAX_NESTING} deep", MAX_GAME_BYTES >> 20)]
    TooLarge,
}

/// A record, and the node of it that is on the board.
#[derive(Clone, Debug)]
pub struct GameTree {
    record: Record,
    node: NodeId,
    game: Referee,
}

/// Starts at the end of the main line.
impl From<Record> for GameTree {
    fn from(record: Record) -> Self {
        let game = record.game();
        let node = NodeId {
            forks: Vec::new(),
            played: game.moves().len(),
        };
        Self { record, node, game }
    }
}

impl GameTree {
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game up to the current node.
    pub fn game(&self) -> &Referee {
        &self.game
    }

    /// The result and its reason, if the game is over at the current node.
    pub fn ending(&self) -> Option<(GameResult, String)> {
        if self.is_at_end() {
            self.record.ending()
        } else {
            Record::new(&self.game).ending()
        }
    }

    /// The node that these moves reach from the start.
    fn find(&self, moves: &[Move]) -> Option<NodeId> {
        NodeId::find(&self.record.main, moves)
    }

    fn go_to(&mut self, node: NodeId) -> Result<(), EditError> {
        let moves = node.moves(&self.record.main).ok_or(EditError::NoSuchNode)?;
        self.game = Referee::from_setup(self.record.rules, self.record.start);
        self.node = node.normalised();
        Ok(moves.into_iter().try_for_each(|mv| self.game.play(mv))?)
    }

    /// Follows a move that the tree has, or else adds it: as a variation, unless its line is open.
    fn play(&mut self, mv: Move) -> Result<(), EditError> {
        let mut game = self.game.clone();
        game.play(mv)?;
        if let Some(node) = self.find(game.moves()) {
            return self.go_to(node);
        }
        let at_end = self.is_at_end();
        let closed = self.record.result != GameResult::Unknown;
        self.edit(|record, node| {
            let turns = &mut node.line(&mut record.main).turns;
            let mut added = Line::of(&[mv]);
            // PGN has no place for a try after the result, but for a variation on the last move.
            if let Some(last) = turns.last().filter(|_| at_end && closed) {
                added = Line::of(&[last.mv, mv]);
                node.played -= 1;
            }
            if let Some(turn) = turns.get_mut(node.played) {
                *node = node.variation(turn.variations.len());
                node.played = added.turns.len();
                turn.variations.push(added);
            } else {
                turns.extend(added.turns);
                node.played += 1;
                if at_end {
                    record.reopen();
                }
            }
        })
    }

    /// Plays a move of the game itself: what the main line had in its place becomes a variation.
    pub fn play_main(&mut self, mv: Move) -> Result<(), EditError> {
        self.play(mv).and_then(|()| self.promote())
    }

    /// Makes the current line the main one.
    fn promote(&mut self) -> Result<(), EditError> {
        if self.node.forks.is_empty() {
            return Ok(());
        }
        self.edit(|record, node| {
            record.note_result();
            let mut before = 0;
            for Fork { played, variation } in node.forks.drain(..) {
                before += played;
                let mut demoted = record.main.split_off(before);
                let mut others = std::mem::take(&mut demoted.turns[0].variations);
                let mut promoted = others.remove(variation);
                let first = &mut promoted.turns[0];
                first.comments.splice(..0, promoted.comments);
                first.variations.extend([demoted].into_iter().chain(others));
                record.main.turns.extend(promoted.turns);
            }
            node.played += before;
            record.reopen();
        })
    }

    /// Ends the game at the current node, with `loser` giving up.
    pub fn resign(&mut self, loser: Player) -> Result<(), EditError> {
        self.declare(Some(loser.opponent()))
    }

    /// Ends the game at the current node.
    pub fn agree_draw(&mut self) -> Result<(), EditError> {
        self.declare(None)
    }

    /// Makes the current node the end of the main line. What followed stays as a variation.
    pub fn end_here(&mut self) -> Result<(), EditError> {
        self.promote()?;
        if self.is_at_end() {
            return Ok(());
        }
        let last = self.node.played.checked_sub(1).ok_or(EditError::AtStart)?;
        self.edit(|record, node| {
            record.note_result();
            let mut sequel = Line::of(&[record.main.turns[last].mv]);
            sequel.turns.extend(record.main.turns.drain(node.played..));
            record.main.turns[last].variations.push(sequel);
            record.reopen();
        })
    }

    /// Withdraws a resignation or an agreed draw, or else goes back to the last turn that was not
    /// the `engine`'s.
    pub fn undo(&mut self, engine: Option<Player>) -> Result<(), EditError> {
        if self.is_at_end() && self.record.is_declared() {
            self.record.reopen();
            return Ok(());
        }
        let mut game = self.game.clone();
        let mut node = self.node.clone();
        loop {
            game.undo().ok_or(EditError::NothingToUndo)?;
            node.played -= 1;
            node = node.normalised();
            if engine != Some(game.position().side_to_move()) {
                return self.go_to(node);
            }
        }
    }

    /// Goes forward by one move, and by the `engine`'s replies to it.
    pub fn redo(&mut self, engine: Option<Player>) -> Result<(), EditError> {
        (self.go_to(self.node.next())).map_err(|_| EditError::NothingToRedo)?;
        while engine == Some(self.game.position().side_to_move())
            && self.go_to(self.node.next()).is_ok()
        {}
        Ok(())
    }

    fn declare(&mut self, winner: Option<Player>) -> Result<(), EditError> {
        if self.ending().is_some() {
            return Err(EditError::GameOver);
        }
        self.end_here().map(|()| self.record.declare(winner))
    }

    fn is_at_end(&self) -> bool {
        self.node.forks.is_empty() && self.node.played == self.record.main.turns.len()
    }

    /// Makes a change, unless the record could then not be read back.
    fn edit(&mut self, change: impl FnOnce(&mut Record, &mut NodeId)) -> Result<(), EditError> {
        let mut record = self.record.clone();
        let mut node = self.node.clone();
        change(&mut record, &mut node);
        if record.main.depth() > MAX_NESTING || record.to_string().len() > MAX_GAME_BYTES {
            return Err(EditError::TooLarge);
        }
        self.record = record;
        self.go_to(node)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::study::pgn;
    use crate::text::plain;

    fn read(text: &str) -> Record {
        text.parse().unwrap()
    }

    /// Makes the edits, which are words or moves, and gives the plies on the board and the move text.
    fn edited(start: &str, edits: &str) -> String {
        let mut tree = GameTree::from(read(start));
        for edit in edits.split(' ') {
            let done = match edit {
                "undo" => tree.undo(None),
                "takeback" => tree.undo(Some(Player::Black)),
                "redo" => tree.redo(Some(Player::Black)),
                "promote" => tree.promote(),
                "resign" => tree.resign(Player::White),
                mv => tree.play(tree.game().parse_move(mv).unwrap()),
            };
            done.unwrap();
        }
        let text = tree.record().to_string();
        let moves = plain(text.split_once("\n\n").unwrap().1);
        format!("{}: {moves}", tree.game().moves().len())
    }

    #[test]
    fn edits_give_the_expected_tree() {
        for (edits, expected) in [
            ("undo c3 c4", "3: 1. a1 b2 (1... c3 2. c4) *"),
            ("undo c3 undo b2", "2: 1. a1 b2 (1... c3) *"),
            ("undo c3 promote", "2: 1. a1 c3 (1... b2) *"),
            ("takeback redo", "2: 1. a1 b2 *"),
            ("resign undo", "2: 1. a1 b2 *"),
            ("resign c3", "3: 1. a1 b2 (1... b2 2. c3) 0-1"),
            ("undo resign", "1: 1. a1 (1. a1 b2) 0-1"),
        ] {
            assert_eq!(edited("1. a1 b2", edits), expected);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_edit_loses_a_move(edits in prop::collection::vec((0..12, 0..3_usize), 50)) {
            let mut tree = GameTree::from(read("1. a1"));
            let mut entered = Vec::new();
            for (edit, choice) in edits {
                let Some(&mv) = tree.game().legal_moves().get(choice) else {
                    continue;
                };
                let _ = match edit {
                    0..4 => tree.play(mv),
                    4..6 => tree.play_main(mv),
                    6..9 => tree.undo([None, Some(Player::White)][choice % 2]),
                    9 => tree.redo(None),
                    10 => tree.promote(),
                    _ => tree.agree_draw(),
                };
                entered.push(tree.game().moves().to_vec());
                prop_assert!(entered.iter().all(|moves| tree.find(moves).is_some()));
                let mut copy = GameTree::from(pgn::read(&tree.record().to_string())?);
                copy.go_to(copy.find(tree.game().moves()).unwrap())?;
                prop_assert_eq!((copy.record(), copy.game()), (tree.record(), tree.game()));
            }
        }
    }
}
