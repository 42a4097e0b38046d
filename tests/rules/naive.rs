//! The move generator against a slow one that knows the boards only as lists of names, and plays
//! one token at a time.

use std::collections::{BTreeSet, HashMap};

use moara::{Player, Referee, Variant};
use proptest::prelude::*;

use crate::{any_rules, in_random_game, mixtures, random_move, seeded};

const RINGS: &str = "a7 d7 g7,b6 d6 f6,c5 d5 e5,c3 d3 e3,b2 d2 f2,a1 d1 g1,\
    a1 a4 a7,b2 b4 b6,c3 c4 c5,e3 e4 e5,f2 f4 f6,g1 g4 g7,d1 d2 d3,d5 d6 d7,a4 b4 c4,e4 f4 g4";
const DIAGONALS: &str = ",a7 b6 c5,g7 f6 e5,a1 b2 c3,g1 f2 e3";
const SIX: &str = "a5 c5 e5,e5 e3 e1,e1 c1 a1,a1 a3 a5,b4 c4 d4,d4 d3 d2,d2 c2 b2,b2 b3 b4,\
    c5 c4,e3 d3,c1 c2,a3 b3";

type Name = &'static str;
type Names = BTreeSet<Name>;
type Step = (Option<Name>, Name);

/// Pairs are White's and Black's.
#[derive(Clone, Default)]
struct Naive {
    switches: HashMap<Name, Name>,
    lines: Vec<Vec<Name>>,
    is_lasker: bool,
    stones: [Names; 2],
    hands: [usize; 2],
    me: usize,
    marks: Names,
    spent: [Names; 2],
    last_mill: [Option<Step>; 2],
    owed: [usize; 2],
    flanked: Names,
    removes_own: bool,
    is_placing: bool,
    turns: usize,
}

impl Naive {
    fn new(variant: Variant, switches: &[(Name, Name)]) -> Self {
        let switches: HashMap<_, _> = switches.iter().copied().collect();
        let drawing: &[&str] = match (variant, switches.get("Diagonals")) {
            (Variant::Six, _) => &[SIX],
            (_, Some(&"true")) => &[RINGS, DIAGONALS],
            _ => &[RINGS],
        };
        let lines = drawing
            .iter()
            .flat_map(|part| part.split(','))
            .filter(|line| !line.is_empty());
        Self {
            lines: lines.map(|line| line.split(' ').collect()).collect(),
            is_lasker: variant == Variant::Lasker,
            hands: [switches
                .get("Stones")
                .map_or(6, |count| count.parse().unwrap()); 2],
            switches,
            ..Self::default()
        }
    }

    fn is(&self, name: Name, value: Name) -> bool {
        self.switches.get(name) == Some(&value)
    }

    fn on(&self, name: Name) -> bool {
        self.is(name, "true")
    }

    fn empty(&self) -> Names {
        let taken = |point: &Name| {
            self.marks.contains(point) || self.stones.iter().any(|set| set.contains(point))
        };
        self.lines
            .concat()
            .into_iter()
            .filter(|point| !taken(point))
            .collect()
    }

    fn mills(&self, stones: &Names) -> Vec<Vec<Name>> {
        let is_full =
            |line: &&Vec<Name>| line.len() == 3 && line.iter().all(|point| stones.contains(point));
        self.lines.iter().filter(is_full).cloned().collect()
    }

    fn in_mill(&self, stones: &Names, point: Name) -> bool {
        self.mills(stones).concat().contains(&point)
    }

    fn takeable(&self, owner: usize) -> Names {
        let stones = &self.stones[owner];
        let loose: Names = stones
            .iter()
            .copied()
            .filter(|point| !self.in_mill(stones, point))
            .collect();
        let all = self.on("TakeFromMillsAlways")
            || loose.is_empty() && !self.is("TakeFromMills", "false");
        if all { stones.clone() } else { loose }
    }

    fn total(&self, side: usize) -> usize {
        self.stones[side].len() + self.hands[side]
    }

    fn is_decided(&self) -> bool {
        self.total(0).min(self.total(1)) < 3
    }

    fn steps(&self) -> Vec<Step> {
        let (mine, hand) = (&self.stones[self.me], self.hands[self.me]);
        let flies = self.on("Flying")
            && self.total(self.me) == 3
            && (hand == 0 || self.on("FlyingCountsHand"));
        let mut steps = Vec::new();
        for to in self.empty() {
            steps.extend((hand > 0).then_some((None, to)));
            for &from in mine.iter().filter(|_| hand == 0 || self.is_lasker) {
                let mut pairs = self.lines.iter().flat_map(|line| line.windows(2));
                let is_linked = pairs.any(|pair| pair.contains(&from) && pair.contains(&to));
                let moved = &(mine - &[from].into()) | &[to].into();
                let swings = self.on("SwingBan")
                    && !self.on("OneTimeMills")
                    && self.last_mill[self.me] == Some((Some(to), from))
                    && self.in_mill(mine, from)
                    && self.in_mill(&moved, to);
                steps.extend(((flies || is_linked) && !swings).then_some((Some(from), to)));
            }
        }
        steps
    }

    fn step(&mut self, (from, to): Step) {
        let (me, you) = (self.me, 1 - self.me);
        self.is_placing = self.hands[me] > 0;
        match from {
            Some(from) => self.stones[me].retain(|&stone| stone != from),
            None => self.hands[me] -= 1,
        }
        self.stones[me].insert(to);
        let mut mills = self.mills(&self.stones[me]);
        mills.retain(|mill| {
            mill.contains(&to) && !mill.iter().all(|point| self.spent[me].contains(point))
        });
        if self.on("OneTimeMills") {
            self.spent[me].extend(mills.concat());
        }
        // The lines across the rings come last.
        let is_between = |line: &&Vec<Name>| {
            line.len() == 3
                && line[1] == to
                && [line[0], line[2]]
                    .iter()
                    .all(|end| self.stones[you].contains(end))
        };
        let line = self
            .lines
            .iter()
            .rfind(is_between)
            .filter(|_| self.on("Intervention"));
        self.flanked = &line.into_iter().flatten().copied().collect() & &self.takeable(you);
        if !mills.is_empty() || from.is_some() && self.flanked.is_empty() {
            self.last_mill[me] = (!mills.is_empty()).then_some((from, to));
        }
        let mut earned = if self.on("TakePerMill") {
            mills.len()
        } else {
            mills.len().min(1)
        };
        let (action, mut again) = (self.switches["MillWhilePlacing"], false);
        if from.is_none() && earned > 0 && action != "take" && action != "mark" {
            let paid = if action == "count" {
                0
            } else {
                earned.min(self.hands[you])
            };
            self.hands[you] -= paid;
            again = action == "hand-and-again" && paid == earned;
            earned = if action == "count" { 0 } else { earned - paid };
            self.flanked.clear();
        }
        self.owed[me] = match from.is_none() && self.on("TakePerMill") {
            true => earned + self.flanked.len(),
            false => earned.max(self.flanked.len()),
        };
        self.go_on(again);
    }

    fn targets(&self) -> Names {
        match self.owed[self.me] > self.flanked.len() {
            true => self.takeable(self.me ^ usize::from(!self.removes_own)),
            false => self.flanked.clone(),
        }
    }

    fn remove(&mut self, victim: Name) {
        self.stones
            .iter_mut()
            .for_each(|set| set.retain(|&stone| stone != victim));
        if self.is_placing && self.is("MillWhilePlacing", "mark") {
            self.marks.insert(victim);
        }
        self.owed[self.me] = match self.flanked.remove(victim) {
            true => self.flanked.len(),
            false => self.owed[self.me] - 1 - std::mem::take(&mut self.flanked).len(),
        };
        self.go_on(false);
    }

    fn go_on(&mut self, again: bool) {
        if !self.is_decided() && !self.targets().is_empty() {
            return;
        }
        (self.owed[self.me], self.turns) = (0, self.turns + 1);
        self.me ^= usize::from(!again || self.is_decided());
        if std::mem::take(&mut self.is_placing) && self.hands == [0, 0] && !self.is_decided() {
            self.end_placing();
        }
        while !self.is_decided() && self.owed[self.me] > 0 && self.targets().is_empty() {
            (self.owed[self.me], self.me) = (0, 1 - self.me);
        }
        self.removes_own &= self.owed != [0, 0];
    }

    fn end_placing(&mut self) {
        self.marks.clear();
        let black_first = usize::from(self.on("BlackSlidesFirst"));
        let goes_on = match self.switches["MillWhilePlacing"] {
            "hand-and-again" => self.on("TakePerMill") || self.is_lasker,
            action => action == "take" || action == "hand",
        };
        if black_first == 1 || !goes_on {
            self.me = black_first;
        }
        if self.is("MillWhilePlacing", "count") {
            let [white, black] = [0, 1].map(|side| self.mills(&self.stones[side]).len());
            let least = white.min(black).max(1);
            self.owed = [
                least + usize::from(white > black),
                least + usize::from(black > white),
            ];
            self.removes_own = white + black == 0;
        } else if self.empty().is_empty() {
            (self.me, self.owed) = match self.switches["FullBoard"] {
                "draw" => (self.me, [0, 0]),
                "loss" => (0, [0, 0]),
                "white-removes-first" => (0, [1, 1]),
                "black-removes-first" => (1, [1, 1]),
                _ => (black_first, [1 - black_first, black_first]),
            };
        }
    }

    /// Each whole turn as its step, which may be empty, and its victims.
    fn turns(&self) -> BTreeSet<(String, Names)> {
        let mut partial = Vec::new();
        match (self.is_decided(), self.owed[self.me]) {
            (true, _) => {}
            (false, 1..) => partial.push(((String::new(), Names::new()), self.clone())),
            (false, 0) => partial.extend(self.steps().into_iter().map(|(from, to)| {
                let mut next = self.clone();
                next.step((from, to));
                let text = from.map_or(to.into(), |from| format!("{from}-{to}"));
                ((text, Names::new()), next)
            })),
        }
        let (mut seen, mut whole) = (BTreeSet::new(), BTreeSet::new());
        while let Some((turn, now)) = partial.pop() {
            if now.turns > self.turns {
                whole.insert(turn);
            } else if seen.insert(turn.clone()) {
                partial.extend(now.targets().into_iter().map(|victim| {
                    let mut next = now.clone();
                    next.remove(victim);
                    ((turn.0.clone(), &turn.1 | &[victim].into()), next)
                }));
            }
        }
        whole
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn any_mixture_of_switches_plays_like_the_naive_generator(
        (rules, switches) in mixtures(&[Variant::Nine, Variant::Nine, Variant::Lasker, Variant::Six]),
        seed: u64,
    ) {
        let (mut game, mut naive) = (Referee::new(rules), Naive::new(rules.variant, &switches));
        let name = |point| rules.point_name(point);
        for _ in 0..70 {
            let turns = Vec::from_iter(game.legal_moves().into_iter().map(|mv| {
                let step = rules.move_text(mv).split('x').next().unwrap().to_owned();
                (step, mv.captures().map(name).collect::<Names>())
            }));
            prop_assert_eq!(turns.len(), naive.turns().len(), "{}", game.fen());
            prop_assert_eq!(BTreeSet::from_iter(turns), naive.turns(), "{}", game.fen());
            prop_assert_eq!(game.position().side_to_move(), [Player::White, Player::Black][naive.me]);
            let Some(mv) = random_move(&game, seed) else { break };
            game.play(mv).unwrap();
            if !mv.is_removal() {
                naive.step((mv.from().map(name), name(mv.to())));
            }
            for victim in mv.captures().map(name) {
                prop_assert!(naive.targets().contains(victim), "{}", rules.move_text(mv));
                naive.remove(victim);
            }
        }
    }

    #[test]
    fn every_position_has_a_move_or_a_result_and_perft_counts_whole_turns(rules in any_rules(), seed: u64) {
        in_random_game(rules, seed, |game| {
            let (mut game, mut replies) = (game.clone(), 0);
            let is_won = game.outcome().is_some_and(|outcome| outcome.winner.is_some());
            match game.legal_moves().len() {
                0 => assert!(game.outcome().is_some(), "{}", game.fen()),
                100.. => return,
                _ => assert!(!is_won),
            }
            for mv in game.legal_moves() {
                game.play(mv).unwrap();
                replies += game.legal_moves().len() as u64;
                game.undo();
            }
            assert_eq!(game.perft(2), replies, "{}", game.fen());
        });
    }
}
