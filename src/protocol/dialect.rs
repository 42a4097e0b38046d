//! The three dialects, as tables of what differs between them.

/// A way of spelling the protocol. The handshake picks it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The Universal Chess Interface, with Morris moves and positions.
    #[default]
    Uci,
    /// The Universal Game Interface of Cute Games.
    Ugi,
    /// The protocol of Nine Morris 3D and Mühle Player.
    Gbgp,
}

/// The words of one dialect. Pairs are White's, then Black's.
#[derive(Debug)]
pub struct Spelling {
    /// The client's first line.
    pub hello: &'static str,
    /// The last line of the engine's answer to it.
    pub hello_done: &'static str,
    pub new_game: &'static str,
    pub clocks: [&'static str; 2],
    pub increments: [&'static str; 2],
    /// Whether `bestmove` may go on to name the expected reply.
    pub names_ponder_move: bool,
}

const UCI: Spelling = Spelling {
    hello: "uci",
    hello_done: "uciok",
    new_game: "ucinewgame",
    clocks: ["wtime", "btime"],
    increments: ["winc", "binc"],
    names_ponder_move: true,
};

const UGI: Spelling = Spelling {
    hello: "ugi",
    hello_done: "ugiok",
    new_game: "uginewgame",
    clocks: ["p1time", "p2time"],
    increments: ["p1inc", "p2inc"],
    names_ponder_move: false,
};

const GBGP: Spelling = Spelling {
    hello: "gbgp",
    hello_done: "gbgpok",
    new_game: "newgame",
    ..UCI
};

impl Dialect {
    pub const ALL: [Self; 3] = [Self::Uci, Self::Ugi, Self::Gbgp];

    pub const fn spelling(self) -> &'static Spelling {
        match self {
            Self::Uci => &UCI,
            Self::Ugi => &UGI,
            Self::Gbgp => &GBGP,
        }
    }

    pub(super) fn find(wanted: impl Fn(&Spelling) -> bool) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|dialect| wanted(dialect.spelling()))
    }
}
