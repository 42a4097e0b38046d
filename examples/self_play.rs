//! Lets two levels of the engine play a game, and writes it as PGN.

use std::error::Error;
use std::io::{self, Write};

use moara::record::Record;
use moara::{Control, Engine, Limits, Player, Referee};

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new();
    engine.set_option("Seed", "1")?;
    let mut game = Referee::new(engine.rules());
    while game.outcome().is_none() {
        let is_white = game.position().side_to_move() == Player::White;
        engine.set_option("Skill Level", if is_white { "20" } else { "1" })?;
        let report = engine.search(&game, &Limits::nodes(20_000), &Control::new(), |_| {});
        game.play(report.best_move().ok_or("no legal move")?)?;
    }
    let mut record = Record::new(&game);
    record.set_tag("White", "moara");
    record.set_tag("Black", "moara at level 1");
    Ok(write!(io::stdout(), "{record}")?)
}
