//! Positions as text. Reads our spelling, MFEN, GBGP and Sanmill's; writes ours.

use nom::character::complete::{alphanumeric1, char, one_of, u32 as number};
use nom::combinator::all_consuming;
use nom::multi::separated_list0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::morris::FEWEST_STONES;
use super::notation::excerpt;
use super::tictactoe::has_line;
use super::{Player, Point, Position, Rules, Variant};

/// The largest ply count that a position string may state.
const LARGEST_COUNTER: u32 = 1_000_000;

/// Why a position was refused. Its message names the text and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad position '{text}': {reason}")]
pub struct PositionError {
    text: String,
    reason: String,
}

/// A position with the counters that a position string carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub position: Position,
    /// Plies since the last placement or capture.
    pub quiet_plies: u32,
    /// Plies since the start of the game.
    pub plies: u32,
}

/// A value, or the reason that the text gives none.
type Read<T> = Result<T, String>;

impl Rules {
    /// Reads a position in any of the four spellings.
    pub(crate) fn read_position(&self, text: &str) -> Result<Setup, PositionError> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let setup = match fields[..] {
            [] => Err("it is empty".into()),
            [first, ..] if first.starts_with("MFEN") => self.read_mfen(&fields),
            [only] if only.contains(':') => self.read_gbgp(only),
            [board, ..] if self.morris().is_some() && board.contains(['*', '@', 'O']) => {
                self.read_sanmill(&fields)
            }
            _ => self.read_ours(&fields),
        };
        setup
            .and_then(|setup| self.check_position(setup.position).map(|()| setup))
            .map_err(|reason| PositionError {
                text: excerpt(text.trim()),
                reason,
            })
    }

    /// Writes a position in our spelling, without counters.
    pub(crate) fn position_text(&self, position: Position) -> String {
        let layout = self.layout();
        let symbol = |player: Player| layout.symbols[player as usize];
        let cell = |point| position.stone_at(Point(point)).map_or('.', symbol);
        let groups: Vec<String> = layout
            .groups
            .iter()
            .map(|group| group.clone().map(cell).collect())
            .collect();
        let side = symbol(position.side_to_move()).to_ascii_lowercase();
        let [white, black] = Player::BOTH.map(|player| position.hand(player));
        match self.variant {
            Variant::TicTacToe => format!("{} {side}", groups.join("/")),
            _ => format!("{} {side} {white},{black}", groups.join("/")),
        }
    }

    /// Writes a position in our spelling, with the counters unless a reader would infer them.
    pub(crate) fn setup_text(&self, setup: Setup) -> String {
        let text = self.position_text(setup.position);
        if setup == self.setup(setup.position) {
            text
        } else {
            format!("{text} {} {}", setup.quiet_plies, setup.plies)
        }
    }

    /// A position with the counters it would have if every move so far had been a placement.
    pub(crate) fn setup(&self, position: Position) -> Setup {
        let placed = |player: Player| {
            u32::from(self.variant.hands()[player as usize].saturating_sub(position.hand(player)))
        };
        let placements = placed(Player::White) + placed(Player::Black);
        let parity = (placements + position.side_to_move() as u32) % 2;
        Setup {
            position,
            quiet_plies: 0,
            plies: placements + parity,
        }
    }

    fn read_ours(&self, fields: &[&str]) -> Read<Setup> {
        let stones = self.read_board(fields[0])?;
        let side = self.read_side(fields.get(1).ok_or("the side to move is missing")?)?;
        let (hands, counters) = if self.variant == Variant::TicTacToe {
            let left = |side: usize| self.variant.hands()[side].saturating_sub(count(stones[side]));
            ([left(0), left(1)], &fields[2..])
        } else {
            let hands = fields.get(2).ok_or("the hands are missing, as in 9,9")?;
            (self.read_hands(hands)?, &fields[3..])
        };
        let mut setup = self.setup(Position::new(stones, hands, side));
        if let Some(extra) = counters.get(2) {
            return Err(format!("'{}' is one field too many", excerpt(extra)));
        }
        for (counter, text) in [&mut setup.quiet_plies, &mut setup.plies]
            .into_iter()
            .zip(counters)
        {
            *counter = read_counter(text)?;
        }
        Ok(setup)
    }

    fn read_mfen(&self, fields: &[&str]) -> Read<Setup> {
        let [
            version,
            _,
            board,
            side,
            _,
            _,
            hands,
            removals,
            quiet,
            plies,
            _,
            ..,
        ] = fields[..]
        else {
            return Err(format!("MFEN has 11 fields, not {}", fields.len()));
        };
        if !version.starts_with("MFEN/1.") {
            return Err(format!("'{}' is not MFEN/1.0", excerpt(version)));
        }
        if removals != "-" {
            return Err(CAPTURE_PENDING.into());
        }
        self.read_ours(&[board, side, hands, quiet, plies])
    }

    fn read_gbgp(&self, text: &str) -> Read<Setup> {
        fn list(text: &str) -> IResult<&str, (char, Vec<&str>)> {
            preceded(
                char(':'),
                (one_of("wb"), separated_list0(char(','), alphanumeric1)),
            )
            .parse(text)
        }
        let (_, (side, first, second, move_number)) =
            all_consuming((alphanumeric1, list, list, preceded(char(':'), number)))
                .parse(text)
                .map_err(|_| "a GBGP position looks like w:wa1,d1:bb6,d6:3")?;
        if first.0 == second.0 {
            return Err("it lists one colour twice".into());
        }
        if !(1..=LARGEST_COUNTER / 2).contains(&move_number) {
            return Err(format!("move number {move_number} is out of range"));
        }
        let mut stones = [0; 2];
        for (colour, names) in [first, second] {
            for name in names {
                let point = self
                    .point(name)
                    .ok_or_else(|| format!("{} is not a point on this board", excerpt(name)))?;
                if (stones[0] | stones[1]) & point.bit() != 0 {
                    return Err(format!("{name} is listed twice"));
                }
                stones[usize::from(colour == 'b')] |= point.bit();
            }
        }
        let side = self.read_side(side)?;
        let plies = 2 * (move_number - 1) + side as u32;
        let left = |side: usize, placed: u32| {
            u32::from(self.variant.hands()[side]).saturating_sub(placed) as u8
        };
        let hands = [left(0, plies.div_ceil(2)), left(1, plies / 2)];
        Ok(Setup {
            position: Position::new(stones, hands, side),
            quiet_plies: 0,
            plies,
        })
    }

    fn read_sanmill(&self, fields: &[&str]) -> Read<Setup> {
        let [
            board,
            side,
            _,
            action,
            white,
            white_hand,
            black,
            black_hand,
            ref rest @ ..,
        ] = fields[..]
        else {
            return Err(format!(
                "Sanmill's spelling has 8 fields or more, not {}",
                fields.len()
            ));
        };
        if action == "r" {
            return Err(CAPTURE_PENDING.into());
        }
        // Sanmill lists the rings from the inside, each from the point after our first.
        let mut rings = Vec::new();
        for ring in board.rsplit('/') {
            let cell = |symbol| match symbol {
                'O' => Ok('W'),
                '@' => Ok('B'),
                '*' => Ok('.'),
                _ => Err(format!("{symbol:?} on the board is none of O, @ and *")),
            };
            let cells = ring
                .chars()
                .rev()
                .take(1)
                .chain(ring.chars())
                .take(ring.chars().count());
            rings.push(cells.map(cell).collect::<Read<String>>()?);
        }
        let hands = format!("{white_hand},{black_hand}");
        let mut setup = self.read_ours(&[&rings.join("/"), side, &hands])?;
        for (player, stated) in Player::BOTH.into_iter().zip([white, black]) {
            let seen = setup.position.stones(player).count_ones();
            if read_counter(stated)? != seen {
                return Err(format!(
                    "{player} has {seen} stones on the board, not {stated}"
                ));
            }
        }
        // Every form ends its numbers with the two counters; named fields may follow.
        let numbers: Vec<&&str> = rest
            .iter()
            .take_while(|field| !field.contains(':'))
            .collect();
        if let [_, .., quiet, move_number] = numbers[..] {
            setup.quiet_plies = read_counter(quiet)?;
            let moves_played = read_counter(move_number)?.saturating_sub(1);
            let plies = 2 * moves_played + setup.position.side_to_move() as u32;
            setup.plies = plies.min(LARGEST_COUNTER);
        }
        Ok(setup)
    }

    fn read_board(&self, text: &str) -> Read<[u32; 2]> {
        let layout = self.layout();
        let (groups, length) = (layout.groups.len(), layout.groups[0].len());
        if !text
            .split('/')
            .map(|group| group.chars().count())
            .eq(vec![length; groups])
        {
            return Err(format!(
                "the board of {} is {groups} groups of {length} points, with slashes between",
                self.variant
            ));
        }
        let mut stones = [0; 2];
        let [white, black] = layout.symbols;
        for (point, cell) in layout
            .points()
            .zip(text.chars().filter(|&cell| cell != '/'))
        {
            match cell.to_ascii_uppercase() {
                '.' => {}
                symbol if symbol == white => stones[0] |= point.bit(),
                symbol if symbol == black => stones[1] |= point.bit(),
                _ => {
                    return Err(format!(
                        "{cell:?} on the board is none of {white}, {black} and ."
                    ));
                }
            }
        }
        Ok(stones)
    }

    fn read_side(&self, text: &str) -> Read<Player> {
        let letters = self
            .layout()
            .symbols
            .map(|symbol| symbol.to_ascii_lowercase().to_string());
        let [white, black] = &letters;
        Player::BOTH
            .into_iter()
            .find(|&player| text.eq_ignore_ascii_case(&letters[player as usize]))
            .ok_or_else(|| {
                format!(
                    "the side to move is {white} or {black}, not '{}'",
                    excerpt(text)
                )
            })
    }

    fn read_hands(&self, text: &str) -> Read<[u8; 2]> {
        let most = self.variant.hands()[0];
        let hand = |text: &str| text.parse().ok().filter(|&hand| hand <= most);
        text.split_once(',')
            .and_then(|(white, black)| Some([hand(white)?, hand(black)?]))
            .ok_or_else(|| {
                format!(
                    "the hands are two numbers from 0,0 to {most},{most}, not '{}'",
                    excerpt(text)
                )
            })
    }

    /// Refuses what the rules cannot make sense of. Merely unreachable positions are welcome.
    fn check_position(&self, position: Position) -> Read<()> {
        let mover = position.side_to_move();
        for player in Player::BOTH {
            let total = count(position.stones(player)) + position.hand(player);
            let most = self.variant.hands()[player as usize];
            if total > most || (self.variant == Variant::Three && total < most) {
                return Err(format!(
                    "{player} has {total} stones on the board and in hand, but plays with {most}"
                ));
            }
        }
        if self.morris().is_some() {
            if position.my_total().max(position.their_total()) < FEWEST_STONES {
                return Err("both sides have fewer than three stones".into());
            }
        } else if has_line(position.mine()) {
            return Err(format!(
                "{mover} has a line already, so it cannot be {mover}'s turn"
            ));
        } else if self.variant == Variant::TicTacToe {
            let [crosses, noughts] = Player::BOTH.map(|player| count(position.stones(player)));
            if crosses != noughts + mover as u8 {
                return Err("X moves first and the sides take turns, so the counts are off".into());
            }
        }
        Ok(())
    }
}

const CAPTURE_PENDING: &str =
    "a capture is pending, but a move is a whole turn: give the position before or after it";

fn count(stones: u32) -> u8 {
    stones.count_ones() as u8
}

fn read_counter(text: &str) -> Read<u32> {
    let counter = text
        .parse()
        .ok()
        .filter(|&counter| counter <= LARGEST_COUNTER);
    counter.ok_or_else(|| {
        format!(
            "'{}' is not a number from 0 to {LARGEST_COUNTER}",
            excerpt(text)
        )
    })
}
