//! An engine that is running, and that plays on a clock.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::clock::Clock;
use super::process::{EXIT_GRACE, Process};
use crate::arena::config::{EngineConfig, SearchLimits};
use crate::engine::Limits;
use crate::protocol::Command;
use crate::protocol::client::{Client, Fault, Handshake, Proto, Search, SearchInfo};
use crate::rules::{Move, Player, Referee, Rules};

/// moara's option for its table files, its default, and the value for none.
const TABLE_PATH: &str = "TablePath";
const AUTOMATIC: &str = "<auto>";
const EMPTY: &str = "<empty>";

/// A legal move, and what the engine said and spent on it.
pub struct Turn {
    pub mv: Move,
    pub info: SearchInfo,
    pub time: Duration,
}

pub struct RunningEngine<'a> {
    pub client: Client<Process<'a>>,
    pub handshake: Handshake,
    pub config: &'a EngineConfig,
    rules: Rules,
}

impl<'a> RunningEngine<'a> {
    pub fn new(process: Process<'a>, config: &'a EngineConfig, rules: Rules) -> Self {
        Self {
            client: Client {
                transport: process,
                proto: config.proto,
                timeout: config.timeouts.startup,
            },
            handshake: Handshake::default(),
            config,
            rules,
        }
    }

    pub fn shake_hands(&mut self) -> Result<(), Fault> {
        self.handshake = self.client.handshake()?;
        Ok(())
    }

    /// The commands that set the rules, and then the user's own options.
    pub fn options(&self) -> Result<Vec<Command>> {
        let config = self.config;
        let mut options = config.options.clone();
        // Two engines that play from the same tables measure nothing.
        if self.uses_table_files().is_some() && config.option(TABLE_PATH).is_none() {
            options.push((TABLE_PATH.into(), EMPTY.into()));
        }
        let commands = self.handshake.set_up(config.proto, self.rules, &options);
        commands.map_err(|reason| {
            let rules = self.rules.summary();
            anyhow!("{} cannot play {rules}: {reason}", config.name)
        })
    }

    /// The value in force of an option that the engine lists.
    pub fn option(&self, name: &str) -> Option<&str> {
        let listed = self.handshake.option(name)?;
        Some(self.config.option(name).unwrap_or(&listed.default))
    }

    /// Whether the user has asked for table files, if it is an engine that would look for them
    /// by itself, as moara does.
    pub fn uses_table_files(&self) -> Option<bool> {
        let listed = self.handshake.option(TABLE_PATH)?;
        let folder = self.config.option(TABLE_PATH).unwrap_or(EMPTY);
        (listed.default == AUTOMATIC).then_some(!matches!(folder, "" | EMPTY))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.synchronize(Command::NewGame, self.config.timeouts.new_game)
    }

    /// Sends a position and waits, which keeps stale output and the reading out of the search.
    pub fn set_position(&mut self, game: &Referee, pending: Option<Move>) -> Result<(), Fault> {
        let position = self.config.proto.position(game, pending);
        self.synchronize(position, self.config.timeouts.ping)
    }

    fn synchronize(&mut self, command: Command, timeout: Duration) -> Result<(), Fault> {
        self.client.timeout = timeout;
        let ready = self.client.synchronize(vec![command]);
        self.client.timeout = self.config.timeouts.other;
        ready
    }

    /// Asks for a whole turn, and charges the mover's clock for it.
    pub fn take_turn(
        &mut self,
        game: &Referee,
        clocks: &mut [Clock; 2],
        limits: &SearchLimits,
    ) -> Result<Turn, Fault> {
        let mover = game.position().side_to_move();
        let mut info = SearchInfo::default();
        let mut time = Duration::ZERO;
        let mut text = String::new();
        // In Sanmill's dialect each capture is a search of its own. This is the turn so far.
        let mut pending = None;
        let mv = loop {
            self.set_position(game, pending)?;
            let search = self.search(mover, clocks, limits);
            let (token, spent) = self.client.search(search, mover, &mut info)?;
            clocks[mover as usize].spend(spent);
            time += spent;
            text += &token;
            let error = match game.parse_move(&text) {
                Ok(mv) => break mv,
                Err(error) => error,
            };
            let so_far = error.awaiting_capture();
            if self.config.proto != Proto::Sanmill || so_far.is_none() || so_far == pending {
                return Err(Fault::Illegal(format!("'{}': {}", error.text, error.fault)));
            }
            pending = so_far;
        };
        clocks[mover as usize].end_turn();
        // After several searches the line would start in the middle of the turn.
        if pending.is_none() {
            info.check_line(game);
        }
        Ok(Turn { mv, info, time })
    }

    fn search(&self, mover: Player, clocks: &[Clock; 2], given: &SearchLimits) -> Search {
        let own = &clocks[mover as usize];
        // Sanmill restarts its timer at every depth, so it is timed from outside.
        let stop_after = own.budget().filter(|_| self.config.proto == Proto::Sanmill);
        let mut limits = stop_after.map_or_else(|| own.limits(clocks), |_| Limits::default());
        limits.nodes = given.nodes;
        limits.depth = given.depth;
        limits.infinite = limits == Limits::default();
        Search {
            limits,
            stop_after,
            allowance: own.allowance().map(|time| time + given.margin),
        }
    }

    pub fn last_lines(&self) -> Vec<String> {
        self.client.transport.transcript.last_lines()
    }

    /// Asks the engine to leave. Merely dropping it kills it.
    pub fn quit(mut self) {
        self.client.send(&[Command::Stop, Command::Quit]);
        self.client.transport.await_exit(EXIT_GRACE);
    }
}
