//! The conversation with one running engine.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::engine_spec::EngineSpec;
use super::process::{LONGEST_LINE, Process, Silence};
use super::proto::Proto;
use super::reported_score::ReportedScore;
use crate::rules::{Move, Referee, Variant, excerpt};

/// The most lines that may come before an answer.
const MOST_LINES: usize = 100_000;

/// The most advertised options that are remembered.
const MOST_OPTIONS: usize = 1000;

/// Why an engine gave no usable answer.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("cannot be started ({0})")]
    Launch(#[from] std::io::Error),
    #[error("crashes ({0})")]
    Crash(String),
    #[error("hangs (no {0} in {1:?})")]
    Hang(&'static str, Duration),
    #[error("floods its output (over {MOST_LINES} lines, or {LONGEST_LINE} bytes in one)")]
    Flood,
    #[error("loses on time")]
    Time,
    #[error("makes an illegal move ({0})")]
    Illegal(String),
    /// The match is stopping, through no fault of the engine's.
    #[error("is interrupted")]
    Halted,
}

impl Failure {
    /// The record's `Termination` tag, if the game is forfeited.
    pub fn termination(&self) -> Option<&'static str> {
        match self {
            Self::Launch(_) | Self::Crash(_) => Some("crash"),
            Self::Hang(..) => Some("hang"),
            Self::Flood => Some("flood"),
            Self::Time => Some("time forfeit"),
            Self::Illegal(_) => Some("illegal move"),
            Self::Halted => None,
        }
    }
}

/// A legal move, and what the engine said and spent on it.
pub struct Turn {
    pub mv: Move,
    pub reported_score: ReportedScore,
    pub time: Duration,
}

pub struct EngineClient<'a> {
    engine_spec: &'a EngineSpec,
    process: Process<'a>,
    /// The default of each option that the engine offers, by its name in lower case.
    offered: HashMap<String, String>,
}

impl<'a> EngineClient<'a> {
    /// Starts the engine, shakes hands and sets its options.
    pub fn start(
        engine_spec: &'a EngineSpec,
        variant: Variant,
        halt: &'a AtomicBool,
    ) -> Result<Self, Failure> {
        let process = Process::spawn(engine_spec.command(), halt)?;
        let mut engine = Self {
            engine_spec,
            process,
            offered: HashMap::new(),
        };
        let spelling = engine_spec.proto.dialect().spelling();
        let mut offered = HashMap::new();
        engine.process.send(spelling.hello);
        engine.expect(spelling.hello_done, |words| {
            if let ["option", "name", rest @ ..] = words
                && let Some(end) = rest.iter().position(|&word| word == "type")
                && offered.len() < MOST_OPTIONS
            {
                let default = rest[end..].windows(2).find(|pair| pair[0] == "default");
                let default = excerpt(default.map_or("", |pair| pair[1]));
                offered.insert(rest[..end].join(" ").to_lowercase(), default);
            }
        })?;

        let game = offered
            .contains_key("game")
            .then_some(("Game", variant.name()));
        let own = engine_spec
            .options
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        let options = engine_spec
            .proto
            .options(variant)
            .into_iter()
            .chain(game)
            .chain(own);
        let mut commands: Vec<String> = options
            .map(|(name, value)| format!("setoption name {name} value {value}"))
            .collect();
        commands.push("isready".into());
        engine.process.send(&commands.join("\n"));
        engine.expect("readyok", |_| ())?;
        engine.offered = offered;
        Ok(engine)
    }

    /// The value in force of an option that the engine offers.
    pub fn option(&self, name: &str) -> Option<&str> {
        let default = self.offered.get(&name.to_lowercase())?;
        let own = self
            .engine_spec
            .options
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name));
        Some(own.map_or(default, |(_, value)| value))
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.prepare(self.engine_spec.proto.dialect().spelling().new_game)
    }

    /// Asks for a whole turn, and charges the mover's clock for it.
    pub fn take_turn(&mut self, game: &Referee, clocks: &mut [Clock; 2]) -> Result<Turn, Failure> {
        let mut reported_score = ReportedScore::default();
        let (text, mut time) = self.search(game, None, clocks, &mut reported_score)?;
        let mut parsed = game.parse_move(&text);
        if self.engine_spec.proto == Proto::Sanmill
            && let Some(step) = parsed
                .as_ref()
                .err()
                .and_then(|error| error.awaiting_capture())
        {
            let (capture, more_time) =
                self.search(game, Some(step), clocks, &mut reported_score)?;
            parsed = game.parse_move(&format!("{text}{capture}"));
            time += more_time;
        }
        let mv = parsed
            .map_err(|error| Failure::Illegal(format!("'{}': {}", error.text, error.fault)))?;
        clocks[game.position().side_to_move() as usize].end_turn();
        Ok(Turn {
            mv,
            reported_score,
            time,
        })
    }

    /// Asks the engine to leave. Merely dropping it kills it.
    pub fn quit(mut self) {
        self.process.send("stop\nquit");
        self.process.await_exit();
    }

    /// One `go`: the word after `bestmove`, and the time that it took.
    fn search(
        &mut self,
        game: &Referee,
        pending: Option<Move>,
        clocks: &mut [Clock; 2],
        reported_score: &mut ReportedScore,
    ) -> Result<(String, Duration), Failure> {
        let EngineSpec {
            proto,
            nodes,
            depth,
            margin,
            timeout,
            ..
        } = *self.engine_spec;
        let mover = game.position().side_to_move();
        let clock = clocks[mover as usize];
        // Waiting here keeps stale output, and the reading of the position, out of the search.
        self.prepare(&proto.position(game, pending))?;

        // Sanmill restarts its timer at every depth, so it is timed from outside.
        let stop_after = clock.budget().filter(|_| proto == Proto::Sanmill);
        let mut go = String::from("go");
        if stop_after.is_none() {
            go += &proto.time_words(clocks, mover);
        }
        go.extend(nodes.map(|nodes| format!(" nodes {nodes}")));
        go.extend(depth.map(|depth| format!(" depth {depth}")));

        let mut best = String::new();
        let listen = |words: &[&str]| {
            reported_score.read(words, mover);
            if let Some(pair) = words.windows(2).find(|pair| pair[0] == "bestmove") {
                best = pair[1].into();
            }
        };
        let limit = clock.allowance().map(|time| time + margin);
        let began = Instant::now();
        self.process
            .send(if go == "go" { "go infinite" } else { &go });
        let stop_at = stop_after.map(|time| began + time);
        let time = match self.wait(
            "bestmove",
            began + limit.unwrap_or(timeout),
            stop_at,
            listen,
        )? {
            Some(at) => at.saturating_duration_since(began),
            None if limit.is_some() => return Err(Failure::Time),
            None => return Err(Failure::Hang("bestmove", timeout)),
        };
        clocks[mover as usize].spend(time);
        Ok((best, time))
    }

    fn prepare(&mut self, command: &str) -> Result<(), Failure> {
        self.process.send(&format!("{command}\nisready"));
        self.expect("readyok", |_| ())
    }

    fn expect(&mut self, answer: &'static str, listen: impl FnMut(&[&str])) -> Result<(), Failure> {
        let timeout = self.engine_spec.timeout;
        match self.wait(answer, Instant::now() + timeout, None, listen)? {
            Some(_) => Ok(()),
            None => Err(Failure::Hang(answer, timeout)),
        }
    }

    /// Shows `listen` each line up to `answer`. Tells when that came, unless it missed `deadline`.
    fn wait(
        &mut self,
        answer: &str,
        deadline: Instant,
        mut stop_at: Option<Instant>,
        mut listen: impl FnMut(&[&str]),
    ) -> Result<Option<Instant>, Failure> {
        let answers_in_info = self.engine_spec.proto == Proto::Sanmill;
        for _ in 0..=MOST_LINES {
            let received = self.process.receive(stop_at.unwrap_or(deadline));
            if stop_at.take_if(|at| Instant::now() >= *at).is_some() {
                self.process.send("stop");
                if matches!(received, Err(Silence::Deadline)) {
                    continue;
                }
            }
            let line = match received {
                Ok(line) if line.at <= deadline => line,
                Ok(_) | Err(Silence::Deadline) => return Ok(None),
                Err(Silence::Ended(how)) => return Err(Failure::Crash(how)),
                Err(Silence::LineTooLong) => break,
                Err(Silence::Halted) => return Err(Failure::Halted),
            };
            let mut words: Vec<&str> = line.text.split_whitespace().collect();
            if let ["info", rest @ ..] = &words[..]
                && let Some(free_text) = rest.iter().position(|&word| word == "string")
            {
                words.truncate(free_text + 1);
            }
            listen(&words);
            if words.first() == Some(&answer) || (answers_in_info && words.contains(&answer)) {
                return Ok(Some(line.at));
            }
        }
        Err(Failure::Flood)
    }
}
