//! Starts engines, and makes sure that each stays the build that it first was.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};

use super::process::Process;
use super::program::{self, Build};
use super::running::RunningEngine;
use super::transcript::{Log, Transcript, quoting};
use crate::arena::config::{EngineConfig, LogConfig};
use crate::rules::Rules;

pub struct Launcher<'a> {
    engines: &'a [EngineConfig],
    builds: Vec<OnceLock<Build>>,
    rules: Rules,
    /// Setting this cuts every wait for an engine short.
    halt: &'a AtomicBool,
    pub log: Option<Arc<Log>>,
}

impl<'a> Launcher<'a> {
    pub fn new(
        engines: &'a [EngineConfig],
        rules: Rules,
        log: &LogConfig,
        halt: &'a AtomicBool,
    ) -> Result<Self> {
        Ok(Self {
            engines,
            builds: engines.iter().map(|_| OnceLock::new()).collect(),
            rules,
            halt,
            log: Log::open(log)?,
        })
    }

    pub fn halt(&self) {
        self.halt.store(true, Ordering::Relaxed);
    }

    pub fn is_halted(&self) -> bool {
        self.halt.load(Ordering::Relaxed)
    }

    pub fn build(&self, seat: usize) -> &Build {
        self.builds[seat].get_or_init(|| Build::of(&self.engines[seat]))
    }

    /// Starts the program of a seat, and says nothing to it.
    pub fn spawn(&self, seat: usize) -> Result<RunningEngine<'a>> {
        let config = &self.engines[seat];
        let transcript = Transcript::new(&config.name, self.log.clone());
        let process = Process::spawn(program::command(config), transcript, self.halt)
            .with_context(|| format!("{} cannot be started (cmd={})", config.name, config.cmd))?;
        Ok(RunningEngine::new(process, config, self.rules))
    }

    /// An engine that is ready for a game. No failure here is a forfeit: the machine may be at fault.
    pub fn start(&self, seat: usize) -> Result<RunningEngine<'a>> {
        let EngineConfig { name, cmd, .. } = &self.engines[seat];
        let build = self.build(seat);
        let mut engine = self.spawn(seat)?;
        let mut ready = engine.shake_hands();
        if ready.is_ok() {
            let options = engine.options()?;
            ready = engine.client.synchronize(options);
        }
        if let Err(fault) = ready {
            let proto = engine.config.proto.name();
            let text = format!("no handshake with cmd={cmd} proto={proto}: {name} {fault}");
            bail!(quoting(&text, &engine.last_lines()));
        }
        ensure!(
            !build.has_changed(),
            "{name} has been rebuilt since the match began"
        );
        Ok(engine)
    }
}
