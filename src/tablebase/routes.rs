//! For each sector, the tables that hold it, or the short search that leads into some.

use std::collections::HashMap;

use super::shelf::Shelf;
use super::{Access, Kind, Sector, TableId, TableRules};

/// The most plies that a search may bridge to reach a table.
pub const LONGEST_BRIDGE: u8 = 2;

/// What it takes to probe a sector.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The plies to search until every line is in a table: zero if the sector has its own.
    pub plies: u8,
    pub access: Access,
}

/// A table of results and its DTZ, by their numbers on the shelf.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub results: usize,
    pub dtz: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Route {
    /// The most promising first.
    pub candidates: Vec<Candidate>,
    pub reach: Option<Reach>,
}

pub struct Routes {
    /// For each [`Sector::number`], the place in `routes`. The first route leads nowhere.
    places: Vec<u16>,
    routes: Vec<Route>,
    pub known_sectors: Vec<Sector>,
}

impl Routes {
    /// The routes through the tables of results that `is_wanted` takes, by their number and id.
    pub fn new(
        rules: &TableRules,
        shelf: &Shelf,
        is_wanted: impl Fn(usize, TableId) -> bool,
    ) -> Self {
        let mut by_sector = HashMap::<Sector, Vec<_>>::new();
        for (number, id) in shelf.ids() {
            by_sector.entry(id.sector).or_default().push((number, id));
        }
        let mut routes = Self {
            places: vec![0; Sector::NUMBERS],
            routes: vec![Route::default()],
            known_sectors: Vec::new(),
        };
        for sector in rules.sectors() {
            let tables = by_sector.remove(&sector).unwrap_or_default();
            let mut results = tables.clone();
            results.retain(|&(number, id)| id.kind != Kind::Dtz && is_wanted(number, id));
            results.sort_by_key(|&(number, id)| {
                let limit_gap = id.rules.limits.plies[0].abs_diff(rules.limits.plies[0]);
                let has_other_limits = id.rules.limits != rules.limits;
                (limit_gap, has_other_limits, id.kind, shelf.access(number))
            });
            let candidate = |&(results, id): &(usize, TableId)| {
                let dtz = tables.iter().find(|(_, other)| Some(*other) == id.dtz());
                let dtz = dtz.map(|&(number, _)| number);
                Candidate { results, dtz }
            };
            let reach = match results.first() {
                Some(&(best, _)) => Some(Reach {
                    plies: 0,
                    access: shelf.access(best),
                }),
                None if rules.is_cyclic(sector) => None,
                None => routes.bridge(rules, sector),
            };
            routes.places[sector.number()] = routes.routes.len() as u16;
            routes.known_sectors.extend(reach.map(|_| sector));
            let candidates = results.iter().map(candidate).collect();
            routes.routes.push(Route { candidates, reach });
        }
        routes
    }

    /// The way to the tables through the sectors that its moves lead to.
    fn bridge(&self, rules: &TableRules, sector: Sector) -> Option<Reach> {
        let mut reach = Reach {
            plies: 1,
            access: Access::Memory,
        };
        for child in rules.children(sector) {
            let next = self.of(child).reach?;
            reach.plies = reach.plies.max(next.plies + 1);
            reach.access = reach.access.max(next.access);
        }
        (reach.plies <= LONGEST_BRIDGE).then_some(reach)
    }

    #[inline(always)]
    pub fn of(&self, sector: Sector) -> &Route {
        &self.routes[usize::from(self.places[sector.number()])]
    }
}
