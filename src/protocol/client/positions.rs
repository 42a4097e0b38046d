//! Positions as other programs spell them.

use crate::rules::{Player, Point, Rules, Setup, points};

/// GBGP has no hands: the move number implies them.
pub fn gbgp_position(rules: Rules, start: Setup) -> String {
    let position = start.position;
    let [white, black] = Player::BOTH.map(|player| {
        let stones = points(position.stones(player));
        stones
            .map(|point| rules.point_name(point))
            .collect::<Vec<_>>()
            .join(",")
    });
    let number = rules.setup(position).plies / 2 + 1;
    format!(
        "{}:w{white}:b{black}:{number}",
        side_letter(position.side_to_move())
    )
}

pub fn sanmill_position(rules: Rules, start: Setup) -> String {
    let position = start.position;
    let symbol = |point| {
        position
            .stone_at(Point(point))
            .map_or('*', |owner| ['O', '@'][owner as usize])
    };
    // Sanmill lists the rings from the inside, each from the point after our first.
    let rings = rules.layout().groups.iter().rev();
    let rings: Vec<String> = rings
        .map(|ring| ring.clone().cycle().skip(1).take(8).map(symbol).collect())
        .collect();
    let phase = if position.my_hand() > 0 { "p p" } else { "m s" };
    let [white, black] = Player::BOTH.map(|player| {
        format!(
            "{} {}",
            position.stones(player).count_ones(),
            position.hand(player)
        )
    });
    format!(
        "{} {} {phase} {white} {black} 0 0 -1 -1 -1 -1 0 {} {} ids:nodes",
        rings.join("/"),
        side_letter(position.side_to_move()),
        start.quiet_plies,
        start.plies / 2 + 1
    )
}

fn side_letter(player: Player) -> char {
    ['w', 'b'][player as usize]
}
