//! What each kind of engine has to be told.

use anyhow::{Result, bail, ensure};

use super::clock::{Clock, TimeControl};
use crate::protocol::Dialect;
use crate::rules::{Move, Player, Point, Referee, Rules, Setup, Variant, excerpt, points};

/// Sanmill's defaults cap its depth and make it play for a draw.
const SANMILL_FULL_STRENGTH: [(&str, &str); 5] = [
    ("SkillLevel", "30"),
    ("DeveloperMode", "false"),
    ("DrawOnHumanExperience", "false"),
    ("IDSEnabled", "true"),
    ("MoveTimeMs", "0"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Proto {
    #[default]
    Uci,
    Ugi,
    Gbgp,
    /// UCI in which a capture is a token, and a search, of its own.
    Sanmill,
}

impl Proto {
    pub fn parse(name: &str) -> Result<Self> {
        let all = [Self::Uci, Self::Ugi, Self::Gbgp, Self::Sanmill];
        match all
            .into_iter()
            .find(|proto| proto.name().eq_ignore_ascii_case(name))
        {
            Some(proto) => Ok(proto),
            None => bail!(
                "proto is uci, ugi, gbgp or sanmill, not '{}'",
                excerpt(name)
            ),
        }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Sanmill {
            "sanmill"
        } else {
            self.dialect().spelling().hello
        }
    }

    pub fn dialect(self) -> Dialect {
        match self {
            Self::Uci | Self::Sanmill => Dialect::Uci,
            Self::Ugi => Dialect::Ugi,
            Self::Gbgp => Dialect::Gbgp,
        }
    }

    pub fn check_variant(self, variant: Variant) -> Result<()> {
        let playable = match self {
            Self::Uci | Self::Ugi => true,
            Self::Gbgp => matches!(variant, Variant::Nine | Variant::Twelve),
            Self::Sanmill => matches!(variant, Variant::Nine | Variant::Twelve | Variant::Lasker),
        };
        ensure!(playable, "proto={} cannot play {variant}", self.name());
        Ok(())
    }

    /// Refuses a start that this kind of engine would misread.
    pub fn check_start(self, game: &Referee) -> Result<()> {
        let (rules, start) = (game.rules(), game.start());
        if self == Self::Gbgp {
            let read_back = rules.read_position(&gbgp_position(rules, start));
            ensure!(
                read_back.is_ok_and(|setup| setup.position == start.position),
                "proto=gbgp has no way to spell the hands of {}",
                rules.position_text(start.position)
            );
        }
        Ok(())
    }

    /// The options that are set before the user's own.
    pub fn options(self, variant: Variant) -> Vec<(&'static str, &'static str)> {
        let house_rules: &[_] = match (self, variant) {
            (Self::Gbgp, Variant::Twelve) => &[("TwelveMensMorris", "true")],
            (Self::Sanmill, Variant::Twelve) => &[
                ("PiecesCount", "12"),
                ("HasDiagonalLines", "true"),
                ("BoardFullAction", "4"),
            ],
            (Self::Sanmill, Variant::Lasker) => {
                &[("PiecesCount", "10"), ("MayMoveInPlacingPhase", "true")]
            }
            _ => &[],
        };
        let strength: &[_] = if self == Self::Sanmill {
            &SANMILL_FULL_STRENGTH
        } else {
            &[]
        };
        [strength, house_rules].concat()
    }

    /// The `position` command for a game, and perhaps a step whose capture is still to be chosen.
    pub fn position(self, game: &Referee, pending: Option<Move>) -> String {
        let (rules, start) = (game.rules(), game.start());
        let mut text = match self {
            _ if start == rules.setup(rules.start()) => "position startpos".into(),
            Self::Uci | Self::Ugi => format!("position fen {}", rules.setup_text(start)),
            Self::Gbgp => format!("position pos {}", gbgp_position(rules, start)),
            Self::Sanmill => format!("position fen {}", sanmill_position(rules, start)),
        };
        for (ply, &mv) in game.moves().iter().chain(&pending).enumerate() {
            text += if ply == 0 { " moves " } else { " " };
            match self {
                Self::Sanmill => text += &rules.move_text(mv).replace('x', " x"),
                _ => text += &rules.move_text(mv),
            }
        }
        text
    }

    /// The words of `go` that tell the time.
    pub fn time_words(self, clocks: &[Clock; 2], mover: Player) -> String {
        let own = clocks[mover as usize];
        match own.control {
            TimeControl::Unlimited => String::new(),
            TimeControl::EachMove(time) => format!(" movetime {}", time.as_millis()),
            TimeControl::Clock { .. } => {
                let (mut times, mut increments) = (String::new(), String::new());
                for (side, clock) in clocks.iter().enumerate() {
                    if let TimeControl::Clock { increment, .. } = clock.control {
                        let left = clock.allowance().unwrap_or_default().as_millis().max(1);
                        times += &format!(" {} {left}", self.dialect().spelling().clocks[side]);
                        if !increment.is_zero() {
                            let word = self.dialect().spelling().increments[side];
                            increments += &format!(" {word} {}", increment.as_millis());
                        }
                    }
                }
                let period = own.moves_to_go().map(|moves| format!(" movestogo {moves}"));
                times + &increments + &period.unwrap_or_default()
            }
        }
    }
}

/// GBGP has no hands: the move number implies them.
fn gbgp_position(rules: Rules, start: Setup) -> String {
    let position = start.position;
    let [white, black] = Player::BOTH.map(|player| {
        let stones = points(position.stones(player));
        stones
            .map(|point| rules.point_name(point))
            .collect::<Vec<_>>()
            .join(",")
    });
    let number = rules.setup(position).plies / 2 + 1;
    format!(
        "{}:w{white}:b{black}:{number}",
        side_letter(position.side_to_move())
    )
}

fn sanmill_position(rules: Rules, start: Setup) -> String {
    let position = start.position;
    let symbol = |point| {
        position
            .stone_at(Point(point))
            .map_or('*', |owner| ['O', '@'][owner as usize])
    };
    // Sanmill lists the rings from the inside, each from the point after our first.
    let rings = rules.layout().groups.iter().rev();
    let rings: Vec<String> = rings
        .map(|ring| ring.clone().cycle().skip(1).take(8).map(symbol).collect())
        .collect();
    let phase = if position.my_hand() > 0 { "p p" } else { "m s" };
    let [white, black] = Player::BOTH.map(|player| {
        format!(
            "{} {}",
            position.stones(player).count_ones(),
            position.hand(player)
        )
    });
    format!(
        "{} {} {phase} {white} {black} 0 0 -1 -1 -1 -1 0 {} {} ids:nodes",
        rings.join("/"),
        side_letter(position.side_to_move()),
        start.quiet_plies,
        start.plies / 2 + 1
    )
}

fn side_letter(player: Player) -> char {
    ['w', 'b'][player as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_proto_gets_its_own_spelling_of_a_game() {
        let mut game =
            Referee::from_fen(Rules::default(), "W....WW./BB....../....B... w 0,0").unwrap();
        game.play_text("a7-g1xe3").unwrap();
        assert_eq!(
            [Proto::Ugi, Proto::Gbgp, Proto::Sanmill].map(|proto| proto.position(&game, None)),
            [
                "position fen W....WW./BB....../....B... w 0,0 moves a7-g1xe3",
                "position pos w:wa7,d1,a1:bb6,d6,e3:10 moves a7-g1xe3",
                "position fen ***@****/@******@/****OO*O w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 10 ids:nodes moves a7-g1 xe3",
            ]
        );
        assert!(Proto::Gbgp.check_start(&game).is_ok());
        let odd = Referee::from_fen(Rules::default(), "W....WW./BB....../....B... w 4,0").unwrap();
        assert!(Proto::Gbgp.check_start(&odd).is_err());
    }

    #[test]
    fn clocks_are_told_in_the_engines_words() {
        let clocks = ["40/2+0.5", "1"].map(|text| Clock::new(TimeControl::parse(text).unwrap()));
        assert_eq!(
            Proto::Ugi.time_words(&clocks, Player::White),
            " p1time 2500 p2time 1000 p1inc 500 movestogo 40"
        );
        assert_eq!(
            Proto::Uci.time_words(&clocks, Player::Black),
            " wtime 2500 btime 1000 winc 500"
        );
    }
}
