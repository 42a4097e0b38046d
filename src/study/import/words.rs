//! The grammar of single tokens. Text that is none of them is a word, and begins a remark.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_while, take_while_m_n, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy, u8 as byte, u32 as number};
use nom::combinator::{eof, fail, map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::token::Token;
use crate::rules::{Player, excerpt};
use crate::study::pgn::tags;
use crate::study::record::{GameResult, MARKS};
use crate::text::plain;

/// The hyphen, and what word processors and typesetters turn it into.
const DASHES: &str = "-‐‑‒–—―−→";

/// The printed forms of PGN's numeric annotation glyphs, each before any that it starts with.
/// A `-` stands for any dash.
const GLYPHS: [(&str, u8); 22] = [
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("∞", 13),
    ("⩲", 14),
    ("+=", 14),
    ("+/=", 14),
    ("⩱", 15),
    ("=+", 15),
    ("=/+", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
    ("⨀", 22),
    ("=/∞", 44),
    ("⇆", 132),
    ("=", 10),
];

/// What stands between tokens and says nothing.
pub fn filler(text: &str) -> IResult<&str, usize> {
    many0_count(alt((
        // The colours of text that was copied from a terminal.
        recognize((tag("\x1b["), opt(is_a("0123456789;")), char('m'))),
        recognize(satisfy(|c| is_space(c) || ",，|#/.`>".contains(c))),
        delimited(not(glyph), tag("+"), not(digit1)),
        tag("**"),
        // GoldToken spells placements out, and PlayOK's download link gets copied with its moves.
        recognize((tag_no_case("place"), spaces, tag_no_case("to"))),
        tag("TXT"),
    )))
    .parse(text)
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control() || "\u{feff}\u{200b}\u{200e}\u{200f}\u{2060}".contains(c)
}

/// The token at the start of a line's rest, and what follows it.
pub fn token(text: &str) -> Option<(&str, Token)> {
    let comment = |text| Token::Comment(plain(text));
    match text.split_at_checked(1) {
        Some((";", rest)) => Some(("", comment(rest))),
        Some(("{", rest)) => Some(match rest.split_once('}') {
            Some((inside, rest)) => (rest, comment(inside)),
            None => ("", Token::Fault("a comment has no closing brace".into())),
        }),
        Some(("[", rest)) => Some(tag_pair(text).unwrap_or_else(|| match rest.find(']') {
            Some(end) if rest.starts_with('%') || !is_like_a_tag(&text[..=end]) => {
                (&rest[end + 1..], comment(&text[..end + 2]))
            }
            _ => ("", Token::BadTag(excerpt(text))),
        })),
        _ => notation(text).ok().or_else(|| result_in_words(text)),
    }
}

/// A tag that is damaged must not pass for a remark in square brackets.
fn is_like_a_tag(text: &str) -> bool {
    let name = text[1..].split_once(' ').map(|(name, _)| name);
    tag_opening(text).is_ok() || text.contains('"') || name.is_some_and(tags::is_derived)
}

fn notation(text: &str) -> IResult<&str, Token> {
    let dash = (alt((tag("->"), recognize(one_of(DASHES)))), peek(target));
    alt((
        result.map(Token::Result),
        move_number,
        point.map(|name| Token::Point(name.into())),
        mark.map(Token::Mark),
        value(Token::Dash, dash),
        value(Token::Take, (take, peek(target))),
        value(Token::Open, one_of("(（")),
        value(Token::Close, one_of(")）")),
        mistyped.map(|word| Token::Mistyped(word.into())),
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
    alt((terminated(score, not(one_of("0123456789/"))), unknown)).parse(text)
}

/// Such as `White resigns` or `remis`, if no other word follows.
fn result_in_words(text: &str) -> Option<(&str, Token)> {
    let rest =
        text.trim_start_matches(|c: char| c.is_alphabetic() || is_space(c) || ".,!".contains(c));
    let phrase = text[..text.len() - rest.len()].to_lowercase();
    let mut words = phrase
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    let (side, verb) = match words.next()? {
        "white" | "weiß" | "weiss" => (Some(Player::White), words.next()?),
        "black" | "schwarz" => (Some(Player::Black), words.next()?),
        verb => (None, verb),
    };
    let token = match (verb, words.next()) {
        ("draw" | "drawn" | "remis" | "unentschieden", None | Some("agreed")) => {
            Token::Result(GameResult::Draw)
        }
        ("resign" | "resigns" | "resigned" | "aufgegeben" | "aufgabe", None)
        | ("gibt", Some("auf")) => Token::Resigns(side),
        ("win" | "wins" | "won" | "gewinnt", None) => Token::Result(GameResult::Win(side?)),
        _ => return None,
    };
    let is_last = rest.is_empty() || rest.starts_with(['(', '{']) || result(rest).is_ok();
    (is_last && words.next().is_none()).then_some((rest, token))
}

fn spaces(text: &str) -> IResult<&str, &str> {
    take_while(is_space).parse(text)
}

fn move_number(text: &str) -> IResult<&str, Token> {
    let dots = recognize(many1_count(preceded(spaces, one_of(".…．"))));
    let dotted =
        (number, dots).map(|(n, dots)| Token::Number(n, !matches!(dots.trim(), "." | "．")));
    // With no dot, only a named point after it tells a move number from a numbered point.
    let gap = take_while1(|c| is_space(c) || "):,|".contains(c));
    let bare = terminated(number, (gap, filler, peek(name))).map(|n| Token::Number(n, false));
    alt((dotted, bare)).parse(text)
}

/// Whether a text starts with this move number and a move.
pub fn starts_turn(text: &str, due: u32) -> bool {
    let turn = (move_number, spaces, point).parse(text);
    turn.is_ok_and(|(_, (number, ..))| number == Token::Number(due, false))
}

/// What follows any move number at the start of a text.
pub fn after_move_number(text: &str) -> &str {
    move_number(text).map_or(text, |(rest, _)| rest)
}

/// A letter and a digit.
pub fn name(text: &str) -> IResult<&str, &str> {
    let file = satisfy(|c| c.is_ascii_alphabetic() && !"xX".contains(c));
    recognize((file, satisfy(|c| c.is_ascii_digit()))).parse(text)
}

pub fn point(text: &str) -> IResult<&str, &str> {
    let numbered = take_while_m_n(1, 3, |c: char| c.is_ascii_digit());
    let word_ends = value("", not(satisfy(|c| c.is_ascii_alphanumeric())));
    let end = alt((word_ends, take, name, tag("TXT")));
    terminated(alt((name, numbered)), peek(end)).parse(text)
}

pub fn is_number(point: &str) -> bool {
    point.starts_with(|c: char| c.is_ascii_digit())
}

/// What makes a dash or an `x` part of a move. The line may be wrapped there.
fn target(text: &str) -> IResult<&str, &str> {
    preceded(spaces, alt((name, digit1, mistyped, eof))).parse(text)
}

fn take(text: &str) -> IResult<&str, &str> {
    alt((recognize(one_of("xX×")), tag_no_case("take"))).parse(text)
}

/// Letters and digits, with too few letters together to be a word.
fn mistyped(text: &str) -> IResult<&str, &str> {
    let is_like_a_move = |word: &str| {
        let mut letters = word.split(|c: char| c.is_ascii_digit());
        let first = letters.next().unwrap_or_default().len();
        (1..3).contains(&first) && first < word.len() && letters.all(|run| run.len() < 4)
    };
    verify(
        take_while1(|c: char| c.is_ascii_alphanumeric()),
        is_like_a_move,
    )
    .parse(text)
}

fn mark(text: &str) -> IResult<&str, u8> {
    let number = |signs| Some(MARKS.iter().position(|&mark| mark == signs)? as u8 + 1);
    alt((
        map_opt(is_a("!?"), number),
        preceded(char('$'), byte),
        preceded(not(tag("==")), glyph),
    ))
    .parse(text)
}

fn glyph(text: &str) -> IResult<&str, u8> {
    let after = |spelling: &str| {
        spelling.chars().try_fold(text, |rest, sign| {
            rest.strip_prefix(|c| c == sign || sign == '-' && DASHES.contains(c))
        })
    };
    let mut found = GLYPHS.iter();
    let found = found.find_map(|&(spelling, number)| Some((after(spelling)?, number)));
    found.map_or_else(|| fail().parse(text), Ok)
}

/// A tag's name, and the quote that opens its value.
fn tag_opening(text: &str) -> IResult<&str, (&str, char)> {
    let name = take_while1(|c: char| c.is_alphanumeric() || "_-".contains(c));
    // An apostrophe inside a word is no quote.
    let quote = preceded((not(char('\'')), spaces), one_of("\"“”„'"));
    preceded((char('['), spaces), (name, quote)).parse(text)
}

/// `[Name "value"]`, where the quotes may be typographic and those inside may lack their escape.
pub fn tag_pair(text: &str) -> Option<(&str, Token)> {
    let (body, (name, quote)) = tag_opening(text).ok()?;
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

/// Whether a line starts like a position in one of its spellings.
pub fn is_position(line: &str) -> bool {
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_group = |group: &str| group.len() > 2 && group.chars().all(|c| ".*@OXWBwb".contains(c));
    first.contains('/') && first.split('/').all(is_group) && !rest.is_empty()
        || ["MFEN/", "w:w", "w:b", "b:w", "b:b"]
            .iter()
            .any(|start| first.starts_with(start))
}
