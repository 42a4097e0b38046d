//! What each kind of engine has to be told about a game.

use super::sanmill;
use crate::protocol::{Command, Dialect, GameText};
use crate::rules::{Move, Referee, Rules, Spelling, Variant};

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

    /// The options by which all engines of this kind learn the rules, or why they cannot play them.
    pub fn rule_options(self, rules: Rules) -> Result<Vec<(&'static str, String)>, String> {
        match (self, rules.variant) {
            (Self::Sanmill, _) => sanmill::rule_options(rules),
            (Self::Uci | Self::Ugi, _) | (Self::Gbgp, Variant::Nine) => Ok(Vec::new()),
            (Self::Gbgp, Variant::Twelve) => Ok(vec![("TwelveMensMorris", "true".into())]),
            (Self::Gbgp, _) => Err("it has only nine and twelve".into()),
        }
    }

    fn spelling(self) -> Spelling {
        match self {
            Self::Uci | Self::Ugi => Spelling::Ours,
            Self::Gbgp => Spelling::Gbgp,
            Self::Sanmill => Spelling::Sanmill,
        }
    }

    /// Whether this kind of engine can be told where a game starts. GBGP, for one, has no hands.
    pub fn can_spell(self, game: &Referee) -> bool {
        let rules = game.rules();
        let start = game.start();
        start == rules.setup(rules.start())
            || rules.write_position(start, self.spelling()).is_some()
    }

    /// The `position` command for a game whose start it [`Self::can_spell`], and perhaps for the
    /// part of a turn that has been played.
    pub fn position(self, game: &Referee, pending: Option<Move>) -> Command {
        let rules = game.rules();
        let start = game.start();
        let is_usual = start == rules.setup(rules.start());
        let start = (!is_usual).then(|| {
            rules
                .write_position(start, self.spelling())
                .unwrap_or_default()
        });
        let moves = game.moves().iter().copied().chain(pending);
        let moves = match self {
            Self::Sanmill => rules.line_text(moves.flat_map(Move::tokens)),
            _ => rules.line_text(moves),
        };
        Command::Position(Ok(GameText { start, moves }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_proto_gets_its_own_spelling_of_a_game() {
        let start = |fen| Referee::from_fen(Rules::default(), fen).unwrap();
        let mut game = start("W....WW./BB....../....B... w 0,0");
        game.play(game.parse_move("a7-g1xe3").unwrap()).unwrap();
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
