//! A puzzle as one line: position, solution, goal, theme, difficulty, and then each step's
//! refutations, with tabs between. `docs/puzzles.md` has an example.

use std::fmt;

use super::{Goal, Puzzle, Refutation, Step, Theme};
use crate::engine::Wdl;
use crate::rules::{Move, Referee, Rules};

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.start.rules();
        let list = |moves: &[Move]| {
            let texts: Vec<_> = moves.iter().map(|&mv| rules.move_text(mv)).collect();
            texts.join(",")
        };
        let turns = self.steps.iter();
        let turns = turns.flat_map(|step| [list(&step.right), list(step.reply.as_slice())]);
        let solution = turns.collect::<Vec<_>>().join(" ");
        let solution = solution.trim_end();
        let fen = self.start.fen();
        let goal = self.goal.name();
        let theme = self.theme.name();
        let difficulty = self.difficulty;
        write!(f, "{fen}\t{solution}\t{goal}\t{theme}\t{difficulty}")?;
        for step in &self.steps {
            let refutations = step.refutations.iter().map(|it| {
                let reply = rules.move_text(it.reply);
                format!("{}:{}:{reply}", list(&it.wrong), it.result)
            });
            write!(f, "\t{}", refutations.collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

impl Puzzle {
    pub(super) fn read(rules: Rules, line: &str) -> Option<Self> {
        let columns: Vec<&str> = line.split('\t').collect();
        let [fen, solution, goal, theme, difficulty, ref steps @ ..] = columns[..] else {
            return None;
        };
        let list = |text: &str| -> Option<Vec<Move>> {
            let texts = text.split_terminator(',');
            texts.map(|text| rules.read_move(text).ok()).collect()
        };
        let refutation = |text: &str| {
            let mut fields = text.split(':');
            let wrong = list(fields.next()?)?;
            let result = fields.next()?;
            let is_loss = result == "loss";
            Some(Refutation {
                wrong,
                result: if is_loss { Wdl::Loss } else { Wdl::Draw },
                reply: rules.read_move(fields.next()?).ok()?,
            })
        };
        let mut turns = solution.split(' ');
        let steps = steps.iter().map(|text| {
            Some(Step {
                right: list(turns.next()?)?,
                reply: list(turns.next().unwrap_or(""))?.pop(),
                refutations: text.split(' ').map(refutation).collect::<Option<_>>()?,
            })
        });
        Some(Self {
            goal: [Goal::Win, Goal::Save]
                .into_iter()
                .find(|it| it.name() == goal)?,
            theme: Theme::ALL.into_iter().find(|it| it.name() == theme)?,
            difficulty: difficulty.parse().ok()?,
            start: Referee::from_fen(rules, fen).ok()?,
            steps: steps.collect::<Option<_>>()?,
        })
    }
}
