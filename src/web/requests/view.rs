//! A game as the page draws it, with all worked out that needs the rules.

use std::collections::BTreeMap;

use serde::Serialize;

use super::catalogue::{Choice, Name};
use super::effects::{Effect, effects, mills};
use super::game::Game;
use super::nodes::{self, MoveNode};
use super::refusal::Refusal;
use super::sheet::{Ending, Sheet, Side};
use super::tree::Tree;
use crate::rules::{Player, RULES, Referee, Rules, SplitGame, Variant};
use crate::study::record::{GameResult, Record};

/// A game, and the position of it that is on the board.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    /// PGN, with all the lines, comments and review.
    record: String,
    sheet: Sheet,
    summary: Summary,
    /// What the record's reader had to say.
    remarks: Vec<String>,
    /// The rules in words.
    description: Vec<String>,
    board: Board,
    /// The first position, as text.
    start: String,
    /// The start, then the sheet's moves, then the other lines.
    nodes: Vec<MoveNode>,
    /// The one on the board.
    node: usize,
    /// The side to move at the end of the sheet.
    #[serde(rename = "onTurn")]
    on_turn: Side,
    ending: Option<Ending>,
    effects: Vec<Effect>,
    /// The start of a turn that has yet to take a stone. The fields below have it played.
    pending: String,
    position: String,
    side: Side,
    hands: [u8; 2],
    /// The stones that the side to move has to take.
    owed: u8,
    mills: Vec<[Name; 3]>,
    /// Steps, or else single removals.
    legal: Vec<String>,
}

/// What a list shows of a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    #[serde(flatten)]
    rules: Choice,
    tags: BTreeMap<Name, String>,
    result: String,
    /// On the sheet.
    plies: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    /// What the sides are called.
    sides: [Name; 2],
    /// The sides' letters in a position string.
    symbols: [char; 2],
    /// At the start.
    hands: [u8; 2],
    /// Files and ranks.
    size: usize,
    /// The runs of points in a position string.
    groups: usize,
    /// In the order of a position string.
    points: Vec<Name>,
    links: Vec<[Name; 2]>,
    /// It is written in squares, and has no stones to hold.
    paper: bool,
    /// A taken stone may leave a mark.
    marks: bool,
}

impl View {
    /// Shows the end of the sheet.
    pub fn at_end(game: Game) -> Result<Self, Refusal> {
        let turn = SplitGame::new(game.played.clone());
        Self::new(game, &turn)
    }

    /// Shows `turn`, whose whole moves join the game's lines.
    pub fn new(mut game: Game, turn: &SplitGame) -> Result<Self, Refusal> {
        let shown = turn.referee();
        game.tree.reach(shown.moves());
        let record = game.record()?;
        let rules = record.rules();
        // Read afresh, the tree has the sheet's moves first, and nothing that was deleted.
        let mut tree = Tree::new(record.main_line(), rules);
        let node = tree.reach(shown.moves());
        let plies = game.played.moves().len();
        // Players may have gone on past a draw by rule.
        let outcome = shown.outcome().filter(|_| node >= plies);
        let declared = game.sheet.ending.filter(|_| node == plies);
        let is_whole = turn.pending().is_none();
        let legal = (turn.legal_tokens().into_iter()).filter(|_| outcome.is_none());
        let position = turn.position();
        let mills = mills(rules, position).into_iter();
        Ok(Self {
            record: record.to_string(),
            summary: Summary::new(&record, &game.sheet, &game.played),
            remarks: record.notes().into(),
            description: rules.describe(),
            board: Board::new(rules),
            start: record.start().fen(),
            nodes: nodes::list(&tree, &record.start()),
            node,
            on_turn: Side(game.played.position().side_to_move()),
            ending: (outcome.map(Ending::by_rule).or(declared)).filter(|_| is_whole),
            effects: if is_whole { effects(shown) } else { Vec::new() },
            pending: (turn.pending()).map_or(String::new(), |mv| rules.move_text(mv)),
            position: turn.current().fen(),
            side: Side(position.side_to_move()),
            hands: Player::BOTH.map(|player| position.hand(player)),
            owed: position.owed(position.side_to_move()),
            mills: (mills.map(|mill| mill.map(|point| rules.point_name(point)))).collect(),
            legal: legal.map(|token| rules.move_text(token)).collect(),
            sheet: game.sheet,
        })
    }
}

impl Summary {
    pub fn new(record: &Record, sheet: &Sheet, played: &Referee) -> Self {
        let tag = |name| Some((name, record.tag(name)?.into()));
        let tags = ["White", "Black", "Event", "Date", "Round"].into_iter();
        let ending = played.outcome().map(Ending::by_rule).or(sheet.ending);
        Self {
            rules: Choice::new(record.rules()),
            tags: tags.filter_map(tag).collect(),
            result: (ending.map_or(GameResult::Unknown, Ending::result)).to_string(),
            plies: played.moves().len(),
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
