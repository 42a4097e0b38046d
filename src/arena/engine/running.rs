//! An engine that is running, and that plays on a clock.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use crate::arena::config::engine::{EngineSpec, SearchLimits};
use crate::arena::config::games::MatchSettings;
use crate::arena::engine::clock::Clock;
use crate::arena::engine::process::{EXIT_GRACE, Process};
use crate::arena::engine::program::{self, Build};
use crate::arena::engine::transcript::{Log, Transcript, quoting};
use crate::engine::Limits;
use crate::protocol::Command;
use crate::protocol::client::{Client, Fault, Handshake, Proto, Search, SearchInfo};
use crate::rules::{Move, Referee};

/// moara's option for its table files, its default, and the value for none.
const TABLE_PATH: &str = "TablePath";
const AUTOMATIC: &str = "<auto>";
const EMPTY: &str = "<empty>";

/// All that it takes to start a match's engines.
pub struct Launcher<'a> {
    pub settings: &'a MatchSettings,
    /// Setting this stops the match.
    pub halt: &'a AtomicBool,
    pub log: Option<Arc<Log>>,
    /// By seat.
    builds: Vec<OnceLock<Build>>,
}

impl<'a> Launcher<'a> {
    pub fn new(settings: &'a MatchSettings, halt: &'a AtomicBool) -> Result<Self> {
        let log = Log::open(&settings.log, !settings.log_errors_only)?;
        Ok(Self {
            settings,
            halt,
            log,
            builds: settings.engines.iter().map(|_| OnceLock::new()).collect(),
        })
    }

    pub fn build(&self, seat: usize) -> &Build {
        self.builds[seat].get_or_init(|| Build::of(&self.settings.engines[seat]))
    }

    /// Starts the program of a seat, and says nothing to it.
    pub fn spawn(&self, seat: usize) -> Result<RunningEngine<'a>> {
        let (settings, spec) = (self.settings, &self.settings.engines[seat]);
        let transcript = Transcript::new(&spec.name, self.log.clone());
        let process = Process::spawn(program::command(spec), transcript, self.halt);
        let client = Client {
            transport: process
                .with_context(|| format!("{} cannot be started (cmd={})", spec.name, spec.cmd))?,
            proto: spec.proto,
            timeout: spec.timeout,
        };
        let handshake = Handshake::default();
        Ok(RunningEngine {
            client,
            handshake,
            settings,
            spec,
        })
    }

    /// An engine that is ready for a game. No failure here is a forfeit: the machine may be at fault.
    pub fn start(&self, seat: usize) -> Result<RunningEngine<'a>> {
        let build = self.build(seat);
        let mut engine = self.spawn(seat)?;
        let ready = match engine.shake_hands() {
            Ok(()) => {
                let options = engine.options()?;
                engine.client.synchronize(options)
            }
            fault => fault,
        };
        let EngineSpec {
            name, cmd, proto, ..
        } = engine.spec;
        ready.map_err(|fault| {
            let text = format!(
                "no handshake with cmd={cmd} proto={}: {name} {fault}",
                proto.name()
            );
            anyhow!(quoting(&text, &engine.last_lines()))
        })?;
        ensure!(
            !build.has_changed(),
            "{name} has been rebuilt since the match began"
        );
        Ok(engine)
    }
}

/// A legal move, and what the engine said and spent on it.
pub struct Turn {
    pub mv: Move,
    pub info: SearchInfo,
    pub time: Duration,
}

pub struct RunningEngine<'a> {
    pub client: Client<Process<'a>>,
    pub handshake: Handshake,
    settings: &'a MatchSettings,
    pub spec: &'a EngineSpec,
}

impl RunningEngine<'_> {
    pub fn shake_hands(&mut self) -> Result<(), Fault> {
        self.client.timeout = self.settings.startup_timeout.unwrap_or(self.spec.timeout);
        self.handshake = self.client.handshake()?;
        Ok(())
    }

    /// The commands that set the rules, and then the user's own options.
    pub fn options(&self) -> Result<Vec<Command>> {
        let (spec, rules) = (self.spec, self.settings.rules);
        let mut options = spec.options.clone();
        // Two engines that play from the same tables measure nothing.
        if self.uses_table_files() == Some(false) && self.own_option(TABLE_PATH).is_none() {
            options.push((TABLE_PATH.into(), EMPTY.into()));
        }
        let commands = self.handshake.set_up(spec.proto, rules, &options);
        commands
            .map_err(|reason| anyhow!("{} cannot play {}: {reason}", spec.name, rules.summary()))
    }

    /// The value in force of an option that the engine lists.
    pub fn option(&self, name: &str) -> Option<&str> {
        let listed = self.handshake.option(name)?;
        Some(self.own_option(name).unwrap_or(&listed.default))
    }

    fn own_option(&self, name: &str) -> Option<&str> {
        let own = (self.spec.options.iter()).find(|(own, _)| own.eq_ignore_ascii_case(name));
        own.map(|(_, value)| value.as_str())
    }

    /// Whether the user has asked for table files, if it is an engine that would look for them
    /// by itself, as moara does.
    pub fn uses_table_files(&self) -> Option<bool> {
        let listed = self.handshake.option(TABLE_PATH)?;
        let folder = self.own_option(TABLE_PATH).unwrap_or(EMPTY);
        (listed.default == AUTOMATIC).then_some(!matches!(folder, "" | EMPTY))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.client.timeout = self.settings.new_game_timeout.unwrap_or(self.spec.timeout);
        self.client.synchronize(vec![Command::NewGame])
    }

    /// Sends a position and waits, which keeps stale output and the reading out of the search.
    pub fn set_position(&mut self, game: &Referee, pending: Option<Move>) -> Result<(), Fault> {
        self.client.timeout = self.settings.ping_timeout.unwrap_or(self.spec.timeout);
        let ready = self
            .client
            .synchronize(vec![self.spec.proto.position(game, pending)]);
        self.client.timeout = self.spec.timeout;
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
        let (mut info, mut time) = (SearchInfo::default(), Duration::ZERO);
        let (mut text, mut pending) = (String::new(), None);
        let mv = loop {
            self.set_position(game, pending)?;
            let search = self.search(&clocks[mover as usize], clocks, limits);
            let (token, spent) = self.client.search(search, mover, &mut info)?;
            clocks[mover as usize].spend(spent);
            (text, time) = (text + &token, time + spent);
            let error = match game.parse_move(&text) {
                Ok(mv) => break mv,
                Err(error) => error,
            };
            let so_far = error
                .awaiting_capture()
                .filter(|&so_far| Some(so_far) != pending);
            pending = so_far.filter(|_| self.spec.proto == Proto::Sanmill);
            if pending.is_none() {
                return Err(Fault::Illegal(format!("'{}': {}", error.text, error.fault)));
            }
        };
        clocks[mover as usize].end_turn();
        // After several searches the line would start in the middle of the turn.
        if pending.is_none() {
            info.check_line(game);
        }
        Ok(Turn { mv, info, time })
    }

    fn search(&self, own: &Clock, clocks: &[Clock; 2], given: &SearchLimits) -> Search {
        // Sanmill restarts its timer at every depth, so it is timed from outside.
        let stop_after = own.budget().filter(|_| self.spec.proto == Proto::Sanmill);
        let mut limits = stop_after.map_or_else(|| own.limits(clocks), |_| Limits::default());
        (limits.nodes, limits.depth) = (given.nodes, given.depth);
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
