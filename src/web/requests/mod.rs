//! The board's requests and replies, as JSON. A server answers them, or a browser's worker.
//!
//! Nothing is remembered. The page holds each game as PGN and a score sheet, and sends what a
//! request needs, with the *path* of moves that leads to its position.

mod catalogue;
mod coach;
mod comments;
mod edit;
mod effects;
mod game;
mod nodes;
mod open;
mod picture;
mod place;
mod puzzle;
mod refusal;
mod replies;
mod review;
mod search;
mod sheet;
mod trace;
mod tree;
#[cfg(test)]
mod typescript;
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Action {
    Catalogue {},
    New(edit::NewGame),
    Open(open::Open),
    Edit(edit::Edit),
    Puzzle(puzzle::NextPuzzle),
    Attempt(puzzle::Attempt),
    Drill(puzzle::Drill),
    Move(search::EngineMove),
    Analyse(search::Analyse),
    Review(review::Review),
    Judge(review::Judge),
    Advise(coach::Advise),
    Explain(coach::Explain),
    Diagram(picture::Draw),
    Worksheet(picture::Worksheet),
    Trace(trace::Trace),
}

impl Request {
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let mut values = serde_json::Deserializer::from_slice(bytes).into_iter();
        let action = values.next().ok_or("the request holds no JSON")?;
        let action =
            action.map_err(|error| Refusal::bad_request(format!("bad JSON request: {error}")))?;
        let file = bytes[values.byte_offset()..].to_vec();
        Ok(Self { action, file })
    }

    /// Whether the answer takes an engine, and time.
    pub fn is_search(&self) -> bool {
        use Action::*;
        matches!(
            self.action,
            Drill(_)
                | Move(_)
                | Analyse(_)
                | Review(_)
                | Judge(_)
                | Advise(_)
                | Explain(_)
                | Trace(_)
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
        match self.action {
            Action::Catalogue {} => replies.send(catalogue::Catalogue::new(chosen)),
            Action::New(it) => replies.finish(it.answer()),
            Action::Open(it) => replies.finish(it.answer(&self.file)),
            Action::Edit(it) => replies.finish(it.answer()),
            Action::Puzzle(it) => replies.finish(it.answer()),
            Action::Attempt(it) => replies.finish(it.answer()),
            Action::Drill(it) => replies.finish(it.answer(&mut engine)),
            Action::Move(it) => replies.finish(it.answer(&mut engine, control)),
            Action::Analyse(it) => replies.stream(|to| it.answer(&mut engine, control, to)),
            Action::Review(it) => replies.stream(|to| it.answer(&mut engine, control, to)),
            Action::Judge(it) => replies.finish(it.answer(&mut engine, control)),
            Action::Advise(it) => replies.finish(it.answer(&mut engine, control)),
            Action::Explain(it) => replies.finish(it.answer(&mut engine)),
            Action::Diagram(it) => replies.finish(it.answer()),
            Action::Worksheet(it) => replies.finish(it.answer()),
            Action::Trace(it) => replies.finish(it.answer(control)),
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
