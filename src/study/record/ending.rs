//! How a recorded game ended: by the rules, by resignation, or on the record's word alone.

use super::{GameResult, Record};
use crate::rules::Player;

/// The tag and value of a game that was given up.
const RESIGNATION: (&str, &str) = ("Termination", "resignation");

impl Record {
    /// The side to move gives up.
    pub fn resign(&mut self) {
        self.result = GameResult::Win(self.game().position().side_to_move().opponent());
        self.set_tag(RESIGNATION.0, RESIGNATION.1);
    }

    /// Leaves only the referee's word on how the game ended, as is right once its moves change.
    pub fn reopen(&mut self) {
        self.result = Self::new(&self.game()).result;
        (self.tags).retain(|tag| !tag.0.eq_ignore_ascii_case(RESIGNATION.0));
    }

    /// The result, and a sentence with its reason, if the game is over.
    pub fn ending(&self) -> Option<(GameResult, String)> {
        let resigned = self.tag(RESIGNATION.0) == Some(RESIGNATION.1);
        let (winner, mut text) = match (self.game().outcome(), self.result) {
            (Some(outcome), _) => (outcome.winner, outcome.to_string()),
            (None, GameResult::Win(winner)) if resigned => {
                let loser = winner.opponent();
                (Some(winner), format!("{winner} wins: {loser} resigned"))
            }
            (None, GameResult::Win(winner)) => {
                (Some(winner), format!("{winner} wins: so the record says"))
            }
            (None, GameResult::Draw) => (None, "Draw: so the record says".into()),
            (None, GameResult::Unknown) => return None,
        };
        for player in Player::BOTH {
            text = text.replace(&player.to_string(), self.rules.variant.side_name(player));
        }
        Some((GameResult::finished(winner), text))
    }
}
