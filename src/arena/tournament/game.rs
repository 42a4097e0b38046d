//! Plays games one after another, and referees them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;

use crate::arena::config::schedule::Pairing;
use crate::arena::engine::clock::Clock;
use crate::arena::engine::running::{Launcher, RunningEngine};
use crate::arena::store::tags::move_comment;
use crate::arena::tournament::adjudication::Adjudicator;
use crate::protocol::client::{Fault, Flaw};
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
    /// The last lines of an engine that forfeits.
    pub last_lines: Vec<String>,
    /// What was wrong with the engines' `info` lines, by seat.
    pub flaws: Vec<(usize, Flaw)>,
}

/// The winner, if any, and the reason; or the side that forfeits, and its fault.
type Ending = Result<(Option<Player>, String), (Player, Fault)>;

/// A place for one game at a time. Engines stay running for as long as they are needed there.
pub struct GameLoop<'a> {
    launcher: &'a Launcher<'a>,
    /// By seat.
    engines: HashMap<usize, RunningEngine<'a>>,
}

impl<'a> GameLoop<'a> {
    pub fn new(launcher: &'a Launcher<'a>) -> Self {
        let engines = HashMap::new();
        Self { launcher, engines }
    }

    /// Plays on from an opening. Gives nothing if the match is halted first.
    pub fn play(&mut self, pairing: Pairing, opening: Referee) -> Result<Option<MatchGame>> {
        self.keep_only(&pairing.seats);
        for seat in pairing.seats {
            if let Entry::Vacant(empty) = self.engines.entry(seat) {
                empty.insert(self.launcher.start(seat)?);
            }
        }
        let mut played = MatchGame {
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
                let engine = self.engines.remove(&pairing.seats[culprit as usize]);
                played
                    .last_lines
                    .extend(engine.iter().flat_map(RunningEngine::last_lines));
                (Some(culprit.opponent()), format!("{culprit} {fault}"))
            }
        };
        Ok(Some(played))
    }

    /// Dismisses the engines of the other seats, and those that restart for each game.
    pub fn keep_only(&mut self, seats: &[usize]) {
        let leaving =
            (self.engines).extract_if(|seat, engine| !seats.contains(seat) || engine.spec.restart);
        leaving.for_each(|(_, engine)| engine.quit());
    }

    fn referee(&mut self, played: &mut MatchGame) -> Ending {
        let (settings, seats, game) = (
            self.launcher.settings,
            played.pairing.seats,
            &mut played.game,
        );
        let engines = self.engines.get_disjoint_mut(seats.each_ref());
        let mut engines = engines.map(|engine| engine.expect("both engines have been started"));
        for (player, engine) in Player::BOTH.into_iter().zip(&mut engines) {
            engine.new_game().map_err(|fault| (player, fault))?;
        }
        let mut clocks = seats.map(|seat| Clock::new(settings.engines[seat].limits.time));
        let mut adjudicator = Adjudicator::new(settings.adjudication);
        loop {
            let mover = game.position().side_to_move();
            let (engine, seat) = (&mut engines[mover as usize], seats[mover as usize]);
            let turn = engine.take_turn(game, &mut clocks, &settings.engines[seat].limits);
            let mut turn = turn.map_err(|fault| (mover, fault))?;
            played
                .flaws
                .extend(turn.info.flaw.take().map(|flaw| (seat, flaw)));
            // The move is legal, so only the length of the game can stand in its way.
            if game.play(turn.mv).is_err() {
                return Ok((None, format!("Draw: {}", Reason::MoveLimit)));
            }
            played
                .comments
                .push(move_comment(settings, &turn, &clocks[mover as usize]));
            if let Some(outcome) = game.outcome() {
                played.termination = "normal";
                return Ok((outcome.winner, outcome.to_string()));
            }
            if turn.mv.capture().is_some() {
                adjudicator.note_capture();
            }
            if let Some(ending) =
                adjudicator.observe(mover, turn.info.centistones(), game.setup().plies)
            {
                return Ok(ending);
            }
        }
    }
}
