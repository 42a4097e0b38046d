//! Plays games one after another, and referees them.

use std::sync::atomic::AtomicBool;

use super::adjudication::Adjudicator;
use super::clock::Clock;
use super::engine_client::{EngineClient, Failure};
use super::schedule::Fixture;
use super::settings::MatchSettings;
use crate::rules::{Player, Reason, Referee};

/// How a game ended.
#[derive(Clone, Debug)]
pub struct Ending {
    pub winner: Option<Player>,
    /// `normal`, `adjudication`, or the kind of forfeit.
    pub termination: &'static str,
    pub reason: String,
}

pub struct Played {
    pub fixture: Fixture,
    pub game: Referee,
    /// A comment for each move.
    pub comments: Vec<String>,
    pub ending: Ending,
}

/// A place for one game at a time. Engines stay running for as long as they are needed there.
pub struct GameLoop<'a> {
    settings: &'a MatchSettings,
    halt: &'a AtomicBool,
    /// By their place on the command line.
    engines: Vec<Option<EngineClient<'a>>>,
}

impl<'a> GameLoop<'a> {
    pub fn new(settings: &'a MatchSettings, halt: &'a AtomicBool) -> Self {
        let engines = settings.engines.iter().map(|_| None).collect();
        Self {
            settings,
            halt,
            engines,
        }
    }

    /// Plays on from an opening. Gives nothing if the match is halted first.
    pub fn play(&mut self, fixture: Fixture, mut game: Referee) -> Option<Played> {
        for (seat, engine) in self.engines.iter_mut().enumerate() {
            let stays = fixture.seats.contains(&seat) && !self.settings.engines[seat].restart;
            if let Some(engine) = engine.take_if(|_| !stays) {
                engine.quit();
            }
        }
        let mut comments = vec!["book".into(); game.moves().len()];
        let ending = match self.referee(fixture, &mut game, &mut comments) {
            Ok(ending) => ending,
            Err((culprit, failure)) => {
                let termination = failure.termination()?;
                // Its state is unknown, so its next game gets a fresh process.
                self.engines[fixture.seats[culprit as usize]] = None;
                let reason = format!("{culprit} {failure}");
                Ending {
                    winner: Some(culprit.opponent()),
                    termination,
                    reason,
                }
            }
        };
        Some(Played {
            fixture,
            game,
            comments,
            ending,
        })
    }

    pub fn close(self) {
        self.engines
            .into_iter()
            .flatten()
            .for_each(EngineClient::quit);
    }

    fn referee(
        &mut self,
        Fixture { seats, .. }: Fixture,
        game: &mut Referee,
        comments: &mut Vec<String>,
    ) -> Result<Ending, (Player, Failure)> {
        for player in Player::BOTH {
            let ready = self
                .engine(seats[player as usize])
                .and_then(EngineClient::new_game);
            ready.map_err(|failure| (player, failure))?;
        }
        let mut clocks = seats.map(|seat| Clock::new(self.settings.engines[seat].time));
        let mut adjudicator = Adjudicator::new(self.settings.adjudication);
        loop {
            let mover = game.position().side_to_move();
            let turn = self
                .engine(seats[mover as usize])
                .and_then(|engine| engine.take_turn(game, &mut clocks))
                .map_err(|failure| (mover, failure))?;
            // The move is legal, so only the length of the game can stand in its way.
            if game.play(turn.mv).is_err() {
                let reason = format!("Draw: {}", Reason::MoveLimit);
                return Ok(Ending {
                    winner: None,
                    termination: "adjudication",
                    reason,
                });
            }
            let comment = format!("{} {:.3}s", turn.reported_score, turn.time.as_secs_f64());
            comments.push(comment.trim_start().into());

            if let Some(outcome) = game.outcome() {
                let reason = outcome.to_string();
                return Ok(Ending {
                    winner: outcome.winner,
                    termination: "normal",
                    reason,
                });
            }
            let score = turn.reported_score.centistones();
            if let Some((winner, reason)) = adjudicator.observe(mover, score, game.setup().plies) {
                return Ok(Ending {
                    winner,
                    termination: "adjudication",
                    reason,
                });
            }
        }
    }

    /// The engine of this seat, started if need be.
    fn engine(&mut self, seat: usize) -> Result<&mut EngineClient<'a>, Failure> {
        match &mut self.engines[seat] {
            Some(engine) => Ok(engine),
            empty => {
                let engine_spec = &self.settings.engines[seat];
                Ok(empty.insert(EngineClient::start(
                    engine_spec,
                    self.settings.variant,
                    self.halt,
                )?))
            }
        }
    }
}
