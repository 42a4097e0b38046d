//! Words what happens in a match, for the front end and the log.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::path::Path;

use anyhow::Result;

use super::record::PlayedGame;
use crate::arena::config::{MatchConfig, Pairing, TournamentKind};
use crate::arena::engine::{Log, quoting};
use crate::arena::stats::{Standings, levels};
use crate::arena::store::SavedMatch;
use crate::protocol::client::Flaw;
use crate::study::record::GameResult;

/// Lines for whoever watches the match.
pub enum Event {
    Warning(String),
    Progress(String),
}

/// An error from it stops the match.
pub type Listener<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

pub struct Reporter<'a> {
    config: &'a MatchConfig,
    log: Option<&'a Log>,
    listener: Listener<'a>,
    /// Each seat is warned once of each kind of flaw.
    warned: HashSet<(usize, Discriminant<Flaw>)>,
}

impl<'a> Reporter<'a> {
    pub fn new(config: &'a MatchConfig, log: Option<&'a Log>, listener: Listener<'a>) -> Self {
        Self {
            config,
            log,
            listener,
            warned: HashSet::new(),
        }
    }

    pub fn warn(&mut self, text: String) -> Result<()> {
        self.write_log(&text)?;
        (self.listener)(Event::Warning(text))
    }

    pub fn show(&mut self, text: String) -> Result<()> {
        self.write_log(&text)?;
        (self.listener)(Event::Progress(text))
    }

    fn write_log(&self, text: &str) -> Result<()> {
        let Some(log) = self.log else { return Ok(()) };
        text.lines().for_each(|line| log.write(line));
        log.check()
    }

    pub fn match_started(&mut self, path: &Path, saved: &SavedMatch) -> Result<()> {
        let games = saved.standings.games;
        if games > 0 && saved.builds.is_empty() {
            self.warn("the saved games do not say which builds or tables played them".into())?;
        }
        self.show(match games {
            0 => format!("Saving games to {}", path.display()),
            _ => format!("Resuming after {games} games in {}", path.display()),
        })?;
        self.show(format!("Playing {}", self.config.rules.summary()))
    }

    pub fn game_started(&mut self, pairing: Pairing, games: u64) -> Result<()> {
        let number = pairing.number;
        let players = self.players(pairing);
        self.show(format!("Started game {number} of {games} ({players})"))
    }

    pub fn game_finished(&mut self, played: &PlayedGame) -> Result<()> {
        let number = played.pairing.number;
        let text = format!(
            "Finished game {number} ({}): {} {{{}}}",
            self.players(played.pairing),
            GameResult::finished(played.winner),
            played.reason
        );
        self.show(quoting(&text, &played.last_lines))?;
        for (seat, flaw) in &played.flaws {
            if self.warned.insert((*seat, discriminant(flaw))) {
                let name = &self.config.engines[*seat].name;
                self.warn(format!("in game {number}, {name} {flaw}"))?;
            }
        }
        Ok(())
    }

    fn players(&self, pairing: Pairing) -> String {
        let [white, black] = pairing.seats.map(|seat| &self.config.engines[seat].name);
        format!("{white} vs {black}")
    }

    /// What is due to be shown, now that one more result counts.
    pub fn interim_report(&self, standings: &Standings) -> Option<String> {
        let report = &self.config.report;
        let games = standings.counted();
        let games_in_each = if self.config.is_paired() { 2 } else { 1 };
        let is_due = games.is_multiple_of(report.rating_interval * games_in_each);
        let text = if standings.games >= standings.info.games {
            return None;
        } else if report.cutechess && (is_due || games.is_multiple_of(report.score_interval)) {
            standings.cutechess_report(is_due)
        } else if !is_due {
            return None;
        } else if self.config.format.kind == TournamentKind::Ladder {
            levels::rating_line(standings)
        } else {
            standings.to_string()
        };
        (!text.is_empty()).then(|| text.trim_end().into())
    }

    pub fn final_report(&self, standings: &Standings) -> String {
        if self.config.format.kind == TournamentKind::Ladder {
            levels::report(standings)
        } else if self.config.report.cutechess {
            standings.cutechess_report(true) + &standings.remarks()
        } else {
            standings.to_string() + &standings.remarks()
        }
    }
}
