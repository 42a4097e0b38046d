//! Plays games one after another, and referees them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;

use super::adjudication::Adjudicator;
use super::record::{PlayedGame, move_comment};
use crate::arena::config::{MatchConfig, Pairing};
use crate::arena::engine::{Clock, Launcher, RunningEngine};
use crate::protocol::client::Fault;
use crate::rules::{Player, Reason, Referee};

/// The winner, if any, and the reason; or the side that forfeits, and its fault.
type Ending = Result<(Option<Player>, String), (Player, Fault)>;

/// A place for one game at a time. Engines stay running for as long as they are needed there.
pub struct GameSlot<'a> {
    config: &'a MatchConfig,
    launcher: &'a Launcher<'a>,
    /// By seat.
    engines: HashMap<usize, RunningEngine<'a>>,
}

impl<'a> GameSlot<'a> {
    pub fn new(config: &'a MatchConfig, launcher: &'a Launcher<'a>) -> Self {
        Self {
            config,
            launcher,
            engines: HashMap::new(),
        }
    }

    /// Plays on from an opening. Gives nothing if the match is halted first.
    pub fn play(&mut self, pairing: Pairing, opening: Referee) -> Result<Option<PlayedGame>> {
        self.keep_only(&pairing.seats);
        for seat in pairing.seats {
            if let Entry::Vacant(empty) = self.engines.entry(seat) {
                empty.insert(self.launcher.start(seat)?);
            }
        }
        let mut played = PlayedGame {
            pairing,
            comments: vec!["book".into(); opening.moves().len()],
            game: opening,
            winner: None,
            termination: "adjudication",
            reason: String::new(),
            last_lines: Vec::new(),
            flaws: Vec::new(),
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
                    Fault::Halted => return Ok(None),
                };
                // Its state is unknown, so its next game gets a fresh process.
                if let Some(engine) = self.engines.remove(&pairing.seats[culprit as usize]) {
                    played.last_lines = engine.last_lines();
                }
                (Some(culprit.opponent()), format!("{culprit} {fault}"))
            }
        };
        Ok(Some(played))
    }

    /// Dismisses the engines of the other seats, and those that restart for each game.
    pub fn keep_only(&mut self, seats: &[usize]) {
        let engines = &mut self.engines;
        let leaving = engines.extract_if(|seat, it| !seats.contains(seat) || it.config.restart);
        leaving.for_each(|(_, engine)| engine.quit());
    }

    fn referee(&mut self, played: &mut PlayedGame) -> Ending {
        let seats = played.pairing.seats;
        let game = &mut played.game;
        let engines = self.engines.get_disjoint_mut(seats.each_ref());
        let mut engines = engines.map(|engine| engine.expect("both engines have been started"));
        for (player, engine) in Player::BOTH.into_iter().zip(&mut engines) {
            engine.new_game().map_err(|fault| (player, fault))?;
        }
        let limits = seats.map(|seat| self.config.engines[seat].limits);
        let mut clocks = limits.map(|limits| Clock::new(limits.time));
        let mut adjudicator = Adjudicator::new(self.config.adjudication);
        loop {
            let mover = game.position().side_to_move();
            let side = mover as usize;
            let turn = engines[side].take_turn(game, &mut clocks, &limits[side]);
            let mut turn = turn.map_err(|fault| (mover, fault))?;
            if let Some(flaw) = turn.info.flaw.take() {
                played.flaws.push((seats[side], flaw));
            }
            // The move is legal, so only the length of the game can stand in its way.
            if game.play(turn.mv).is_err() {
                return Ok((None, format!("Draw: {}", Reason::MoveLimit)));
            }
            let comment = move_comment(&self.config.pgn.comment_fields, &turn, &clocks[side]);
            played.comments.push(comment);
            if let Some(outcome) = game.outcome() {
                played.termination = "normal";
                return Ok((outcome.winner, outcome.to_string()));
            }
            if turn.mv.capture().is_some() {
                adjudicator.note_capture();
            }
            let score = turn.info.centistones();
            if let Some(ending) = adjudicator.observe(mover, score, game.setup().plies) {
                return Ok(ending);
            }
        }
    }
}
