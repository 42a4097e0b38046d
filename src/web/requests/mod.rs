//! The board's requests and replies, as JSON. A server answers them, or a browser's worker.
//!
//! Nothing is remembered. The page holds its games as PGN, and sends one with each request,
//! with the *path* of moves that leads to its position. Sides are 0 for White and 1 for Black.

mod catalogue;
mod edit;
mod game;
mod moves;
mod puzzle;
mod refusal;
mod replies;
mod review;
mod search;
mod trace;
mod view;

use std::ops::DerefMut;

use serde::Deserialize;

pub use refusal::Refusal;

use crate::engine::{Control, Engine};
use crate::rules::Rules;
use replies::Replies;

/// One JSON object, such as `{"new": {"game": "six"}}`, and then the bytes of any file.
pub struct Request {
    action: Action,
    file: Vec<u8>,
}

// The tag comes first, unknown fields are refused and lists are text, so that reading a request
// takes no more memory than the request has bytes.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Action {
    Catalogue {},
    New(edit::NewGame),
    Open(edit::Open),
    Edit(edit::Edit),
    Puzzle(puzzle::NextPuzzle),
    Attempt(puzzle::Attempt),
    Drill(puzzle::Drill),
    Move(search::EngineMove),
    Analyse(search::Analyse),
    Review(review::Review),
    Judge(review::Judge),
    Trace(trace::Trace),
}

impl Request {
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let mut values = serde_json::Deserializer::from_slice(bytes).into_iter();
        let action = values.next().ok_or("the request holds no JSON")?;
        let action = action.map_err(|error| format!("bad JSON request: {error}"))?;
        let file = bytes[values.byte_offset()..].to_vec();
        Ok(Self { action, file })
    }

    /// Whether the answer takes an engine, and time.
    pub fn is_search(&self) -> bool {
        use Action::*;
        matches!(
            self.action,
            Drill(_) | Move(_) | Analyse(_) | Review(_) | Judge(_) | Trace(_)
        )
    }

    /// Gives each reply to `reply`. Only a search touches `engine`, and `control` stops it.
    /// `chosen` is the game that the page should start with, if any.
    pub fn answer(
        self,
        mut engine: impl DerefMut<Target = Engine>,
        chosen: Option<Rules>,
        control: &Control,
        reply: &mut dyn FnMut(String),
    ) {
        let replies = &mut Replies(reply);
        let answered = match self.action {
            Action::Catalogue {} => return replies.send(catalogue::Catalogue::new(chosen)),
            Action::New(it) => it.answer().map(|view| replies.send(view)),
            Action::Open(it) => it.answer(&self.file).map(|file| replies.send(file)),
            Action::Edit(it) => it.answer().map(|view| replies.send(view)),
            Action::Puzzle(it) => it.answer().map(|puzzle| replies.send(puzzle)),
            Action::Attempt(it) => it.answer().map(|answer| replies.send(answer)),
            Action::Drill(it) => it.answer(&mut engine).map(|view| replies.send(view)),
            Action::Move(it) => it.answer(&mut engine, control).map(|mv| replies.send(mv)),
            Action::Analyse(it) => it.answer(&mut engine, control, replies),
            Action::Review(it) => it.answer(&mut engine, control, replies),
            Action::Judge(it) => it
                .answer(&mut engine, control)
                .map(|found| replies.send(found)),
            Action::Trace(it) => it
                .answer(&mut engine, control)
                .map(|tree| replies.send(tree)),
        };
        if let Err(refusal) = answered {
            replies.send(refusal);
        }
    }
}

/// Reads and answers a request, where no command line has chosen a game.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
pub fn answer(bytes: &[u8], engine: &mut Engine, control: &Control, reply: &mut dyn FnMut(String)) {
    match Request::read(bytes) {
        Ok(request) => request.answer(engine, None, control, reply),
        Err(refusal) => Replies(reply).send(refusal),
    }
}
