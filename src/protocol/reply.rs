//! What the engine says, and how each dialect spells it.

use std::fmt::{self, Write};

use super::Dialect;
use crate::engine::search::{Chances, Report, Score};
use crate::rules::{Outcome, Player, Reason};

/// GBGP's evaluation bar is full at this value.
const FULL_BAR: i32 = 150;
/// A win that is all but certain fills that bar.
const HUNDREDTHS_PER_BAR_UNIT: i32 = 600 / FULL_BAR;

/// One line of output.
#[derive(Clone, Debug)]
pub enum Reply<'a> {
    Id(&'static str, &'static str),
    Option(OptionLine),
    HandshakeDone,
    ReadyOk,
    Echo(String),
    Info(Info<'a>),
    BestMove {
        best: Option<String>,
        ponder: Option<String>,
    },
    Response(Response),
    /// Free text that a client may show or skip.
    Notice(String),
    Error(String),
    /// The answer to a command that only people type.
    Text(String),
}

/// An option as the handshake lists it.
#[derive(Clone, Debug, Default)]
pub struct OptionLine {
    pub name: &'static str,
    pub kind: &'static str,
    pub default: Option<String>,
    pub range: Option<[i64; 2]>,
    pub choices: &'static [&'static str],
}

/// One line of a search's report.
#[derive(Clone, Debug)]
pub struct Info<'a> {
    pub report: &'a Report,
    /// The line's place among the best, from 1.
    pub rank: usize,
    pub mover: Player,
    /// For the mover.
    pub score: Score,
    pub chances: Option<Chances>,
    pub pv: Vec<String>,
}

/// The answer to a query.
#[derive(Clone, Copy, Debug)]
pub enum Response {
    Truth(bool),
    Result(Option<Outcome>),
    Reason(Option<Reason>),
}

impl Reply<'_> {
    /// The line, without its end.
    pub fn spell(&self, dialect: Dialect) -> String {
        let spelling = dialect.spelling();
        match self {
            Self::Id(field, value) => format!("id {field} {value}"),
            Self::Option(option) => option.to_string(),
            Self::HandshakeDone => spelling.hello_done.into(),
            Self::ReadyOk => "readyok".into(),
            Self::Echo(text) => format!("echo {}", defuse(text)).trim_end().into(),
            Self::Info(info) => info.spell(dialect),
            Self::BestMove { best: None, .. } => "bestmove none".into(),
            Self::BestMove {
                best: Some(best),
                ponder,
            } => match ponder.as_ref().filter(|_| spelling.names_ponder_move) {
                Some(ponder) => format!("bestmove {best} ponder {ponder}"),
                None => format!("bestmove {best}"),
            },
            Self::Response(response) => format!("response {response}"),
            Self::Notice(text) => format!("info string {}", defuse(text)),
            Self::Error(text) => format!("info string error: {}", defuse(text)),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Info<'_> {
    fn spell(&self, dialect: Dialect) -> String {
        let Report { depth, nodes, .. } = *self.report;
        let time = self.report.elapsed.as_millis();
        let mut line = if dialect == Dialect::Gbgp {
            let (kind, value) = self.score_on_bar();
            // Its GUIs read 32-bit numbers.
            let nodes = nodes.min(u32::MAX.into());
            format!("info depth {depth} time {time} nodes {nodes} score {kind} {value}")
        } else {
            let (kind, value) = match self.score.mate_in() {
                Some(moves) if dialect == Dialect::Ugi => {
                    let plies = self.score.plies().unwrap_or(0) as i32;
                    ("mate", moves.signum() * plies)
                }
                Some(moves) => ("mate", moves),
                None => ("cp", centipawns(self.score)),
            };
            let Self { report, rank, .. } = self;
            let wdl = |it: Chances| format!(" wdl {} {} {}", it.win, it.draw, it.loss);
            let wdl = self.chances.map(wdl).unwrap_or_default();
            format!(
                "info depth {depth} seldepth {} multipv {rank} score {kind} {value}{wdl} \
                 nodes {nodes} nps {} hashfull {} tbhits {} time {time}",
                report.seldepth,
                report.nps(),
                report.hashfull,
                report.tbhits,
            )
        };
        if !self.pv.is_empty() {
            let _ = write!(line, " pv {}", self.pv.join(" "));
        }
        line
    }

    /// The score as GBGP has it: from White's side.
    fn score_on_bar(&self) -> (&'static str, i32) {
        let score = self.score.for_white(self.mover);
        let units = centipawns(score) / HUNDREDTHS_PER_BAR_UNIT;
        match score.mate_in() {
            Some(moves) => ("win", moves),
            None => ("eval", units.clamp(-FULL_BAR, FULL_BAR)),
        }
    }
}

/// UCI has no word for a result that is not a mate, so those become large numbers.
fn centipawns(score: Score) -> i32 {
    match score {
        Score::Estimate(hundredths) => hundredths,
        Score::Draw | Score::CursedWin | Score::BlessedLoss => 0,
        Score::Won | Score::Win(_) => 5000,
        Score::TableWin(plies) => 5000 - plies.unwrap_or(500) as i32,
        loss => -centipawns(-loss),
    }
}

impl fmt::Display for OptionLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type {}", self.name, self.kind)?;
        if let Some(default) = &self.default {
            write!(f, " default {default}")?;
        }
        if let Some([min, max]) = self.range {
            write!(f, " min {min} max {max}")?;
        }
        (self.choices.iter()).try_for_each(|choice| write!(f, " var {choice}"))
    }
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(truth) => truth.fmt(f),
            Self::Reason(reason) => f.write_str(reason.map_or("none", Reason::name)),
            Self::Result(outcome) => f.write_str(match outcome.map(|outcome| outcome.winner) {
                Some(Some(Player::White)) => "p1win",
                Some(Some(Player::Black)) => "p2win",
                Some(None) => "draw",
                None => "none",
            }),
        }
    }
}

/// Makes free text safe to send. Some clients act on a keyword wherever it stands in a line, and
/// errors quote the user, so such words go into capitals.
fn defuse(text: &str) -> String {
    let is_keyword = |word: &str| {
        let handshakes = Dialect::ALL.map(|dialect| dialect.spelling().hello_done);
        let mut anywhere = ["bestmove", "readyok"].into_iter().chain(handshakes);
        ["score", "pv", "depth", "nodes", "time"].contains(&word)
            || anywhere.any(|keyword| word.contains(keyword))
    };
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words = words.map(|word| match is_keyword(word) {
        true => word.to_ascii_uppercase(),
        false => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gbgp_scores_are_whites_fit_the_bar_and_never_win_in_zero() {
        let report = Report {
            nodes: 1 << 40,
            ..Report::default()
        };
        for (mover, score, expected) in [
            (Player::White, Score::Estimate(100), "eval 25"),
            (Player::Black, Score::Estimate(100), "eval -25"),
            (Player::Black, Score::Estimate(-900), "eval 150"),
            (Player::White, Score::Win(1), "win 1"),
            (Player::Black, Score::Win(1), "win -1"),
            (Player::Black, Score::Loss(1), "win 1"),
            (Player::White, Score::Loss(4), "win -2"),
        ] {
            let info = Info {
                report: &report,
                rank: 1,
                mover,
                score,
                chances: None,
                pv: vec!["d6".into()],
            };
            assert_eq!(
                info.spell(Dialect::Gbgp),
                format!("info depth 0 time 0 nodes 4294967295 score {expected} pv d6")
            );
        }
    }

    #[test]
    fn free_text_holds_no_keyword_and_no_line_break() {
        let error = Reply::Error("'xuciok bestmove a1\nreadyok score pv'".into());
        assert_eq!(
            error.spell(Dialect::Uci),
            "info string error: 'XUCIOK BESTMOVE a1 READYOK SCORE pv'"
        );
    }
}
