//! A game as the page draws it, with all worked out that needs the rules.

use std::collections::BTreeMap;

use serde::Serialize;

use super::catalogue::{Choice, Name};
use super::moves::{Node, Nodes};
use crate::rules::{Player, Point, Position, RULES, Reason, Rules, SplitGame, Variant};
use crate::study::game_tree::GameTree;
use crate::study::record::{GameResult, Record};

/// A game, and the position of it that is on the board.
#[derive(Serialize)]
pub struct View {
    record: String,
    summary: Summary,
    remarks: Vec<String>,
    description: Vec<String>,
    board: Board,
    nodes: Vec<Node>,
    node: usize,
    /// The players ended the main line by a word.
    declared: bool,
    ending: Option<Ending>,
    /// The start of a turn that has yet to take a stone. The fields below have it played.
    pending: String,
    position: String,
    side: u8,
    hands: [u8; 2],
    owed: u8,
    mills: Vec<[Name; 3]>,
    /// Steps, or else single removals.
    legal: Vec<String>,
}

/// What a list shows of a game.
#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    rules: Choice,
    tags: BTreeMap<Name, String>,
    result: String,
    plies: usize,
}

#[derive(Serialize)]
struct Board {
    sides: [Name; 2],
    symbols: [char; 2],
    hands: [u8; 2],
    size: usize,
    groups: usize,
    /// In the order of a position string.
    points: Vec<Name>,
    links: Vec<[Name; 2]>,
    /// It is written in squares.
    paper: bool,
    /// A taken stone may leave a mark.
    marks: bool,
}

#[derive(Serialize)]
struct Ending {
    winner: Option<u8>,
    reason: Name,
}

impl View {
    pub fn new(tree: &GameTree) -> Self {
        Self::midway(tree, &SplitGame::new(tree.game().clone()))
    }

    /// `turn` is the tree's game, perhaps with a part of the next turn.
    pub fn midway(tree: &GameTree, turn: &SplitGame) -> Self {
        let (record, rules, position) = (tree.record(), turn.rules(), turn.position());
        let nodes = Nodes::new(record);
        let node = nodes.find(tree.game().moves());
        // Players may have gone on past a draw by rule.
        let goes_on = node != record.main.turns.len() && !nodes.all[node].children.is_empty();
        let is_over = tree.game().outcome().is_some() && !goes_on;
        let legal = turn.legal_tokens().into_iter().filter(|_| !is_over);
        Self {
            record: record.to_string(),
            summary: Summary::new(record),
            remarks: record.notes().into(),
            description: rules.describe(),
            board: Board::new(rules),
            nodes: nodes.all,
            node,
            declared: record.is_declared(),
            ending: Ending::new(tree).filter(|_| !goes_on && turn.pending().is_none()),
            pending: (turn.pending()).map_or(String::new(), |mv| rules.move_text(mv)),
            position: turn.current().fen(),
            side: position.side_to_move() as u8,
            hands: Player::BOTH.map(|player| position.hand(player)),
            owed: position.owed(position.side_to_move()),
            mills: mills(rules, position),
            legal: legal.map(|token| rules.move_text(token)).collect(),
        }
    }
}

impl Summary {
    pub fn new(record: &Record) -> Self {
        let tag = |name| Some((name, record.tag(name)?.into()));
        let tags = ["White", "Black", "Event", "Date", "Round"].into_iter();
        let result = record.ending().map_or(GameResult::Unknown, |end| end.0);
        Self {
            rules: Choice::new(record.rules),
            tags: tags.filter_map(tag).collect(),
            result: result.to_string(),
            plies: record.main.turns.len(),
        }
    }
}

impl Board {
    fn new(rules: Rules) -> Self {
        let layout = rules.layout();
        let name = |point| layout.name(point);
        Self {
            sides: Player::BOTH.map(|player| rules.variant.side_name(player)),
            symbols: layout.symbols,
            hands: rules.hands(),
            size: layout.size(),
            groups: layout.groups.len(),
            points: layout.points().map(name).collect(),
            links: layout.links().map(|link| link.map(name)).collect(),
            paper: rules.variant == Variant::TicTacToe,
            marks: RULES.iter().any(|rule| rules.value(rule) == "mark"),
        }
    }
}

impl Ending {
    fn new(tree: &GameTree) -> Option<Self> {
        let winner = match tree.ending()?.0 {
            GameResult::Win(winner) => Some(winner as u8),
            _ => None,
        };
        let reason = match tree.game().outcome().map(|outcome| outcome.reason) {
            Some(Reason::TooFewStones) => "too_few_stones",
            Some(Reason::Blocked) => "blocked",
            Some(Reason::Line) => "line",
            Some(Reason::FullBoard) => "full_board",
            Some(Reason::Repetition) => "repetition",
            Some(Reason::MoveLimit) => "move_limit",
            None if !tree.record().is_declared() => "record",
            None => winner.map_or("agreement", |_| "resignation"),
        };
        Some(Self { winner, reason })
    }
}

/// Each three in a row.
fn mills(rules: Rules, position: Position) -> Vec<[Name; 3]> {
    let is_mill = |line: &[Point; 3]| {
        let owners = line.map(|point| position.stone_at(point));
        owners[0].is_some() && owners == [owners[0]; 3]
    };
    let names = |line: [Point; 3]| line.map(|point| rules.point_name(point));
    rules
        .lines()
        .into_iter()
        .filter(is_mill)
        .map(names)
        .collect()
}
