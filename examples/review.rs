//! Reads the games in a file, and names the move that lost each.

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};

use moara::record::Reader;
use moara::review::Reviewer;
use moara::{Engine, Limits, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let file = File::open(std::env::args_os().nth(1).ok_or("name a file of games")?)?;
    let (mut reviewer, mut out) = (Reviewer::new(Engine::new(), Limits::depth(6)), io::stdout());
    for record in Reader::new(file, Rules::default()) {
        let record = record?;
        let review = reviewer.review(&record);
        let Some(losing) = review.losing_move() else {
            writeln!(out, "No one move decided this game.")?;
            continue;
        };
        let turn = &review.moves()[losing.index];
        let [played, best] = [turn.played.mv, turn.best.mv].map(|mv| record.rules().move_text(mv));
        let (mover, ply) = (turn.mover, losing.index + 1);
        writeln!(
            out,
            "{mover}'s {played} at ply {ply} lost the game. Better was {best}."
        )?;
    }
    Ok(())
}
