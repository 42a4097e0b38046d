//! Tells one match from another.

use crate::arena::config::{EngineConfig, MatchConfig, TournamentKind};

/// A checksum of all that shapes the games, given that of the openings. Records carry it, so a
/// change to this text would keep every stored match from resuming.
pub fn identity(config: &MatchConfig, openings: u32) -> String {
    let format = config.format;
    let ending = config.adjudication;
    let variant = config.rules.variant;
    let is_gauntlet = format.kind == TournamentKind::Gauntlet;
    let max_moves = ending.max_moves.unwrap_or(0);
    let mut facts = vec![
        format!("{variant} {is_gauntlet} {} {openings}", format.rounds),
        format!("{} {max_moves}", config.report.pentanomial),
    ];
    // What the engines' options and kinds add to the rules is among the engines' own facts.
    for (name, value) in config.chosen_rules.house_rules() {
        facts.push(format!("rule {name} {value}"));
    }
    let is_paired = config.is_paired();
    if format.games != 2 || format.seeds != 1 || !is_paired || format.reverse {
        facts.push(format!(
            "format {} {} {is_paired} {} {}",
            format.games, format.seeds, format.no_swap, format.reverse
        ));
    }
    facts.extend(config.sprt.map(|sprt| sprt.to_string()));
    let draw = ending.draw;
    facts.extend(draw.map(|it| format!("draw {} {} {}", it.after_move, it.moves, it.score)));
    let resign = ending.resign;
    facts.extend(resign.map(|it| format!("resign {} {} {}", it.moves, it.score, it.two_sided)));
    facts.extend(config.engines.iter().flat_map(engine_facts));
    format!("{:08x}", crc32fast::hash(facts.join("\n").as_bytes()))
}

fn engine_facts(engine: &EngineConfig) -> Vec<String> {
    let mut facts = vec![format!(
        "engine {} {} {} {} {}",
        engine.name,
        engine.proto.name(),
        engine.limits,
        engine.limits.margin.as_millis(),
        engine.restart
    )];
    facts.extend(engine.dir.iter().map(|dir| dir.display().to_string()));
    facts.push(engine.cmd.clone());
    facts.extend(engine.args.iter().cloned());
    facts.extend((engine.options.iter()).map(|(name, value)| format!("{name}={value}")));
    facts
}
