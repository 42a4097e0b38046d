//! Where the replies to a request go.

use serde::Serialize;

/// Takes the replies to one request.
pub struct Replies<'a>(pub &'a mut dyn FnMut(String));

impl Replies<'_> {
    pub fn send(&mut self, reply: impl Serialize) {
        (self.0)(serde_json::to_string(&reply).expect("a reply's keys are text"));
    }
}
