//! Sanmill's spelling: the board, the side, the phase, the action, each side's stones on the board
//! and in hand, the removals owed, the last mills, the spent mills, and two counters.

use super::ours::{self, Occupants};
use super::{
    LARGEST_COUNTER, PositionFault, Read, Setup, read_counter, read_owed, side_letter, soundness,
};
use crate::rules::{Move, Player, Point, Rules, excerpt};

/// The points as Sanmill numbers them: the rings from the inside, each from its top middle.
fn nodes(rules: &Rules) -> Vec<Point> {
    let rings = rules.layout().groups.iter().rev();
    let points = rings.flat_map(|ring| ring.clone().cycle().skip(1).take(ring.len()));
    points.map(Point).collect()
}

pub fn read(rules: &Rules, fields: &[&str]) -> Result<Setup, PositionFault> {
    let (named, fields): (Vec<&str>, Vec<&str>) =
        fields.iter().partition(|field| field.contains(':'));
    let [
        board,
        side,
        phase,
        action,
        white,
        white_hand,
        black,
        black_hand,
        ref rest @ ..,
    ] = fields[..]
    else {
        let count = fields.len();
        return Err(format!("Sanmill's spelling has 8 fields or more, not {count}").into());
    };
    let letters = [phase, action].into_iter().find(|field| field.len() != 1);
    if let Some(field) = letters.or(rest
        .iter()
        .copied()
        .find(|field| field.parse::<i64>().is_err()))
    {
        return Err(format!(
            "'{}' is not one of Sanmill's letters or numbers",
            excerpt(field)
        )
        .into());
    }
    let hands = ours::read_hands(rules, &format!("{white_hand},{black_hand}"))?;
    let side = ours::read_side(rules, side)?;
    let mut position = read_board(rules, board, hands)?.with(hands, side);
    for (player, stated) in Player::BOTH.into_iter().zip([white, black]) {
        let seen = position.stones(player).len();
        if read_counter(stated)? as usize != seen {
            return Err(format!("{player} has {seen} stones on the board, not {stated}").into());
        }
    }
    let numbering = Numbering {
        nodes: nodes(rules),
        first: if named.contains(&"ids:nodes") { 0 } else { 8 },
    };
    if let [
        _,
        _,
        from_white,
        to_white,
        from_black,
        to_black,
        spent,
        _,
        _,
    ] = rest[..]
    {
        // Sanmill keeps these under any rules.
        let game = rules.regional();
        if game.is_some_and(|game| game.one_time_mills) {
            position.spent = numbering.spent(spent)?;
        } else if game.is_some_and(|game| game.swing_ban) {
            position.last_mill = [
                numbering.slide(from_white, to_white)?,
                numbering.slide(from_black, to_black)?,
            ];
        }
    }
    if action == "r" && phase != "o" {
        if let [white, black, _, _, ..] = rest[..] {
            let owed = |text: &str| read_owed(text.trim_start_matches('-'));
            position.debt.owed = [owed(white)?, owed(black)?];
            position.debt.of_own_stones = white.starts_with('-') || black.starts_with('-');
        }
        let flanked = named.iter().find_map(|field| field.strip_prefix("i:"));
        position.debt.flanked = flanked.map_or(Ok(0), |text| numbering.flanked(text, side))?;
        let owed = &mut position.debt.owed[side as usize];
        *owed = (*owed).max(1).max(position.debt.flanked.count_ones() as u8);
        position.debt.while_placing = phase == "p" || hands[side as usize] > 0;
    }
    if let Some(field) = named.iter().find(|field| {
        ["c:", "l:", "s:"]
            .iter()
            .any(|kind| field.starts_with(kind))
    }) {
        return Err(format!(
            "'{}' is a kind of capture that moara does not play",
            excerpt(field)
        )
        .into());
    }
    let mut setup = rules.setup(soundness::accept(rules, position)?);
    // Every form ends its numbers with the two counters.
    if let [_, .., quiet, move_number] = rest[..] {
        setup.quiet_plies = read_counter(quiet)?;
        let moves_played = read_counter(move_number)?.saturating_sub(1);
        setup.plies = (2 * moves_played + side as u32).min(LARGEST_COUNTER);
    }
    Ok(setup)
}

fn read_board(rules: &Rules, text: &str, hands: [u8; 2]) -> Read<Occupants> {
    let mut board = Occupants::default();
    let mut marked = Vec::new();
    for (point, cell) in nodes(rules).into_iter().zip(ours::cells(rules, text)?) {
        match cell {
            'O' => board.stones[0] |= point.bit(),
            '@' => board.stones[1] |= point.bit(),
            'X' => marked.push(point),
            '*' => {}
            _ => return Err(format!("{cell:?} on the board is none of O, @, X and *")),
        }
    }
    // Sanmill does not say whose a mark was, and the rules do not ask.
    let whites = usize::from(rules.hands()[0] - hands[0])
        .saturating_sub(board.stones[0].count_ones() as usize);
    for (index, point) in marked.into_iter().enumerate() {
        board.marks[usize::from(index >= whites)] |= point.bit();
    }
    Ok(board)
}

/// How a text numbers the points.
struct Numbering {
    nodes: Vec<Point>,
    first: usize,
}

impl Numbering {
    fn point(&self, text: &str) -> Read<Point> {
        let index = text
            .parse()
            .ok()
            .and_then(|number: usize| number.checked_sub(self.first));
        let point = index.and_then(|index| self.nodes.get(index).copied());
        point.ok_or_else(|| format!("'{}' is no point's number", excerpt(text)))
    }

    fn slide(&self, from: &str, to: &str) -> Read<u16> {
        let is_none = |text| text == "-1" || text == "0" && self.first > 0;
        if is_none(from) || is_none(to) {
            return Ok(0);
        }
        Ok(Move::slide(self.point(from)?, self.point(to)?).bits())
    }

    fn spent(&self, text: &str) -> Read<[u32; 2]> {
        let both: u64 =
            (text.parse()).map_err(|_| format!("'{}' is no set of points", excerpt(text)))?;
        Ok([both >> 32, both].map(|bits| {
            let nodes = self.nodes.iter().zip(self.first..);
            nodes
                .map(|(point, bit)| point.bit() * (bits >> bit & 1) as u32)
                .sum()
        }))
    }

    /// The mover's targets in a text such as `w-2-7.1|b-0-`.
    fn flanked(&self, text: &str, mover: Player) -> Read<u32> {
        let part = text
            .split('|')
            .find(|part| part.starts_with(side_letter(mover)));
        let numbers = part
            .and_then(|part| part.splitn(3, '-').nth(2))
            .unwrap_or("");
        (numbers.split_terminator('.'))
            .try_fold(0, |set, number| Ok(set | self.point(number)?.bit()))
    }
}

pub fn write(rules: &Rules, setup: Setup) -> String {
    let position = setup.position;
    let nodes = nodes(rules);
    let debt = position.debt;
    let mover = position.side_to_move();
    let cell = |&point: &Point| match position.stone_at(point) {
        Some(owner) => ['O', '@'][owner as usize],
        None if position.marks().contains(point) => 'X',
        None => '*',
    };
    let board = Vec::from_iter(
        nodes
            .chunks(8)
            .map(|ring| String::from_iter(ring.iter().map(cell))),
    );
    let state = match (
        position.hand(mover) > 0 || debt.while_placing,
        position.owed(mover) > 0,
    ) {
        (true, true) => "p r",
        (true, false) => "p p",
        (false, true) => "m r",
        (false, false) => "m s",
    };
    let numbers = |set: u32| {
        let numbered = (0..).zip(&nodes);
        numbered
            .filter_map(move |(number, point): (i32, _)| (set & point.bit() != 0).then_some(number))
    };
    let number = |point: Option<Point>| numbers(point.map_or(0, Point::bit)).next().unwrap_or(-1);
    let both = |field: &dyn Fn(Player) -> String| Player::BOTH.map(field).join(" ");
    let stones = both(&|player| {
        format!(
            "{} {}",
            position.stones(player).len(),
            position.hand(player)
        )
    });
    let sign = if debt.of_own_stones { -1 } else { 1 };
    let owed = both(&|player| (sign * i32::from(position.owed(player))).to_string());
    let last_mills = both(&|player| {
        let slide = position.last_mill(player);
        format!(
            "{} {}",
            number(slide.and_then(Move::from)),
            number(slide.map(Move::to))
        )
    });
    let [white, black]: [u64; 2] = position
        .spent
        .map(|set| numbers(set).map(|bit| 1 << bit).sum());
    let mut text = format!(
        "{} {} {state} {stones} {owed} {last_mills} {} {} {} ids:nodes",
        board.join("/"),
        side_letter(mover),
        white << 32 | black,
        setup.quiet_plies,
        setup.plies / 2 + 1
    );
    if debt.flanked != 0 {
        let sides = Player::BOTH.map(|player| {
            let targets = numbers(if player == mover { debt.flanked } else { 0 });
            let targets = Vec::from_iter(targets.map(|number| number.to_string()));
            format!(
                "{}-{}-{}",
                side_letter(player),
                targets.len(),
                targets.join(".")
            )
        });
        text += &format!(" i:{}", sides.join("|"));
    }
    text
}
