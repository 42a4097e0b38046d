//! The `key=value` words that follow a flag, and the numbers in flags and tags.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail};

use crate::rules::excerpt;

#[derive(Clone, Default)]
pub struct KeyValues<'a> {
    /// The pairs that have not been asked for. Of two with one key, the later wins.
    pub unread: Vec<(&'a str, &'a str)>,
    known: Vec<&'static str>,
}

impl<'a> KeyValues<'a> {
    pub fn split(words: &[&'a str]) -> Result<Self> {
        let mut keys = Self::default();
        for word in words {
            keys.unread.push(word.split_once('=').with_context(|| {
                let word = excerpt(word);
                format!("'{word}' is not key=value (quote a value that has spaces)")
            })?);
        }
        Ok(keys)
    }

    /// Lets `read` take the keys that it knows, and refuses any other.
    pub fn read<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = read(&mut self)?;
        if let Some((key, _)) = self.unread.first() {
            let known = self.known.join(", ");
            bail!("unknown key '{}': choose from {known}", excerpt(key));
        }
        Ok(value)
    }

    pub fn text(&mut self, key: &'static str) -> Option<&'a str> {
        let last = self.take(key, |other| other == key).pop();
        last.map(|(_, value)| value)
    }

    /// All the pairs of a family of keys, in order. An error lists the family by its `name`.
    pub fn take(
        &mut self,
        name: &'static str,
        belongs: impl Fn(&str) -> bool,
    ) -> Vec<(&'a str, &'a str)> {
        self.known.push(name);
        self.unread.extract_if(.., |pair| belongs(pair.0)).collect()
    }

    pub fn number<T>(&mut self, key: &'static str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let text = self.text(key);
        text.map(|text| number(key, text, range)).transpose()
    }

    pub fn choice(&mut self, key: &'static str, choices: &[&str]) -> Result<Option<&'a str>> {
        let text = self.text(key);
        text.map(|text| choice(key, text, choices)).transpose()
    }

    pub fn switch(&mut self, key: &'static str) -> Result<Option<bool>> {
        let text = self.choice(key, &["true", "false", "on", "off"])?;
        Ok(text.map(|text| matches!(text, "true" | "on")))
    }
}

pub fn number<T>(name: &str, text: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.with_context(|| {
        let (least, most) = range.into_inner();
        format!(
            "{name} is a number from {least} to {most}, not '{}'",
            excerpt(text)
        )
    })
}

pub fn choice<'a>(name: &str, text: &'a str, choices: &[&str]) -> Result<&'a str> {
    let found = choices.contains(&text).then_some(text);
    found.with_context(|| {
        format!(
            "{name} is {}, not '{}'",
            choices.join(" or "),
            excerpt(text)
        )
    })
}
