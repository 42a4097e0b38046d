//! `moara match` and `moara stats`, with real engines and with a stand-in that misbehaves.

#![cfg(all(unix, feature = "cli"))]

mod arena;
mod forfeits;
mod playing;
mod resuming;

/// A match of stand-ins, in which `Bad` shows a fault in its game number `game`.
fn stand_ins(fault: &str, game: u32, keys: &str) -> String {
    format!(
        "match -game tictactoe -each cmd=sh depth=1 -pgnout file=games.pgn \
         -engine name=Bad 'args=stand-in.sh {fault} {game}' {keys} \
         -engine name=Good 'args=stand-in.sh none never'"
    )
}
