//! The grammar of single tokens.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_while, take_while_m_n, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy, u8 as byte, u32 as number};
use nom::combinator::{map_opt, not, opt, peek, recognize, value};
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{GameResult, MARKS, plain};
use crate::rules::Player;

/// The hyphen, and what word processors and typesetters turn it into.
const DASHES: &str = "-‐‑‒–—―−→";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    /// Something that starts like a tag but is none.
    BadTag(String),
    /// A move number, and whether it has Black's three dots.
    Number(u32, bool),
    /// A point's name or number.
    Point(String),
    Dash,
    /// The sign before a captured stone.
    Take,
    Mark(u8),
    Comment(String),
    /// A whole line with no moves in it, such as a title.
    Prose(String),
    Open,
    Close,
    Result(GameResult),
    /// A word that means nothing.
    Unknown(String),
    /// Text that cannot be read, with the reason.
    Fault(String),
}

/// Skips what stands between tokens and says nothing.
pub fn skip_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| is_space(c) || ",|#".contains(c));
        // PlayOK's pages have a download link after the moves, which gets copied with them.
        match text.strip_prefix("TXT") {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control() || "\u{feff}\u{200b}\u{200e}\u{200f}\u{2060}".contains(c)
}

/// A token of move text, other than a comment.
pub fn token(text: &str) -> IResult<&str, Token> {
    alt((
        result.map(Token::Result),
        move_number,
        point.map(|name| Token::Point(name.into())),
        mark.map(Token::Mark),
        value(Token::Dash, one_of(DASHES)),
        value(Token::Take, take),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
    ))
    .parse(text)
}

pub fn result(text: &str) -> IResult<&str, GameResult> {
    let versus = || delimited(spaces, alt((one_of(DASHES), char(':'))), spaces);
    let half = || alt((tag("1/2"), tag("½"), tag("0.5"), tag("0,5")));
    let score = alt((
        (char('1'), versus(), char('0')).map(|_| GameResult::Win(Player::White)),
        (char('0'), versus(), char('1')).map(|_| GameResult::Win(Player::Black)),
        (half(), opt((versus(), half()))).map(|_| GameResult::Draw),
    ));
    let unknown = value(GameResult::Unknown, char('*'));
    alt((terminated(score, not(digit1)), unknown)).parse(text)
}

fn spaces(text: &str) -> IResult<&str, &str> {
    take_while(is_space).parse(text)
}

fn move_number(text: &str) -> IResult<&str, Token> {
    let dot = alt((tag("."), tag("…")));
    let dots = recognize(many1_count(preceded(spaces, dot)));
    let dotted = (number, dots).map(|(n, dots)| Token::Number(n, dots.trim() != "."));
    // With no dot, only a named point after it tells a move number from a numbered point.
    let gap = take_while1(|c| is_space(c) || "):,|".contains(c));
    let bare = terminated(number, (gap, peek(name))).map(|n| Token::Number(n, false));
    alt((dotted, bare)).parse(text)
}

/// A letter and a digit.
pub fn name(text: &str) -> IResult<&str, &str> {
    let file = satisfy(|c| c.is_ascii_alphabetic() && !"xX".contains(c));
    recognize((file, satisfy(|c| c.is_ascii_digit()))).parse(text)
}

fn point(text: &str) -> IResult<&str, &str> {
    let numbered = take_while_m_n(1, 2, |c: char| c.is_ascii_digit());
    let word_ends = value("", not(satisfy(char::is_alphanumeric)));
    let end = alt((word_ends, take, name, tag("TXT")));
    terminated(alt((name, numbered)), peek(end)).parse(text)
}

fn take(text: &str) -> IResult<&str, &str> {
    recognize((opt((char('/'), spaces)), one_of("xX×"))).parse(text)
}

fn mark(text: &str) -> IResult<&str, u8> {
    let glyph = |signs| Some(MARKS.iter().position(|&mark| mark == signs)? as u8 + 1);
    alt((
        map_opt(is_a("!?"), glyph),
        preceded(char('$'), byte),
        value(10, char('=')),
        value(18, tag("+-")),
        value(19, tag("-+")),
    ))
    .parse(text)
}

/// `[Name "value"]`, where the quotes may be typographic and those inside may lack their escape.
pub fn tag_pair(text: &str) -> Option<(&str, Token)> {
    let name = take_while1(|c: char| c.is_alphanumeric() || "_-".contains(c));
    let opening: IResult<_, _> = (char('['), spaces, name, spaces, one_of("\"“”„'")).parse(text);
    let (body, (_, _, name, _, quote)) = opening.ok()?;
    let closes = |c: char| c == quote || !quote.is_ascii() && "\"“”".contains(c);
    let after = |at: usize, c: char| body[at + c.len_utf8()..].trim_start().strip_prefix(']');
    let pair = |rest, value: &str| (rest, Token::Tag(name.into(), plain(value)));
    let mut value = String::new();
    let mut characters = body.char_indices().peekable();
    while let Some((at, c)) = characters.next() {
        if let Some(rest) = closes(c).then(|| after(at, c)).flatten() {
            return Some(pair(rest, &value));
        }
        let escaped = characters.next_if(|&(_, next)| c == '\\' && "\\\"".contains(next));
        value.push(escaped.map_or(c, |(_, next)| next));
    }
    // A program that escapes nothing may end a value with a backslash.
    Some(pair("", body.trim_end().strip_suffix("\"]")?))
}

/// Whether a line has words but no moves, like a title or a rule of dashes.
pub fn is_prose(line: &str) -> bool {
    let words = || line.split(|c| is_space(c) || "(),".contains(c));
    let is_move = |word: &str| name(word).is_ok() && point(word).is_ok();
    let numbers = words().filter(|word| move_number(word).is_ok()).count();
    let is_rule = line.starts_with("---") || line.starts_with("===") || line.starts_with("***");
    let is_mistyped_move =
        matches!(line.as_bytes(), [_, letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic());
    let is_date = || line.chars().take(4).filter(char::is_ascii_digit).count() == 4;
    (is_rule || is_date() || !line.starts_with(['[', '{', ';']) && token(line).is_err())
        && !line.contains(['{', '}'])
        && numbers < 2
        && !is_mistyped_move
        && !words().any(|word| is_move(word.rsplit('.').next().unwrap_or(word)))
}
