//! What each command does.

use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::client_game::ClientGame;
use super::job::{self, Product};
use super::options::{Options, full_board};
use super::output::{Output, RunningJob};
use super::{Launch, Message, NAME, debug_commands, tree};
use crate::engine::Engine;
use crate::engine::search::{Control, Limits, Line, Report, Score};
use crate::protocol::{Command, Dialect, Go, Query, Reply, Response, SyntaxError};
use crate::rules::{Player, Referee};

pub struct Session<'a> {
    /// Shared with the job's thread. The schedule sees to it that nobody waits for the lock.
    engine: Arc<Mutex<Engine>>,
    options: Options,
    game: ClientGame,
    /// Why the last `position` was refused. The client's game is then not [`Self::game`].
    refusal: Option<String>,
    debug: bool,
    /// The latest job.
    job_handle: RunningJob,
    messages: Sender<Message>,
    out: Output<'a>,
}

impl<'a> Session<'a> {
    pub fn new(launch: Launch, messages: Sender<Message>, out: &'a mut dyn Write) -> Self {
        let mut engine = Engine::new();
        let chosen = engine.choose_rules(launch.choice);
        chosen.expect("the command line has checked its rules");
        let game = ClientGame::new(Referee::new(engine.rules()), launch.split_captures);
        Self {
            engine: Arc::new(Mutex::new(engine)),
            options: Options::new(launch),
            job_handle: RunningJob::new(game.clone()),
            game,
            refusal: None,
            debug: false,
            messages,
            out: Output::new(out),
        }
    }

    pub fn control(&self) -> &Control {
        &self.job_handle.control
    }

    pub fn progress(&mut self, report: Report) -> io::Result<()> {
        self.job_handle.progress(report, &mut self.out)
    }

    pub fn finish(&mut self, product: Product) -> io::Result<()> {
        self.pass_on_warnings()?;
        self.job_handle.finish(product, &mut self.out)
    }

    fn pass_on_warnings(&mut self) -> io::Result<()> {
        let warnings = lock(&self.engine).take_warnings();
        warnings
            .into_iter()
            .try_for_each(|warning| self.out.error(warning))
    }

    pub fn answer(&mut self) -> io::Result<()> {
        self.job_handle.answer(&mut self.out)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn run(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Handshake(dialect) => self.handshake(dialect)?,
            Command::Debug(on) => self.debug = on,
            Command::IsReady => self.out.say(Reply::ReadyOk)?,
            Command::SetOption { name, value } => self.set_option(&name, &value)?,
            Command::NewGame => {
                lock(&self.engine).new_game();
                self.restart();
                self.pass_on_warnings()?;
            }
            Command::Position(text) => {
                let text = text.map_err(|error| error.to_string());
                match text.and_then(|text| self.game.read(&text)) {
                    Ok(game) => self.set_game(game),
                    Err(error) => self.out.error(self.refusal.insert(error))?,
                }
            }
            Command::Go(go) => self.go(*go)?,
            Command::Query(query) => self.query(query)?,
            Command::Help => self
                .out
                .text(debug_commands::HELP.lines().map(String::from))?,
            Command::Board => {
                (self.out).text(debug_commands::board(&self.game, self.out.dialect))?
            }
            Command::Moves => self.out.text([debug_commands::moves(&self.game)])?,
            Command::Play(moves) => self.play(&moves)?,
            Command::Undo if self.game.undo() => self.refusal = None,
            Command::Undo => self.out.error("undo has no move to take back")?,
            Command::Fen(spelling) => {
                let game = self.game.current();
                match game.rules().write_position(game.setup(), spelling) {
                    Some(text) => self.out.text([text])?,
                    None => self.out.error("that spelling cannot hold this position")?,
                }
            }
            Command::Rules => {
                let rules = self.game.referee().rules();
                self.out
                    .text([rules.summary()].into_iter().chain(rules.describe()))?;
            }
            Command::Eval => self.eval()?,
            Command::Probe => self.probe()?,
            Command::Perft(depth) => self.perft(depth)?,
            Command::Tree(depth, method) => {
                let game = self.game.judged_by(self.out.dialect);
                (self.out).text(tree::lines(&lock(&self.engine), &game, depth, method))?;
            }
            Command::Invalid(error) => self.out.error(error)?,
            // These steer the schedule, which keeps them to itself.
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(())
    }

    fn handshake(&mut self, dialect: Dialect) -> io::Result<()> {
        let before = std::mem::replace(&mut self.out.dialect, dialect);
        if full_board(dialect) != full_board(before) {
            self.set_option("FullBoard", full_board(dialect))?;
        }
        self.out.say(Reply::Id("name", NAME))?;
        self.out.say(Reply::Id("author", "the moara project"))?;
        for option in self.options.list(dialect) {
            self.out.say(Reply::Option(option))?;
        }
        self.out.say(Reply::HandshakeDone)
    }

    fn set_option(&mut self, name: &str, value: &str) -> io::Result<()> {
        let mut engine = lock(&self.engine);
        if let Err(error) = self.options.set(&mut engine, self.out.dialect, name, value) {
            return self.out.error(error);
        }
        let rules = engine.rules();
        drop(engine);
        self.pass_on_warnings()?;
        if rules.variant != self.game.referee().rules().variant {
            self.restart();
        } else if let Err(notice) = self.game.adopt(rules, self.options.split_captures) {
            self.out.say(Reply::Notice(notice))?;
        }
        Ok(())
    }

    fn restart(&mut self) {
        let start = Referee::new(lock(&self.engine).rules());
        self.set_game(ClientGame::new(start, self.options.split_captures));
    }

    fn set_game(&mut self, game: ClientGame) {
        self.game = game;
        self.refusal = None;
    }

    fn play(&mut self, moves: &str) -> io::Result<()> {
        match self.game.clone().after(moves) {
            Ok(game) => self.set_game(game),
            Err(error) => return self.out.error(error),
        }
        self.announce_outcome()
    }

    fn announce_outcome(&mut self) -> io::Result<()> {
        match self.game.outcome(self.out.dialect) {
            Some(outcome) => self.out.say(Reply::Notice(outcome.to_string())),
            None => Ok(()),
        }
    }

    fn query(&mut self, query: Result<Query, SyntaxError>) -> io::Result<()> {
        let mover = self.game.referee().position().side_to_move();
        let outcome = || self.game.outcome(self.out.dialect);
        let refused = self.refusal.is_some();
        let response = match query {
            Ok(Query::FirstPlayersTurn) => Response::Truth(mover == Player::White),
            // A client with no rules of its own would play on for ever in a game that is refused.
            Ok(Query::GameOver) => Response::Truth(refused || outcome().is_some()),
            Ok(Query::Result) => Response::Result(outcome().filter(|_| !refused)),
            Err(error) => self.out.error(error).map(|()| Response::Result(None))?,
        };
        self.out.say(Reply::Response(response))
    }

    fn eval(&mut self) -> io::Result<()> {
        let game = &self.game.current();
        let lines = match game.rules().outcome(game.position()) {
            Some(outcome) => vec![format!("Result: {outcome}")],
            None => debug_commands::evaluation(game, &lock(&self.engine).explain(game)),
        };
        self.out.text(lines)
    }

    fn probe(&mut self) -> io::Result<()> {
        let game = &self.game.current();
        let lines = debug_commands::values(game, &lock(&self.engine).probe(game));
        self.pass_on_warnings()?;
        self.out.text(lines)
    }

    fn perft(&mut self, depth: u32) -> io::Result<()> {
        self.job_handle = RunningJob::new(self.game.clone());
        let control = self.control().clone();
        let game = self.game.current();
        job::spawn(self.messages.clone(), move |_| {
            job::perft(&game, depth, &control)
        })
    }

    fn go(&mut self, go: Go) -> io::Result<()> {
        self.job_handle = RunningJob::new(self.game.clone());
        if let Some(fault) = &go.fault {
            self.out.error(fault)?;
        }
        if let Some(refusal) = &self.refusal {
            self.out.error(refusal)?;
            return self.decline();
        }
        let dialect = self.out.dialect;
        let game = self.game.judged_by(dialect);
        self.announce_outcome()?;
        // GBGP's GUIs abort unless the engine agrees that a drawn game is over.
        if dialect == Dialect::Gbgp
            && self
                .game
                .outcome(dialect)
                .is_some_and(|o| o.winner.is_none())
        {
            return self.decline();
        }
        if self.debug && dialect != Dialect::Gbgp {
            let notice = format!("searching {} {}", game.rules().variant, game.fen());
            self.out.say(Reply::Notice(notice))?;
        }
        let limits = self.limits(go)?;
        let (engine, control) = (Arc::clone(&self.engine), self.control().clone());
        job::spawn(self.messages.clone(), move |progress| {
            Product::Search(lock(&engine).search(&game, &limits, &control, progress))
        })
    }

    fn limits(&mut self, go: Go) -> io::Result<Limits> {
        let mut limits = go.limits;
        let ponder = limits.ponder;
        let bare = Limits {
            ponder,
            ..Limits::default()
        };
        if limits == bare {
            limits.move_time = self.options.move_time;
        }
        if !go.search_moves.is_empty() {
            let fault;
            (limits.search_moves, fault) = self.game.choose(&go.search_moves);
            if let Some(fault) = fault {
                self.out.error(format!("searchmoves: {fault}"))?;
            }
        }
        Ok(limits)
    }

    /// Ends a `go` with no move, and the scored line that clients expect before any answer.
    fn decline(&mut self) -> io::Result<()> {
        let line = Line {
            score: Score::Estimate(0),
            moves: Vec::new(),
        };
        let report = Report {
            lines: vec![line],
            ..Report::default()
        };
        job::spawn(self.messages.clone(), |_| Product::Search(report))
    }
}

fn lock(engine: &Mutex<Engine>) -> MutexGuard<'_, Engine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}
