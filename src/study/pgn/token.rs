//! The grammar of PGN's tokens.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_until, take_while1};
use nom::character::complete::{char, digit1, none_of, one_of, satisfy, space0, u8 as byte};
use nom::combinator::{map_opt, opt, recognize, rest, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use crate::rules::Player;
use crate::study::record::{GameResult, MARKS};
use crate::text::plain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A name and its value.
    Tag(String, String),
    MoveNumber,
    /// A step or a single removal: `d6`, `d6-d5` or `xb4`.
    Action(String),
    /// A numeric annotation glyph (NAG).
    Mark(u8),
    Comment(String),
    Open,
    Close,
    Result(GameResult),
}

/// The token at the start of a line's rest.
pub fn token(text: &str) -> IResult<&str, Token> {
    alt((
        action.map(|action| Token::Action(action.into())),
        value(Token::MoveNumber, (digit1, is_a("."))),
        comment.map(|comment| Token::Comment(plain(comment))),
        tag_pair.map(|(name, value)| Token::Tag(name.into(), plain(&value))),
        mark.map(Token::Mark),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        result.map(Token::Result),
    ))
    .parse(text)
}

pub fn result(text: &str) -> IResult<&str, GameResult> {
    alt((
        value(GameResult::Win(Player::White), tag("1-0")),
        value(GameResult::Win(Player::Black), tag("0-1")),
        value(GameResult::Draw, tag("1/2-1/2")),
        value(GameResult::Unknown, char('*')),
    ))
    .parse(text)
}

fn point(text: &str) -> IResult<&str, &str> {
    let file = satisfy(|c| c.is_ascii_lowercase());
    recognize((file, satisfy(|c| c.is_ascii_digit()))).parse(text)
}

fn action(text: &str) -> IResult<&str, &str> {
    let removal = recognize((char('x'), point));
    let step = recognize((point, opt((char('-'), point))));
    alt((removal, step)).parse(text)
}

fn comment(text: &str) -> IResult<&str, &str> {
    let braced = delimited(char('{'), take_until("}"), char('}'));
    alt((braced, preceded(char(';'), rest))).parse(text)
}

fn mark(text: &str) -> IResult<&str, u8> {
    let number = |signs| Some(MARKS.iter().position(|&mark| mark == signs)? as u8 + 1);
    alt((map_opt(is_a("!?"), number), preceded(char('$'), byte))).parse(text)
}

pub fn is_in_tag_name(c: char) -> bool {
    c.is_alphanumeric() || "_-".contains(c)
}

fn tag_pair(text: &str) -> IResult<&str, (&str, String)> {
    let character = alt((preceded(char('\\'), one_of("\\\"")), none_of("\\\"")));
    let string = fold_many0(character, String::new, |mut string, character| {
        string.push(character);
        string
    });
    let quoted = delimited(char('"'), string, char('"'));
    let pair = separated_pair(take_while1(is_in_tag_name), space0, quoted);
    delimited((char('['), space0), pair, (space0, char(']'))).parse(text)
}
