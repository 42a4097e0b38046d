//! The engine under examination, and what can be found wrong with it.

use super::samples::Samples;
use crate::arena::config::SearchLimits;
use crate::arena::engine::{Clock, RunningEngine, Turn};
use crate::protocol::client::Fault;
use crate::rules::{Referee, Rules};

/// Why a check did not pass.
pub enum Problem {
    /// What the engine did, as in "it crashes".
    Found(String),
    /// The game or the dialect has nothing to check here.
    DoesNotApply,
    Halted,
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Halted => Self::Halted,
            Fault::Time => Self::Found("it is still searching when its time is up".into()),
            fault => Self::Found(format!("it {fault}")),
        }
    }
}

pub struct Subject<'a> {
    pub engine: RunningEngine<'a>,
    pub samples: &'a Samples,
    pub rules: Rules,
}

impl Subject<'_> {
    /// A legal move in a new game, found within `limits`.
    pub fn play_within(&mut self, game: &Referee, limits: SearchLimits) -> Result<Turn, Fault> {
        let mut clocks = [Clock::new(limits.time); 2];
        self.engine.new_game()?;
        self.engine.take_turn(game, &mut clocks, &limits)
    }

    /// A legal move within the user's limits. Only the checks of time mind if it comes late.
    pub fn play(&mut self, game: &Referee) -> Result<Turn, Fault> {
        let mut limits = self.engine.config.limits;
        limits.margin = self.engine.config.timeouts.other;
        match self.play_within(game, limits) {
            Err(Fault::Time) => Err(Fault::Hang("bestmove".into(), limits.margin)),
            turn => turn,
        }
    }
}
