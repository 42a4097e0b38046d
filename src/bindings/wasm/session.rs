//! The protocol's session, for the JavaScript package.

use std::cell::{Cell, RefCell};

use super::host;
use crate::protocol::session::cooperative::{Cooperative, Input};

thread_local! {
    static SESSION: RefCell<Cooperative<'static>> =
        RefCell::new(Cooperative::new(host::write, is_interrupted));
    /// When the session itself wants to interrupt its job, on the host's clock.
    static DEADLINE: Cell<Option<f64>> = const { Cell::new(None) };
}

fn is_interrupted() -> bool {
    host::is_interrupted() || DEADLINE.get().is_some_and(|at| host::now() > at)
}

/// Takes the lines in the host's outbox.
#[unsafe(no_mangle)]
extern "C" fn receive_lines() {
    let bytes = host::take_outbox();
    for line in Input::lines(&String::from_utf8_lossy(&bytes)) {
        SESSION.with_borrow_mut(|session| session.receive(line));
    }
}

#[unsafe(no_mangle)]
extern "C" fn end_input() {
    SESSION.with_borrow_mut(|session| session.receive(Input::End));
}

#[unsafe(no_mangle)]
extern "C" fn has_work() -> bool {
    SESSION.with_borrow(Cooperative::has_work)
}

/// Works on the session's job until that is done or interrupted.
#[unsafe(no_mangle)]
extern "C" fn work() {
    SESSION.with_borrow_mut(|session| {
        let patience = session.keep_deadline();
        DEADLINE.set(patience.map(|time| host::now() + time.as_secs_f64() * 1000.0));
        session.work();
    });
}

#[unsafe(no_mangle)]
extern "C" fn has_ended() -> bool {
    SESSION.with_borrow(Cooperative::has_ended)
}
