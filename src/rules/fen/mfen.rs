//! MFEN 1.0, of the Mill Interchange Format: `MFEN/1.0 mill24-state-v1 BOARD SIDE PHASE ACTION
//! HANDS OBLIGATIONS QUIET PLIES OUTCOME [KEY=VALUE...]`. It states several things twice, and a
//! text that contradicts itself or the rules is refused.

use super::{
    PositionFault, Read, Setup, ours, read_counter, read_owed, read_pair, read_point, side_letter,
    soundness,
};
use crate::rules::morris::{MillWhilePlacing, Regional};
use crate::rules::{Move, Outcome, Player, Point, Position, Reason, Rules, excerpt};

const HEADER: [&str; 2] = ["MFEN/1.0", "mill24-state-v1"];

/// The reasons for a result that only the position can give, and so must bear out.
const REASONS_ON_THE_BOARD: [Reason; 3] =
    [Reason::TooFewStones, Reason::Blocked, Reason::FullBoard];
/// The reasons that are taken on the text's word.
const OTHER_REASONS: [&str; 6] = [
    reason_word(Reason::MoveLimit),
    reason_word(Reason::Repetition),
    "no-legal-primary-action",
    "agreement",
    "resignation",
    "adjudication",
];

const fn reason_word(reason: Reason) -> &'static str {
    match reason {
        Reason::TooFewStones => "fewer-than-minimum",
        Reason::Blocked => "no-legal-move",
        Reason::FullBoard => "board-full",
        Reason::Repetition => "repetition",
        Reason::MoveLimit => "no-progress",
        Reason::Line => "x-line",
    }
}

pub fn read(rules: &Rules, fields: &[&str]) -> Result<Setup, PositionFault> {
    let [
        version,
        profile,
        board,
        side,
        phase,
        action,
        hands,
        obligations,
        quiet,
        plies,
        outcome,
        ref extensions @ ..,
    ] = fields[..]
    else {
        return Err(format!("MFEN has 11 fields, not {}", fields.len()).into());
    };
    if let Some((given, known)) = [version, profile]
        .into_iter()
        .zip(HEADER)
        .find(|(a, b)| a != b)
    {
        return Err(format!("'{}' is not {known}", excerpt(given)).into());
    }
    let game = rules.regional().ok_or("MFEN is for the games on rings")?;
    let quiet_plies = read_counter(quiet)?;
    let mut plies = read_counter(plies)?;
    let winner = read_winner(outcome)?;
    // A finished game names no side. The loser could not move, and after a draw the count tells.
    let mover = match winner {
        None => ours::read_side(rules, side)?,
        Some(winner) => winner.map_or(Player::BOTH[plies as usize % 2], Player::opponent),
    };
    let mut position = ours::read_board(rules, board)?.with(ours::read_hands(rules, hands)?, mover);
    read_extensions(rules, &game, &mut position, extensions)?;

    let expected = match (winner, obligations) {
        (Some(_), _) => ["-", "o", "o", "-"],
        (None, "-") if position.hand(mover) > 0 => [side, "p", "p", "-"],
        (None, "-") => [side, "m", "m", "-"],
        (None, _) if position.hand(mover) > 0 || phase == "p" => [side, "p", "r", obligations],
        (None, _) => [side, "m", "r", obligations],
    };
    let stated = ["side", "phase", "action", "obligations"].into_iter().zip([
        side,
        phase,
        action,
        obligations,
    ]);
    if let Some(((name, given), expected)) = stated.zip(expected).find(|((_, a), b)| a != b) {
        return Err(format!(
            "its {name} must be '{expected}' here, not '{}'",
            excerpt(given)
        )
        .into());
    }
    if obligations == "-" {
        position = soundness::accept(rules, position)?;
    } else {
        position.debt.while_placing = phase == "p";
        position = read_obligations(rules, &game, position, obligations)?;
        // MFEN has counted the step of a turn that is still under way.
        plies = plies.saturating_sub(is_after_step(&game, position).into());
    }
    let setup = Setup {
        position,
        quiet_plies,
        plies,
    };
    let by_rules = outcome_text(rules.verdict(setup, 1));
    let is_on_board = outcome == "-"
        || REASONS_ON_THE_BOARD
            .iter()
            .any(|&reason| outcome.ends_with(reason_word(reason)));
    if is_on_board && outcome != by_rules {
        return Err(
            format!("under these rules its outcome is '{by_rules}', not '{outcome}'").into(),
        );
    }
    Ok(setup)
}

/// `None` while the game goes on, and then its winner, if it has one.
fn read_winner(outcome: &str) -> Read<Option<Option<Player>>> {
    let is_reason = |reason: &str| {
        REASONS_ON_THE_BOARD.map(reason_word).contains(&reason)
            || OTHER_REASONS.contains(&reason)
            || reason.starts_with("x-")
    };
    match outcome
        .split_once(':')
        .filter(|(_, reason)| is_reason(reason))
    {
        None if outcome == "-" => Ok(None),
        Some(("w", _)) => Ok(Some(Some(Player::White))),
        Some(("b", _)) => Ok(Some(Some(Player::Black))),
        Some(("d", _)) => Ok(Some(None)),
        _ => Err(format!("'{}' is no outcome", excerpt(outcome))),
    }
}

fn outcome_text(outcome: Option<Outcome>) -> String {
    outcome.map_or("-".into(), |Outcome { winner, reason }| {
        format!(
            "{}:{}",
            winner.map_or('d', side_letter),
            reason_word(reason)
        )
    })
}

fn read_extensions(
    rules: &Rules,
    game: &Regional,
    position: &mut Position,
    fields: &[&str],
) -> Read<()> {
    let slide = |text: &str| match text.split_once(',') {
        Some(("-", "-")) => Ok(0),
        Some((from, to)) => {
            Ok(Move::slide(read_point(rules, from)?, read_point(rules, to)?).bits())
        }
        None => Err(format!("'{}' is no last mill", excerpt(text))),
    };
    // MFEN spends lines, and these rules spend points, so only some of its sets can be said here.
    let spent = |text: &str| {
        let used = u32::from_str_radix(text, 16)
            .map_err(|_| format!("'{}' is no set of lines", excerpt(text)))?;
        let points =
            (lines(rules).filter(|(id, _)| used & id != 0)).fold(0, |set, (_, line)| set | line);
        let fault = || {
            format!(
                "the lines {} are not all those among their points",
                excerpt(text)
            )
        };
        (used_lines(rules, points) == used)
            .then_some(points)
            .ok_or_else(fault)
    };
    let mut last_key = "";
    for field in fields {
        let (key, value) = field.split_once('=').unwrap_or(("", ""));
        match key {
            "lm" if game.swing_ban => position.last_mill = read_pair(value, ';', slide)?,
            "ul" if game.one_time_mills => position.spent = read_pair(value, ',', spent)?,
            "pc" => drop(read_pair(value, ',', read_counter)?),
            _ if key.starts_with("x-") => {}
            _ => return Err(format!("these rules have no use for '{}'", excerpt(field))),
        }
        if std::mem::replace(&mut last_key, key) >= key {
            return Err(format!("'{}' is repeated or out of order", excerpt(field)));
        }
    }
    if game.one_time_mills {
        position.last_mill = [0, 0];
    }
    Ok(())
}

/// Each line's bit, and its points.
fn lines(rules: &Rules) -> impl Iterator<Item = (u32, u32)> {
    let lines = rules.layout().lines.iter().enumerate();
    lines.map(|(id, line)| (1 << id, line.iter().map(|&point| Point(point).bit()).sum()))
}

fn used_lines(rules: &Rules, spent: u32) -> u32 {
    lines(rules)
        .filter(|&(_, line)| spent & line == line)
        .map(|(id, _)| id)
        .sum()
}

/// A set of points as MFEN numbers them.
fn targets_text(rules: &Rules, set: u32) -> String {
    let bits = rules.layout().points().enumerate();
    let bits = bits.map(|(bit, point)| u32::from(set & point.bit() != 0) << bit);
    format!("{:06x}", bits.sum::<u32>())
}

/// Branches, of which the mover chooses one, each a sequence of
/// `actor:cause:zone:owner:count:targets:next`.
fn read_obligations(
    rules: &Rules,
    game: &Regional,
    mut position: Position,
    text: &str,
) -> Result<Position, PositionFault> {
    let mover = position.side_to_move();
    let mut from_hand = 0;
    let mut goes_again = false;
    for branch in text.split('|') {
        for (place, obligation) in branch.split(';').enumerate() {
            let fault = |what: &str| format!("the obligation '{}' {what}", excerpt(obligation));
            let [actor, cause, zone, owner, count, targets, next] =
                Vec::from_iter(obligation.split(':'))[..]
            else {
                return Err(fault("does not have seven parts").into());
            };
            let actor = ours::read_side(rules, actor)?;
            let owner = ours::read_side(rules, owner)?;
            let count = read_owed(count)?;
            let takeable = game.morris.victims(position.plain.stones(owner));
            let is_hand_rule = matches!(
                game.mill_while_placing,
                MillWhilePlacing::Hand | MillWhilePlacing::HandAndAgain
            );
            let is_last = place + 1 == branch.split(';').count();
            if place == 0 && actor != mover
                || count == 0
                || !["w", "b", "q"].contains(&next)
                || is_last == (next == "q")
            {
                return Err(fault("is not for the side to move, or not in sequence").into());
            }
            let debt = &mut position.debt;
            match (cause, zone, place) {
                ("mill", "h", 0) if is_hand_rule && targets == "-" && owner != actor => {
                    from_hand = count;
                    goes_again = next.starts_with(side_letter(mover));
                    continue;
                }
                ("intervention", "b", 0) => {
                    let bits =
                        u32::from_str_radix(targets, 16).map_err(|_| fault("has no targets"))?;
                    let flanked = rules
                        .layout()
                        .points()
                        .enumerate()
                        .filter(|(bit, _)| bits >> bit & 1 != 0);
                    debt.flanked = flanked.map(|(_, point)| point.bit()).sum();
                }
                ("mill" | "mill-count" | "board-full", "b", 0)
                    if targets == targets_text(rules, takeable) => {}
                ("mill" | "mill-count" | "board-full", "b", 1..) if targets == "~" => {}
                _ => return Err(fault("is not one that these rules give here").into()),
            }
            debt.of_own_stones |= actor == owner;
            // Without a stone for each mill, an intervention wastes the mill.
            let owed = &mut debt.owed[actor as usize];
            *owed = if game.take_per_mill {
                owed.saturating_add(count)
            } else {
                count.max(*owed)
            };
        }
    }
    if from_hand == 0 {
        return soundness::accept(rules, position);
    }
    if from_hand > position.hand(mover.opponent()) {
        return Err("it takes more stones from the hand than there are".into());
    }
    position.plain = position.plain.without_their_hand(from_hand);
    position.debt.while_placing = position.owed(mover) > 0;
    soundness::check(rules, position)?;
    position.debt.while_placing = true;
    Ok(game.settled(position, goes_again))
}

/// Whether the removals owed were earned by the mover's step. The others come between turns; of
/// those, a single last one cannot be told from a mill's.
fn is_after_step(game: &Regional, position: Position) -> bool {
    let debt = position.debt;
    let mover = position.side_to_move();
    let most = if game.take_per_mill { 3 } else { 1 };
    let is_earned = !debt.of_own_stones
        && position.owed(mover.opponent()) == 0
        && (1..=most).contains(&position.owed(mover))
        && game.morris.empty(position.plain) != 0;
    debt.while_placing || debt.flanked != 0 || is_earned
}

fn write_obligations(rules: &Rules, game: &Regional, position: Position) -> String {
    let debt = position.debt;
    let mover = position.side_to_move();
    let mine = position.owed(mover);
    let theirs = position.owed(mover.opponent());
    let obligation = |actor: Player, cause: &str, count: u8, targets: &str, next: char| {
        let owner = side_letter(if debt.of_own_stones {
            actor
        } else {
            actor.opponent()
        });
        format!(
            "{}:{cause}:b:{owner}:{count}:{targets}:{next}",
            side_letter(actor)
        )
    };
    let cause = match game.mill_while_placing {
        _ if is_after_step(game, position) => "mill",
        MillWhilePlacing::Count => "mill-count",
        _ => "board-full",
    };
    let between = debt.flanked.count_ones() as u8;
    let opponent = side_letter(mover.opponent());
    let targets = targets_text(rules, game.removable(position));
    let mut branches = Vec::new();
    if between > 0 {
        let flanked = targets_text(rules, debt.flanked);
        branches.push(obligation(
            mover,
            "intervention",
            between,
            &flanked,
            opponent,
        ));
    }
    if theirs > 0 {
        let second = obligation(mover.opponent(), cause, theirs, "~", side_letter(mover));
        branches.push(obligation(mover, cause, mine, &targets, 'q') + ";" + &second);
    } else if mine > between {
        branches.push(obligation(mover, cause, mine - between, &targets, opponent));
    }
    branches.join("|")
}

pub fn write(rules: &Rules, setup: Setup, outcome: Option<Outcome>) -> String {
    let game = rules
        .regional()
        .expect("only boards of three rings are written");
    let position = setup.position;
    let mover = position.side_to_move();
    let phase = if position.hand(mover) > 0 || position.debt.while_placing {
        'p'
    } else {
        'm'
    };
    let (state, obligations) = match (outcome, side_letter(mover), position.owed(mover)) {
        (Some(_), ..) => ("- o o".into(), "-".into()),
        (None, side, 0) => (format!("{side} {phase} {phase}"), "-".into()),
        (None, side, _) => (
            format!("{side} {phase} r"),
            write_obligations(rules, &game, position),
        ),
    };
    let [white, black] = Player::BOTH.map(|player| position.hand(player));
    let mut text = format!(
        "{} {} {state} {white},{black} {obligations} {} {} {}",
        HEADER.join(" "),
        ours::write_board(rules, position),
        setup.quiet_plies,
        setup.plies + u32::from(is_after_step(&game, position)),
        outcome_text(outcome)
    );
    if game.swing_ban {
        let slide = |player| {
            (position.last_mill(player))
                .map_or("-,-".into(), |mv| rules.move_text(mv).replace('-', ","))
        };
        text += &format!(" lm={}", Player::BOTH.map(slide).join(";"));
    }
    if game.one_time_mills {
        let digits = rules.layout().lines.len().div_ceil(4);
        let used = position
            .spent
            .map(|spent| format!("{:0digits$x}", used_lines(rules, spent)));
        text += &format!(" ul={}", used.join(","));
    }
    text
}
