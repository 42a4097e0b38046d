//! The words and numbers that commands are made of.

use std::time::Duration;

use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::protocol::command::SyntaxError;
use crate::rules::excerpt;

/// Longer times count as this, ten years, so that sums of them cannot overflow.
const LONGEST_TIME: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

type Failure<'a> = nom::error::Error<&'a str>;

pub fn word(text: &str) -> IResult<&str, &str> {
    preceded(
        take_while(char::is_whitespace),
        take_till1(char::is_whitespace),
    )
    .parse(text)
}

pub fn keyword<'a>(
    name: &'static str,
) -> impl Parser<&'a str, Output = &'a str, Error = Failure<'a>> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// The text up to the word `end`, or all of it.
pub fn until<'a>(end: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Failure<'a>> {
    recognize(many0_count(preceded(not(keyword(end)), word))).map(str::trim)
}

/// The start of a move or a capture. The rules read the rest, and say what is wrong with it.
pub fn move_like(text: &str) -> IResult<&str, &str> {
    let file = satisfy(|c| c.is_ascii_alphabetic() && !matches!(c, 'p' | 'P'));
    recognize((opt(one_of("xX")), file, digit1)).parse(text)
}

/// Clients that compute in floating point send `300.0` or `1e+06`.
fn number(text: &str) -> IResult<&str, f64> {
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    verify(word, has_digit).map_res(str::parse).parse(text)
}

/// A whole number, 0 or more, which saturates.
pub fn count(text: &str) -> IResult<&str, u64> {
    verify(number, |&count| count >= 0.0 && count == count.trunc())
        .map(|count| count as u64)
        .parse(text)
}

/// A clock that has run out may be negative, which counts as zero.
pub fn milliseconds(text: &str) -> IResult<&str, Duration> {
    number
        .map(|time| Duration::from_micros((time * 1000.0) as u64).min(LONGEST_TIME))
        .parse(text)
}

/// The error for finding `text` where something else belongs.
pub fn expected(after: &str, expected: &'static str, text: &str) -> SyntaxError {
    let after = after.to_owned();
    match word(text) {
        Ok((_, found)) => SyntaxError::Unexpected {
            after,
            expected,
            found: excerpt(found),
        },
        Err(_) => SyntaxError::Missing { after, expected },
    }
}
