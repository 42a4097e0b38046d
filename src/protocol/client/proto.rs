//! What each kind of engine has to be told about a game.

use crate::protocol::{Command, Dialect, GameText};
use crate::rules::{Move, Referee, Spelling, Variant};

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
    pub fn named(name: &str) -> Option<Self> {
        let mut all = [Self::Uci, Self::Ugi, Self::Gbgp, Self::Sanmill].into_iter();
        all.find(|proto| proto.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sanmill => "sanmill",
            _ => self.dialect().spelling().hello,
        }
    }

    pub fn dialect(self) -> Dialect {
        match self {
            Self::Uci | Self::Sanmill => Dialect::Uci,
            Self::Ugi => Dialect::Ugi,
            Self::Gbgp => Dialect::Gbgp,
        }
    }

    /// The options that set the engine up for a game, if this kind can play it.
    pub fn options(self, variant: Variant) -> Option<Vec<(&'static str, &'static str)>> {
        let rules: &[_] = match (self, variant) {
            (Self::Uci | Self::Ugi, _) | (_, Variant::Nine) => &[],
            (Self::Gbgp, Variant::Twelve) => &[("TwelveMensMorris", "true")],
            (Self::Sanmill, Variant::Twelve) => &[
                ("PiecesCount", "12"),
                ("HasDiagonalLines", "true"),
                ("BoardFullAction", "4"),
            ],
            (Self::Sanmill, Variant::Lasker) => {
                &[("PiecesCount", "10"), ("MayMoveInPlacingPhase", "true")]
            }
            _ => return None,
        };
        let strength = SANMILL_FULL_STRENGTH.iter();
        let strength = strength.filter(|_| self == Self::Sanmill);
        Some(strength.chain(rules).copied().collect())
    }

    /// Whether this kind of engine can be told where a game starts. GBGP has no hands.
    pub fn can_spell(self, game: &Referee) -> bool {
        let (rules, start) = (game.rules(), game.start());
        self != Self::Gbgp || rules.write_position(start, Spelling::Gbgp).is_some()
    }

    /// The `position` command for a game, and perhaps a step whose capture is still to be chosen.
    pub fn position(self, game: &Referee, pending: Option<Move>) -> Command {
        let (rules, start) = (game.rules(), game.start());
        let start = (start != rules.setup(rules.start())).then(|| match self {
            Self::Uci | Self::Ugi => rules.setup_text(start),
            Self::Gbgp => rules
                .write_position(start, Spelling::Gbgp)
                .unwrap_or_default(),
            Self::Sanmill => rules
                .write_position(start, Spelling::Sanmill)
                .unwrap_or_default(),
        });
        let moves = game.moves().iter().chain(&pending);
        let moves: Vec<String> = moves.map(|&mv| rules.move_text(mv)).collect();
        let moves = match self {
            Self::Sanmill => moves.join(" ").replace('x', " x"),
            _ => moves.join(" "),
        };
        Command::Position(Ok(GameText { start, moves }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn each_proto_gets_its_own_spelling_of_a_game() {
        let start = |fen| Referee::from_fen(Rules::default(), fen).unwrap();
        let mut game = start("W....WW./BB....../....B... w 0,0");
        game.play_text("a7-g1xe3").unwrap();
        let spelled = |proto: Proto| proto.position(&game, None).spell(proto.dialect());
        assert_eq!(
            [Proto::Ugi, Proto::Gbgp, Proto::Sanmill].map(spelled),
            [
                "position fen W....WW./BB....../....B... w 0,0 moves a7-g1xe3",
                "position pos w:wa7,d1,a1:bb6,d6,e3:10 moves a7-g1xe3",
                "position fen ***@****/@******@/****OO*O w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 10 ids:nodes moves a7-g1 xe3",
            ]
        );
        assert!(Proto::Gbgp.can_spell(&game));
        assert!(!Proto::Gbgp.can_spell(&start("W....WW./BB....../....B... w 4,0")));
    }
}
