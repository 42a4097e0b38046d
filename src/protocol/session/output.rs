//! Writes replies, and turns a job's reports into them.

use std::time::Duration;

use super::client_game::ClientGame;
use super::job::Product;
use crate::engine::{Control, Report};
use crate::protocol::{Dialect, Info, Reply};

/// GBGP's GUIs read one line a frame on the engine's clock, so they get news only this often.
const GBGP_REPORT_GAP: Duration = Duration::from_millis(500);

pub struct Output<'a> {
    pub dialect: Dialect,
    /// `UCI_ShowWDL`.
    pub shows_chances: bool,
    write: Box<dyn FnMut(String) + 'a>,
}

impl<'a> Output<'a> {
    pub fn new(write: impl FnMut(String) + 'a) -> Self {
        Self {
            dialect: Dialect::default(),
            shows_chances: false,
            write: Box::new(write),
        }
    }

    pub fn say(&mut self, reply: Reply) {
        let line = reply.spell(self.dialect);
        log::debug!("< {line}");
        (self.write)(line);
    }

    pub fn error(&mut self, error: impl ToString) {
        self.say(Reply::Error(error.to_string()));
    }

    /// Prints text for people.
    pub fn text(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.say(Reply::Text(line));
        }
    }
}

/// The session's side of a job. Dropping it stops the job.
pub struct RunningJob {
    pub control: Control,
    /// The game that the job is about, which the client may since have left.
    game: ClientGame,
    shown: Option<Report>,
    product: Option<Product>,
}

impl RunningJob {
    pub fn new(game: ClientGame, control: Control) -> Self {
        Self {
            control,
            game,
            shown: None,
            product: None,
        }
    }

    pub fn progress(&mut self, report: Report, out: &mut Output) {
        let last_shown = (self.shown.as_ref()).map_or(Duration::ZERO, |shown| shown.elapsed);
        if out.dialect == Dialect::Gbgp && report.elapsed < last_shown + GBGP_REPORT_GAP {
            return;
        }
        self.show(report, out);
    }

    /// Shows a search's last report, unless it is no news, and keeps the result for the answer.
    pub fn finish(&mut self, product: Product, out: &mut Output) {
        if let Product::Search(report) = &product {
            let same = |shown: &Report| shown.nodes == report.nodes && shown.lines == report.lines;
            if !self.shown.as_ref().is_some_and(same) {
                self.show(report.clone(), out);
            }
        }
        self.product = Some(product);
    }

    pub fn answer(&mut self, out: &mut Output) {
        match self.product.take() {
            Some(Product::Search(report)) => {
                let line = report.lines.first().map_or(&[][..], |line| &line.moves);
                out.say(Reply::BestMove {
                    best: self.game.tokens(line).into_iter().next(),
                    ponder: self.game.ponder_token(line),
                });
            }
            Some(Product::Perft(counts, total)) => {
                let rules = self.game.referee().rules();
                let row = |(mv, leaves)| format!("{} {leaves}", rules.move_text(mv));
                out.text(counts.into_iter().map(row).chain([total.to_string()]))
            }
            Some(Product::NoPerft(reason)) => out.error(reason),
            None => {}
        }
    }

    fn show(&mut self, report: Report, out: &mut Output) {
        let most = match out.dialect {
            Dialect::Gbgp => 1,
            Dialect::Uci | Dialect::Ugi => usize::MAX,
        };
        for (rank, line) in (1..).zip(&report.lines).take(most) {
            out.say(Reply::Info(Info {
                report: &report,
                rank,
                mover: self.game.referee().position().side_to_move(),
                score: line.score,
                chances: out.shows_chances.then_some(line.chances),
                pv: self.game.tokens(&line.moves),
            }));
        }
        self.shown = Some(report);
    }
}

impl Drop for RunningJob {
    fn drop(&mut self) {
        self.control.stop();
    }
}
