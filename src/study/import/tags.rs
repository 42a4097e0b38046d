//! A game's rules and start, from its tags, its pasted settings and what the user has chosen.

use super::sanmill;
use super::token::{Lexeme, Token};
use super::words;
use crate::rules::Rules;
use crate::study::pgn::Header;
use crate::study::pgn::tags::is_derived;
use crate::study::record::{ReadError, Record};

/// What holds where a record does not say.
#[derive(Clone, Copy)]
pub struct Assumed {
    pub rules: Rules,
    /// Its house rules hold even in a record that names its game.
    pub always: bool,
}

/// A game with no moves yet, from the tags among its tokens.
pub fn read(lexemes: &[Lexeme], assumed: Assumed) -> Result<Record, ReadError> {
    let mut header = Header::default();
    let mut is_custom = false;
    for lexeme in lexemes {
        match &lexeme.token {
            Token::Tag(name, value) => match name.to_ascii_lowercase().as_str() {
                _ if is_derived(name) && matches!(value.as_str(), "" | "?" | "-") => {}
                "variant" if value.eq_ignore_ascii_case("custom") => is_custom = true,
                "result" => {
                    if let Ok((_, result)) = words::result(value) {
                        header.add(name, &result.to_string(), lexeme.line)?;
                    }
                }
                _ => header.add(name, value, lexeme.line)?,
            },
            Token::BadTag(tag) => {
                let reason = format!("unreadable tag '{tag}': a tag looks like [White \"Name\"]");
                return Err(ReadError::at(lexeme.line, reason));
            }
            _ => {}
        }
    }

    let mut notes = Vec::new();
    let mut rules = header.implied_rules(assumed.rules.variant);
    if assumed.always || !header.names_its_game() {
        for (name, value) in assumed.rules.house_rules() {
            if let Err(error) = rules.set(name, &value) {
                notes.push(format!("{name}={value} is left out: {error}"));
            }
        }
    }
    rules = sanmill::apply_settings(lexemes, rules, &mut notes)?;
    let record = header.into_record(rules)?;
    if is_custom {
        let game = record.rules.summary();
        notes.push(format!(
            "its rules are unknown (Variant \"Custom\"), so it is read as {game}"
        ));
    }
    Ok(Record { notes, ..record })
}
