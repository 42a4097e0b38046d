//! A game that has been played, and its record.

use crate::arena::config::{COMMENT_FIELDS, MatchConfig, Pairing};
use crate::arena::engine::{Clock, Turn};
use crate::arena::stats::GameSummary;
use crate::protocol::client::Flaw;
use crate::rules::{Player, Referee, excerpt};
use crate::study::record::{GameResult, Record};

pub struct PlayedGame {
    pub pairing: Pairing,
    pub game: Referee,
    /// A comment for each move.
    pub comments: Vec<String>,
    pub winner: Option<Player>,
    /// `normal`, `adjudication`, or the kind of forfeit.
    pub termination: &'static str,
    pub reason: String,
    /// The last lines of an engine that forfeits.
    pub last_lines: Vec<String>,
    /// What was wrong with the engines' `info` lines, by seat.
    pub flaws: Vec<(usize, Flaw)>,
}

impl PlayedGame {
    pub fn summary(&self, config: &MatchConfig) -> GameSummary {
        let seats = self.pairing.seats;
        GameSummary {
            number: self.pairing.number,
            seats,
            names: seats.map(|seat| config.engines[seat].name.clone()),
            winner: self.winner,
            termination: self.termination.into(),
        }
    }

    /// The record, which still lacks the tags that the store adds.
    pub fn record(&self, config: &MatchConfig) -> Record {
        let mut record = Record::new(&self.game);
        record.set_result(GameResult::finished(self.winner));
        let comments = self.comments.iter().filter(|_| !config.pgn.bare_moves);
        for (turn, comment) in record.main.turns.iter_mut().zip(comments) {
            turn.comments.push(comment.clone());
        }
        // The moves already say what the engine was told. A brace would end the comment.
        let said = self.last_lines.iter().filter(|line| !line.starts_with('>'));
        let said = said.map(|line| line.replace('}', ")"));
        let ending = said.chain([self.reason.clone()]);
        match record.main.turns.last_mut() {
            Some(turn) => turn.comments.extend(ending),
            None => record.main.comments.extend(ending),
        }

        let [white, black] = self.pairing.seats.map(|seat| &config.engines[seat]);
        record.set_tag("Event", &config.pgn.event);
        record.set_tag("Site", &config.pgn.site);
        record.set_tag("Date", crate::os::today());
        record.set_tag("Round", self.pairing.round.to_string());
        record.set_tag("White", &white.name);
        record.set_tag("Black", &black.name);
        if white.limits.time == black.limits.time {
            record.set_tag("TimeControl", white.limits.time.to_string());
        } else {
            record.set_tag("WhiteTimeControl", white.limits.time.to_string());
            record.set_tag("BlackTimeControl", black.limits.time.to_string());
        }
        record.set_tag("Termination", self.termination);
        record
    }
}

/// `+0.25/12 0.103s`, and those of the `wanted` fields that are known.
pub fn move_comment(wanted: &[&str], turn: &Turn, clock: &Clock) -> String {
    let info = &turn.info;
    let time = turn.time.as_secs_f64();
    let seconds = |seconds: f64| format!("{seconds:.3}s");
    let mut comment = format!("{info} {}", seconds(time));
    for (key, label) in COMMENT_FIELDS {
        let value = match key {
            _ if !wanted.contains(&key) => None,
            "timeleft" => clock.allowance().map(|left| seconds(left.as_secs_f64())),
            "latency" => (info.number("time")).map(|ms| seconds(time - ms as f64 / 1000.0)),
            "pv" => (!info.pv.is_empty()).then(|| format!("\"{}\"", excerpt(&info.pv))),
            _ => info.number(key).map(|number| number.to_string()),
        };
        comment.extend(value.map(|value| format!(", {label}={value}")));
    }
    comment.trim_start().replace('}', ")")
}
