//! A reviewed game as a table, as annotated PGN and as JSON.

use serde_json::{Value, json};

use super::{Assessment, Choice, LosingMove, Verdict, blame, note};
use crate::engine::{Score, Wdl};
use crate::rules::Player;
use crate::study::record::{GameResult, MARKS, Record};

/// A record with the assessment of each move of its main line.
pub struct GameReview<'a> {
    record: &'a Record,
    moves: Vec<Assessment>,
    losing_move: Option<LosingMove>,
}

impl<'a> GameReview<'a> {
    /// Gathers what [`super::Reviewer::moves`] has said of the record's main line.
    pub fn new(record: &'a Record, moves: Vec<Assessment>) -> Self {
        let losing_move = blame::losing_move(&moves, record.result);
        Self {
            record,
            moves,
            losing_move,
        }
    }

    /// The assessments, in the order of the moves.
    pub fn moves(&self) -> &[Assessment] {
        &self.moves
    }

    /// The move that lost the game, if one did.
    pub fn losing_move(&self) -> Option<LosingMove> {
        self.losing_move
    }

    /// For people. `number` is the game's place in its file.
    pub fn table(&self, number: usize) -> String {
        let (record, rules) = (self.record, self.record.rules);
        let mut heading = format!("Game {number}: {}", rules.summary());
        if let [Some(white), Some(black)] = ["White", "Black"].map(|side| record.tag(side)) {
            heading += &format!(", {white} - {black}");
        }
        let row = |[number, mv, value, verdict, basis, better, worth]: [&str; 7]| {
            let row = format!(
                "{number:<6} {mv:<10} {value:>6}  {verdict:<10}  {basis:<9}  {better:<8} {worth:>6}"
            );
            row.trim_end().to_owned()
        };
        let numbers = record.numbers();
        let mut lines = vec![heading, String::new()];
        lines.push(row([
            "", "Move", "Eval", "Verdict", "Basis", "Better", "Eval",
        ]));
        for (index, assessment) in self.moves.iter().enumerate() {
            let Assessment {
                played,
                best,
                verdict,
                ..
            } = assessment;
            let worth = |choice: &Choice| spell(choice.after(assessment.mover));
            let mark = verdict
                .mark()
                .map_or("", |mark| MARKS[usize::from(mark) - 1]);
            let better = (best.mv != played.mv).then(|| (rules.move_text(best.mv), worth(best)));
            let (better, better_worth) = better.unwrap_or_default();
            lines.push(row([
                &numbers[index],
                &(rules.move_text(played.mv) + mark),
                &worth(played),
                &verdict.to_string(),
                basis(assessment.proven),
                &better,
                &better_worth,
            ]));
        }
        lines.push(String::new());
        lines.extend(Player::BOTH.map(|player| self.tally(player)));
        lines.push(self.ending());
        lines.extend(self.blame());
        lines.join("\n") + "\n\n"
    }

    fn tally(&self, player: Player) -> String {
        let count = |verdict| {
            let own = self
                .moves
                .iter()
                .filter(|assessment| assessment.mover == player);
            own.filter(|assessment| assessment.verdict == verdict)
                .count()
        };
        let [inaccuracies, mistakes, blunders] =
            [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder].map(count);
        format!("{player}: inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}.")
    }

    fn ending(&self) -> String {
        match (self.record.game().outcome(), self.record.result) {
            (None, GameResult::Unknown) => "The game is unfinished.".into(),
            (None, result) => format!("The record gives {result}."),
            (Some(end), result)
                if [GameResult::Unknown, GameResult::finished(end.winner)].contains(&result) =>
            {
                format!("{end}.")
            }
            (Some(end), result) => format!("{end}, but the record gives {result}."),
        }
    }

    fn blame(&self) -> Option<String> {
        let Some(LosingMove { index, proven }) = self.losing_move else {
            let decisive = matches!(self.record.result, GameResult::Win(_))
                || self
                    .record
                    .game()
                    .outcome()
                    .is_some_and(|end| end.winner.is_some());
            return decisive.then(|| "No move was found to have lost the game.".into());
        };
        let Assessment { played, best, .. } = &self.moves[index];
        let [played, best] = [played, best].map(|choice| self.record.rules.move_text(choice.mv));
        let (number, basis) = (&self.record.numbers()[index], basis(proven));
        Some(format!(
            "The losing move: {number} {played} ({basis}). Better was {best}."
        ))
    }

    /// The record with the review's comments, marks and variations, in place of any earlier
    /// review's. The author's own stay.
    pub fn annotated(&self) -> Record {
        let (mut record, rules) = (self.record.clone(), self.record.rules);
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", "moara");
        }
        for (index, (turn, judged)) in record.main.turns.iter_mut().zip(&self.moves).enumerate() {
            let losing = self.losing_move.filter(|losing| losing.index == index);
            note::annotate(turn, index, rules, judged, losing.map(|it| it.proven));
        }
        record
    }

    /// One object for each move. `number` is the game's place in its file.
    pub(crate) fn json(&self, number: usize) -> impl Iterator<Item = Value> {
        let rules = self.record.rules;
        self.moves
            .iter()
            .enumerate()
            .map(move |(index, assessment)| {
                let worth = |choice: &Choice| as_json(choice.after(assessment.mover));
                let losing = self.losing_move.filter(|losing| losing.index == index);
                json!({
                    "game": number,
                    "ply": index + 1,
                    "side": assessment.mover.to_string().to_lowercase(),
                    "move": rules.move_text(assessment.played.mv),
                    "eval": worth(&assessment.played),
                    "best": rules.move_text(assessment.best.mv),
                    "best_eval": worth(&assessment.best),
                    "verdict": assessment.verdict.to_string(),
                    "proven": assessment.proven,
                    "losing_move": losing.map(|losing| basis(losing.proven)),
                })
            })
    }
}

/// White's score as the result of the game, if it is one.
fn result(value: Score) -> Option<GameResult> {
    Some(match value.result()? {
        Wdl::Win => GameResult::Win(Player::White),
        Wdl::Draw => GameResult::Draw,
        Wdl::Loss => GameResult::Win(Player::Black),
    })
}

/// White's score as the engine spells it, except that a win with no moves to count is a result.
pub(super) fn spell(value: Score) -> String {
    match result(value) {
        Some(result) if !value.is_proven() => format!("TB {result}"),
        Some(result @ GameResult::Win(_)) if value.plies().unwrap_or(0) == 0 => result.to_string(),
        _ => value.to_string(),
    }
}

fn as_json(value: Score) -> Value {
    let result = result(value).map(|result| result.to_string());
    match value {
        Score::Estimate(hundredths) => json!({ "cp": hundredths }),
        _ if value.is_proven() => json!({ "result": result, "plies": value.plies() }),
        _ => json!({ "tables": result, "plies": value.plies() }),
    }
}

pub(super) fn basis(proven: bool) -> &'static str {
    if proven { "proven" } else { "estimated" }
}
