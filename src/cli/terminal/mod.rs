//! A game against the engine in a terminal, or through a pipe.

mod advice;
mod board;
mod command;
mod console;
mod files;
mod puzzles;
mod turns;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub use command::{Side, parse_level, parse_time};

use crate::engine::{Engine, FULL_STRENGTH};
use crate::rules::{HouseRules, Move, Player, Referee, Rules, Variant};
use crate::study::game_tree::GameTree;
use crate::study::import::Slot;
use crate::study::record::Record;
use command::Command;
use console::Console;
use puzzles::Practice;

/// What the player has chosen.
pub struct PlaySettings {
    pub side: Side,
    pub level: u32,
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

/// A player at the board.
pub struct Terminal {
    console: Console,
    engine: Engine,
    rng: fastrand::Rng,
    settings: PlaySettings,
    tree: GameTree,
    /// The start of the player's turn, while it has yet to take a stone.
    pending: Option<Move>,
    /// The side that the engine plays in this game, if any.
    engine_side: Option<Player>,
    /// The file last saved or loaded.
    file: PathBuf,
    /// Where this game stands in a file of several.
    slot: Option<Slot>,
    practice: Practice,
}

impl Terminal {
    pub fn new(settings: PlaySettings, engine: Engine, seed: u64) -> io::Result<Self> {
        Ok(Self {
            console: Console::new()?,
            engine,
            rng: fastrand::Rng::with_seed(seed),
            settings,
            tree: Record::new(&Referee::new(Rules::default())).into(),
            pending: None,
            engine_side: None,
            file: "game.pgn".into(),
            slot: None,
            practice: Practice::default(),
        })
    }

    /// Plays until the player leaves, beginning with the game in `file`, or else with `game`.
    pub fn run(mut self, game: &Referee, file: Option<PathBuf>) -> anyhow::Result<()> {
        let begun = match file {
            Some(file) => self.load(file, Some(game.rules())),
            None => self.start(game),
        };
        match begun.and_then(|()| self.go_on()) {
            Err(Failure::Console(error)) => return Err(error.into()),
            begun => begun?,
        }
        while let Some(line) = self.console.ask(&self.prompt())? {
            let result = match line.parse() {
                Ok(Command::Quit) => break,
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

    /// The player's rules, which a puzzle's must not replace.
    fn own_rules(&self) -> Rules {
        match &self.practice.waiting {
            Some((tree, _)) => tree.game().rules(),
            None => self.game().rules(),
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), Failure> {
        let mut rules = self.own_rules();
        match command {
            Command::Nothing | Command::Undo if self.pending.take().is_some() => {
                return Err(refuse("the move is taken back"));
            }
            Command::Nothing | Command::Quit => return Ok(()),
            Command::Help => return self.say(command::HELP),
            Command::Rules => return self.explain_rules(),
            Command::Moves => return self.list_moves(),
            Command::History => return self.say(&self.record().move_text()),
            Command::Fen => return self.say(&self.turn().current().fen()),
            Command::Hint => match self.practice.puzzle {
                Some(puzzle) => return self.hint_at_solution(puzzle),
                None => return self.hint(),
            },
            Command::Eval => return self.evaluate(),
            Command::Review => return self.review(),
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
            Command::Play(text) => self.take_turn(&text)?,
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Resign => match self.practice.puzzle {
                Some(puzzle) => return self.give_up_puzzle(puzzle),
                None => self.resign()?,
            },
            Command::Draw | Command::Side(_) if self.practice.puzzle.is_some() => {
                return Err(refuse("this is a puzzle: solve it, or type resign or back"));
            }
            Command::Puzzle(difficulty) => self.pose_puzzle(difficulty)?,
            Command::Back => self.leave_puzzles()?,
            Command::Draw => self.offer_draw()?,
            Command::Side(side) => {
                self.settings.side = side;
                self.engine_side = side.engine_side(&mut self.rng);
                self.pending = None;
                self.introduce()?;
            }
            Command::New(None) => self.start(&Referee::new(rules))?,
            Command::New(Some(variant)) => {
                self.start(&Referee::new(carry_over(rules, variant)?))?
            }
            Command::Rule(name, value) => {
                rules.set(&name, &value).map_err(refuse)?;
                self.start(&Referee::new(rules))?;
            }
            Command::Position(text) => {
                self.start(&Referee::from_fen(rules, &text).map_err(refuse)?)?
            }
            Command::Load(file) => self.load(file, None)?,
        }
        self.go_on()
    }

    fn start(&mut self, game: &Referee) -> Result<(), Failure> {
        let engine_side = self.settings.side.engine_side(&mut self.rng);
        self.sit_down(new_record(game).into(), engine_side);
        self.introduce()
    }

    fn sit_down(&mut self, tree: GameTree, engine_side: Option<Player>) {
        self.tree = tree;
        self.engine_side = engine_side;
        self.pending = None;
        self.practice.puzzle = None;
        self.practice.waiting = None;
        self.slot = None;
        self.engine.new_game();
    }

    /// Lets the engine make any moves that are its own, and shows the board.
    fn go_on(&mut self) -> Result<(), Failure> {
        self.reply()?;
        self.say(&board::picture(&self.turn(), self.engine_side))?;
        match self.ending() {
            Some(ending) => self.say(&format!("{ending}.\nType new, undo, review, save or quit.")),
            None => Ok(()),
        }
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
        let game = rules.summary();
        let goal = board::goal(rules);
        self.say(&format!(
            "{game}. {sides}\n{goal}\nType help for the commands, or rules for the rules."
        ))
    }

    fn opponent(&self) -> String {
        let level = self.settings.level;
        let time = humantime::format_duration(self.settings.time);
        format!("moara is at level {level} of {FULL_STRENGTH}, {time} a move.")
    }

    fn prompt(&self) -> String {
        match self.ending() {
            Some(_) => "> ".into(),
            None => board::prompt(&self.turn()),
        }
    }

    fn ending(&self) -> Option<String> {
        let (result, reason) = self.tree.ending()?;
        Some(format!("{result} {reason}"))
    }

    fn unfinished(&self) -> Result<(), Failure> {
        let over = |ending| refuse(format!("the game is over ({ending}); type new or undo"));
        self.ending().map(over).map_or(Ok(()), Err)
    }

    fn game(&self) -> &Referee {
        self.tree.game()
    }

    fn say(&self, text: &str) -> Result<(), Failure> {
        Ok(self.console.say(text)?)
    }
}

fn new_record(game: &Referee) -> Record {
    let mut record = Record::new(game);
    record.set_tag("Event", "moara play");
    record.set_tag("Date", crate::os::today());
    record
}

/// Another game under the same house rules.
fn carry_over(rules: Rules, variant: Variant) -> Result<Rules, Failure> {
    let mut house_rules = HouseRules::default();
    for (name, value) in rules.house_rules() {
        house_rules.set(name, &value).map_err(refuse)?;
    }
    let advice = |error| refuse(format!("{error}; rule NAME=game drops a house rule"));
    house_rules.apply(variant).map_err(advice)
}
