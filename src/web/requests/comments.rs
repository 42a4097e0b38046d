//! A move's comments mix three things: the author's words, commands such as `[%clk 0:05:00]`,
//! and a review's note. Each is changed without touching the others.

use crate::rules::{Player, Rules};
use crate::study::review::Note;
use crate::text::plain;

/// Whether a comment is a review's, which does not depend on who moved.
pub fn is_note(comment: &str, rules: Rules) -> bool {
    Note::read(comment, rules, Player::White).is_some()
}

/// A comment's words, and its commands.
fn split(mut comment: &str) -> (String, Vec<&str>) {
    let mut words = String::new();
    let mut commands = Vec::new();
    while let Some(start) = comment.find("[%")
        && let Some(length) = comment[start..].find(']')
    {
        words += &comment[..start];
        commands.push(&comment[start..=start + length]);
        comment = &comment[start + length + 1..];
    }
    (plain(&(words + comment)), commands)
}

/// As in `[%clk`.
fn name(command: &str) -> &str {
    command.split([' ', ']']).next().unwrap_or(command)
}

pub fn words(comments: &[String], rules: Rules) -> String {
    let authors = comments.iter().filter(|comment| !is_note(comment, rules));
    plain(&Vec::from_iter(authors.map(|comment| split(comment).0)).join(" "))
}

/// The time that a `%clk` command gives.
pub fn clock(comments: &[String]) -> Option<String> {
    let mut commands = comments.iter().flat_map(|comment| split(comment).1);
    commands.find_map(|command| Some(command.strip_prefix("[%clk ")?.strip_suffix(']')?.into()))
}

/// Replaces the author's words. A command among the new ones replaces its namesake.
pub fn set_words(comments: &mut Vec<String>, text: &str, rules: Rules) {
    let text = plain(text);
    let typed = Vec::from_iter(split(&text).1.into_iter().map(name));
    let mut kept = vec![text.clone()];
    for comment in comments.iter() {
        if is_note(comment, rules) {
            kept.push(comment.clone());
        } else {
            let mut commands = split(comment).1;
            commands.retain(|command| !typed.contains(&name(command)));
            kept.push(commands.join(" "));
        }
    }
    kept.retain(|comment| !comment.is_empty());
    *comments = kept;
}

/// Adds a command, or puts it in its namesake's place.
pub fn set_command(comments: &mut Vec<String>, command: &str) {
    for comment in comments.iter_mut() {
        let commands = split(comment).1;
        if let Some(old) = commands.iter().find(|old| name(old) == name(command)) {
            *comment = comment.replacen(old, command, 1);
            return;
        }
    }
    comments.push(command.into());
}
