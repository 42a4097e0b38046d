//! The board's requests, for the static site.

use std::cell::RefCell;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::host;
use super::tables::HostedTables;
use crate::engine::{Control, Engine};
use crate::web::requests;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static TABLES: RefCell<Option<Arc<HostedTables>>> = RefCell::default();
}

/// `{"bench": "net"}` runs `moara bench` with that `Eval`.
#[derive(Deserialize)]
struct Bench {
    bench: String,
}

/// Answers the request in the host's outbox. An interruption stops its search.
#[unsafe(no_mangle)]
extern "C" fn answer(has_tables: bool) {
    let request = host::take_outbox();
    match serde_json::from_slice(&request) {
        Ok(Bench { bench }) => host::write(measure(&bench)),
        Err(_) => ENGINE.with_borrow_mut(|engine| {
            if has_tables {
                offer_tables(engine);
            }
            let control = Control::polling(host::is_interrupted);
            requests::answer(&request, engine, &control, &mut host::write);
        }),
    }
}

/// Gives the engine the hosted tables, and gives them afresh after a fault.
fn offer_tables(engine: &mut Engine) {
    TABLES.with_borrow_mut(|tables| {
        if tables.as_ref().is_none_or(|tables| tables.has_fault()) {
            engine.host_tables(tables.insert(Arc::default()).clone());
        }
    });
}

fn measure(evaluation: &str) -> String {
    let mut engine = Engine::new();
    if let Err(error) = engine.set_option("Eval", evaluation) {
        return json!({ "refused": error.to_string() }).to_string();
    }
    let total = engine.bench(None, |_, _| {});
    json!({ "nodes": total.nodes, "nps": total.nps() }).to_string()
}
