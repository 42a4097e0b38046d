//! What an engine says about its search, on one scale for all engines.

use std::fmt;

use super::proto::Proto;
use crate::rules::{Player, Referee, SplitGame, excerpt};

/// A score for the side to move, on the engine's word alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ReportedScore {
    Centistones(i32),
    /// A win in so many moves, or a loss if it is negative.
    Mate(i32),
}

/// What is wrong with an `info` line. It costs no game.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Flaw {
    #[error("sends a score that cannot be read, in '{0}'")]
    Score(String),
    #[error("sends a pv that cannot be played ({0})")]
    Line(String),
}

/// The last word of a search on its best line.
#[derive(Clone, Debug, Default)]
pub struct SearchInfo {
    score: Option<ReportedScore>,
    is_exact: bool,
    /// The line that gave the score.
    line: String,
    pub pv: String,
    pub flaw: Option<Flaw>,
}

/// Engines add fields of their own, so no list can tell them. But every move has a digit.
fn is_field_name(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
}

/// The words that follow `key`.
pub(super) fn after<'a>(words: &'a [&'a str], key: &str) -> &'a [&'a str] {
    let at = words.iter().position(|&word| word == key);
    at.map_or(&[], |at| &words[at + 1..])
}

impl SearchInfo {
    /// Takes in one line of a search by `mover`. A bound, as from a failed aspiration window,
    /// stands only while there is no exact score.
    pub(super) fn read(&mut self, words: &[&str], mover: Player, proto: Proto) {
        let is_best = after(words, "multipv")
            .first()
            .is_none_or(|&rank| rank == "1");
        if words.first() != Some(&"info") || !is_best {
            return;
        }
        if let Some(score) = read_score(words, mover, proto) {
            let is_exact = !words.contains(&"lowerbound") && !words.contains(&"upperbound");
            if self.is_exact && !is_exact {
                return;
            }
            self.score = Some(score);
            self.is_exact = is_exact;
            self.line = words.join(" ");
        } else if words.contains(&"score") {
            self.flaw = Some(Flaw::Score(excerpt(&words.join(" "))));
        }
        if let rest @ [_, ..] = after(words, "pv") {
            let length = rest.iter().take_while(|word| !is_field_name(word)).count();
            self.pv = rest[..length].join(" ");
        }
    }

    /// Notes a flaw if the `pv` is no line of play in `game`.
    pub fn check_line(&mut self, game: &Referee) {
        let mut line = SplitGame::new(Referee::from_setup(game.rules(), game.setup()));
        if let Err(error) = self
            .pv
            .split_whitespace()
            .try_for_each(|mv| line.play_text(mv))
        {
            self.flaw.get_or_insert(Flaw::Line(error.to_string()));
        }
    }

    /// A number, such as `nodes`, that came with the score.
    pub fn number(&self, field: &str) -> Option<u64> {
        self.line
            .split(' ')
            .skip_while(|&word| word != field)
            .nth(1)?
            .parse()
            .ok()
    }

    /// The score in centipawns. A mate outweighs any threshold.
    pub fn centistones(&self) -> Option<i32> {
        self.score.map(|score| match score {
            ReportedScore::Centistones(score) => score,
            ReportedScore::Mate(moves) => moves.signum() * i32::MAX,
        })
    }
}

fn read_score(words: &[&str], mover: Player, proto: Proto) -> Option<ReportedScore> {
    let [kind, value, ..] = *after(words, "score") else {
        return None;
    };
    // Sanmill scores on its `bestmove` line, at 5 a stone; GBGP's `eval` has 10 a stone.
    // Both take White's side.
    let sanmill = words.contains(&"bestmove");
    let mut value: i32 = value.parse().ok()?;
    if mover == Player::Black && (sanmill || matches!(kind, "eval" | "win")) {
        value = value.saturating_neg();
    }
    Some(match (kind, value) {
        ("cp", _) if !sanmill => ReportedScore::Centistones(value),
        ("cp", _) => ReportedScore::Centistones(value.saturating_mul(20)),
        ("eval", _) => ReportedScore::Centistones(value.saturating_mul(10)),
        // GBGP's reference engine says `win 0` one ply from the end, and the mover is winning.
        ("win", 0) => ReportedScore::Mate(1),
        ("mate", 0) => ReportedScore::Mate(-1),
        // UGI counts plies.
        ("mate", _) if proto == Proto::Ugi => ReportedScore::Mate(value / 2 + value % 2),
        ("mate" | "win", _) => ReportedScore::Mate(value),
        _ => return None,
    })
}

/// Writes `+0.25/12` or `-M3/9`, or nothing for an engine that gave no score.
impl fmt::Display for SearchInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            None => return Ok(()),
            Some(ReportedScore::Centistones(score)) => write!(f, "{:+.2}", score as f64 / 100.0)?,
            Some(ReportedScore::Mate(moves @ 0..)) => write!(f, "+M{moves}")?,
            Some(ReportedScore::Mate(moves)) => write!(f, "-M{}", moves.unsigned_abs())?,
        }
        self.number("depth")
            .map_or(Ok(()), |depth| write!(f, "/{depth}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &str, proto: Proto) -> SearchInfo {
        let mut info = SearchInfo::default();
        for line in lines.lines() {
            info.read(&Vec::from_iter(line.split(' ')), Player::Black, proto);
        }
        info
    }

    #[test]
    fn scores_become_the_movers_in_stones() {
        for (line, expected) in [
            ("info depth 9 multipv 1 score cp -25 pv a1", "-0.25/9"),
            ("info depth 9 multipv 2 score cp -25 pv a1", ""),
            ("info score mate 3", "+M3"),
            ("info depth 4 score eval 15", "-1.50/4"),
            ("info depth 4 score win -2", "+M2/4"),
            ("info depth 12 score cp 5 bestmove xf4", "-1.00/12"),
            ("info depth 12 score mate 4 bestmove xf4", "-M4/12"),
            ("info score eval -2147483648", "+21474836.47"),
            ("info score cp", ""),
            ("info score cp many", ""),
        ] {
            assert_eq!(read(line, Proto::Uci).to_string(), expected, "{line}");
        }
    }

    #[test]
    fn a_mate_in_ugi_is_in_plies() {
        for (plies, expected) in [(25, "+M13"), (1, "+M1"), (-4, "-M2"), (-1, "-M1")] {
            let info = read(&format!("info score mate {plies}"), Proto::Ugi);
            assert_eq!(info.to_string(), expected);
        }
    }

    #[test]
    fn a_bound_never_replaces_an_exact_score() {
        let bound = "info depth 9 score cp -900 upperbound pv d6";
        let exact = "info depth 8 score cp 12 pv a1";
        assert_eq!(read(bound, Proto::Uci).to_string(), "-9.00/9");
        let info = read(&[bound, exact, bound].join("\n"), Proto::Uci);
        assert_eq!(info.to_string(), "+0.12/8");
        assert_eq!(info.pv, "a1");
    }

    #[test]
    fn a_pv_ends_at_any_field() {
        for field in ["cpuload 990", "nodes 5", "branching_factor 1.5"] {
            let info = read(&format!("info pv a1 d6-d5 xb4 {field}"), Proto::Uci);
            assert_eq!(info.pv, "a1 d6-d5 xb4");
        }
    }
}
