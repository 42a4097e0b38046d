//! The tables of small regional games, against a plain exhaustive search.

use moara::{Player, Wdl};
use tempfile::TempDir;

use super::exhaustive::{ANY_LENGTH, Exhaustive};
use super::*;

/// So short a limit keeps the searches small, and decides many results.
const LIMIT: &str = "MoveLimit=3";
/// After the first number of games, more are played only until enough has been compared.
const GAMES: [usize; 2] = [15, 1000];
const BUDGET: u32 = 3000;

/// The moves that were compared, and the results among them.
#[derive(Debug, Default)]
struct Compared {
    placing: usize,
    sliding: usize,
    /// In positions that have more to them than stones, hands and side.
    with_state: usize,
    results: [usize; 3],
}

fn searched(game: &Referee, search: &mut Exhaustive, mv: Move) -> Option<Wdl> {
    let mover = game.position().side_to_move();
    let mut wins = |side: Player| search.wins(side, ANY_LENGTH, Some(mv));
    Some(match (wins(mover)?, wins(mover.opponent())?) {
        (true, _) => Wdl::Win,
        (_, true) => Wdl::Loss,
        _ => Wdl::Draw,
    })
}

/// The stages of a game in which captures are liked, the last first.
fn backwards(mut game: Referee, rng: &mut fastrand::Rng) -> Vec<Referee> {
    let mut stages = Vec::new();
    while game.outcome().is_none() {
        stages.push(game.clone());
        let mut captures = game.legal_moves();
        captures.retain(|mv| mv.capture().is_some() && rng.bool());
        game.play(
            rng.choice(captures)
                .unwrap_or_else(|| random_move(&game, rng)),
        )
        .unwrap();
    }
    stages.reverse();
    stages
}

/// Solves the game, and compares every move of some games from `starts`, from their ends back for
/// as long as both the tables and the search can tell.
fn compare(variant: Variant, house_rules: &str, starts: &[&str], is_enough: fn(&Compared) -> bool) {
    let folder = TempDir::new().unwrap();
    let mut rules = Rules::new(variant);
    let mut solve = common::moara();
    solve
        .args(["solve", "--game", variant.name(), "--tables"])
        .arg(folder.path());
    for rule in house_rules.split(' ').chain([LIMIT, "Repetition=false"]) {
        let (name, value) = rule.split_once('=').unwrap();
        rules.set(name, value).unwrap();
        solve.args(["--rule", rule]);
    }
    let output = solve.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let has_placing = !String::from_utf8(output.stdout)
        .unwrap()
        .contains("Only the sliding");
    let mut engine = engine(&format!(
        "TablePath={},OwnBook=false,OwnEndgames=false",
        folder.path().display()
    ));
    // Its own game is still nine, for which the folder has nothing.
    engine.take_warnings();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut compared = Compared::default();
    for number in 0..GAMES[1] {
        let has_all_results = compared.results.iter().all(|&count| count > 0);
        if number >= GAMES[0] && has_all_results && is_enough(&compared) {
            break;
        }
        let start = match starts.get(number % starts.len().max(1)) {
            Some(fen) => Referee::from_fen(rules, fen).unwrap(),
            None => Referee::new(rules),
        };
        'game: for game in backwards(start, &mut rng) {
            let position = game.position();
            let in_hands = position.hand(Player::White) + position.hand(Player::Black);
            let mut search = Exhaustive::new(&game, BUDGET);
            for (mv, exact) in engine.probe(&game) {
                let place = format!(
                    "{variant} {house_rules}: {} {}",
                    game.fen(),
                    rules.move_text(mv)
                );
                let Some(exact) = exact else {
                    assert!(!has_placing && in_hands > 0, "{place}");
                    break 'game;
                };
                let Some(wdl) = searched(&game, &mut search, mv) else {
                    break 'game;
                };
                assert_eq!(exact.wdl, wdl, "{place}");
                compared.placing += usize::from(in_hands > 0);
                compared.sliding += usize::from(in_hands == 0);
                compared.with_state += usize::from(game.fen().contains('='));
                compared.results[wdl as usize] += 1;
            }
        }
    }
    assert_eq!(engine.take_warnings(), [""; 0]);
    let has_all_results = compared.results.iter().all(|&count| count > 0);
    assert!(
        has_all_results && is_enough(&compared),
        "{variant} {house_rules}: {compared:?}"
    );
}

#[test]
fn the_nine_games_with_four_stones_agree() {
    use Variant::*;
    for variant in [
        Morabaraba, Nerenchi, Dooz, MulMulan, ElFilja, ChengSanQi, ChamGonu, ZhiQi, DaSanQi,
    ] {
        // Flying would make the searches far too wide.
        compare(variant, "Stones=4 Flying=false", &[], |it| {
            it.placing > 100 && it.sliding > 100
        });
    }
}

/// Two rings leave room for the stones that it takes to fill the board, or to close two mills.
#[test]
fn their_rules_agree_on_two_rings() {
    for house_rules in [
        "Stones=8 BlackSlidesFirst=true TakeFromMillsAlways=true FullBoard=loss",
        "Stones=8 MillWhilePlacing=hand FullBoard=one-removal",
        "Stones=6 MillWhilePlacing=count",
        "Stones=8 TakePerMill=true FullBoard=black-removes-first",
        "Stones=7 Intervention=true",
    ] {
        compare(Variant::Six, house_rules, &[], |it| it.placing > 100);
    }
}

#[test]
fn the_swing_ban_agrees() {
    let swings = [
        "WWWBB.B./W.WB..B. w 0,0",
        "WWW.BBB./W.W.B.B. w 0,0",
        "WWWWBBB./W.W.B.BB b 0,0",
        "WWW.B.../W.WB..BB w 0,0",
    ];
    compare(Variant::Six, "SwingBan=true", &swings, |it| {
        it.with_state > 100
    });
}

#[test]
fn a_slide_that_closes_two_mills_agrees() {
    let starts = [".WW.BB.W/W...BBB./W....... w 0,0"];
    compare(Variant::DaSanQi, "Stones=5", &starts, |it| it.sliding > 100);
}
