//! A board's shape and stones: finds the mills that White is one stone short of.

use std::error::Error;
use std::io::{self, Write};

use moara::{Player, Referee, Rules, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let (rules, mut out) = (Rules::new(Variant::Nine), io::stdout());
    let (points, lines) = (rules.points().len(), rules.lines().len());
    let symmetries = rules.symmetries().len();
    writeln!(
        out,
        "{points} points, {lines} lines and {symmetries} symmetries"
    )?;

    let mut game = Referee::new(rules);
    for text in ["d6", "d2", "f6", "b4", "f4", "g1"] {
        game.play(game.parse_move(text)?)?;
    }
    let position = game.position();
    let white = position.stones(Player::White);
    for line in rules.lines() {
        let gaps = Vec::from_iter(line.into_iter().filter(|&point| !white.contains(point)));
        if let [gap] = gaps[..]
            && position.stone_at(gap).is_none()
        {
            let beside = Vec::from_iter(rules.neighbours(gap).map(|point| rules.point_name(point)));
            let (gap, beside) = (rules.point_name(gap), beside.join(", "));
            writeln!(out, "{gap} closes a mill. Its neighbours are {beside}.")?;
        }
    }
    Ok(())
}
