//! What the classes share: Python's keywords as rules and options, and errors as exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::rules::{HouseRules, Move, RULES, RuleChoice, Rules};

pub fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Whether a keyword, such as `skill_level`, stands for an option or a rule of this name.
pub fn is_keyword_for(keyword: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace([' ', '_'], "");
    letters(keyword).eq_ignore_ascii_case(&letters(name))
}

/// A game's name, and its house rules as keywords and values.
pub fn rule_choice(game: &str, keywords: &[(String, String)]) -> PyResult<RuleChoice> {
    let mut house_rules = HouseRules::default();
    for (keyword, value) in keywords {
        let mut names = RULES.iter().map(|rule| rule.name);
        let name = names.find(|name| is_keyword_for(keyword, name));
        (house_rules.set(name.unwrap_or(keyword), value)).map_err(bad_value)?;
    }
    Ok(RuleChoice {
        variant: Some(game.parse().map_err(bad_value)?),
        house_rules,
    })
}

pub fn move_texts(rules: Rules, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&mv| rules.move_text(mv)).collect()
}
