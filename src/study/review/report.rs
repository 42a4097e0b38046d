//! A reviewed game as a table, as annotated PGN and as JSON.

use serde_json::{Value, json};

use super::assessment::{Assessment, Choice};
use super::blame::{self, LosingMove};
use super::note;
use super::spelling::{as_json, basis, spell};
use super::verdict::Verdict;
use crate::engine::Score;
use crate::rules::Player;
use crate::study::reasons::MoveReason;
use crate::study::record::{GameResult, MARKS, Record};

/// A record with the assessment of each move of its main line.
pub struct GameReview<'a> {
    record: &'a Record,
    moves: Vec<Assessment>,
    /// One for each move, or none at all.
    reasons: Vec<Option<MoveReason>>,
    losing_move: Option<LosingMove>,
}

impl<'a> GameReview<'a> {
    /// Gathers what [`super::Reviewer::moves`] has said of the record's main line.
    pub fn new(record: &'a Record, moves: Vec<Assessment>) -> Self {
        let losing_move = blame::losing_move(&moves, record.result);
        Self {
            record,
            moves,
            reasons: Vec::new(),
            losing_move,
        }
    }

    /// Adds what [`super::explain()`] has found to every form of the report.
    pub(crate) fn with_reasons(self, reasons: Vec<Option<MoveReason>>) -> Self {
        Self { reasons, ..self }
    }

    pub(super) fn record(&self) -> &Record {
        self.record
    }

    fn why(&self, index: usize) -> Option<&MoveReason> {
        self.reasons.get(index)?.as_ref()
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
        let mut heading = format!("Game {number}: {}", self.record.rules.summary());
        if let [Some(white), Some(black)] = ["White", "Black"].map(|side| self.record.tag(side)) {
            heading += &format!(", {white} - {black}");
        }
        let titles = ["", "Move", "Eval", "Verdict", "Basis", "Better", "Eval"];
        let mut lines = vec![heading, String::new(), columns(titles)];
        for (index, move_number) in (0..self.moves.len()).zip(self.record.numbers()) {
            lines.push(self.row(index, &move_number));
            lines.extend(self.why(index).map(|why| format!("       {why}")));
        }
        lines.push(String::new());
        lines.extend(self.footnotes());
        lines.extend(Player::BOTH.map(|player| self.tally(player)));
        lines.push(self.ending());
        lines.extend(self.blame());
        lines.join("\n") + "\n\n"
    }

    fn row(&self, index: usize, move_number: &str) -> String {
        let rules = self.record.rules;
        let judged = &self.moves[index];
        let worth = |choice: &Choice| spell(choice.after(judged.mover));
        let mark = (judged.verdict.mark()).map_or("", |mark| MARKS[usize::from(mark) - 1]);
        let better = (judged.best.mv != judged.played.mv).then_some(&judged.best);
        columns([
            move_number,
            &(rules.move_text(judged.played.mv) + mark),
            &worth(&judged.played),
            &judged.verdict.to_string(),
            basis(judged.proven),
            &better.map_or(String::new(), |best| rules.move_text(best.mv)),
            &better.map_or(String::new(), worth),
        ])
    }

    /// Explains the spellings of a win that the move limit spoils, where the table has them.
    fn footnotes(&self) -> impl Iterator<Item = String> {
        let spoiled = [Score::CursedWin, Score::BlessedLoss];
        let shows = |value: Score| {
            let values = |it: &Assessment| [it.played.after(it.mover), it.best.after(it.mover)];
            self.moves.iter().flat_map(values).any(|it| it == value)
        };
        let shown = (spoiled.into_iter().zip(Player::BOTH)).filter(move |&(value, _)| shows(value));
        shown.map(|(value, side)| {
            format!("{}: {side} would win but for the move limit.", spell(value))
        })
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
        let number = &self.record.numbers()[index];
        let basis = basis(proven);
        Some(format!(
            "The losing move: {number} {played} ({basis}). Better was {best}."
        ))
    }

    /// The record with the review's comments, marks and variations, in place of any earlier
    /// review's. The author's own stay.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        let rules = record.rules;
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", "moara");
        }
        for (index, (turn, judged)) in record.main.turns.iter_mut().zip(&self.moves).enumerate() {
            let losing = self.losing_move.filter(|losing| losing.index == index);
            let losing = losing.map(|losing| losing.proven);
            note::annotate(turn, index, rules, judged, losing, self.why(index));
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
                    "why": self.why(index).map(MoveReason::to_string),
                    "reason": self.why(index),
                })
            })
    }
}

fn columns([number, mv, value, verdict, basis, better, better_value]: [&str; 7]) -> String {
    let row = format!(
        "{number:<6} {mv:<10} {value:>6}  {verdict:<10}  {basis:<9}  {better:<8} {better_value:>6}"
    );
    row.trim_end().to_owned()
}
