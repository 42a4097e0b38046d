//! How a recorded game ended: by the rules, by the players' choice, or on the record's word alone.

use super::{GameResult, Record};
use crate::rules::{Player, Referee};

const TERMINATION: &str = "Termination";
const RESIGNATION: &str = "resignation";
const AGREEMENT: &str = "agreement";

impl Record {
    /// The result, and a sentence with its reason, if the game is over.
    pub(crate) fn ending(&self) -> Option<(GameResult, String)> {
        let (winner, mut text) = match (self.game().outcome(), self.result, self.is_declared()) {
            (Some(outcome), ..) => (outcome.winner, outcome.to_string()),
            (None, GameResult::Win(winner), true) => {
                let loser = winner.opponent();
                (Some(winner), format!("{winner} wins: {loser} resigned"))
            }
            (None, GameResult::Win(winner), false) => {
                (Some(winner), format!("{winner} wins: so the record says"))
            }
            (None, GameResult::Draw, true) => (None, "Draw: by agreement".into()),
            (None, GameResult::Draw, false) => (None, "Draw: so the record says".into()),
            (None, GameResult::Unknown, _) => return None,
        };
        for player in Player::BOTH {
            text = text.replace(&player.to_string(), self.rules.variant.side_name(player));
        }
        Some((GameResult::finished(winner), text))
    }

    /// Notes a result that the `last` position contradicts.
    pub(crate) fn check_result(&mut self, last: &Referee) {
        if self.result != GameResult::Unknown
            && let Some(outcome) = last.outcome()
            && self.result != GameResult::finished(outcome.winner)
            && let Some((result, reason)) = self.ending()
        {
            let stated = self.result;
            (self.notes).push(format!(
                "it gives {stated}, but its last position is {result} ({reason})"
            ));
        }
    }

    /// Ends the game by the loser's resignation, or with no `winner` by agreement.
    pub(crate) fn declare(&mut self, winner: Option<Player>) {
        self.result = GameResult::finished(winner);
        self.set_tag(TERMINATION, winner.map_or(AGREEMENT, |_| RESIGNATION));
    }

    pub(crate) fn is_declared(&self) -> bool {
        matches!(self.tag(TERMINATION), Some(RESIGNATION | AGREEMENT))
    }

    /// Keeps a result that the moves do not show as a comment, before another line takes over.
    pub(crate) fn note_result(&mut self) {
        if let (None, Some((result, reason))) = (self.game().outcome(), self.ending()) {
            self.main.comment(format!("{result} {reason}"));
        }
    }

    /// Leaves only the referee's word on how the game ended, as is right once its moves change.
    pub(crate) fn reopen(&mut self) {
        self.result = Self::new(&self.game()).result;
        (self.tags).retain(|tag| !tag.0.eq_ignore_ascii_case(TERMINATION));
    }
}
