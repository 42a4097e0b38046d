//! The options in which Sanmill spells its rules, for reading its records and for playing it.

/// Each option of Sanmill's and our rule for it, with our words for its numbers.
#[rustfmt::skip]
pub const OPTIONS: [(&str, &str, &[&str]); 14] = [
    ("PiecesCount", "Stones", &[]),
    ("HasDiagonalLines", "Diagonals", &[]),
    ("MayFly", "Flying", &[]),
    ("IsDefenderMoveFirst", "BlackSlidesFirst", &[]),
    ("MayRemoveFromMillsAlways", "TakeFromMillsAlways", &[]),
    ("MayRemoveMultiple", "TakePerMill", &[]),
    ("MillFormationActionInPlacingPhase", "MillWhilePlacing", &["take", "hand", "hand-and-again", "take", "mark", "count"]),
    ("RestrictRepeatedMillsFormation", "SwingBan", &[]),
    ("OneTimeUseMill", "OneTimeMills", &[]),
    ("BoardFullAction", "FullBoard", &["loss", "white-removes-first", "black-removes-first", "one-removal", "draw"]),
    ("InterventionCaptureEnabled", "Intervention", &[]),
    ("NMoveRule", "MoveLimit", &[]),
    ("EndgameNMoveRule", "EndgameMoveLimit", &[]),
    ("ThreefoldRepetitionRule", "Repetition", &[]),
];

/// The options that we play only at their defaults.
pub const FIXED: [(&str, &str); 6] = [
    ("PiecesAtLeastCount", "3"),
    ("flyPieceCount", "3"),
    ("StopPlacingWhenTwoEmptySquares", "false"),
    ("StalemateAction", "0"),
    ("CustodianCaptureEnabled", "false"),
    ("LeapCaptureEnabled", "false"),
];
