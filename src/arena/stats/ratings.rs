//! One Elo scale for players who met in any pattern: the maximum-likelihood (Bradley-Terry) fit.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use anyhow::{Context, Result, bail, ensure};

use super::elo::{Sample, Z_95};
use super::standings::{Standings, Tally};
use crate::rules::excerpt;

/// Elo for each unit of log-odds.
const SCALE: f64 = 400.0 / LN_10;

/// The fit takes cubic time.
const MOST_PLAYERS: usize = 300;

pub struct Rating {
    pub name: String,
    pub elo: f64,
    /// Half of the 95% interval, against the anchors or the average. An anchor has none.
    pub margin: Option<f64>,
    pub tally: Tally,
}

/// The results between two players in one match.
struct Encounter {
    players: [usize; 2],
    /// The first player's.
    sample: Sample,
    /// Drawn games that were never played, which keep a clean sweep from counting as infinite.
    prior: f64,
}

impl Encounter {
    /// At these strengths: the first player's points above the expected, their slope, and their
    /// variance as the results themselves show it, which is less where there are many draws.
    fn fit(&self, strengths: &[f64]) -> [f64; 3] {
        let expected =
            1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp());
        let size = self.sample.games_in_each();
        let (mut games, mut surplus, mut variance) =
            (self.prior, self.prior * (0.5 - expected), self.prior / 4.0);
        for (score, &count) in self.sample.scores().iter().zip(self.sample.counts()) {
            games += count as f64 * size;
            surplus += count as f64 * size * (score - expected);
            variance += count as f64 * (size * (score - expected)).powi(2);
        }
        [surplus, games * expected * (1.0 - expected), variance]
    }
}

/// The players of all the matches, the best first. One name is one player. The `anchors` have their
/// ratings given, and with none the average is zero.
pub fn ratings<'a>(
    matches: impl IntoIterator<Item = &'a Standings>,
    anchors: &[(String, f64)],
) -> Result<Vec<Rating>> {
    let (mut players, mut results) = (BTreeMap::<&str, Tally>::new(), Vec::new());
    for standings in matches {
        for (seats, tally) in &standings.tallies {
            let names = seats.map(|seat| standings.names[&seat].as_str());
            players.entry(names[0]).or_default().add(tally);
            results.extend((names[0] < names[1]).then(|| (names, standings.sample(tally))));
        }
    }
    ensure!(!results.is_empty(), "no pair of games is complete");
    ensure!(
        players.len() <= MOST_PLAYERS,
        "a list has at most {MOST_PLAYERS} players"
    );
    let names: Vec<&str> = players.keys().copied().collect();
    let mut fixed = vec![None; names.len()];
    for (name, elo) in anchors {
        let player = names.binary_search(&name.as_str()).ok();
        fixed[player
            .with_context(|| format!("'{}' played in none of the games", excerpt(name)))?] =
            Some(elo / SCALE);
    }
    let mut encounters = Vec::from_iter(results.into_iter().map(|(pair, sample)| Encounter {
        players: pair.map(|name| names.partition_point(|&other| other < name)),
        sample,
        prior: 0.0,
    }));
    // Each player brings half a drawn game, spread over all encounters.
    for player in 0..names.len() {
        let own = Vec::from_iter(
            encounters
                .iter_mut()
                .filter(|it| it.players.contains(&player)),
        );
        let share = 0.5 / own.len() as f64;
        own.into_iter()
            .for_each(|encounter| encounter.prior += share);
    }
    if let Some(stranger) = unlinked(&encounters, &fixed) {
        bail!(
            "no chain of games links '{}' to the others",
            names[stranger]
        );
    }

    let (strengths, errors) = solve(&encounters, &fixed);
    let rating = |(index, (name, tally)): (usize, (&str, Tally))| Rating {
        name: name.into(),
        elo: SCALE * strengths[index],
        margin: fixed[index].is_none().then(|| SCALE * Z_95 * errors[index]),
        tally,
    };
    let mut list = Vec::from_iter(players.into_iter().enumerate().map(rating));
    list.sort_by(|a, b| b.elo.total_cmp(&a.elo));
    Ok(list)
}

/// A player whom no results tie to an anchor, or without anchors to the first player.
fn unlinked(encounters: &[Encounter], fixed: &[Option<f64>]) -> Option<usize> {
    let mut linked = Vec::from_iter(fixed.iter().map(Option::is_some));
    linked[0] |= !linked.contains(&true);
    while let Some(link) = encounters
        .iter()
        .find(|it| linked[it.players[0]] != linked[it.players[1]])
    {
        link.players
            .iter()
            .for_each(|&player| linked[player] = true);
    }
    linked.iter().position(|&is_linked| !is_linked)
}

/// The strengths in log-odds, by Newton's method, and their standard errors.
fn solve(encounters: &[Encounter], fixed: &[Option<f64>]) -> (Vec<f64>, Vec<f64>) {
    let (count, anchors) = (fixed.len(), Vec::from_iter(fixed.iter().flatten()));
    let middle = anchors.iter().copied().sum::<f64>() / anchors.len().max(1) as f64;
    let mut strengths = Vec::from_iter(fixed.iter().map(|given| given.unwrap_or(middle)));
    let mut inverse = Vec::new();
    for _ in 0..200 {
        // Without anchors, adding one to every entry holds the average where it is.
        let mut slopes = vec![vec![f64::from(anchors.is_empty()); count]; count];
        let mut surpluses = vec![0.0; count];
        for encounter in encounters {
            let ([a, b], [surplus, slope, _]) = (encounter.players, encounter.fit(&strengths));
            for (player, opponent, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surpluses[player] += sign * surplus;
                slopes[player][player] += slope;
                slopes[player][opponent] -= slope;
            }
        }
        // An infinite slope holds an anchor still.
        for player in (0..count).filter(|&player| fixed[player].is_some()) {
            slopes[player][player] = 1e30;
        }
        inverse = invert(slopes);
        let step = |row: &Vec<f64>| row.iter().zip(&surpluses).map(|(a, b)| a * b).sum::<f64>();
        let steps = Vec::from_iter(inverse.iter().map(step));
        let longest = steps
            .iter()
            .fold(0.0, |most: f64, step| most.max(step.abs()));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            // Far from the peak a full step would overshoot.
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    let error = |row: &Vec<f64>| {
        let share = |it: &Encounter| {
            it.fit(&strengths)[2] * (row[it.players[0]] - row[it.players[1]]).powi(2)
        };
        encounters.iter().map(share).sum::<f64>().sqrt()
    };
    let errors = inverse.iter().map(error).collect();
    (strengths, errors)
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            (row.iter_mut().zip(&pivot_row)).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[index] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::MatchInfo;

    /// A match in which the first player has these losses, draws and wins.
    fn duel(names: [&str; 2], games: [u64; 3]) -> Standings {
        let mut standings = Standings::new(MatchInfo::default());
        standings
            .names
            .extend(names.map(String::from).into_iter().enumerate());
        for (seats, games) in [([0, 1], games), ([1, 0], [games[2], games[1], games[0]])] {
            standings.tallies.insert(
                seats,
                Tally {
                    games,
                    ..Tally::default()
                },
            );
        }
        standings
    }

    fn list(matches: &[Standings], anchors: &[(String, f64)]) -> String {
        let line = |it: &Rating| format!("{} {:.0} {:.0?}", it.name, it.elo, it.margin);
        Vec::from_iter(ratings(matches, anchors).unwrap().iter().map(line)).join(", ")
    }

    #[test]
    fn a_duel_agrees_with_fastchess_and_a_chain_adds_up() {
        // fastchess gives 40.70 +/- 30.43.
        let ab = || duel(["a", "b"], [96, 111, 136]);
        let anchor = [("b".to_string(), 1000.0)];
        assert_eq!(list(&[ab()], &anchor), "a 1041 Some(30), b 1000 None");
        assert_eq!(list(&[ab()], &[]), "a 20 Some(15), b -20 Some(15)");
        let chain = list(&[ab(), duel(["c", "a"], [96, 111, 136])], &anchor);
        assert_eq!(chain, "c 1081 Some(43), a 1041 Some(30), b 1000 None");
    }

    #[test]
    fn a_sweep_is_finite_and_strangers_are_refused() {
        let sweep = ratings(&[duel(["a", "b"], [0, 0, 20])], &[]).unwrap();
        // With the one drawn game, 20.5 points to 0.5.
        assert!((sweep[0].elo - sweep[1].elo - 400.0 * 41_f64.log10()).abs() < 1e-6);
        let apart = [duel(["a", "b"], [1, 1, 1]), duel(["c", "d"], [1, 1, 1])];
        assert!(ratings(&apart, &[]).is_err_and(|error| error.to_string().contains("links 'c'")));
    }
}
