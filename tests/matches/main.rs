//! The commands that run other engines, with moara and with a stand-in that misbehaves.

#![cfg(feature = "cli")]

mod checking;
mod flags;
mod folder;
mod forfeits;
mod openings;
mod playing;
mod rating;
mod resuming;
mod rules;
mod stand_in;

/// The keys of a stand-in engine with these settings.
fn stand_in(settings: &str) -> String {
    format!("cmd=STAND_IN 'args={} {settings}'", stand_in::ARGUMENTS)
}

/// A match of stand-ins, in which `Bad` shows a fault in its game number `game`.
fn stand_ins(fault: &str, game: u32, keys: &str) -> String {
    format!(
        "match -game tictactoe -each depth=1 -openings balanced=false -pgnout file=games.pgn \
         -engine name=Bad {} {keys} -engine name=Good {}",
        stand_in(&format!("fault={fault} game={game}")),
        stand_in("fault=none"),
    )
}
