//! Sanmill's settings, which people paste beside their moves.

use super::token::{Lexeme, Token};
use crate::rules::sanmill_options::{FIXED, OPTIONS};
use crate::rules::{Rules, Variant, excerpt};
use crate::study::pgn::tags::sanmill_rules;
use crate::study::record::ReadError;

/// The option that makes a game Lasker Morris.
const LASKER: &str = "MayMoveInPlacingPhase";

/// The options of its older versions that we play only at their defaults.
const FORMER: [(&str, &str); 3] = [
    ("HasBannedLocations", "false"),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", "false"),
    ("IsLoseButNotChangeSideWhenNoWay", "true"),
];

/// A remark of the form `MayFly = false`.
struct Setting<'a> {
    line: usize,
    name: &'a str,
    /// In lower case.
    value: String,
}

impl<'a> Setting<'a> {
    fn of(lexeme: &'a Lexeme) -> Option<Self> {
        let Token::Remark(text) = &lexeme.token else {
            return None;
        };
        let bare = |text| str::trim_matches(text, [' ', '"', ',', ';']);
        let (name, value) = text.split_once(['=', ':'])?;
        Some(Self {
            line: lexeme.line,
            name: bare(name),
            value: bare(value).to_lowercase(),
        })
    }

    fn sets(&self, option: &str) -> bool {
        self.name.eq_ignore_ascii_case(option)
    }

    /// Refuses a value of an option that we have no rule for, unless it is the usual one.
    fn check_playable(&self) -> Result<(), ReadError> {
        let mut fixed = FIXED.iter().chain(&FORMER);
        if fixed.any(|(option, usual)| self.sets(option) && *usual != self.value) {
            let setting = format!("{} = {}", self.name, excerpt(&self.value));
            let reason = format!("moara does not play with the setting {setting}");
            return Err(ReadError::at(self.line, reason));
        }
        Ok(())
    }
}

/// The rules as changed by the settings among a game's remarks.
pub fn apply_settings(
    lexemes: &[Lexeme],
    mut rules: Rules,
    notes: &mut Vec<String>,
) -> Result<Rules, ReadError> {
    let settings = Vec::from_iter(lexemes.iter().filter_map(Setting::of));
    let mut used = Vec::new();
    let is_lasker = |setting: &Setting| setting.sets(LASKER) && setting.value == "true";
    if rules.variant != Variant::Lasker && settings.iter().any(is_lasker) {
        rules = sanmill_rules(Variant::Lasker);
        used.push(LASKER);
    }
    for (option, rule, words) in OPTIONS {
        for setting in settings.iter().filter(|setting| setting.sets(option)) {
            let before = rules;
            let number = setting.value.parse::<u32>().ok();
            // A rule that cannot come into play would only cost the game its tables.
            let is_idle = match rule {
                "FullBoard" => rules.hands()[0] < 12,
                "EndgameMoveLimit" => number == Some(rules.move_limit()),
                _ => false,
            };
            let word = number.and_then(|number| words.get(number as usize).copied());
            if !is_idle && let Err(error) = rules.set(rule, word.unwrap_or(&setting.value)) {
                let reason = format!("the setting {option} cannot be used: {error}");
                return Err(ReadError::at(setting.line, reason));
            }
            used.extend((rules != before).then_some(option));
        }
    }
    settings.iter().try_for_each(Setting::check_playable)?;
    if !used.is_empty() {
        used.dedup();
        let used = used.join(", ");
        let game = rules.summary();
        notes.push(format!("by its settings ({used}) it is read as {game}"));
    }
    Ok(rules)
}
