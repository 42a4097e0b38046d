//! An engine that is running, and that plays on a clock.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::clock::Clock;
use super::engine_spec::EngineSpec;
use super::process::Process;
use crate::engine::Limits;
use crate::protocol::Command;
use crate::protocol::client::{Client, Fault, ListedOption, Proto, Search, SearchInfo};
use crate::rules::{Move, Referee, Variant};

/// A legal move, and what the engine said and spent on it.
pub struct Turn {
    pub mv: Move,
    pub info: SearchInfo,
    pub time: Duration,
}

pub struct RunningEngine<'a> {
    spec: &'a EngineSpec,
    client: Client<Process<'a>>,
    listed: Vec<ListedOption>,
}

impl<'a> RunningEngine<'a> {
    /// Starts the engine, shakes hands and sets its options.
    pub fn start(
        spec: &'a EngineSpec,
        variant: Variant,
        halt: &'a AtomicBool,
    ) -> Result<Self, Fault> {
        let process = Process::spawn(spec.command(), halt);
        let mut client = Client {
            transport: process.map_err(|error| Fault::Crash(format!("cannot start: {error}")))?,
            proto: spec.proto,
            timeout: spec.timeout,
        };
        let listed = client.handshake()?;
        let mut engine = Self {
            spec,
            client,
            listed,
        };
        let mut options = spec.proto.options(variant).unwrap_or_default();
        options.extend(engine.option("Game").map(|_| ("Game", variant.name())));
        options.extend(spec.options.iter().map(|(name, value)| (&**name, &**value)));
        let commands = options.iter().map(|&(name, value)| Command::SetOption {
            name: name.into(),
            value: value.into(),
        });
        engine.client.synchronize(commands.collect())?;
        Ok(engine)
    }

    /// The value in force of an option that the engine lists.
    pub fn option(&self, name: &str) -> Option<&str> {
        let is_it = |other: &str| other.eq_ignore_ascii_case(name);
        let listed = self.listed.iter().find(|option| is_it(&option.name))?;
        let own = self.spec.options.iter().find(|(own, _)| is_it(own));
        Some(own.map_or(&listed.default, |(_, value)| value))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.client.synchronize(vec![Command::NewGame])
    }

    /// Asks for a whole turn, and charges the mover's clock for it.
    pub fn take_turn(&mut self, game: &Referee, clocks: &mut [Clock; 2]) -> Result<Turn, Fault> {
        let (mover, proto) = (game.position().side_to_move(), self.spec.proto);
        let (mut info, mut time) = (SearchInfo::default(), Duration::ZERO);
        let (mut text, mut pending) = (String::new(), None);
        let mv = loop {
            // Waiting here keeps stale output, and the reading of the position, out of the search.
            self.client
                .synchronize(vec![proto.position(game, pending)])?;
            let search = self.search(&clocks[mover as usize], clocks);
            let (token, spent) = self.client.search(search, mover, &mut info)?;
            clocks[mover as usize].spend(spent);
            (text, time) = (text + &token, time + spent);
            match game.parse_move(&text) {
                Ok(mv) => break mv,
                Err(error) => match (proto, pending, error.awaiting_capture()) {
                    (Proto::Sanmill, None, step @ Some(_)) => pending = step,
                    _ => return Err(Fault::Illegal(format!("'{}': {}", error.text, error.fault))),
                },
            }
        };
        clocks[mover as usize].end_turn();
        Ok(Turn { mv, info, time })
    }

    fn search(&self, own: &Clock, clocks: &[Clock; 2]) -> Search {
        // Sanmill restarts its timer at every depth, so it is timed from outside.
        let stop_after = own.budget().filter(|_| self.spec.proto == Proto::Sanmill);
        let mut limits = stop_after.map_or_else(|| own.limits(clocks), |_| Limits::default());
        (limits.nodes, limits.depth) = (self.spec.nodes, self.spec.depth);
        limits.infinite = limits == Limits::default();
        Search {
            limits,
            stop_after,
            allowance: own.allowance().map(|time| time + self.spec.margin),
        }
    }

    /// Asks the engine to leave. Merely dropping it kills it.
    pub fn quit(mut self) {
        self.client.send(&[Command::Stop, Command::Quit]);
        self.client.transport.await_exit();
    }
}
