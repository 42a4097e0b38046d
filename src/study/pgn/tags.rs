//! The tags that carry a game's rules, start and result.

use crate::rules::{HouseRules, RULES, Referee, Rule, Rules, Variant, excerpt};
use crate::study::import::lexer::Lexeme;
use crate::study::import::parser::fault;
use crate::study::import::sanmill;
use crate::study::import::words::{self, Token};
use crate::study::record::{GameResult, ReadError, Record};

/// Whether the writer derives this tag from the game.
pub fn is_derived(name: &str) -> bool {
    let mut fixed = ["Result", "Variant", "SetUp", "FEN", "PlyCount"].into_iter();
    fixed.any(|known| known.eq_ignore_ascii_case(name)) || Rule::named(name).is_ok()
}

/// What holds where a record does not say.
#[derive(Clone, Copy)]
pub struct Assumed {
    pub rules: Rules,
    /// Its house rules hold even in a record that names its game.
    pub always: bool,
}

/// A game with no moves yet, from the tags among its tokens.
pub fn read(lexemes: &[Lexeme], assumed: Assumed) -> Result<Record, ReadError> {
    let (mut tags, mut notes, mut house_rules) = (Vec::new(), Vec::new(), HouseRules::default());
    let (mut variant, mut fen, mut result) = (None, None, GameResult::Unknown);
    let (mut last_line, mut is_custom, mut has_id) = (1, false, false);
    for &Lexeme {
        ref token, line, ..
    } in lexemes
    {
        let (name, value) = match token {
            Token::Tag(name, value) => (name, value),
            Token::BadTag(tag) => {
                let reason = format!("unreadable tag '{tag}': a tag looks like [White \"Name\"]");
                return Err(fault(line, reason));
            }
            _ => continue,
        };
        last_line = line;
        match name.to_ascii_lowercase().as_str() {
            _ if !is_derived(name) => tags.push((name.clone(), value.clone())),
            _ if matches!(value.as_str(), "" | "?" | "-") => {}
            "variant" if value.eq_ignore_ascii_case("custom") => is_custom = true,
            "variant" => {
                let names = Vec::from_iter(Variant::ALL.iter().map(|game| game.name())).join(", ");
                let reason = format!(
                    "the Variant tag is '{}', but must be one of {names}",
                    excerpt(value)
                );
                variant = Some(Variant::from_title(value).ok_or_else(|| fault(line, reason))?);
                has_id = value.contains('_');
            }
            "fen" => fen = Some((line, value)),
            "result" => result = words::result(value).map_or(result, |found| found.1),
            "setup" | "plycount" => {}
            _ => (house_rules.set(name, value)).map_err(|error| fault(line, error))?,
        }
    }
    let mut rules = implied(variant.unwrap_or(assumed.rules.variant), &tags, has_id);
    if assumed.always || variant.is_none() {
        for (name, value) in assumed.rules.house_rules() {
            if let Err(error) = rules.set(name, &value) {
                notes.push(format!("{name}={value} is left out: {error}"));
            }
        }
    }
    rules = sanmill::apply_settings(lexemes, rules, &mut notes)?;
    rules = (house_rules.apply_to(rules)).map_err(|error| fault(last_line, error))?;
    if is_custom {
        let game = rules.summary();
        notes.push(format!(
            "its rules are unknown (Variant \"Custom\"), so it is read as {game}"
        ));
    }
    let game = match fen {
        Some((line, fen)) => Referee::from_fen(rules, fen).map_err(|error| fault(line, error))?,
        None => Referee::new(rules),
    };
    Ok(Record {
        tags,
        result,
        notes,
        ..Record::new(&game)
    })
}

/// The rules of a game by its name, which for Sanmill are not always ours.
fn implied(variant: Variant, tags: &[(String, String)], has_sanmills_id: bool) -> Rules {
    let names_sanmill = |(name, value): &(String, String)| {
        matches!(name.as_str(), "Event" | "Site") && value.starts_with("Sanmill")
    };
    if has_sanmills_id || tags.iter().any(names_sanmill) {
        sanmill::preset(variant)
    } else {
        Rules::new(variant)
    }
}

/// The derived tags of a record, in the order in which they are written.
pub fn derived(record: &Record) -> Vec<(&'static str, String)> {
    let (rules, variant) = (record.rules, record.rules.variant);
    let mut tags = vec![
        ("Result", record.result.to_string()),
        ("Variant", variant.title().into()),
    ];
    let readings = [Rules::new(variant), implied(variant, &record.tags, false)];
    for rule in RULES {
        if readings
            .iter()
            .any(|usual| usual.value(rule) != rules.value(rule))
        {
            tags.push((rule.name, rules.value(rule)));
        }
    }
    if record.start != Referee::new(rules).start() {
        tags.extend([
            ("SetUp", "1".into()),
            ("FEN", rules.setup_text(record.start)),
        ]);
    }
    // Sanmill counts each removal as a ply of its own.
    let tokens = record.main.turns.iter().flat_map(|turn| turn.mv.tokens());
    tags.push(("PlyCount", tokens.count().to_string()));
    tags
}
