//! Where the replies to a request go.

use serde::Serialize;

use super::refusal::Refusal;

/// Takes the replies to one request.
pub struct Replies<'a>(pub &'a mut dyn FnMut(String));

impl Replies<'_> {
    pub fn send(&mut self, reply: impl Serialize) {
        (self.0)(serde_json::to_string(&reply).expect("a reply's keys are text"));
    }

    /// Sends a request's one reply, or its refusal.
    pub fn finish(&mut self, answer: Result<impl Serialize, Refusal>) {
        match answer {
            Ok(reply) => self.send(reply),
            Err(refusal) => self.send(refusal),
        }
    }

    /// Lets `work` send replies as it goes, and then sends its refusal, if any.
    pub fn stream(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Refusal>) {
        if let Err(refusal) = work(self) {
            self.send(refusal);
        }
    }
}
