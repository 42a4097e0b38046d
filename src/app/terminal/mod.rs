//! A game against the engine in a terminal, or through a pipe.

mod board;
mod command;
mod console;
mod files;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub use command::{Side, parse_level, parse_time};

use crate::engine::{Control, Engine, Limits, Report};
use crate::rules::{Move, Player, Referee, Rules, Variant};
use crate::study::game_tree::GameTree;
use crate::study::record::Record;
use command::Command;
use console::Console;

/// What the player has chosen.
pub struct PlaySettings {
    pub side: Side,
    pub level: u8,
    /// The longest that the engine thinks.
    pub time: Duration,
}

/// Why a command did nothing.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// To be told to the player, after which play goes on.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Console(#[from] io::Error),
}

fn refuse(reason: impl ToString) -> Failure {
    Failure::Refused(reason.to_string())
}

fn new_game(rules: Rules) -> GameTree {
    let mut record = Record::new(&Referee::new(rules));
    record.set_tag("Event", "moara play");
    record.set_tag("Date", super::today());
    record.into()
}

/// A player at the board.
pub struct Terminal {
    console: Console,
    engine: Engine,
    rng: fastrand::Rng,
    settings: PlaySettings,
    tree: GameTree,
    /// The side that the engine plays in this game, if any.
    engine_side: Option<Player>,
    /// The file last saved or loaded.
    file: PathBuf,
    leaving: bool,
}

impl Terminal {
    pub fn new(settings: PlaySettings, seed: u64) -> io::Result<Self> {
        Ok(Self {
            console: Console::new()?,
            engine: Engine::new(),
            rng: fastrand::Rng::with_seed(seed),
            settings,
            tree: new_game(Rules::default()),
            engine_side: None,
            file: "game.pgn".into(),
            leaving: false,
        })
    }

    /// Plays until the player leaves, beginning with the game in `file` if there is one.
    pub fn run(mut self, variant: Variant, file: Option<PathBuf>) -> anyhow::Result<()> {
        self.tree = new_game(Rules::new(variant));
        let start = file.map_or(Command::New(None), Command::Load);
        self.obey(start).map_err(|failure| match failure {
            Failure::Console(error) => error.into(),
            refused => anyhow::Error::from(refused),
        })?;
        while !self.leaving
            && let Some(line) = self.console.ask(&self.prompt())?
        {
            let result = match line.parse() {
                Ok(command) => self.obey(command),
                Err(reason) => Err(Failure::Refused(reason)),
            };
            match result {
                Ok(()) => {}
                Err(Failure::Refused(reason)) => self.console.warn(&reason)?,
                Err(Failure::Console(error)) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<(), Failure> {
        match command {
            Command::Nothing => return Ok(()),
            Command::Quit => {
                self.leaving = true;
                return Ok(());
            }
            Command::Help => return self.say(command::HELP),
            Command::Moves => return self.list_moves(),
            Command::Hint => return self.hint(),
            Command::Save(file) => return self.save(file),
            Command::Level(level) => {
                self.settings.level = level;
                return self.say(&self.opponent());
            }
            Command::Time(time) => {
                self.settings.time = time;
                return self.say(&self.opponent());
            }
            Command::Board => {}
            Command::Move(text) => self.take_turn(&text)?,
            Command::Undo => self.tree.undo(self.engine_side).map_err(refuse)?,
            Command::Resign => {
                self.unfinished()?;
                let loser = self.game().position().side_to_move();
                self.tree.resign(loser).map_err(refuse)?;
            }
            Command::Side(side) => {
                self.settings.side = side;
                self.engine_side = side.engine_side(&mut self.rng);
                self.introduce()?;
            }
            Command::New(variant) => {
                let variant = variant.unwrap_or(self.game().rules().variant);
                self.tree = new_game(Rules::new(variant));
                self.engine_side = self.settings.side.engine_side(&mut self.rng);
                self.engine.new_game();
                self.introduce()?;
            }
            Command::Load(file) => self.load(file)?,
        }
        self.reply()?;
        self.show(&[])
    }

    fn take_turn(&mut self, text: &str) -> Result<(), Failure> {
        self.unfinished()?;
        let mv = match self.game().parse_move(text) {
            Ok(mv) => mv,
            Err(error) => match error.awaiting_capture() {
                Some(step) => self.choose_victim(step)?,
                None => return Err(refuse(error)),
            },
        };
        self.tree.play_main(mv).map_err(refuse)
    }

    fn choose_victim(&mut self, step: Move) -> Result<Move, Failure> {
        let rules = self.game().rules();
        let mut captures = self.game().legal_moves();
        captures.retain(|mv| mv.step() == step);
        self.show(&captures)?;
        let victims = captures.iter().filter_map(|mv| mv.capture());
        let mut names: Vec<_> = victims.map(|point| rules.point_name(point)).collect();
        names.sort_unstable();
        let question = format!("A mill! Take which stone ({})? ", names.join(" "));
        loop {
            let answer = self.console.ask(&question)?.unwrap_or_default();
            let name = answer.trim_start_matches(['x', 'X', ' ']);
            if matches!(
                answer.parse(),
                Ok(Command::Nothing | Command::Undo | Command::Quit)
            ) {
                self.leaving = answer.parse() == Ok(Command::Quit);
                return Err(refuse("the move is taken back"));
            }
            let Some(victim) = rules.point(name) else {
                self.console
                    .warn("name one of the marked stones, or type undo")?;
                continue;
            };
            match rules.check_move(self.game().position(), step.taking(victim)) {
                Ok(mv) => return Ok(mv),
                Err(error) => self.console.warn(&error.to_string())?,
            }
        }
    }

    /// Lets the engine move, if it is its turn.
    fn reply(&mut self) -> Result<(), Failure> {
        let mover = self.game().position().side_to_move();
        if self.tree.ending().is_some() || self.engine_side != Some(mover) {
            return Ok(());
        }
        // Someone watching sees their own move while the engine thinks.
        let picture = board::picture(self.game(), self.engine_side, &[]);
        self.console
            .draw_for_now(&format!("{picture}\nThinking..."))?;
        let report = self.think(self.settings.level, true);
        self.console.erase()?;
        let Some(mv) = report?.best_move() else {
            return Ok(());
        };
        self.tree.play_main(mv).map_err(refuse)?;
        self.say(&format!(
            "moara plays {}.",
            self.game().rules().move_text(mv)
        ))
    }

    fn hint(&mut self) -> Result<(), Failure> {
        self.unfinished()?;
        let report = self.think(command::TOP_LEVEL, false)?;
        let outlook = report.score().describe();
        let mv = report
            .best_move()
            .map(|mv| self.game().rules().move_text(mv));
        self.say(&format!("Hint: {} ({outlook}).", mv.unwrap_or_default()))
    }

    fn think(&mut self, level: u8, varied: bool) -> Result<Report, Failure> {
        for (name, value) in [
            ("Skill Level", level.to_string()),
            ("Variety", if varied { "10" } else { "0" }.into()),
            ("Seed", self.rng.u32(1..1 << 30).to_string()),
        ] {
            self.engine.set_option(name, &value).map_err(refuse)?;
        }
        let limits = Limits::move_time(self.settings.time);
        let report = self
            .engine
            .search(self.tree.game(), &limits, &Control::new(), |_| {});
        for warning in self.engine.take_warnings() {
            self.say(&format!("Warning: {warning}."))?;
        }
        Ok(report)
    }

    fn list_moves(&mut self) -> Result<(), Failure> {
        self.unfinished()?;
        let (rules, moves) = (self.game().rules(), self.game().legal_moves());
        let mut steps: Vec<_> = moves.iter().map(|mv| rules.move_text(mv.step())).collect();
        steps.sort_unstable();
        steps.dedup();
        let rows: Vec<_> = steps.chunks(12).map(|row| row.join(" ")).collect();
        self.say(&rows.join("\n"))
    }

    fn introduce(&mut self) -> Result<(), Failure> {
        let rules = self.game().rules();
        let sides = match self.engine_side {
            Some(engine) => {
                let you = rules.variant.side_name(engine.opponent());
                format!("You are {you}. {}", self.opponent())
            }
            None => "You play both sides.".into(),
        };
        let (title, goal) = (rules.variant.title(), board::goal(rules));
        self.say(&format!(
            "{title}. {sides}\n{goal}\nType help for the commands."
        ))
    }

    fn opponent(&self) -> String {
        let (level, time) = (
            self.settings.level,
            humantime::format_duration(self.settings.time),
        );
        format!(
            "moara is at level {level} of {}, {time} a move.",
            command::TOP_LEVEL
        )
    }

    /// Shows the board, part-way through one of `captures` if there are any.
    fn show(&mut self, captures: &[Move]) -> Result<(), Failure> {
        let picture = board::picture(self.tree.game(), self.engine_side, captures);
        self.say(&picture)?;
        match self.tree.ending() {
            Some((result, reason)) => self.say(&format!(
                "{result} {reason}.\nType new, undo, save or quit."
            )),
            None => Ok(()),
        }
    }

    fn prompt(&self) -> String {
        match self.tree.ending() {
            Some(_) => "> ".into(),
            None => board::prompt(self.game()),
        }
    }

    fn unfinished(&self) -> Result<(), Failure> {
        match self.tree.ending() {
            Some((result, reason)) => Err(refuse(format!(
                "the game is over ({result} {reason}); type new or undo"
            ))),
            None => Ok(()),
        }
    }

    fn game(&self) -> &Referee {
        self.tree.game()
    }

    fn say(&self, text: &str) -> Result<(), Failure> {
        Ok(self.console.say(text)?)
    }
}
