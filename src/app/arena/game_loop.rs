//! Plays games one after another, and referees them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::AtomicBool;

use super::adjudication::Adjudicator;
use super::clock::Clock;
use super::running_engine::RunningEngine;
use super::schedule::Pairing;
use super::settings::MatchSettings;
use crate::protocol::client::Fault;
use crate::rules::{Player, Reason, Referee};

/// A game of the match, under way or over.
pub struct MatchGame {
    pub pairing: Pairing,
    pub game: Referee,
    /// A comment for each move.
    pub comments: Vec<String>,
    pub winner: Option<Player>,
    /// `normal`, `adjudication`, or the kind of forfeit.
    pub termination: &'static str,
    pub reason: String,
}

/// A place for one game at a time. Engines stay running for as long as they are needed there.
pub struct GameLoop<'a> {
    settings: &'a MatchSettings,
    halt: &'a AtomicBool,
    /// By seat.
    engines: HashMap<usize, RunningEngine<'a>>,
}

impl<'a> GameLoop<'a> {
    pub fn new(settings: &'a MatchSettings, halt: &'a AtomicBool) -> Self {
        Self {
            settings,
            halt,
            engines: HashMap::new(),
        }
    }

    /// Plays on from an opening. Gives nothing if the match is halted first.
    pub fn play(&mut self, pairing: Pairing, opening: Referee) -> Option<MatchGame> {
        self.keep_only(&pairing.seats);
        let mut played = MatchGame {
            pairing,
            comments: vec!["book".into(); opening.moves().len()],
            game: opening,
            winner: None,
            termination: "adjudication",
            reason: String::new(),
        };
        (played.winner, played.reason) = match self.referee(&mut played) {
            Ok(ending) => ending,
            Err((culprit, fault)) => {
                played.termination = match fault {
                    Fault::Crash(_) => "crash",
                    Fault::Hang(..) => "hang",
                    Fault::Flood => "flood",
                    Fault::Time => "time forfeit",
                    Fault::Illegal(_) => "illegal move",
                    Fault::Halted => return None,
                };
                // Its state is unknown, so its next game gets a fresh process.
                self.engines.remove(&pairing.seats[culprit as usize]);
                (Some(culprit.opponent()), format!("{culprit} {fault}"))
            }
        };
        Some(played)
    }

    /// Dismisses the engines of the other seats, and those that restart for each game.
    pub fn keep_only(&mut self, seats: &[usize]) {
        let stays = |seat: &usize| seats.contains(seat) && !self.settings.engines[*seat].restart;
        let leaving = self.engines.extract_if(|seat, _| !stays(seat));
        leaving.for_each(|(_, engine)| engine.quit());
    }

    /// The winner, if any, and the reason; or the side that forfeits, and its fault.
    fn referee(
        &mut self,
        played: &mut MatchGame,
    ) -> Result<(Option<Player>, String), (Player, Fault)> {
        let (seats, game) = (played.pairing.seats, &mut played.game);
        for player in Player::BOTH {
            let engine = self.engine(seats[player as usize]);
            let ready = engine.and_then(RunningEngine::new_game);
            ready.map_err(|fault| (player, fault))?;
        }
        let mut clocks = seats.map(|seat| Clock::new(self.settings.engines[seat].time));
        let mut adjudicator = Adjudicator::new(self.settings.adjudication);
        loop {
            let mover = game.position().side_to_move();
            let turn = self
                .engine(seats[mover as usize])
                .and_then(|engine| engine.take_turn(game, &mut clocks))
                .map_err(|fault| (mover, fault))?;
            // The move is legal, so only the length of the game can stand in its way.
            if game.play(turn.mv).is_err() {
                return Ok((None, format!("Draw: {}", Reason::MoveLimit)));
            }
            let comment = format!("{} {:.3}s", turn.info, turn.time.as_secs_f64());
            played.comments.push(comment.trim_start().into());
            if let Some(outcome) = game.outcome() {
                played.termination = "normal";
                return Ok((outcome.winner, outcome.to_string()));
            }
            let score = turn.info.centistones();
            if let Some(ending) = adjudicator.observe(mover, score, game.setup().plies) {
                return Ok(ending);
            }
        }
    }

    /// The engine of this seat, started if need be.
    fn engine(&mut self, seat: usize) -> Result<&mut RunningEngine<'a>, Fault> {
        let (spec, variant) = (&self.settings.engines[seat], self.settings.variant);
        Ok(match self.engines.entry(seat) {
            Entry::Occupied(running) => running.into_mut(),
            Entry::Vacant(empty) => empty.insert(RunningEngine::start(spec, variant, self.halt)?),
        })
    }
}
