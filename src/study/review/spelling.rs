//! How reviews write a score, which is always White's.

use serde_json::{Value, json};

use crate::engine::{Score, Wdl};
use crate::rules::Player;
use crate::study::record::GameResult;

/// White's score as the result of the game, if it is one.
fn result(value: Score) -> Option<GameResult> {
    Some(match value.result()? {
        Wdl::Win => GameResult::Win(Player::White),
        Wdl::Draw => GameResult::Draw,
        Wdl::Loss => GameResult::Win(Player::Black),
    })
}

/// White's score as the engine spells it, except that a win with no moves to count is a result,
/// and that a draw shows which side would win but for the move limit.
pub fn spell(value: Score) -> String {
    match result(value) {
        _ if value == Score::CursedWin => "draw+".into(),
        _ if value == Score::BlessedLoss => "draw-".into(),
        Some(result) if !value.is_proven() => format!("TB {result}"),
        Some(result @ GameResult::Win(_)) if value.plies().unwrap_or(0) == 0 => result.to_string(),
        _ => value.to_string(),
    }
}

pub fn as_json(value: Score) -> Value {
    let result = result(value).map(|result| result.to_string());
    match value {
        Score::Estimate(hundredths) => json!({ "cp": hundredths }),
        Score::CursedWin => json!({ "result": result, "plies": null, "without_limit": "1-0" }),
        Score::BlessedLoss => json!({ "result": result, "plies": null, "without_limit": "0-1" }),
        _ if value.is_proven() => json!({ "result": result, "plies": value.plies() }),
        _ => json!({ "tables": result, "plies": value.plies() }),
    }
}

pub fn basis(proven: bool) -> &'static str {
    if proven { "proven" } else { "estimated" }
}
