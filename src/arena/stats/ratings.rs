//! One Elo scale for players who met in any pattern: the maximum-likelihood (Bradley-Terry) fit.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use anyhow::{Context, Result, ensure};

use super::elo::{Sample, Z_95};
use super::standings::{Standings, Tally};
use crate::rules::excerpt;

/// Elo for each unit of log-odds.
const SCALE: f64 = 400.0 / LN_10;

/// The fit takes cubic time.
const MOST_PLAYERS: usize = 1000;

/// A player whose rating is given.
#[derive(Clone)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
}

pub struct Rating {
    pub name: String,
    pub elo: f64,
    /// Half of the 95% interval, against the anchors or the average. An anchor has none.
    pub margin: Option<f64>,
    pub tally: Tally,
}

/// The results between two players in one match.
#[derive(Clone, Copy)]
struct Encounter {
    players: [usize; 2],
    /// The first player's.
    sample: Sample,
    /// Drawn games that were never played, which keep a clean sweep from counting as infinite.
    prior: f64,
}

/// An encounter's share of the log-likelihood, by the first player's strength.
struct Derivatives {
    /// The points above those expected.
    gradient: f64,
    curvature: f64,
    /// Of the points, as the results themselves show it. It is less where there are many draws.
    variance: f64,
}

impl Encounter {
    fn derivatives(&self, strengths: &[f64]) -> Derivatives {
        let [own, other] = self.players.map(|player| strengths[player]);
        let expected = 1.0 / (1.0 + (other - own).exp());
        let size = self.sample.games_in_each();
        let mut games = self.prior;
        let mut gradient = self.prior * (0.5 - expected);
        let mut variance = self.prior / 4.0;
        for (score, &count) in self.sample.scores().iter().zip(self.sample.counts()) {
            games += count as f64 * size;
            gradient += count as f64 * size * (score - expected);
            variance += count as f64 * (size * (score - expected)).powi(2);
        }
        Derivatives {
            gradient,
            curvature: games * expected * (1.0 - expected),
            variance,
        }
    }
}

/// The players of all the matches, in groups that can be compared, each with its best first. One
/// name is one player. The group of the `anchors` comes first, and the others average zero.
pub fn ratings<'a>(
    matches: impl IntoIterator<Item = &'a Standings>,
    anchors: &[Anchor],
) -> Result<Vec<Vec<Rating>>> {
    let mut totals = BTreeMap::<&str, Tally>::new();
    let mut results = Vec::new();
    for standings in matches {
        for (seats, tally) in &standings.tallies {
            let names = seats.map(|seat| standings.names[&seat].as_str());
            totals.entry(names[0]).or_default().add(tally);
            results.extend((names[0] < names[1]).then(|| (names, standings.sample(tally))));
        }
    }
    ensure!(!results.is_empty(), "no pair of games is complete");
    ensure!(
        totals.len() <= MOST_PLAYERS,
        "a list has at most {MOST_PLAYERS} players, not {}",
        totals.len()
    );
    let names: Vec<&str> = totals.keys().copied().collect();
    let mut fixed = vec![None; names.len()];
    for Anchor { name, elo } in anchors {
        let player = names.binary_search(&name.as_str()).ok();
        let unknown = || format!("'{}' played in none of the games", excerpt(name));
        fixed[player.with_context(unknown)?] = Some(elo / SCALE);
    }
    let mut encounters = Vec::from_iter(results.into_iter().map(|(pair, sample)| Encounter {
        players: pair.map(|name| names.partition_point(|&other| other < name)),
        sample,
        prior: 0.0,
    }));
    add_priors(&mut encounters, names.len());

    let rate_group = |members: Vec<usize>| {
        let own_fixed = Vec::from_iter(members.iter().map(|&player| fixed[player]));
        let (strengths, errors) = solve(&among(&members, &encounters), &own_fixed);
        let rating = |(index, &player): (usize, &usize)| Rating {
            name: names[player].into(),
            elo: SCALE * strengths[index],
            margin: (fixed[player].is_none()).then(|| SCALE * Z_95 * errors[index]),
            tally: totals[names[player]],
        };
        let mut list = Vec::from_iter(members.iter().enumerate().map(rating));
        list.sort_by(|a, b| b.elo.total_cmp(&a.elo));
        list
    };
    let groups = linked_groups(&encounters, &fixed);
    Ok(groups.into_iter().map(rate_group).collect())
}

/// Each player brings half a drawn game, spread over all of that player's encounters.
fn add_priors(encounters: &mut [Encounter], players: usize) {
    let mut counts = vec![0.0; players];
    for player in encounters.iter().flat_map(|it| it.players) {
        counts[player] += 1.0;
    }
    for encounter in encounters {
        encounter.prior = encounter.players.iter().map(|&it| 0.5 / counts[it]).sum();
    }
}

/// The connected components, in which all anchors count as linked. Theirs is first, and then the
/// largest.
fn linked_groups(encounters: &[Encounter], fixed: &[Option<f64>]) -> Vec<Vec<usize>> {
    const ANCHORED: usize = 0;
    let own_label = |player: usize| fixed[player].map_or(player + 1, |_| ANCHORED);
    let mut labels = Vec::from_iter((0..fixed.len()).map(own_label));
    for encounter in encounters {
        let [a, b] = encounter.players.map(|player| labels[player]);
        if a != b {
            let merged = labels.iter_mut().filter(|label| **label == a.max(b));
            merged.for_each(|label| *label = a.min(b));
        }
    }
    let mut groups = BTreeMap::<usize, Vec<usize>>::new();
    for (player, label) in labels.into_iter().enumerate() {
        groups.entry(label).or_default().push(player);
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(label, members)| (*label != ANCHORED, Reverse(members.len())));
    groups.into_iter().map(|(_, members)| members).collect()
}

/// The encounters within a group, with its players numbered by their places in it.
fn among(members: &[usize], encounters: &[Encounter]) -> Vec<Encounter> {
    let renumber = |encounter: &Encounter| {
        let [a, b] = encounter.players.map(|it| members.binary_search(&it).ok());
        Some(Encounter {
            players: [a?, b?],
            ..*encounter
        })
    };
    encounters.iter().filter_map(renumber).collect()
}

/// The strengths in log-odds, by Newton's method, and their standard errors, by the sandwich
/// estimator.
fn solve(encounters: &[Encounter], fixed: &[Option<f64>]) -> (Vec<f64>, Vec<f64>) {
    let count = fixed.len();
    let anchors = Vec::from_iter(fixed.iter().flatten());
    let middle = anchors.iter().copied().sum::<f64>() / anchors.len().max(1) as f64;
    let mut strengths = Vec::from_iter(fixed.iter().map(|given| given.unwrap_or(middle)));
    let mut inverse = Vec::new();
    for _ in 0..200 {
        // Without anchors, adding one to every entry holds the average where it is.
        let mut hessian = vec![vec![f64::from(anchors.is_empty()); count]; count];
        let mut gradient = vec![0.0; count];
        for encounter in encounters {
            let [a, b] = encounter.players;
            let share = encounter.derivatives(&strengths);
            for (player, opponent, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                gradient[player] += sign * share.gradient;
                hessian[player][player] += share.curvature;
                hessian[player][opponent] -= share.curvature;
            }
        }
        // An infinite curvature holds an anchor still.
        for player in (0..count).filter(|&player| fixed[player].is_some()) {
            hessian[player][player] = 1e30;
        }
        inverse = invert(hessian);
        let step = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum::<f64>();
        let steps = Vec::from_iter(inverse.iter().map(step));
        let longest = steps.iter().map(|step| step.abs()).fold(0.0, f64::max);
        for (strength, step) in strengths.iter_mut().zip(steps) {
            // Far from the peak a full step would overshoot.
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    let mut variances = vec![0.0; count];
    for encounter in encounters {
        let [a, b] = encounter.players;
        let own = encounter.derivatives(&strengths).variance;
        for (player, variance) in variances.iter_mut().enumerate() {
            *variance += own * (inverse[a][player] - inverse[b][player]).powi(2);
        }
    }
    (strengths, variances.into_iter().map(f64::sqrt).collect())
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
    use crate::arena::stats::standings::MatchInfo;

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

    fn list(matches: &[Standings], anchors: &[Anchor]) -> String {
        let line = |it: &Rating| format!("{} {:.0} {:.0?}", it.name, it.elo, it.margin);
        let group = |it: &Vec<Rating>| Vec::from_iter(it.iter().map(line)).join(", ");
        Vec::from_iter(ratings(matches, anchors).unwrap().iter().map(group)).join(" | ")
    }

    fn anchor(name: &str, elo: f64) -> Anchor {
        let name = name.into();
        Anchor { name, elo }
    }

    #[test]
    fn a_duel_agrees_with_fastchess_and_a_chain_adds_up() {
        // fastchess gives 40.70 +/- 30.43.
        let ab = || duel(["a", "b"], [96, 111, 136]);
        let anchor = [anchor("b", 1000.0)];
        assert_eq!(list(&[ab()], &anchor), "a 1041 Some(30), b 1000 None");
        assert_eq!(list(&[ab()], &[]), "a 20 Some(15), b -20 Some(15)");
        let chain = list(&[ab(), duel(["c", "a"], [96, 111, 136])], &anchor);
        assert_eq!(chain, "c 1081 Some(43), a 1041 Some(30), b 1000 None");
    }

    #[test]
    fn a_sweep_is_finite() {
        let sweep = &ratings(&[duel(["a", "b"], [0, 0, 20])], &[]).unwrap()[0];
        // With the one drawn game, 20.5 points to 0.5.
        assert!((sweep[0].elo - sweep[1].elo - 400.0 * 41_f64.log10()).abs() < 1e-6);
    }

    #[test]
    fn players_whom_no_games_link_are_rated_apart() {
        let apart = [["a", "b"], ["c", "d"]].map(|names| duel(names, [96, 111, 136]));
        assert_eq!(
            list(&apart, &[anchor("d", 1000.0)]),
            "c 1041 Some(30), d 1000 None | a 20 Some(15), b -20 Some(15)"
        );
        assert_eq!(
            list(&apart, &[anchor("b", 0.0), anchor("d", 1000.0)]),
            "c 1041 Some(30), d 1000 None, a 41 Some(30), b 0 None"
        );
    }
}
