//! Boards and games as the page draws them, with all worked out that needs the rules.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::rules::{Move, Player, Point, Position, Referee, Rules, Variant};
use crate::study::record::{MARKS, Record, move_number};

type Name = &'static str;

/// Every game's board, and the game that the command line chose.
#[derive(Serialize)]
pub struct Catalogue {
    games: Vec<Board>,
    chosen: Option<Name>,
}

impl Catalogue {
    pub fn new(chosen: Option<Rules>) -> Self {
        let games = Variant::ALL.iter().copied().map(Board::new).collect();
        let chosen = chosen.map(|rules| rules.variant.name());
        Self { games, chosen }
    }
}

#[derive(Serialize)]
struct Board {
    name: Name,
    title: Name,
    sides: [Name; 2],
    symbols: [char; 2],
    hands: [u8; 2],
    size: usize,
    groups: usize,
    /// In the order of a position string.
    points: Vec<Name>,
    links: Vec<[Name; 2]>,
}

impl Board {
    fn new(variant: Variant) -> Self {
        let layout = Rules::new(variant).layout();
        let name = |point| layout.name(point);
        Self {
            name: variant.name(),
            title: variant.title(),
            sides: Player::BOTH.map(|player| variant.side_name(player)),
            symbols: layout.symbols,
            hands: Rules::new(variant).hands(),
            size: layout.size(),
            groups: layout.groups.len(),
            points: layout.points().map(name).collect(),
            links: layout.links().map(|link| link.map(name)).collect(),
        }
    }
}

/// The game after the first `ply` moves of the main line, or all of them.
pub fn game_at(record: &Record, ply: usize) -> Referee {
    let mut game = record.game();
    while game.moves().len() > ply {
        game.undo();
    }
    game
}

/// A record, and its position after `ply` moves. Sides are 0 for White and 1 for Black.
#[derive(Serialize)]
pub struct View {
    record: String,
    game: Name,
    names: [Option<String>; 2],
    comments: Vec<String>,
    turns: Vec<Turn>,
    /// The result, and the reason.
    ending: Option<(String, String)>,
    ply: usize,
    position: String,
    side: u8,
    stones: BTreeMap<Name, u8>,
    hands: [u8; 2],
    mills: Vec<[Name; 3]>,
    legal: Vec<String>,
}

#[derive(Serialize)]
struct Turn {
    text: String,
    number: String,
    mark: Option<Name>,
    comments: Vec<String>,
}

impl View {
    pub fn new(record: &Record, ply: usize) -> Self {
        let (rules, game) = (record.rules, game_at(record, ply));
        let (position, ply) = (game.position(), game.moves().len());
        let stone = |point| Some((rules.point_name(point), position.stone_at(point)? as u8));
        let over = ply == record.main.turns.len() && game.outcome().is_some();
        let legal = game.legal_moves().into_iter().filter(|_| !over);
        let glyph = |&mark: &u8| MARKS.get(usize::from(mark).wrapping_sub(1)).copied();
        let turns = record
            .main
            .turns
            .iter()
            .enumerate()
            .map(|(index, turn)| Turn {
                text: rules.move_text(turn.mv),
                number: move_number(record.start, index),
                mark: turn.marks.iter().find_map(glyph),
                comments: turn.comments.clone(),
            });
        Self {
            record: record.to_string(),
            game: rules.variant.name(),
            names: ["White", "Black"].map(|side| record.tag(side).map(String::from)),
            comments: record.main.comments.clone(),
            turns: turns.collect(),
            ending: (record.ending()).map(|(result, reason)| (result.to_string(), reason)),
            ply,
            position: game.fen(),
            side: position.side_to_move() as u8,
            stones: rules.layout().points().filter_map(stone).collect(),
            hands: Player::BOTH.map(|player| position.hand(player)),
            mills: mills(rules, position),
            legal: legal.map(|mv: Move| rules.move_text(mv)).collect(),
        }
    }
}

/// Each three in a row.
fn mills(rules: Rules, position: Position) -> Vec<[Name; 3]> {
    let lines = rules.layout().lines.iter().map(|line| line.map(Point));
    let is_mill = |line: &[Point; 3]| {
        let owners = line.map(|point| position.stone_at(point));
        owners[0].is_some() && owners == [owners[0]; 3]
    };
    let names = |line: [Point; 3]| line.map(|point| rules.point_name(point));
    lines.filter(is_mill).map(names).collect()
}
