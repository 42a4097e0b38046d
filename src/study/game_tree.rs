//! The game in hand with its score sheet, which keeps a loaded record's tags and notes.

use crate::rules::{Move, MoveError, Player, Referee, Rules};
use crate::study::record::{GameResult, Line, Record};

/// What the name tags call the player, as in Sanmill, and how they begin for the engine.
const HUMAN: &str = "Human";
const ENGINE: &str = "moara level";

pub struct GameTree {
    game: Referee,
    record: Record,
}

impl From<Record> for GameTree {
    fn from(record: Record) -> Self {
        let game = record.game();
        Self { game, record }
    }
}

impl GameTree {
    pub fn new(rules: Rules) -> Self {
        let mut record = Record::new(&Referee::new(rules));
        record.set_tag("Event", "moara play");
        record.date_today();
        record.into()
    }

    pub fn game(&self) -> &Referee {
        &self.game
    }

    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.game.play(mv)?;
        self.record.main.turns.extend(Line::of(&[mv]).turns);
        Ok(())
    }

    pub fn resign(&mut self) {
        self.record.resign();
    }

    /// Takes back a resignation, or else the player's last move and any reply to it.
    pub fn undo(&mut self, engine: Option<Player>) -> Result<(), &'static str> {
        let over = self.game.outcome().is_some();
        if over || self.record.result == GameResult::Unknown {
            let last_mover = self.game.position().side_to_move().opponent();
            let plies = if engine == Some(last_mover) { 2 } else { 1 };
            if plies > self.game.moves().len() {
                return Err("there is no move of yours to take back");
            }
            for _ in 0..plies {
                self.game.undo();
                self.record.main.turns.pop();
            }
        }
        self.record.reopen();
        Ok(())
    }

    /// The result and its reason, if the game is over.
    pub fn ending(&self) -> Option<String> {
        let (result, reason) = self.record.ending()?;
        Some(format!("{result} {reason}"))
    }

    /// The engine's side in a loaded game. Unless the names say, the player is the one to move.
    pub fn engine_side(&self) -> Option<Player> {
        match ["White", "Black"].map(|side| self.record.tag(side) == Some(HUMAN)) {
            [true, true] => None,
            [true, false] => Some(Player::Black),
            [false, true] => Some(Player::White),
            [false, false] => Some(self.game.position().side_to_move().opponent()),
        }
    }

    /// The record to save. Names that came with a loaded game stay.
    pub fn record(&self, engine: Option<Player>, level: u8) -> Record {
        let mut record = self.record.clone();
        if let Some((result, _)) = record.ending() {
            record.result = result;
        }
        for player in Player::BOTH {
            let side = player.to_string();
            if record
                .tag(&side)
                .is_none_or(|name| name == HUMAN || name.starts_with(ENGINE))
            {
                let engine_name = (engine == Some(player)).then(|| format!("{ENGINE} {level}"));
                record.set_tag(&side, engine_name.unwrap_or(HUMAN.into()));
            }
        }
        record.tags.sort_by_key(|tag| tag.0 == "Termination");
        record
    }
}
