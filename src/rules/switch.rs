//! The things that games differ in, and their values.

/// Something that games differ in. A value is a number, 0 or 1, or the index of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Stones,
    Diagonals,
    Flying,
    FlyingCountsHand,
    TakeFromMillsAlways,
    TakeFromMills,
    TakePerMill,
    MillWhilePlacing,
    BlackSlidesFirst,
    FullBoard,
    SwingBan,
    OneTimeMills,
    Intervention,
    MoveLimit,
    EndgameMoveLimit,
    Repetition,
    // These two come only with a game.
    EarlySlides,
    LimitBeatsBlock,
}

impl Switch {
    pub const COUNT: usize = Self::LimitBeatsBlock as usize + 1;
}

/// What happens in a Morris game when the placing leaves no point empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FullBoard {
    /// Nobody wins.
    #[default]
    Draw,
    /// The side to move, which in play is White, is blocked and loses.
    Loss,
    /// White removes a stone, Black removes one, and White slides.
    WhiteRemovesFirst,
    /// Black removes a stone, White removes one, and Black slides.
    BlackRemovesFirst,
    /// The side that would slide first removes a stone, and the other slides.
    OneRemoval,
}

impl FullBoard {
    pub(super) const ALL: [Self; 5] = [
        Self::Draw,
        Self::Loss,
        Self::WhiteRemovesFirst,
        Self::BlackRemovesFirst,
        Self::OneRemoval,
    ];
}

/// What a mill does when a placement closes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MillWhilePlacing {
    /// It takes a stone, like any mill.
    Take,
    /// It takes from the opponent's hand, and from the board only what the hand cannot pay.
    Hand,
    /// It takes from the opponent's hand, and if that could pay, the mover goes again.
    HandAndAgain,
    /// It takes a stone, whose point stays closed until the placing ends.
    Mark,
    /// Nothing yet: the mills on the board are counted when the placing ends.
    Count,
}

impl MillWhilePlacing {
    pub const ALL: [Self; 5] = [
        Self::Take,
        Self::Hand,
        Self::HandAndAgain,
        Self::Mark,
        Self::Count,
    ];
}
