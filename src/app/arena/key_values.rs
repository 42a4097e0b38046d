//! The `key=value` words that follow a flag.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail};

use crate::rules::excerpt;

pub fn pairs<'a>(words: &[&'a str]) -> Result<Vec<(&'a str, &'a str)>> {
    let split = |word: &&'a str| {
        word.split_once('=').with_context(|| {
            format!(
                "'{}' is not key=value (quote a value that has spaces)",
                excerpt(word)
            )
        })
    };
    words.iter().map(split).collect()
}

pub fn number<T>(name: &str, text: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.with_context(|| {
        let (least, most) = (range.start(), range.end());
        format!(
            "{name} is a number from {least} to {most}, not '{}'",
            excerpt(text)
        )
    })
}

pub fn switch(name: &str, text: &str) -> Result<bool> {
    match text {
        "true" | "on" => Ok(true),
        "false" | "off" => Ok(false),
        _ => bail!("{name} is true or false, not '{}'", excerpt(text)),
    }
}

pub fn unknown_key(key: &str, known: &str) -> Error {
    anyhow!("unknown key '{}': choose from {known}", excerpt(key))
}
