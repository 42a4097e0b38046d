//! Rates the engine of seat 0 by its games against moara's levels, whose ratings are known.

use super::ratings::{Anchor, Rating, ratings};
use super::standings::Standings;
use crate::engine::LEVEL_RATINGS;

pub const COUNT: usize = LEVEL_RATINGS.len();

/// What makes a level as strong on any machine. Only level 20 has no tighter limit of its own.
pub const LEVEL_NODES: u64 = 50_000;

pub struct LevelRating {
    pub elo: f64,
    /// Half of the 95% interval.
    pub margin: f64,
    pub nearest_level: usize,
}

pub fn name(level: usize) -> String {
    format!("level {level}")
}

pub fn seat(level: usize) -> usize {
    level + 1
}

/// The engine's rating if every level is better than measured by `shift` times its margin.
fn fit(standings: &Standings, shift: f64) -> Option<Rating> {
    let met = (0..COUNT).filter(|&level| standings.tallies.contains_key(&[0, seat(level)]));
    let anchors = Vec::from_iter(met.map(|level| {
        let (elo, margin) = LEVEL_RATINGS[level];
        Anchor {
            name: name(level),
            elo: f64::from(elo) + shift * f64::from(margin),
        }
    }));
    let groups = ratings([standings], &anchors).ok()?;
    groups.into_iter().flatten().find(|it| it.margin.is_some())
}

/// The engine's rating, once it has finished a pair of games. Its margin includes the levels' own.
/// They were measured in a chain, so neighbours err together, and meeting several does not help.
pub fn rating(standings: &Standings) -> Option<LevelRating> {
    let Rating { elo, margin, .. } = fit(standings, 0.0)?;
    let from_levels = fit(standings, 1.0)?.elo - elo;
    let distance = |&level: &usize| (f64::from(LEVEL_RATINGS[level].0) - elo).abs() as u64;
    Some(LevelRating {
        elo,
        margin: margin?.hypot(from_levels),
        nearest_level: (0..COUNT).min_by_key(distance)?,
    })
}

/// The rating from pairs of games played elsewhere: each has a level, and the points of its games.
#[cfg(any(test, feature = "python"))]
pub fn rate_against_levels(pairs: &[(usize, [f64; 2])]) -> Option<LevelRating> {
    use super::standings::Tally;

    let mut standings = Standings::default();
    standings.info.pentanomial = true;
    standings.names.insert(0, "engine".into());
    for &(level, points) in pairs {
        let halves = points.map(|points| (2.0 * points) as usize);
        standings.names.insert(seat(level), name(level));
        standings.count([0, seat(level)], Tally::of(&halves));
        standings.count([seat(level), 0], Tally::of(&halves.map(|own| 2 - own)));
    }
    rating(&standings)
}

/// The engine's results against each level that it met, its forfeits, and its rating.
pub fn report(standings: &Standings) -> String {
    let mut text = String::new();
    for (level, (elo, margin)) in LEVEL_RATINGS.iter().enumerate() {
        if let Some(tally) = standings.tallies.get(&[0, seat(level)]) {
            text += &format!("Against level {level} ({elo} +/- {margin}): {tally}\n");
        }
    }
    text + &standings.remarks() + &rating_line(standings) + "\n"
}

pub fn rating_line(standings: &Standings) -> String {
    let Some(rating) = rating(standings) else {
        return "No pair of games is complete.".into();
    };
    let LevelRating {
        elo,
        margin,
        nearest_level,
    } = rating;
    let tally = &standings.totals[&0];
    let verdict = match tally.percentage() {
        0.0 => format!("below {elo:.0}, since it lost every game"),
        100.0 => format!("above {elo:.0}, since it won every game"),
        _ => format!("{elo:.0} +/- {margin:.0}, nearest to level {nearest_level}"),
    };
    format!(
        "Rating of {} after {} games ({}): {verdict}",
        standings.names[&0],
        tally.played(),
        standings.info.conditions
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The margin after so many pairs won, and as many lost, against each of these levels.
    fn margin(levels: &[usize], wins: usize) -> f64 {
        let even = |&level: &usize| [(level, [1.0; 2]), (level, [0.0; 2])].repeat(wins);
        let pairs = Vec::from_iter(levels.iter().flat_map(even));
        rate_against_levels(&pairs).unwrap().margin
    }

    #[test]
    fn no_number_of_games_makes_a_rating_surer_than_its_anchors() {
        let of_level = |level: usize| f64::from(LEVEL_RATINGS[level].1);
        // These hundred pairs alone give 68.
        assert!((margin(&[2], 50) - of_level(2).hypot(68.0)).abs() < 1.0);
        assert!((margin(&[2], 10_000) - of_level(2)).abs() < 1.0);
        let average = f64::midpoint(of_level(1), of_level(2));
        assert!((margin(&[1, 2], 10_000) - average).abs() < 1.0);
    }
}
