//! A fixed piece of work, whose node count changes only when the search or the evaluation does.

use super::search::{Control, Limits, Report};
use super::state::Engine;
use crate::rules::{Referee, Rules};

/// Stages of one game of Nine Men's Morris.
const NINE: [&str; 11] = [
    "......../......../........ w 9,9",
    "......../.W.B.W../........ b 7,8",
    "......../BWWB.W.B/........ w 6,6",
    "......../BWWBBWWB/........ w 5,5",
    ".......B/BWWBBWWB/W....... w 4,4",
    ".......B/BWWBBWWB/W.....BW w 3,3",
    ".......B/BWWBBWWB/WWB...BW w 2,2",
    ".W.W...B/BWWBBWWB/WWB...BW b 0,1",
    "...W...B/BWW.BWWB/WWBBB.BW w 0,0 0 20",
    "W......B/BWW.BW.B/WWBBB..W b 0,0 1 27",
    ".W....../.WWBB..B/WWB.BW.W w 0,0 1 36",
];

/// For other rules: the plies of a seeded game after which a position is searched.
const SAMPLED_PLIES: [usize; 12] = [0, 3, 6, 8, 10, 12, 14, 17, 20, 27, 36, 45];

impl Engine {
    /// Searches each position of a fixed set, and gives the total of the nodes and the time.
    /// The usual depth is 16, or 5 for a search that skips nothing.
    pub(crate) fn bench(
        &mut self,
        depth: Option<u32>,
        mut on_position: impl FnMut(&Referee, &Report),
    ) -> Report {
        let usual_depth = if self.settings.is_selective() { 16 } else { 5 };
        let limits = Limits::depth(depth.unwrap_or(usual_depth));
        // The searches that pressure adds use another evaluation, and would blur the speed.
        self.settings.presses = false;
        let mut total = Report::default();
        for game in positions(self.rules()) {
            self.new_game();
            let report = self.search(&game, &limits, &Control::new(), |_| {});
            on_position(&game, &report);
            total.nodes += report.nodes;
            total.elapsed += report.elapsed;
        }
        total
    }
}

/// They depend on the rules alone: not on an evaluation, nor on the order of the generated moves.
fn positions(rules: Rules) -> Vec<Referee> {
    if rules == Rules::default() {
        let read = |fen| Referee::from_fen(rules, fen).expect("the positions are legal");
        return NINE.map(read).into();
    }
    let mut game = Referee::new(rules);
    let mut sample = Vec::new();
    let mut rng = fastrand::Rng::with_seed(1);
    while sample.len() < SAMPLED_PLIES.len() && game.outcome().is_none() {
        if SAMPLED_PLIES.contains(&game.moves().len()) {
            sample.push(game.clone());
        }
        let mut moves = game.legal_moves();
        moves.sort_by_cached_key(|&mv| rules.move_text(mv));
        let mv = moves[rng.u32(..moves.len() as u32) as usize];
        game.play(mv).expect("the move is legal");
    }
    sample
}
