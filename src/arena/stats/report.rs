//! The standings as text: fastchess's result block, or a ranking and a crosstable.

use std::fmt::{self, Formatter};

use super::elo::Estimate;
use super::ratings::Rating;
use super::standings::{Standings, Tally};

const RULE: &str = "--------------------------------------------------";

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{RULE}")?;
        match self.duel() {
            _ if self.tallies.is_empty() => writeln!(f, "No pair of games is complete.")?,
            Some(tally) => self.write_duel(f, tally)?,
            None => self.write_tournament(f)?,
        }
        writeln!(f, "{RULE}")
    }
}

impl Standings {
    /// The forfeits, what is missing, and the SPRT's verdict.
    pub fn remarks(&self) -> String {
        let mut text = String::new();
        for ((seat, kind), count) in &self.forfeits {
            text += &format!("Forfeits by {} ({kind}): {count}\n", self.names[seat]);
        }
        if self.games < self.info.games {
            text += &format!("Played {} of {} games", self.games, self.info.games);
            text += &match self.waiting.len() {
                0 => ".\n".into(),
                count => format!("; {count} without a return game left out above.\n"),
            };
        }
        if let Some(sprt) = self.info.sprt {
            let verdict = match self.verdict() {
                Some(hypothesis) => format!("completed - {hypothesis} was accepted"),
                None => "is undecided".into(),
            };
            text += &format!("SPRT ([{:.2}, {:.2}]) {verdict}\n", sprt.elo0, sprt.elo1);
        }
        text
    }

    /// Cute Chess's score line and, if asked `in_full`, its estimate. More engines get the ranking.
    pub fn cutechess_report(&self, in_full: bool) -> String {
        let Some(tally) = self.duel() else {
            return if in_full {
                self.to_string()
            } else {
                String::new()
            };
        };
        let [losses, draws, wins] = tally.games;
        let games = tally.played();
        let score = tally.percentage() / 100.0;
        let mut text = format!(
            "Score of {}: {wins} - {losses} - {draws}  [{score:.3}] {games}\n",
            self.duellists()
        );
        if !in_full {
            return text;
        }
        let estimate = Estimate::of(self.sample(tally));
        text += &format!(
            "Elo difference: {}, LOS: {} %, DrawRatio: {} %\n",
            with_margin(estimate.elo, estimate.elo_margin),
            figure(100.0 * estimate.los),
            ratio(100 * draws, games)
        );
        if let Some(sprt) = self.info.sprt {
            let (llr, progress) = sprt.progress(self.sample(tally));
            let [lower, upper] = sprt.bounds();
            let verdict = self.verdict().map(|it| format!(" - {it} was accepted"));
            text += &format!(
                "SPRT: llr {} ({progress:.1}%), lbound {lower:.2}, ubound {upper:.2}{}\n",
                figure(llr),
                verdict.unwrap_or_default()
            );
        }
        text
    }

    /// The first engine's results, if there are just two.
    fn duel(&self) -> Option<&Tally> {
        self.tallies.get(&[0, 1]).filter(|_| self.names.len() == 2)
    }

    fn duellists(&self) -> String {
        format!("{} vs {}", self.names[&0], self.names[&1])
    }

    fn write_duel(&self, f: &mut Formatter<'_>, tally: &Tally) -> fmt::Result {
        let conditions = &self.info.conditions;
        writeln!(f, "Results of {} ({conditions}):", self.duellists())?;
        let estimate = Estimate::of(self.sample(tally));
        let elo = with_margin(estimate.elo, estimate.elo_margin);
        let nelo = with_margin(estimate.nelo, estimate.nelo_margin);
        writeln!(f, "Elo: {elo}, nElo: {nelo}")?;

        let pairs = tally.pairs;
        let [losses, draws, wins] = tally.games;
        let games = tally.played();
        write!(f, "LOS: {} %, DrawRatio: ", figure(100.0 * estimate.los))?;
        if self.info.pentanomial {
            let level = ratio(100 * pairs[2], games / 2);
            let decisive = ratio(pairs[3] + pairs[4], pairs[0] + pairs[1]);
            writeln!(f, "{level} %, PairsRatio: {decisive}")?;
        } else {
            writeln!(f, "{} %", ratio(100 * draws, games))?;
        }
        write!(f, "Games: {games}, Wins: {wins}, Losses: {losses}, ")?;
        write!(f, "Draws: {draws}, Points: {:.1} ", tally.points())?;
        writeln!(f, "({:.2} %)", tally.percentage())?;
        if self.info.pentanomial {
            let level = ratio(pairs[2] - tally.both_drawn, tally.both_drawn);
            writeln!(f, "Ptnml(0-2): {pairs:?}, WL/DD Ratio: {level}")?;
        }
        if let Some(sprt) = self.info.sprt {
            let (llr, progress) = sprt.progress(self.sample(tally));
            let [lower, upper] = sprt.bounds();
            write!(f, "LLR: {} ({progress:.1}%) ", figure(llr))?;
            write!(f, "({lower:.2}, {upper:.2}) ")?;
            writeln!(f, "[{:.2}, {:.2}]", sprt.elo0, sprt.elo1)?;
        }
        Ok(())
    }

    fn write_tournament(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut ranked: Vec<(&usize, &Tally)> = self.totals.iter().collect();
        ranked.sort_by(|(_, a), (_, b)| b.percentage().total_cmp(&a.percentage()));
        let titles = "Rank Name Elo +/- nElo +/- Games Score Draw Ptnml(0-2)".split(' ');
        let mut ranking = vec![titles.map(String::from).collect()];
        let mut crosstable = vec![vec!["Rank".into(), "Name".into()]];
        for (rank, &(&seat, total)) in (1_usize..).zip(&ranked) {
            let label = [rank.to_string(), self.names[&seat].clone()];
            let e = Estimate::of(self.sample(total));
            let figures = [e.elo, e.elo_margin, e.nelo, e.nelo_margin].map(figure);
            let counts = [
                total.played().to_string(),
                format!("{:.1}%", total.percentage()),
                format!("{:.1}%", total.draw_percentage()),
                format!("{:?}", total.pairs),
            ];
            ranking.push([&label[..], &figures, &counts].concat());

            let cell = |&(&opponent, _): &(&usize, _)| {
                self.tallies
                    .get(&[seat, opponent])
                    .map_or(".".into(), Tally::to_string)
            };
            crosstable[0].push(rank.to_string());
            crosstable.push(label.into_iter().chain(ranked.iter().map(cell)).collect());
        }
        writeln!(f, "Results ({}):", self.info.conditions)?;
        writeln!(f, "{}", columns(&ranking))?;
        writeln!(f, "Crosstable (+wins =draws -losses):")?;
        write!(f, "{}", columns(&crosstable))
    }
}

/// A table for each group of players.
pub fn rating_list(groups: &[Vec<Rating>]) -> String {
    let table = |ratings: &Vec<Rating>| {
        let titles = "Rank Name Elo +/- Games Score Draw".split(' ');
        let mut rows = vec![titles.map(String::from).collect()];
        for (rank, rating) in (1_usize..).zip(ratings) {
            rows.push(vec![
                rank.to_string(),
                rating.name.clone(),
                (rating.elo.round() as i64).to_string(),
                (rating.margin).map_or("fixed".into(), |margin| format!("{margin:.0}")),
                rating.tally.played().to_string(),
                format!("{:.1}%", rating.tally.percentage()),
                format!("{:.1}%", rating.tally.draw_percentage()),
            ]);
        }
        columns(&rows)
    };
    let apart =
        "\nNo chain of games links these to the players above, so their scale is their own:\n";
    Vec::from_iter(groups.iter().map(table)).join(apart)
}

/// Aligns the second column, the names, to the left and the others to the right.
fn columns(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let mut text = String::new();
    for row in rows {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            text += &match column {
                0 => format!("{cell:>width$}"),
                1 => format!("  {cell:<width$}"),
                _ => format!("  {cell:>width$}"),
            };
        }
        text += "\n";
    }
    text
}

fn figure(value: f64) -> String {
    if value.is_nan() {
        "n/a".into()
    } else {
        format!("{value:.2}").replace("-0.00", "0.00")
    }
}

fn with_margin(value: f64, margin: f64) -> String {
    format!("{} +/- {}", figure(value), figure(margin))
}

fn ratio(part: u64, whole: u64) -> String {
    figure(part as f64 / whole as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::sprt::Sprt;
    use crate::arena::stats::standings::{GameSummary, MatchInfo};
    use crate::rules::Player::{Black, White};

    #[test]
    fn the_result_block_is_fastchesss() {
        let mut standings = Standings::new(MatchInfo {
            identity: String::new(),
            games: 580,
            conditions: "10+0.1, 1t, 16MB, book.epd".into(),
            sprt: Sprt::parse("elo0=0 elo1=5").ok(),
            pentanomial: true,
            paired: true,
        });
        // A has White in the first game of each pair.
        for (count, winners) in [
            (34, [Some(Black), Some(White)]),
            (54, [None, Some(White)]),
            (31, [Some(White), Some(White)]),
            (32, [None, None]),
            (64, [Some(White), None]),
            (75, [Some(White), Some(Black)]),
        ] {
            for game in 0..2 * count {
                let seats = [game % 2, 1 - game % 2];
                standings.add(GameSummary {
                    number: standings.games + 1,
                    seats,
                    names: seats.map(|seat| ["A", "B"][seat].into()),
                    winner: winners[game % 2],
                    termination: "normal".into(),
                });
            }
        }
        let block = "\
Results of A vs B (10+0.1, 1t, 16MB, book.epd):
Elo: 55.58 +/- 27.65, nElo: 57.94 +/- 28.28
LOS: 100.00 %, DrawRatio: 21.72 %, PairsRatio: 1.58
Games: 580, Wins: 245, Losses: 153, Draws: 182, Points: 336.0 (57.93 %)
Ptnml(0-2): [34, 54, 63, 64, 75], WL/DD Ratio: 0.97
LLR: 1.30 (44.2%) (-2.94, 2.94) [0.00, 5.00]";
        assert_eq!(standings.to_string(), format!("{RULE}\n{block}\n{RULE}\n"));
    }
}
