//! Drives the engine through its protocol, as a GUI would, and relays its answers to the page.
//!
//! Every command is written here, from numbers and from moves that the referee has accepted, so
//! no text in a request reaches the engine.

use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::mpsc::{Sender, channel};

use super::fields::Fields;
use super::http::{Client, Refusal};
use super::view::game_at;
use crate::protocol::session::{self, Launch};
use crate::rules::{FullBoard, Referee};

/// The longest search, in milliseconds.
const MAX_MOVETIME: u64 = 30_000;
const ANALYSIS_LINES: u32 = 3;

/// One search: the game, and the commands that follow its `position`.
pub struct Script {
    game: Referee,
    commands: Vec<String>,
}

/// The opponent's move.
pub fn for_move(fields: &Fields) -> Result<Script, Refusal> {
    let commands = vec![
        set("Skill Level", fields.number("level", 0..=20)?),
        set("Seed", fields.number("seed", 0..=i32::MAX as u64)?),
        go(fields.number("movetime", 1..=MAX_MOVETIME)?),
    ];
    Script::new(fields, commands)
}

/// Each move's exact value where it is known, and then the best lines.
pub fn for_analysis(fields: &Fields) -> Result<Script, Refusal> {
    let commands = vec![
        set("MultiPV", ANALYSIS_LINES),
        "probe".into(),
        go(MAX_MOVETIME),
    ];
    Script::new(fields, commands)
}

fn set(option: &str, value: impl std::fmt::Display) -> String {
    format!("setoption name {option} value {value}")
}

fn go(milliseconds: u64) -> String {
    format!("go movetime {milliseconds}")
}

impl Script {
    fn new(fields: &Fields, commands: Vec<String>) -> Result<Self, Refusal> {
        let (record, ply) = fields.record_and_ply()?;
        let game = game_at(&record, ply);
        Ok(Self { game, commands })
    }

    /// Streams the engine's output up to its `bestmove`. A page that hangs up stops the search.
    pub fn run(self, table_path: &str, client: &mut Client) -> Result<(), Refusal> {
        let (engine, input) = channel();
        let tables = set("TablePath", table_path);
        for command in (self.prologue().into_iter())
            .chain([tables])
            .chain(self.commands)
        {
            let _ = engine.send(command);
        }
        let stopper = engine.clone();
        let page = client.stream(move || drop(stopper.send("stop".into())))?;
        let launch = Launch {
            variant: self.game.rules().variant,
            ..Launch::default()
        };
        let relay = Relay {
            page,
            engine,
            pending: Vec::new(),
        };
        Ok(session::run(launch, input.into_iter(), relay)?)
    }

    /// The house rules and the position.
    fn prologue(&self) -> Vec<String> {
        let rules = self.game.rules();
        let full_board = match rules.full_board {
            FullBoard::Draw => "draw",
            FullBoard::Loss => "loss",
        };
        let moves = self.game.moves().iter().map(|&mv| rules.move_text(mv));
        let moves = moves.collect::<Vec<_>>().join(" ");
        let start = rules.setup_text(self.game.start());
        vec![
            set("Flying", rules.flying),
            set("TakeFromMills", rules.take_from_mills),
            set("MoveLimit", rules.move_limit.min(Referee::MAX_PLIES as u32)),
            set("Repetition", rules.repetition),
            set("FullBoard", full_board),
            format!("position fen {start} moves {moves}"),
        ]
    }
}

/// Passes the session's lines on at each flush, and ends the session after its answer.
struct Relay<'a> {
    page: &'a TcpStream,
    engine: Sender<String>,
    pending: Vec<u8>,
}

impl Write for Relay<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = std::mem::take(&mut self.pending);
        let mut lines = text.split(|&byte| byte == b'\n');
        if lines.any(|line| line.starts_with(b"bestmove ")) {
            let _ = self.engine.send("quit".into());
        }
        self.page.write_all(&text)
    }
}
