//! The tags that carry a game's rules, start and result.

use super::lexer::Lexeme;
use super::parser::fault;
use super::words::Token;
use super::{ReadError, Record, words};
use crate::rules::{FullBoard, Referee, Rules, Variant, excerpt};

/// The tags that the writer derives from the game, in lower case.
const DERIVED: [&str; 10] = [
    "result",
    "variant",
    "setup",
    "fen",
    "plycount",
    "flying",
    "takefrommills",
    "movelimit",
    "repetition",
    "fullboard",
];

pub fn is_derived(name: &str) -> bool {
    DERIVED.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// A game with no moves yet, from the tags among its tokens.
pub fn read(lexemes: &[Lexeme], mut rules: Rules) -> Result<Record, ReadError> {
    let (mut fen, mut result) = (None, None);
    let mut others = Vec::new();
    for &Lexeme {
        ref token, line, ..
    } in lexemes
    {
        let (name, value) = match token {
            Token::Tag(name, value) => (name.clone(), value.clone()),
            Token::BadTag(tag) => {
                let reason = format!("unreadable tag '{tag}': a tag looks like [White \"Name\"]");
                return Err(fault(line, reason));
            }
            _ => continue,
        };
        let bad = |expected: &str| {
            let value = excerpt(&value);
            fault(
                line,
                format!("the {name} tag is '{value}', but must be {expected}"),
            )
        };
        let lower = value.to_lowercase();
        let switch = || lower.parse().map_err(|_| bad("true or false"));
        match name.to_ascii_lowercase().as_str() {
            _ if !is_derived(&name) => others.push((name, value)),
            _ if matches!(value.as_str(), "" | "?" | "-") => {}
            "variant" => {
                let titles: Vec<_> = Variant::ALL.iter().map(|game| game.title()).collect();
                let expected = format!("one of {}", titles.join(", "));
                rules.variant = variant(&lower).ok_or_else(|| bad(&expected))?;
            }
            "fen" => fen = Some((line, value)),
            "result" => result = words::result(&value).ok().map(|(_, result)| result),
            "flying" => rules.flying = switch()?,
            "takefrommills" => rules.take_from_mills = switch()?,
            "repetition" => rules.repetition = switch()?,
            "movelimit" => rules.move_limit = value.parse().map_err(|_| bad("a number"))?,
            "fullboard" => {
                rules.full_board = match lower.as_str() {
                    "draw" => FullBoard::Draw,
                    "loss" => FullBoard::Loss,
                    _ => return Err(bad("draw or loss")),
                }
            }
            _ => {}
        }
    }
    let game = match fen {
        Some((line, fen)) => Referee::from_fen(rules, &fen).map_err(|error| fault(line, error))?,
        None => Referee::new(rules),
    };
    Ok(Record {
        tags: others,
        result: result.unwrap_or(super::GameResult::Unknown),
        ..Record::new(&game)
    })
}

/// The game of a name in lower case, whatever its spaces and apostrophes.
fn variant(name: &str) -> Option<Variant> {
    let name: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    let suffixes = ["mensmorris", "menmorris", "mansmorris", "morris"];
    let stem = suffixes.iter().find_map(|suffix| name.strip_suffix(suffix));
    match stem.unwrap_or(&name) {
        "" | "9" | "standard" | "mill" | "mills" | "mühle" | "moara" => Some(Variant::Nine),
        "12" => Some(Variant::Twelve),
        "6" => Some(Variant::Six),
        "3" => Some(Variant::Three),
        "noughtsandcrosses" => Some(Variant::TicTacToe),
        stem => stem.parse().ok(),
    }
}

/// The derived tags of a record, in the order in which they are written.
pub fn derived(record: &Record) -> Vec<(&'static str, String)> {
    let (rules, standard) = (record.rules, Rules::new(record.rules.variant));
    let mut tags = vec![
        ("Result", record.result.to_string()),
        ("Variant", rules.variant.title().into()),
    ];
    let changed = house_rules(rules).into_iter().zip(house_rules(standard));
    tags.extend(
        changed
            .filter(|(ours, usual)| ours != usual)
            .map(|(ours, _)| ours),
    );
    if record.start != rules.setup(rules.start()) {
        tags.extend([
            ("SetUp", "1".into()),
            ("FEN", rules.setup_text(record.start)),
        ]);
    }
    // Sanmill counts a capture as a ply of its own.
    let turns = &record.main.turns;
    let captures = turns.iter().filter(|turn| turn.mv.capture().is_some());
    tags.push(("PlyCount", (turns.len() + captures.count()).to_string()));
    tags
}

fn house_rules(rules: Rules) -> [(&'static str, String); 5] {
    let full_board = match rules.full_board {
        FullBoard::Draw => "draw",
        _ => "loss",
    };
    [
        ("Flying", rules.flying.to_string()),
        ("TakeFromMills", rules.take_from_mills.to_string()),
        ("MoveLimit", rules.move_limit.to_string()),
        ("Repetition", rules.repetition.to_string()),
        ("FullBoard", full_board.into()),
    ]
}
