//! Boards and games as JSON, with everything worked out that needs the rules.

use serde_json::{Map, Value, json};

use crate::rules::{Move, Player, Point, Position, Referee, Rules, Variant};
use crate::study::record::{GameResult, MARKS, Record, move_number};

/// Every game's board, and the game that the command line chose.
pub fn catalogue(chosen: Option<Variant>) -> Value {
    let games: Vec<Value> = Variant::ALL.iter().copied().map(board).collect();
    json!({ "games": games, "chosen": chosen.map(Variant::name) })
}

fn board(variant: Variant) -> Value {
    let layout = variant.layout();
    let name = |point| layout.name(point);
    let point = |point| {
        let (file, rank) = layout.coordinates(point);
        json!({ "name": name(point), "file": file, "rank": rank })
    };
    json!({
        "name": variant.name(),
        "title": variant.title(),
        "summary": summary(variant),
        "sides": Player::BOTH.map(|player| variant.side_name(player)),
        "symbols": layout.symbols,
        "hands": variant.hands(),
        "size": layout.size(),
        "groupSize": layout.groups[0].len(),
        "points": layout.points().map(point).collect::<Value>(),
        "links": layout.links().map(|link| json!(link.map(name))).collect::<Value>(),
    })
}

fn summary(variant: Variant) -> &'static str {
    match variant {
        Variant::Nine => {
            "Place nine stones, then slide them. Three in a row is a mill, and takes a stone. \
             With three left you fly; with two, or no move, you lose."
        }
        Variant::Twelve => "As Nine Men's Morris, with twelve stones and diagonal lines.",
        Variant::Lasker => "As Nine Men's Morris, with ten stones. Any turn may place or slide.",
        Variant::Six => "As Nine Men's Morris, with six stones on two rings, and no flying.",
        Variant::Three => "Place three stones, then slide them. The first three in a row wins.",
        Variant::TicTacToe => "Mark a square in turn. The first three in a row wins.",
    }
}

/// The game after the first `ply` moves of the main line.
pub fn game_at(record: &Record, ply: usize) -> Referee {
    let mut game = record.game();
    while game.moves().len() > ply {
        game.undo();
    }
    game
}

/// A record, and its position after `ply` moves. Sides are 0 for White and 1 for Black.
pub fn view(record: &Record, ply: usize) -> Value {
    let (rules, game) = (record.rules, game_at(record, ply));
    let (position, layout) = (game.position(), rules.layout());
    let stones = layout.points().filter_map(|point| {
        let owner = position.stone_at(point)?;
        Some((layout.name(point).to_owned(), json!(owner as u8)))
    });
    let over = ply == record.main.turns.len() && game.outcome().is_some();
    let legal = game.legal_moves().into_iter().filter(|_| !over).map(|mv| {
        let mut closed = mills(rules, position.after(mv));
        closed.retain(|mill| mill.contains(&layout.name(mv.to())));
        let mut described = describe(rules, mv);
        described["mills"] = json!(closed);
        described
    });
    let turns = record.main.turns.iter().enumerate().map(|(index, turn)| {
        let glyph = |&mark: &u8| MARKS.get(usize::from(mark).wrapping_sub(1));
        json!({
            "move": describe(rules, turn.mv),
            "number": move_number(record.start, index),
            "mark": turn.marks.iter().find_map(glyph),
            "comments": turn.comments,
        })
    });
    let ending = |(result, text): (GameResult, String)| json!({ "result": result.to_string(), "text": text });
    json!({
        "record": record.to_string(),
        "game": rules.variant.name(),
        "names": [record.tag("White"), record.tag("Black")],
        "comments": record.main.comments,
        "turns": turns.collect::<Value>(),
        "ending": record.ending().map(ending),
        "ply": ply,
        "position": game.fen(),
        "side": position.side_to_move() as u8,
        "stones": stones.collect::<Map<_, _>>(),
        "hands": Player::BOTH.map(|player| position.hand(player)),
        "mills": mills(rules, position),
        "legal": legal.collect::<Value>(),
    })
}

fn describe(rules: Rules, mv: Move) -> Value {
    let name = |point| rules.point_name(point);
    json!({
        "text": rules.move_text(mv),
        "from": mv.from().map(name),
        "to": name(mv.to()),
        "capture": mv.capture().map(name),
    })
}

/// Each three in a row.
fn mills(rules: Rules, position: Position) -> Vec<[&'static str; 3]> {
    let lines = rules.layout().lines.iter().map(|line| line.map(Point));
    let is_mill = |line: &[Point; 3]| {
        let owners = line.map(|point| position.stone_at(point));
        owners[0].is_some() && owners == [owners[0]; 3]
    };
    let names = |line: [Point; 3]| line.map(|point| rules.point_name(point));
    lines.filter(is_mill).map(names).collect()
}
