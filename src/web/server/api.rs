//! Answers the requests that take an engine, each on a thread of its own.

use std::cell::LazyCell;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Incoming};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::timeout;

use super::PATIENCE;
use super::response::{self, Lines, Refusal, Response};
use super::tablebase::Query;
use crate::engine::{Control, Engine};
use crate::rules::Rules;
use crate::web::requests::Request;

const MAX_BODY_BYTES: u64 = 4 << 20;
/// Searches, reviews and look-ups at once. Each has one thread and the default hash table.
const MAX_SEARCHES: usize = 4;
/// How long a search waits for another to end, such as the one that it replaces.
const SEARCH_WAIT: Duration = Duration::from_secs(3);

/// What the command line decides, and no request can change.
pub struct Api {
    chosen: Option<Rules>,
    table_path: Option<String>,
    searches: Arc<Semaphore>,
}

impl Api {
    /// `chosen` is the game to start at once, and `table_path` the engine's option.
    pub fn new(chosen: Option<Rules>, table_path: Option<&str>) -> Self {
        Self {
            chosen,
            table_path: table_path.map(String::from),
            searches: Arc::new(Semaphore::new(MAX_SEARCHES)),
        }
    }

    pub(super) async fn answer(&self, body: Incoming) -> Result<Response, Refusal> {
        let request = Request::read(&read(body).await?)
            .map_err(|refusal| Refusal::new(StatusCode::BAD_REQUEST, refusal.refused))?;
        let slot = match request.is_search() {
            true => Some(self.search_slot().await?),
            false => None,
        };
        let (sender, replies) = mpsc::unbounded_channel();
        let control = Control::new();
        let lines = Lines(replies, control.clone());
        let chosen = self.chosen;
        let table_path = self.table_path.clone();
        tokio::task::spawn_blocking(move || {
            let engine = LazyCell::new(|| engine(table_path));
            request.answer(engine, chosen, &control, &mut |line| {
                drop(sender.send(line))
            });
            drop(slot);
        });
        Ok(response::streamed(lines))
    }

    /// Reading tables can take as long as a search, so it counts as one.
    pub(super) async fn look_up(&self, game: &str, query: &str) -> Result<Response, Refusal> {
        let variant = (game.parse()).map_err(|error| Refusal::new(StatusCode::NOT_FOUND, error))?;
        let query = Query::read(variant, query)
            .map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, error))?;
        let slot = self.search_slot().await?;
        let table_path = self.table_path.clone();
        let work = tokio::task::spawn_blocking(move || {
            let answer = query.answer(&mut engine(table_path));
            drop(slot);
            serde_json::to_string(&answer).expect("an answer's keys are text")
        });
        let failure = |error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error);
        let text = work.await.map_err(failure)?;
        Ok(response::whole("application/json", text + "\n"))
    }

    async fn search_slot(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let slot = timeout(SEARCH_WAIT, self.searches.clone().acquire_owned()).await;
        slot.ok().and_then(Result::ok).ok_or_else(|| {
            let reason = format!("the engine is busy with {MAX_SEARCHES} other searches");
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, reason)
        })
    }
}

/// Each request has an engine of its own, so no tab can disturb another.
fn engine(table_path: Option<String>) -> Engine {
    let mut engine = Engine::new();
    if let Some(path) = table_path {
        engine.set_table_path(&path);
    }
    engine
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let refuse = |status, reason: &str| Err(Refusal::new(status, reason));
    match body.size_hint().exact() {
        None => refuse(StatusCode::LENGTH_REQUIRED, "give a Content-Length"),
        Some(length) if length > MAX_BODY_BYTES => {
            let reason = format!("a request has at most {} MB", MAX_BODY_BYTES >> 20);
            refuse(StatusCode::PAYLOAD_TOO_LARGE, &reason)
        }
        Some(_) => match timeout(PATIENCE, body.collect()).await {
            Ok(Ok(whole)) => Ok(whole.to_bytes()),
            Ok(Err(_)) => refuse(StatusCode::BAD_REQUEST, "the request is cut short"),
            Err(_) => refuse(StatusCode::REQUEST_TIMEOUT, "the request took too long"),
        },
    }
}
