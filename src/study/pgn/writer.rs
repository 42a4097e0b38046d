//! Writes PGN as Sanmill does, with one numbered move to a line.

use std::fmt;

use super::tags;
use super::token::is_in_tag_name;
use crate::rules::Rules;
use crate::study::record::{Line, MARKS, Numbering, Record};
use crate::text::plain;

/// The tags that PGN puts before `Result`.
const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = self
            .tags
            .iter()
            .map(|(name, value)| (tag_name(name), value));
        let mut own = own.filter(|(name, _)| !tags::is_derived(name)).peekable();
        while let Some((name, value)) = own.next_if(|(name, _)| ROSTER.contains(&name.as_str())) {
            write_tag(f, &name, value)?;
        }
        for (name, value) in tags::derived(self) {
            write_tag(f, name, &value)?;
        }
        for (name, value) in own {
            write_tag(f, &name, value)?;
        }
        writeln!(f, "\n{}\n", self.move_text())
    }
}

impl Record {
    /// The moves with their annotations, and the result.
    pub(crate) fn move_text(&self) -> String {
        let mut writer = MoveText {
            rules: self.rules,
            text: String::new(),
        };
        writer.line(&self.main, Numbering::new(self.start), true);
        writer.word(&self.result.to_string());
        writer.text
    }
}

/// A name that can be read back, whatever a program has chosen.
fn tag_name(name: &str) -> String {
    format!("{:_<1}", name.replace(|c| !is_in_tag_name(c), "_"))
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let value = plain(value).replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{value}\"]")
}

struct MoveText {
    rules: Rules,
    text: String,
}

impl MoveText {
    fn line(&mut self, line: &Line, mut numbering: Numbering, is_main: bool) {
        self.comments(&line.comments);
        let mut interrupted = true;
        for turn in &line.turns {
            let before = numbering;
            for token in turn.mv.tokens() {
                let joins = numbering.joins(token.is_removal());
                let starts_row = !joins && numbering.is_row_full();
                if starts_row && is_main && !self.text.is_empty() && !self.text.ends_with('\n') {
                    self.text.push('\n');
                }
                if starts_row || interrupted && !joins {
                    self.word(&numbering.next_label());
                }
                numbering.count(token.is_removal());
                if !joins || interrupted {
                    self.word("");
                }
                self.text += &self.rules.move_text(token);
                interrupted = false;
            }
            for (index, &mark) in turn.marks.iter().enumerate() {
                match MARKS.get(usize::from(mark).wrapping_sub(1)) {
                    Some(signs) if index == 0 => self.text.push_str(signs),
                    _ => self.word(&format!("${mark}")),
                }
            }
            self.comments(&turn.comments);
            for variation in &turn.variations {
                self.word("(");
                self.line(variation, before, false);
                self.text.push(')');
            }
            interrupted = !turn.comments.is_empty() || !turn.variations.is_empty();
        }
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments.iter().map(|comment| plain(comment)) {
            // PGN has no escape for a brace, but its other kind of comment needs none.
            if comment.contains('}') {
                self.word(&format!("; {comment}\n"));
            } else if !comment.is_empty() {
                self.word(&format!("{{{comment}}}"));
            }
        }
    }

    fn word(&mut self, word: &str) {
        if !self.text.is_empty() && !self.text.ends_with(['\n', '(']) {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }
}
