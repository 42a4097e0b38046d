//! The player's turns and the engine's, and the other ways to move a game on or back.

use super::{Failure, Terminal, board, refuse};
use crate::engine::{Control, FULL_STRENGTH, Limits, Report};
use crate::rules::{MoveError, Player, SplitGame};
use crate::study::record::GameResult;

impl Terminal {
    /// The game, with as much of the player's turn as is made.
    pub(super) fn turn(&self) -> SplitGame {
        let mut turn = SplitGame::new(self.game().clone());
        if let Some(so_far) = self.pending {
            turn.play(so_far).expect("it was legal before");
        }
        turn
    }

    /// Plays all the moves on a line, whoever's they are, or none of them.
    pub(super) fn take_turn(&mut self, line: &str) -> Result<(), Failure> {
        self.unfinished()?;
        let mut turn = self.turn();
        play_line(&mut turn, line).map_err(refuse)?;
        match (
            self.practice.puzzle,
            &turn.referee().moves()[self.game().moves().len()..],
        ) {
            (Some(_), [_, _, ..]) => return Err(refuse("in a puzzle, type one move at a time")),
            (Some(puzzle), &[mv]) => {
                self.pending = None;
                return self.try_move(puzzle, mv);
            }
            (_, moves) => {
                (moves.iter().try_for_each(|&mv| self.tree.play_main(mv))).map_err(refuse)?
            }
        }
        self.pending = turn.pending();
        Ok(())
    }

    /// Lets the engine move for as long as it is its turn.
    pub(super) fn reply(&mut self) -> Result<(), Failure> {
        while self.ending().is_none()
            && self.engine_side == Some(self.mover())
            && self.pending.is_none()
        {
            // Someone watching sees their own move while the engine thinks.
            let picture = board::picture(&self.turn(), self.engine_side);
            (self.console).draw_for_now(&format!("{picture}\nThinking..."))?;
            let report = self.think(self.settings.level, true);
            self.console.erase()?;
            let Some(mv) = report?.best_move() else { break };
            self.tree.play_main(mv).map_err(refuse)?;
            self.say(&format!(
                "moara plays {}.",
                self.game().rules().move_text(mv)
            ))?;
        }
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Failure> {
        let mut record = self.tree.record().clone();
        let is_at_end = self.game().moves().len() == record.main.turns.len();
        // A game that is over only on its record's word may be played on.
        if is_at_end && record.result != GameResult::Unknown && self.game().outcome().is_none() {
            record.reopen();
            self.tree = record.into();
            return Ok(());
        }
        self.tree.undo(self.engine_side).map_err(refuse)
    }

    pub(super) fn redo(&mut self) -> Result<(), Failure> {
        self.tree.redo(self.engine_side).map_err(refuse)?;
        self.pending = None;
        Ok(())
    }

    pub(super) fn resign(&mut self) -> Result<(), Failure> {
        self.unfinished()?;
        self.pending = None;
        self.tree = self.record().into();
        self.tree.resign(self.mover()).map_err(refuse)
    }

    /// The engine accepts unless it stands better.
    pub(super) fn offer_draw(&mut self) -> Result<(), Failure> {
        self.unfinished()?;
        let other = self
            .game()
            .rules()
            .variant
            .side_name(self.mover().opponent());
        if self.engine_side.is_none() {
            if !self
                .console
                .confirm(&format!("Does {other} agree to a draw"))?
            {
                return Err(refuse(format!("{other} plays on")));
            }
        } else if self.think(FULL_STRENGTH, false)?.score().expectation() < 0.5 {
            return Err(refuse(
                "the draw is declined: moara thinks that it stands better",
            ));
        }
        self.pending = None;
        self.tree = self.record().into();
        self.tree.agree_draw().map_err(refuse)
    }

    pub(super) fn think(&mut self, level: u32, varied: bool) -> Result<Report, Failure> {
        self.prepare_engine(level, varied);
        let game = self.turn().current();
        let limits = Limits::move_time(self.settings.time);
        let report = self.engine.search(&game, &limits, &Control::new(), |_| {});
        self.pass_on_warnings().map(|()| report)
    }

    pub(super) fn prepare_engine(&mut self, level: u32, varied: bool) {
        self.engine.settings.level = level;
        self.engine.settings.variety = if varied { 10 } else { 0 };
        self.engine.settings.seed = self.rng.u32(1..1 << 30).into();
    }

    pub(super) fn pass_on_warnings(&mut self) -> Result<(), Failure> {
        let mut warnings = self.engine.take_warnings().into_iter();
        warnings.try_for_each(|warning| self.say(&format!("Warning: {warning}.")))
    }

    pub(super) fn mover(&self) -> Player {
        self.game().position().side_to_move()
    }
}

/// Plays moves as people type them: with or without numbers, the dash of a slide, and the `x`
/// before a stone that has been asked for.
pub fn play_line(turn: &mut SplitGame, line: &str) -> Result<(), MoveError> {
    let line = line.replace(['–', '—'], "-").replace('×', "x");
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = (line.replace("- ", "-").replace(" -", "-"))
        .to_lowercase()
        .replace("x ", "x");
    let words = line
        .split([' ', '.', ','])
        .map(|word| word.trim_end_matches(['!', '?']));
    let mut words = words
        .filter(|word| !word.chars().all(|c| c.is_ascii_digit()))
        .peekable();
    while let Some(word) = words.next() {
        let position = turn.position();
        let mut text = word.to_owned();
        let mover = position.side_to_move();
        let point = turn.rules().point(word);
        if let [_, b'0'..=b'9', b'a'..=b'w', ..] = word.as_bytes() {
            text.insert(2, '-');
        } else if let Some(point) = point {
            if position.owed(mover) > 0 {
                text.insert(0, 'x');
            } else if position.stone_at(point) == Some(mover)
                && let Some(to) = words.next()
            {
                text = format!("{word}-{to}");
            }
        }
        turn.play_text(&text)?;
    }
    Ok(())
}
