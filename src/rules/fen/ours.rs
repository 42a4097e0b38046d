//! Our spelling: `BOARD SIDE HANDS [QUIET PLIES] [NAME=VALUE...]`. The first three are MFEN's.

use super::{
    PositionFault, Read, Setup, read_counter, read_owed, read_pair, read_point, soundness,
};
use crate::rules::morris::MillWhilePlacing;
use crate::rules::{Move, PlainPosition, Player, Point, Position, Rules, Variant, excerpt, points};

pub fn read(rules: &Rules, fields: &[&str]) -> Result<Setup, PositionFault> {
    // Where there are no marks, small letters can only mean stones.
    let board = match rules.regional().map(|game| game.mill_while_placing) {
        Some(MillWhilePlacing::Mark) => fields[0].into(),
        _ => fields[0].to_ascii_uppercase(),
    };
    let board = read_board(rules, &board)?;
    let side = read_side(rules, fields.get(1).ok_or("the side to move is missing")?)?;
    let (hands, rest) = if rules.variant == Variant::TicTacToe {
        let left =
            |side: usize| rules.hands()[side].saturating_sub(board.stones[side].count_ones() as u8);
        ([left(0), left(1)], &fields[2..])
    } else {
        let hands = fields.get(2).ok_or("the hands are missing, as in 9,9")?;
        (read_hands(rules, hands)?, &fields[3..])
    };
    let mut position = board.with(hands, side);
    let (named, counters): (Vec<&str>, _) = rest.iter().partition(|field| field.contains('='));
    for field in named {
        read_state(rules, &mut position, field)?;
    }
    position.debt.while_placing |= position.owed(side) > 0 && position.hand(side) > 0;
    let mut setup = rules.setup(soundness::accept(rules, position)?);
    if let Some(extra) = counters.get(2) {
        return Err(format!("'{}' is one field too many", excerpt(extra)).into());
    }
    for (counter, text) in [&mut setup.quiet_plies, &mut setup.plies]
        .into_iter()
        .zip(counters)
    {
        *counter = read_counter(text)?;
    }
    Ok(setup)
}

/// Reads one of the fields that [`write_state`] writes.
fn read_state(rules: &Rules, position: &mut Position, field: &str) -> Read<()> {
    let set = |names: &str| {
        let mut names = names.split('.').filter(|&name| name != "-");
        names.try_fold(0, |set, name| Ok(set | read_point(rules, name)?.bit()))
    };
    let slide = |text: &str| match text.split_once('-') {
        Some(("", "")) => Ok(0),
        Some((from, to)) => {
            Ok(Move::slide(read_point(rules, from)?, read_point(rules, to)?).bits())
        }
        None => Err(format!("'{}' is no slide", excerpt(text))),
    };
    match field.split_once('=') {
        Some(("spent", value)) => position.spent = read_pair(value, ',', set)?,
        Some(("lastmill", value)) => position.last_mill = read_pair(value, ',', slide)?,
        Some((name @ ("owed" | "ownowed"), value)) => {
            position.debt.owed = read_pair(value, ',', read_owed)?;
            position.debt.of_own_stones = name == "ownowed";
        }
        Some(("flanked", value)) => position.debt.flanked = set(value)?,
        Some(("phase", "placing")) => position.debt.while_placing = true,
        _ => {
            return Err(format!(
                "'{}' is none of spent=, lastmill=, owed=, ownowed=, flanked= and phase=placing",
                excerpt(field)
            ));
        }
    }
    Ok(())
}

pub fn write(rules: &Rules, setup: Setup) -> String {
    let position = setup.position;
    let side = rules.layout().symbols[position.side_to_move() as usize].to_ascii_lowercase();
    let mut fields = vec![write_board(rules, position), side.into()];
    if rules.variant != Variant::TicTacToe {
        let [white, black] = Player::BOTH.map(|player| position.hand(player));
        fields.push(format!("{white},{black}"));
    }
    if setup != rules.setup(position) {
        fields.push(format!("{} {}", setup.quiet_plies, setup.plies));
    }
    fields.extend(write_state(rules, position));
    fields.join(" ")
}

fn write_state(rules: &Rules, position: Position) -> impl Iterator<Item = String> {
    let set = |set: u32| match set {
        0 => "-".into(),
        _ => Vec::from_iter(points(set).map(|point| rules.point_name(point))).join("."),
    };
    let slide = |player| (position.last_mill(player)).map_or("-".into(), |mv| rules.move_text(mv));
    let debt = position.debt;
    let mover = position.side_to_move();
    let owed = if debt.of_own_stones {
        "ownowed"
    } else {
        "owed"
    };
    let fields = [
        (position.spent != [0, 0]).then(|| format!("spent={}", position.spent.map(set).join(","))),
        (position.last_mill != [0, 0])
            .then(|| format!("lastmill={}", Player::BOTH.map(slide).join(","))),
        (debt.owed != [0, 0]).then(|| format!("{owed}={},{}", debt.owed[0], debt.owed[1])),
        (debt.flanked != 0).then(|| format!("flanked={}", set(debt.flanked))),
        (debt.while_placing && position.hand(mover) == 0).then(|| "phase=placing".into()),
    ];
    fields.into_iter().flatten()
}

/// White's and Black's stones and marks.
#[derive(Clone, Copy, Default)]
pub struct Occupants {
    pub stones: [u32; 2],
    pub marks: [u32; 2],
}

impl Occupants {
    pub fn with(self, hands: [u8; 2], side_to_move: Player) -> Position {
        Position {
            marks: self.marks,
            ..PlainPosition::new(self.stones, hands, side_to_move).into()
        }
    }
}

/// The cells of a board's text, if it has the board's shape.
pub fn cells(rules: &Rules, text: &str) -> Read<Vec<char>> {
    let layout = rules.layout();
    let groups = layout.groups.len();
    let length = layout.groups[0].len();
    let lengths = text.split('/').map(|group| group.chars().count());
    if !lengths.eq(vec![length; groups]) {
        return Err(format!(
            "the board of {} is {groups} groups of {length} points, with slashes between",
            rules.variant
        ));
    }
    Ok(text.chars().filter(|&cell| cell != '/').collect())
}

/// A capital is a stone, and a small letter the mark that one has left.
pub fn read_board(rules: &Rules, text: &str) -> Read<Occupants> {
    let mut board = Occupants::default();
    let symbols = rules.layout().symbols;
    for (point, cell) in rules.layout().points().zip(cells(rules, text)?) {
        match symbols
            .iter()
            .position(|symbol| symbol.eq_ignore_ascii_case(&cell))
        {
            Some(owner) if cell.is_ascii_uppercase() => board.stones[owner] |= point.bit(),
            Some(owner) => board.marks[owner] |= point.bit(),
            None if cell == '.' => {}
            None => {
                let [white, black] = symbols;
                return Err(format!(
                    "{cell:?} on the board is none of {white}, {black} and ."
                ));
            }
        }
    }
    Ok(board)
}

pub fn write_board(rules: &Rules, position: Position) -> String {
    let layout = rules.layout();
    let cell = |index| {
        let marked = (0..2).find(|&owner| position.marks[owner] >> index & 1 != 0);
        match (position.stone_at(Point(index)), marked) {
            (Some(owner), _) => layout.symbols[owner as usize],
            (None, Some(owner)) => layout.symbols[owner].to_ascii_lowercase(),
            (None, None) => '.',
        }
    };
    let groups = layout.groups.iter();
    Vec::from_iter(groups.map(|group| String::from_iter(group.clone().map(cell)))).join("/")
}

pub fn read_side(rules: &Rules, text: &str) -> Read<Player> {
    let letters = (rules.layout().symbols).map(|symbol| symbol.to_ascii_lowercase().to_string());
    let [white, black] = &letters;
    Player::BOTH
        .into_iter()
        .find(|&player| text.eq_ignore_ascii_case(&letters[player as usize]))
        .ok_or_else(|| {
            format!(
                "the side to move is {white} or {black}, not '{}'",
                excerpt(text)
            )
        })
}

pub fn read_hands(rules: &Rules, text: &str) -> Read<[u8; 2]> {
    let most = rules.hands()[0];
    let hand = |text: &str| text.parse().ok().filter(|&hand| hand <= most);
    text.split_once(',')
        .and_then(|(white, black)| Some([hand(white)?, hand(black)?]))
        .ok_or_else(|| {
            let text = excerpt(text);
            format!("the hands are two numbers from 0,0 to {most},{most}, not '{text}'")
        })
}
