//! GBGP's spelling: `SIDE:wPOINTS:bPOINTS:MOVE`. It has no hands: the move number implies them.

use nom::character::complete::{alphanumeric1, char, one_of, u32 as number};
use nom::combinator::all_consuming;
use nom::multi::separated_list0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{LARGEST_COUNTER, PositionFault, Setup, ours, read_point, side_letter, soundness};
use crate::rules::{PlainPosition, Player, Position, Rules};

fn list(text: &str) -> IResult<&str, (char, Vec<&str>)> {
    let names = separated_list0(char(','), alphanumeric1);
    preceded(char(':'), (one_of("wb"), names)).parse(text)
}

pub fn read(rules: &Rules, text: &str) -> Result<Setup, PositionFault> {
    let (_, (side, first, second, move_number)) =
        all_consuming((alphanumeric1, list, list, preceded(char(':'), number)))
            .parse(text)
            .map_err(|_| "a GBGP position looks like w:wa1,d1:bb6,d6:3")?;
    if first.0 == second.0 {
        return Err("it lists one colour twice".into());
    }
    if !(1..=LARGEST_COUNTER / 2).contains(&move_number) {
        return Err(format!("move number {move_number} is out of range").into());
    }
    let mut stones = [0; 2];
    for (colour, names) in [first, second] {
        for name in names {
            let point = read_point(rules, name)?;
            if (stones[0] | stones[1]) & point.bit() != 0 {
                return Err(format!("{name} is listed twice").into());
            }
            stones[usize::from(colour == 'b')] |= point.bit();
        }
    }
    let side = ours::read_side(rules, side)?;
    let plies = 2 * (move_number - 1) + side as u32;
    let left =
        |side: usize, placed: u32| u32::from(rules.hands()[side]).saturating_sub(placed) as u8;
    let hands = [left(0, plies.div_ceil(2)), left(1, plies / 2)];
    Ok(Setup {
        position: soundness::accept(rules, PlainPosition::new(stones, hands, side).into())?,
        quiet_plies: 0,
        plies,
    })
}

/// The text, if it reads back as the same position.
pub fn write(rules: &Rules, position: Position) -> Option<String> {
    let [white, black] = Player::BOTH.map(|player| {
        Vec::from_iter(position.stones(player).map(|point| rules.point_name(point))).join(",")
    });
    let side = position.side_to_move();
    let number = rules.setup(position).plies / 2 + 1;
    let text = format!("{}:w{white}:b{black}:{number}", side_letter(side));
    (read(rules, &text).ok()?.position == position).then_some(text)
}
