//! Builds a game's tree from its move text, piece by piece, with every move checked.

use std::fmt::Display;

use crate::rules::{Move, MoveError, SplitGame};
use crate::study::record::{Line, MAX_NESTING, Numbering, ReadError, Record, Turn};

/// A game that is being read. After an error it is good only for describing that error.
///
/// Where a method takes `at`, that is the line of the text to blame.
pub struct GameBuilder {
    pub record: Record,
    /// The game up to the last token.
    game: SplitGame,
    /// Those that are open, the innermost last.
    variations: Vec<OpenVariation>,
}

struct OpenVariation {
    line: Line,
    opened_at: usize,
    /// The last moves of the parent line, which were taken back at this line's first move.
    replaced: Vec<Move>,
}

impl GameBuilder {
    /// Takes a record that has its rules and its start, but no moves.
    pub fn new(record: Record) -> Self {
        Self {
            game: SplitGame::new(record.start()),
            record,
            variations: Vec::new(),
        }
    }

    pub fn game(&self) -> &SplitGame {
        &self.game
    }

    pub fn is_in_main_line(&self) -> bool {
        self.variations.is_empty()
    }

    /// The line that moves now join.
    pub fn line(&mut self) -> &mut Line {
        match self.variations.last_mut() {
            Some(variation) => &mut variation.line,
            None => &mut self.record.main,
        }
    }

    /// Plays a step or a single removal. Its turn joins the line at once, to take annotations.
    pub fn play(&mut self, action: &str) -> Result<(), MoveError> {
        let is_removal = action.starts_with('x');
        if self.line().turns.is_empty() {
            self.branch_off(is_removal);
        }
        let was_pending = self.game.pending().is_some();
        if let Err(error) = self.game.play_text(action) {
            let may_be_extra = is_removal && !was_pending;
            let better = may_be_extra.then(|| self.as_part_of_last_turn(action));
            return Err(better.flatten().unwrap_or(error));
        }
        let last = self.game.referee().moves().last().copied();
        let mv = self.game.pending().or(last).expect("a token was played");
        match self.line().turns.last_mut() {
            Some(turn) if was_pending => turn.mv = mv,
            _ => self.line().turns.push(Turn::new(mv)),
        }
        Ok(())
    }

    /// A mark before a line's first move belongs to nothing.
    pub fn mark(&mut self, mark: u8) {
        if let Some(turn) = self.line().turns.last_mut() {
            turn.marks.push(mark);
        }
    }

    pub fn comment(&mut self, text: String) {
        self.line().comment(text);
    }

    pub fn open_variation(&mut self, at: usize) -> Result<(), ReadError> {
        if self.variations.len() == MAX_NESTING {
            let reason = format!("variations nest at most {MAX_NESTING} deep");
            return Err(ReadError::at(at, reason));
        }
        if self.line().turns.is_empty() {
            let reason = "a variation comes after the move it replaces";
            return Err(ReadError::at(at, reason));
        }
        self.variations.push(OpenVariation {
            line: Line::default(),
            opened_at: at,
            replaced: Vec::new(),
        });
        Ok(())
    }

    /// Hangs the variation on the move that it replaces, and returns to the parent line.
    pub fn close_variation(&mut self, at: usize) -> Result<(), ReadError> {
        self.require_whole_turn(at)?;
        let Some(OpenVariation { line, replaced, .. }) = self.variations.pop() else {
            return Err(ReadError::at(at, "')' closes no variation"));
        };
        self.take_back(line.turns.len());
        for &mv in &replaced {
            self.game.play(mv).expect("it was legal before");
        }
        let turns = &mut self.line().turns;
        let index = turns.len() - replaced.len().max(1);
        if line.turns.is_empty() {
            turns[index].comments.extend(line.comments);
        } else {
            turns[index].variations.push(line);
        }
        Ok(())
    }

    /// Takes away the line's last turn, if that has yet to take a stone.
    pub fn take_unfinished_turn(&mut self) -> Option<Turn> {
        self.game.pending()?;
        let turn = self.line().turns.pop()?;
        self.game.undo();
        Some(turn)
    }

    pub fn finish(mut self, at: usize) -> Result<Record, ReadError> {
        if let Some(open) = self.variations.last() {
            let reason = "a variation has no closing bracket";
            return Err(ReadError::at(open.opened_at, reason));
        }
        self.require_whole_turn(at)?;
        self.record.check_result(self.game.referee());
        Ok(self.record)
    }

    /// An error that names the move which is due.
    pub fn fault_at_move(&self, at: usize, reason: impl Display) -> ReadError {
        let mut numbering = Numbering::new(self.record.start);
        for &mv in self.game.referee().moves() {
            numbering.label(mv);
        }
        ReadError::at(at, format!("at {} {reason}", numbering.next_label()))
    }

    /// Takes back what a variation's first move replaces. A removal replaces the last turn. A step
    /// replaces the last step, and with it any turns of removals alone.
    fn branch_off(&mut self, is_removal: bool) {
        let (parent, variation) = match &mut self.variations[..] {
            [] => return,
            [variation] => (&self.record.main, variation),
            [.., parent, variation] => (&parent.line, variation),
        };
        let is_replaced = |turn: &Turn| is_removal || !turn.mv.is_removal();
        let index = parent.turns.iter().rposition(is_replaced).unwrap_or(0);
        variation.replaced = parent.turns[index..].iter().map(|turn| turn.mv).collect();
        let count = variation.replaced.len();
        self.take_back(count);
    }

    /// What is wrong with the last turn if it takes this stone too, which says more than that no
    /// removal is due.
    fn as_part_of_last_turn(&mut self, removal: &str) -> Option<MoveError> {
        let last = self.line().turns.last()?.mv;
        self.game.undo();
        let whole = self.game.rules().move_text(last) + removal;
        self.game.play_text(&whole).err()
    }

    fn require_whole_turn(&mut self, at: usize) -> Result<(), ReadError> {
        // In a variation with no moves, an unfinished turn is the parent line's, which goes on.
        if self.line().turns.is_empty() {
            return Ok(());
        }
        (self.game.require_whole_turn()).map_err(|error| self.fault_at_move(at, error))
    }

    fn take_back(&mut self, turns: usize) {
        for _ in 0..turns {
            self.game.undo();
        }
    }
}
