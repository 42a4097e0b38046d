//! Quotes users' text in error messages.

/// The start of a user's text, safe to quote on one line of an error message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown = text
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { '?' } else { c });
    shown
        .chain(text.chars().nth(LONGEST).map_or("", |_| "...").chars())
        .collect()
}
