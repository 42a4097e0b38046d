//! How likely each result is.

use super::score::Score;

/// How likely each result is with perfect play from here on, for the side to move.
///
/// They are thousandths, and add up to 1,000. Only a proven result gets all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chances {
    /// That the position is won.
    pub win: u16,
    /// That it is drawn.
    pub draw: u16,
    /// That it is lost.
    pub loss: u16,
}

impl Chances {
    /// Each result keeps at least a thousandth.
    pub(crate) fn uncertain(win: f32, loss: f32) -> Self {
        let thousandths = |chance: f32| ((1000.0 * chance).round() as u16).clamp(1, 998);
        let win = thousandths(win);
        let loss = thousandths(loss).min(999 - win);
        Self {
            win,
            draw: 1000 - win - loss,
            loss,
        }
    }
}

/// What a score alone says. For an estimate, that is the surest draw that gives its expectation.
impl From<Score> for Chances {
    fn from(score: Score) -> Self {
        let lead = 2.0 * score.expectation() as f32 - 1.0;
        let win = lead.max(0.0);
        let loss = (-lead).max(0.0);
        if !score.is_proven() {
            return Self::uncertain(win, loss);
        }
        let [win, loss] = [win, loss].map(|chance| 1000 * chance as u16);
        Self {
            win,
            draw: 1000 - win - loss,
            loss,
        }
    }
}
