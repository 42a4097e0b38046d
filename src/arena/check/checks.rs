//! What is asked of an engine's protocol, one check at a time.

use super::samples::Kind;
use super::subject::Subject;
use super::trials::*;
use crate::protocol::client::Proto;
use crate::rules::Referee;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Nothing else can be checked without it.
    Basic,
    Required,
    /// GBGP's GUIs depend on it, and the other clients do not.
    InGbgp,
    Optional,
}

impl Need {
    pub fn binds(self, proto: Proto) -> bool {
        self != Self::Optional && (self != Self::InGbgp || proto == Proto::Gbgp)
    }
}

#[derive(Clone, Copy)]
pub struct Check {
    pub name: &'static str,
    pub need: Need,
    pub expected: &'static str,
    pub run: fn(&mut Subject) -> Outcome,
    pub ends_engine: bool,
}

const fn check(
    name: &'static str,
    need: Need,
    run: fn(&mut Subject) -> Outcome,
    expected: &'static str,
) -> Check {
    Check {
        name,
        need,
        expected,
        run,
        ends_engine: false,
    }
}

const fn last(check: Check) -> Check {
    Check {
        ends_engine: true,
        ..check
    }
}

use Need::{Basic, InGbgp, Optional, Required};

#[rustfmt::skip]
pub const CHECKS: &[Check] = &[
    check("handshake", Basic, |it| Ok(it.engine.shake_hands()?),
        "uciok after uci, ugiok after ugi or gbgpok after gbgp, with each line flushed"),
    check("isready", Basic, take_options, "the rules are taken as options, and isready gets readyok"),
    check("first move", Basic, |it| Ok(it.play(&Referee::new(it.rules)).map(drop)?),
        "go gets a line such as `bestmove d6`"),
    check("name", Optional, give_name, "a line `id name NAME` in the handshake"),
    check("placing", Required, |it| play_each(it, Kind::Placing), "a legal placement, such as d6 or d6xb4"),
    check("sliding", Required, |it| play_each(it, Kind::Sliding), "a legal slide, such as d6-d5 or d6-d5xc3"),
    check("flying", Required, |it| play_each(it, Kind::Flying), "a legal move of a side with three stones"),
    check("captures", Required, |it| play_each(it, Kind::Capturing),
        "a move with its capture, as in d6-d5xc3: every legal move here takes a stone"),
    check("after a capture", Required, |it| play_each(it, Kind::AfterCapture),
        "a legal move, once the stone after the x has been removed"),
    SET_UP,
    check("finished game", InGbgp, answer_none, "`bestmove none` where no move is legal"),
    check("queries", Required, answer_queries, "the right `response` to query p1turn, gameover and result"),
    check("scores", Optional, give_score, "a line such as `info depth 3 score cp 25 pv d6` before the move"),
    check("lines", Required, give_sound_lines,
        "a score is a kind and a whole number, as in `cp 25` or `mate -3`, and a pv is a legal line"),
    check("movetime", Required, keep_move_time, "a move within movetime, give or take timemargin"),
    check("clock", Required, keep_clock, "a move within the mover's own clock, give or take timemargin"),
    check("depth", Optional, keep_depth, "a move from a search of that depth at most"),
    check("nodes", Optional, keep_nodes, "a move from a search of about that many nodes"),
    check("stop", Required, |it| search_until_stop(it).map(drop), "bestmove soon after stop"),
    check("infinite", Optional, wait_for_stop, "no bestmove before stop"),
    check("isready in a search", Optional, answer_while_searching, "readyok while the search goes on"),
    check("one move a search", Required, move_once, "exactly one bestmove for each go"),
    check("idle stop", Optional, ignore_idle_stop, "no bestmove when no search is running"),
    check("unknown commands", Required, ignore_the_unknown, "unknown commands and options are skipped"),
    last(check("quit", Required, quit, "the program exits on quit")),
    last(check("end of input", Required, end_with_input, "the program exits when its input ends")),
];

#[rustfmt::skip]
pub const SET_UP: Check = check("set-up positions", InGbgp, read_set_ups,
    "a legal move after `position fen` (in GBGP, `pos`), which the suite and some openings need");

/// Stands for the suite, should the engine break the protocol there.
pub const SUITE: Check = check(
    "suite",
    Required,
    |_| Ok(()),
    "a legal move in each position",
);
