//! A review as its game keeps it: one comment on each move, which people and moara can both read.
//!
//! `[%eval #3] blunder (proven); better b2; the losing move (proven) [%moara draw, mark, line 1]`
//!
//! The last command has the better move's value, and says what else on the move is the review's,
//! so that the next review can take that away and leave what is the author's.

use super::assessment::Assessment;
use super::spelling::{basis, spell};
use super::verdict::Verdict;
use crate::engine::Score;
use crate::rules::{Move, Player, Referee, Rules};
use crate::study::reasons::MoveReason;
use crate::study::record::{Line, MARKS, Turn};

/// How much of the better line a variation shows.
const VARIATION_PLIES: usize = 6;

/// What a review has written on one move. Scores are White's, for the position after a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub value: Score,
    pub verdict: Verdict,
    pub proven: bool,
    pub better: Option<Move>,
    /// Reviews of the first release lack it.
    pub better_value: Option<Score>,
    /// Set on the move that lost the game: whether that is proven.
    pub losing: Option<bool>,
    /// Why the move is bad, in English.
    why: Option<String>,
    /// The move's glyph, if it is the review's and not the author's.
    pub mark: Option<u8>,
    /// The length of the variation that the review added, or `None` if it does not say.
    line: Option<usize>,
}

/// Replaces all earlier reviews of the move that is ply `index` of its game.
pub(super) fn annotate(
    turn: &mut Turn,
    index: usize,
    rules: Rules,
    assessment: &Assessment,
    losing: Option<bool>,
    why: Option<&MoveReason>,
) {
    let Assessment { mover, best, .. } = assessment;
    for comment in std::mem::take(&mut turn.comments) {
        match Note::read(&comment, rules, *mover) {
            Some(note) => note.withdraw(turn),
            None => turn.comments.push(comment),
        }
    }
    let bad_mark = assessment.verdict.mark();
    let is_verdict = |&mark: &u8| (1..=MARKS.len()).contains(&mark.into());
    let mark = bad_mark.filter(|_| !turn.marks.iter().any(is_verdict));
    turn.marks.splice(..0, mark);
    let mut line = [&[best.mv], &best.sequel[..]].concat();
    line.truncate(VARIATION_PLIES.min(Referee::MAX_PLIES - index));
    if bad_mark.is_none() || turn.variations.iter().any(|own| starts_with(own, best.mv)) {
        line.clear();
    } else {
        turn.variations.push(Line::of(&line));
    }
    let better = (best.mv != assessment.played.mv).then_some(best);
    let note = Note {
        value: assessment.played.after(*mover),
        verdict: assessment.verdict,
        proven: assessment.proven,
        better: better.map(|best| best.mv),
        better_value: better.map(|best| best.after(*mover)),
        losing,
        why: why.map(MoveReason::to_string),
        mark,
        line: Some(line.len()),
    };
    turn.comments.push(note.write(rules));
}

fn starts_with(line: &Line, mv: Move) -> bool {
    line.turns.first().is_some_and(|turn| turn.mv == mv)
}

impl Note {
    /// Reads a comment on a move of `mover`'s. Any that is not wholly a review's gives `None`.
    pub fn read(comment: &str, rules: Rules, mover: Player) -> Option<Self> {
        let (text, command) = match comment.split_once(" [%moara ") {
            Some((text, command)) => (text, Some(command.strip_suffix(']')?)),
            None => (comment, None),
        };
        let (value, text) = match RESULTS.iter().find(|row| text.starts_with(row.1)) {
            Some(&(value, words)) => (value, &text[words.len()..]),
            None => {
                let (value, text) = text.strip_prefix("[%eval ")?.split_once("] ")?;
                (read_score(value, mover)?, text)
            }
        };
        let mut parts = text.split("; ");
        let (name, proven) = split_basis(parts.next()?)?;
        let verdict = (Verdict::ALL.into_iter()).find(|verdict| verdict.to_string() == name)?;
        let mut note = Self {
            value,
            verdict,
            proven,
            better: None,
            better_value: None,
            losing: None,
            why: None,
            mark: verdict.mark().filter(|_| command.is_none()),
            line: command.map(|_| 0),
        };
        for part in parts {
            if let Some(why) = part.strip_prefix("why: ") {
                note.why = Some(why.into());
                continue;
            }
            match split_basis(part) {
                Some(("the losing move", proven)) => note.losing = Some(proven),
                _ => note.better = Some(rules.read_move(part.strip_prefix("better ")?).ok()?),
            }
        }
        for field in command.into_iter().flat_map(|fields| fields.split(", ")) {
            match field.strip_prefix("line ") {
                Some(plies) => note.line = Some(plies.parse().ok()?),
                None if field == "mark" => note.mark = verdict.mark(),
                None => note.better_value = Some(read_score(field, mover)?),
            }
        }
        Some(note)
    }

    fn write(&self, rules: Rules) -> String {
        let lengthless = match self.value {
            Score::Win(0) => Score::Won,
            Score::Loss(0) => Score::Lost,
            Score::TableWin(_) => Score::TableWin(None),
            Score::TableLoss(_) => Score::TableLoss(None),
            value => value,
        };
        let mut text = match RESULTS.iter().find(|row| row.0 == lengthless) {
            Some(&(_, words)) => words.into(),
            None => format!("[%eval {}] ", spell(self.value).trim_start_matches('+')),
        };
        text += &format!("{} ({})", self.verdict, basis(self.proven));
        if let Some(better) = self.better {
            text += &format!("; better {}", rules.move_text(better));
        }
        if let Some(proven) = self.losing {
            text += &format!("; the losing move ({})", basis(proven));
        }
        if let Some(why) = &self.why {
            text += &format!("; why: {why}");
        }
        if let Some(value) = self.better_value {
            let mark = self.mark.map_or("", |_| ", mark");
            let line = self.line.filter(|&plies| plies > 0);
            let line = line.map_or(String::new(), |plies| format!(", line {plies}"));
            text += &format!(" [%moara {}{mark}{line}]", spell(value));
        }
        text
    }

    /// Takes the note's mark and variation off its move. A variation that someone has since
    /// written in or played on is theirs.
    fn withdraw(&self, turn: &mut Turn) {
        if let Some(place) = turn.marks.iter().position(|&mark| Some(mark) == self.mark) {
            turn.marks.remove(place);
        }
        let lengths = self.line.map_or(1..=VARIATION_PLIES, |plies| plies..=plies);
        let is_untouched = |line: &Line| {
            let moves: Vec<Move> = line.turns.iter().map(|turn| turn.mv).collect();
            let starts_right = self.better.is_some_and(|better| starts_with(line, better));
            starts_right && lengths.contains(&moves.len()) && *line == Line::of(&moves)
        };
        let place = turn.variations.iter().rposition(is_untouched);
        if let Some(place) = place.filter(|_| self.verdict.mark().is_some()) {
            turn.variations.remove(place);
        }
    }
}

/// The values that `[%eval]` has no spelling for.
const RESULTS: [(Score, &str); 7] = [
    (Score::Draw, "[%eval 0.00] draw; "),
    (
        Score::CursedWin,
        "[%eval 0.00] draw, but only the move limit stops White; ",
    ),
    (
        Score::BlessedLoss,
        "[%eval 0.00] draw, but only the move limit stops Black; ",
    ),
    (Score::Won, "White wins; "),
    (Score::Lost, "Black wins; "),
    (Score::TableWin(None), "White wins by the tables; "),
    (Score::TableLoss(None), "Black wins by the tables; "),
];

/// The text before `(proven)` or `(estimated)`, and which of the two it is.
fn split_basis(text: &str) -> Option<(&str, bool)> {
    let (text, word) = text.strip_suffix(')')?.split_once(" (")?;
    let proven = word == basis(true);
    (word == basis(proven)).then_some((text, proven))
}

/// Reads what [`spell`] writes.
fn read_score(text: &str, mover: Player) -> Option<Score> {
    if let Some(&(value, _)) = RESULTS.iter().find(|row| spell(row.0) == text) {
        return Some(value);
    }
    let Some(moves) = text.strip_prefix('#') else {
        let stones = text.parse().ok().filter(|s: &f64| s.abs() < 1000.0)?;
        return Some(Score::Estimate((100.0 * stones).round() as i32));
    };
    let moves: i16 = moves.parse().ok().filter(|&moves| moves != 0)?;
    let winner_moves_next = (moves > 0) == (mover == Player::Black);
    let win = Score::Win(2 * u32::from(moves.unsigned_abs()) - u32::from(winner_moves_next));
    Some(if moves > 0 { win } else { -win })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Engine, Limits};
    use crate::study::import::Reader;
    use crate::study::record::Record;
    use crate::study::review::Reviewer;

    fn read(text: &str) -> Record {
        let mut records = Reader::new(text.as_bytes(), Rules::default());
        records.next().unwrap().unwrap()
    }

    #[test]
    fn a_saved_review_reads_back_with_every_value_and_verdict() {
        let mut reviewer = Reviewer::new(Engine::standalone(1), Limits::depth(3));
        for text in [
            "b6 b4 d7 d6 e5 f4 b2 c3 e4 e3 d1 d3xd1",
            "[Variant \"tictactoe\"] a1 a2 c2 a3 c1 b1 c3",
            "[MoveLimit \"20\"] [FEN \"W.BB.W.B/...W..../........ w 0,0\"] f4-g1 g7-a1",
        ] {
            let record = read(text);
            let review = reviewer.review(&record);
            let saved = read(&review.annotated().to_string());
            assert_eq!(saved.main.turns.len(), review.moves().len());
            for (index, judged) in review.moves().iter().enumerate() {
                let comment = &saved.main.turns[index].comments[0];
                let note = Note::read(comment, saved.rules, judged.mover).unwrap();
                let best = note.better_value.unwrap_or(note.value);
                assert_eq!(spell(note.value), spell(judged.played.after(judged.mover)));
                assert_eq!(spell(best), spell(judged.best.after(judged.mover)));
                assert_eq!(note.better.unwrap_or(judged.played.mv), judged.best.mv);
                assert_eq!((note.verdict, note.proven), (judged.verdict, judged.proven));
                let losing = review.losing_move().filter(|losing| losing.index == index);
                assert_eq!(note.losing, losing.map(|losing| losing.proven));
            }
        }
    }
}
