//! Sanmill's options: those for its full strength, and those that spell our rules.

use crate::rules::sanmill_options::{FIXED, OPTIONS};
use crate::rules::{Point, Rule, Rules};

/// Its defaults cap its depth and make it play for a draw.
pub const FULL_STRENGTH: [(&str, &str); 5] = [
    ("SkillLevel", "30"),
    ("DeveloperMode", "false"),
    ("DrawOnHumanExperience", "false"),
    ("IDSEnabled", "true"),
    ("MoveTimeMs", "0"),
];

/// The least and the most that it takes for a rule.
const BOUNDS: [(&str, u32, u32); 3] = [
    ("Stones", 9, 12),
    ("MoveLimit", 10, 200),
    ("EndgameMoveLimit", 5, 200),
];

/// The options that make Sanmill play by `rules`, or why none do.
pub fn rule_options(rules: Rules) -> Result<Vec<(&'static str, String)>, String> {
    let game = rules.regional().map(|game| game.morris);
    let game = game.filter(|_| rules.points().len() == Point::COUNT);
    let game = game.ok_or("it has only the board of three rings")?;
    if !rules.take_from_mills() {
        return Err("it takes from mills when there is no other stone".into());
    } else if flies_from_hand(rules) {
        return Err("it flies only with an empty hand".into());
    }
    let mut options = Vec::from(FIXED.map(|(option, value)| (option, value.to_owned())));
    options.push(("MayMoveInPlacingPhase", game.early_slides.to_string()));
    for (option, name, words) in OPTIONS {
        let rule = Rule::named(name).map_err(|error| error.to_string())?;
        let value = match rules.value(rule) {
            none if name == "EndgameMoveLimit" && none == "0" => rules.move_limit().to_string(),
            value => value,
        };
        for (_, least, most) in BOUNDS.into_iter().filter(|bounds| bounds.0 == name) {
            if !value.parse().is_ok_and(|it| (least..=most).contains(&it)) {
                return Err(format!("its {name} is from {least} to {most}"));
            }
        }
        let number = words.iter().position(|&word| word == value);
        options.push((option, number.map_or(value, |number| number.to_string())));
    }
    Ok(options)
}

/// Whether a side may fly with stones in hand, which in Sanmill none does.
pub fn flies_from_hand(rules: Rules) -> bool {
    let game = rules.regional().map(|game| game.morris);
    game.is_some_and(|game| game.flying && game.early_slides && game.most_in_hand_to_fly > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn rules_become_options_or_a_reason() {
        let mut rules = Rules::new(Variant::ZhiQi);
        rules.set("MoveLimit", "150").unwrap();
        let options = rule_options(rules).unwrap();
        for (name, value) in [
            ("PiecesCount", "12"),
            ("MayFly", "false"),
            ("MillFormationActionInPlacingPhase", "4"),
            ("BoardFullAction", "1"),
            ("EndgameNMoveRule", "150"),
        ] {
            assert!(options.contains(&(name, value.into())), "{name}");
        }
        rules.set("MoveLimit", "0").unwrap();
        assert_eq!(
            rule_options(rules).unwrap_err(),
            "its MoveLimit is from 10 to 200"
        );
        assert!(rule_options(Rules::new(Variant::Lasker)).is_err());
    }
}
