//! What each command does.

use super::client_game::ClientGame;
use super::job::{Job, Product, SharedEngine, Work};
use super::options::{Launch, Options, full_board};
use super::output::{Output, RunningJob};
use super::{debug_commands, tree};
use crate::engine::{Control, Engine, Limits, Report, Solved};
use crate::protocol::{Command, Dialect, Go, Query, Reply, Response, SyntaxError};
use crate::rules::{Player, Referee, Spelling};

/// The program's name and version.
pub const NAME: &str = concat!("moara ", env!("CARGO_PKG_VERSION"));

pub struct Interpreter<'a> {
    engine: SharedEngine,
    /// The engine's tables, for `probe` while an open-ended search has the engine.
    tables_in_search: Option<Solved>,
    options: Options,
    game: ClientGame,
    /// Why the last `position` was refused. The client's game is then not [`Self::game`].
    refusal: Option<String>,
    debug: bool,
    latest_job: RunningJob,
    /// The latest job's work, until the driver takes it.
    unstarted_job: Option<Job>,
    new_control: Box<dyn Fn() -> Control + 'a>,
    out: Output<'a>,
}

impl<'a> Interpreter<'a> {
    pub fn new(
        launch: Launch,
        out: Output<'a>,
        new_control: Box<dyn Fn() -> Control + 'a>,
    ) -> Self {
        let mut engine = Engine::new();
        let chosen = engine.choose_rules(launch.choice);
        chosen.expect("the command line has checked its rules");
        let game = ClientGame::new(Referee::new(engine.rules()), launch.split_captures);
        Self {
            engine: SharedEngine::new(engine),
            tables_in_search: None,
            options: Options::new(launch),
            latest_job: RunningJob::new(game.clone(), new_control()),
            unstarted_job: None,
            game,
            refusal: None,
            debug: false,
            new_control,
            out,
        }
    }

    pub fn control(&self) -> &Control {
        &self.latest_job.control
    }

    pub fn take_job(&mut self) -> Option<Job> {
        self.unstarted_job.take()
    }

    pub fn progress(&mut self, report: Report) {
        self.latest_job.progress(report, &mut self.out);
    }

    pub fn finish(&mut self, product: Product) {
        self.tables_in_search = None;
        self.pass_on_warnings();
        self.latest_job.finish(product, &mut self.out);
    }

    fn pass_on_warnings(&mut self) {
        for warning in self.engine.lock().take_warnings() {
            self.out.error(warning);
        }
    }

    pub fn answer(&mut self) {
        self.latest_job.answer(&mut self.out);
    }

    pub fn run(&mut self, command: Command) {
        let dialect = self.out.dialect;
        match command {
            Command::Handshake(dialect) => self.handshake(dialect),
            Command::Debug(on) => self.debug = on,
            Command::IsReady => self.out.say(Reply::ReadyOk),
            Command::Echo(text) => self.out.say(Reply::Echo(text)),
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::NewGame => {
                self.engine.lock().new_game();
                self.restart();
                self.pass_on_warnings();
            }
            Command::Position(text) => {
                let text = text.map_err(|error| error.to_string());
                match text.and_then(|text| self.game.read(&text)) {
                    Ok(game) => self.set_game(game),
                    Err(error) => self.out.error(self.refusal.insert(error)),
                }
            }
            Command::Go(go) => self.go(*go),
            Command::Query(query) => self.query(query),
            Command::Help => self
                .out
                .text(debug_commands::HELP.lines().map(String::from)),
            Command::Board => self.out.text(debug_commands::board(&self.game, dialect)),
            Command::Moves => self.out.text([debug_commands::moves(&self.game)]),
            Command::Play(moves) => self.play(&moves),
            Command::Undo if self.game.undo() => self.refusal = None,
            Command::Undo => self.out.error("undo has no move to take back"),
            Command::Fen(spelling) => self.fen(spelling),
            Command::Rules => {
                let rules = self.game.referee().rules();
                self.out.text([rules.summary()]);
                self.out.text(rules.describe());
            }
            Command::Eval => self.eval(),
            Command::Probe => self.probe(),
            Command::Traps => {
                let game = &self.game.current();
                let traps = self.engine.lock().traps(game);
                self.pass_on_warnings();
                self.out.text(debug_commands::traps(game, &traps));
            }
            Command::Perft(depth) => self.start_job(self.game.current(), Work::Perft(depth)),
            Command::Tree(depth, method) => {
                let game = self.game.judged_by(dialect);
                let lines = tree::lines(&self.engine.lock(), &game, depth, method);
                self.out.text(lines);
            }
            Command::Invalid(error) => self.out.error(error),
            // These steer the schedule, which keeps them to itself.
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
    }

    fn handshake(&mut self, dialect: Dialect) {
        let before = std::mem::replace(&mut self.out.dialect, dialect);
        if full_board(dialect) != full_board(before) {
            self.set_option("FullBoard", full_board(dialect));
        }
        self.out.say(Reply::Id("name", NAME));
        self.out.say(Reply::Id("author", "the moara project"));
        for option in self.options.list(dialect) {
            self.out.say(Reply::Option(option));
        }
        self.out.say(Reply::HandshakeDone);
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let mut engine = self.engine.lock();
        if let Err(error) = self.options.set(&mut engine, self.out.dialect, name, value) {
            return self.out.error(error);
        }
        let rules = engine.rules();
        drop(engine);
        self.out.shows_chances = self.options.shows_chances;
        self.pass_on_warnings();
        if rules.variant != self.game.referee().rules().variant {
            self.restart();
        } else if let Err(notice) = self.game.adopt(rules, self.options.split_captures) {
            self.out.say(Reply::Notice(notice));
        }
    }

    fn restart(&mut self) {
        let start = Referee::new(self.engine.lock().rules());
        self.set_game(ClientGame::new(start, self.options.split_captures));
    }

    fn set_game(&mut self, game: ClientGame) {
        self.game = game;
        self.refusal = None;
    }

    fn play(&mut self, moves: &str) {
        match self.game.clone().after(moves) {
            Ok(game) => self.set_game(game),
            Err(error) => return self.out.error(error),
        }
        self.announce_outcome();
    }

    fn announce_outcome(&mut self) {
        if let Some(outcome) = self.game.outcome(self.out.dialect) {
            self.out.say(Reply::Notice(outcome.to_string()));
        }
    }

    fn query(&mut self, query: Result<Query, SyntaxError>) {
        let mover = self.game.referee().position().side_to_move();
        let is_refused = self.refusal.is_some();
        let outcome = || self.game.outcome(self.out.dialect).filter(|_| !is_refused);
        let response = match query {
            Ok(Query::FirstPlayersTurn) => Response::Truth(mover == Player::White),
            // A client with no rules of its own would play on for ever in a game that is refused.
            Ok(Query::GameOver) => Response::Truth(is_refused || outcome().is_some()),
            Ok(Query::Result) => Response::Result(outcome()),
            Ok(Query::Reason) => Response::Reason(outcome().map(|outcome| outcome.reason)),
            Err(error) => {
                self.out.error(error);
                Response::Result(None)
            }
        };
        self.out.say(Reply::Response(response));
    }

    fn fen(&mut self, spelling: Spelling) {
        let game = self.game.judged_by(self.out.dialect);
        match game.spelled(spelling) {
            Some(text) => self.out.text([text]),
            None => self.out.error("that spelling cannot hold this position"),
        }
    }

    fn eval(&mut self) {
        let game = &self.game.current();
        let lines = match game.rules().outcome(game.position()) {
            Some(outcome) => vec![format!("Result: {outcome}")],
            None => {
                let engine = self.engine.lock();
                debug_commands::evaluation(game, &engine.explain(game), engine.chances(game))
            }
        };
        self.out.text(lines);
    }

    fn probe(&mut self) {
        let game = &self.game.current();
        let values = match &self.tables_in_search {
            Some(tables) => tables.probe_moves(game),
            None => {
                let values = self.engine.lock().probe(game);
                self.pass_on_warnings();
                values
            }
        };
        self.out.text(debug_commands::values(game, &values));
    }

    fn go(&mut self, go: Go) {
        if let Some(fault) = &go.fault {
            self.out.error(fault);
        }
        let dialect = self.out.dialect;
        let game = self.game.judged_by(dialect);
        if let Some(refusal) = &self.refusal {
            self.out.error(refusal);
            return self.start_job(game, Work::Decline);
        }
        self.announce_outcome();
        // GBGP's GUIs abort unless the engine agrees that a drawn game is over.
        let is_drawn = game.outcome().is_some_and(|end| end.winner.is_none());
        if dialect == Dialect::Gbgp && is_drawn {
            return self.start_job(game, Work::Decline);
        }
        if self.debug && dialect != Dialect::Gbgp {
            let notice = format!("searching {} {}", game.rules().variant, game.fen());
            self.out.say(Reply::Notice(notice));
        }
        let limits = self.limits(go);
        if limits.is_open_ended() {
            self.tables_in_search = Some(self.engine.lock().solved_within(&game, false));
        }
        self.start_job(game, Work::Search(self.engine.clone(), Box::new(limits)));
    }

    fn limits(&mut self, go: Go) -> Limits {
        let mut limits = go.limits;
        let bare = Limits {
            ponder: limits.ponder,
            ..Limits::default()
        };
        if limits == bare {
            limits.move_time = self.options.move_time;
        }
        if !go.search_moves.is_empty() {
            let (moves, fault) = self.game.choose(&go.search_moves);
            limits.search_moves = moves;
            if let Some(fault) = fault {
                self.out.error(format!("searchmoves: {fault}"));
            }
        }
        limits
    }

    fn start_job(&mut self, game: Referee, work: Work) {
        let control = (self.new_control)();
        self.latest_job = RunningJob::new(self.game.clone(), control.clone());
        self.unstarted_job = Some(Job {
            game,
            work,
            control,
        });
    }
}
