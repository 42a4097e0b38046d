//! Sanmill's rules in our terms: its games, and the settings that people paste beside their moves.

use super::ReadError;
use super::lexer::Lexeme;
use super::parser::fault;
use super::words::Token;
use crate::rules::sanmill_options::{FIXED, OPTIONS};
use crate::rules::{Rules, Variant, excerpt};

/// The options of its older versions that we play only at their defaults.
const FORMER: [(&str, &str); 3] = [
    ("HasBannedLocations", "false"),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", "false"),
    ("IsLoseButNotChangeSideWhenNoWay", "true"),
];

/// Sanmill's game of this name.
pub fn preset(variant: Variant) -> Rules {
    let mut rules = Rules::new(variant);
    match variant {
        Variant::Twelve => (rules.set("FullBoard", "loss")).expect("the board can fill"),
        Variant::Lasker => (rules.set("FlyingCountsHand", "false")).expect("Lasker has this rule"),
        _ => {}
    }
    rules
}

/// The rules as changed by any remarks of the form `MayFly = false`.
pub fn apply_settings(
    lexemes: &[Lexeme],
    mut rules: Rules,
    notes: &mut Vec<String>,
) -> Result<Rules, ReadError> {
    let settings = Vec::from_iter(lexemes.iter().filter_map(setting));
    let has = |name: &str, value| {
        settings
            .iter()
            .any(|set| set.1.eq_ignore_ascii_case(name) && set.2 == value)
    };
    let mut used = Vec::new();
    if has("MayMoveInPlacingPhase", "true") && rules.variant != Variant::Lasker {
        rules = preset(Variant::Lasker);
        used.push("MayMoveInPlacingPhase");
    }
    for (option, rule, words) in OPTIONS {
        for (line, _, value) in settings
            .iter()
            .filter(|set| set.1.eq_ignore_ascii_case(option))
        {
            let (before, number) = (rules, value.parse::<u32>().ok());
            // A rule that cannot come into play would only cost the game its tables.
            let is_idle = match rule {
                "FullBoard" => rules.hands()[0] < 12,
                "EndgameMoveLimit" => number == Some(rules.move_limit()),
                _ => false,
            };
            let word = number.and_then(|number| words.get(number as usize).copied());
            if !is_idle && let Err(error) = rules.set(rule, word.unwrap_or(value)) {
                return Err(fault(
                    *line,
                    format!("the setting {option} cannot be used: {error}"),
                ));
            }
            used.extend((rules != before).then_some(option));
        }
    }
    for (line, name, value) in &settings {
        if FIXED
            .iter()
            .chain(&FORMER)
            .any(|(option, usual)| option.eq_ignore_ascii_case(name) && usual != value)
        {
            let value = excerpt(value);
            return Err(fault(
                *line,
                format!("moara does not play with the setting {name} = {value}"),
            ));
        }
    }
    if !used.is_empty() {
        used.dedup();
        let (used, game) = (used.join(", "), rules.summary());
        notes.push(format!("by its settings ({used}) it is read as {game}"));
    }
    Ok(rules)
}

/// The line, name and value of a remark that sets something.
fn setting(lexeme: &Lexeme) -> Option<(usize, &str, String)> {
    let Token::Remark(text) = &lexeme.token else {
        return None;
    };
    let bare = |text| str::trim_matches(text, [' ', '"', ',', ';']);
    let (name, value) = text.split_once(['=', ':'])?;
    Some((lexeme.line, bare(name), bare(value).to_lowercase()))
}
