//! The strict reader: a game is its tags, its move text and its result, and nothing else.

use std::io::Read;

use super::builder::GameBuilder;
use super::tags::Header;
use super::token::{Token, token};
use crate::rules::{Variant, excerpt};
use crate::study::record::{GameResult, MAX_GAME_BYTES, MAX_GAME_TOKENS, ReadError, Record};
use crate::text::{LineError, Lines};

/// A game that was imported at the limit must read back with its numbers and escapes.
const MAX_WRITTEN_BYTES: usize = 4 * MAX_GAME_BYTES;

/// The one game of a text.
pub fn read(text: &str) -> Result<Record, ReadError> {
    let mut reader = Reader::of(Lines::utf8(text.as_bytes(), MAX_WRITTEN_BYTES));
    let record = reader.game()?;
    let record = record.ok_or_else(|| ReadError::at(1, "there is no game"))?;
    match reader.token()? {
        Some(_) => Err(reader.fault("more follows the game's result")),
        None => Ok(record),
    }
}

/// The games of a file, one at a time, up to and including the first error.
pub struct Reader<R> {
    lines: Lines<R>,
    /// The line being read, with any that a comment in it runs on into.
    text: String,
    offset: usize,
    game_bytes: usize,
    /// The tags, moves, marks and comments of this game, which take more memory than their text.
    game_tokens: usize,
    has_failed: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self::of(Lines::new(source, MAX_WRITTEN_BYTES))
    }

    fn of(lines: Lines<R>) -> Self {
        Self {
            lines,
            text: String::new(),
            offset: 0,
            game_bytes: 0,
            game_tokens: 0,
            has_failed: false,
        }
    }

    fn game(&mut self) -> Result<Option<Record>, ReadError> {
        self.game_bytes = 0;
        self.game_tokens = 0;
        let Some(mut token) = self.token()? else {
            return Ok(None);
        };
        let mut header = Header::default();
        while let Token::Tag(name, value) = &token {
            header.add(name, value, self.lines.number())?;
            token = self.token_within_game()?;
        }
        let ply_count = header.ply_count();
        let rules = header.implied_rules(Variant::default());
        let record = self.move_text(token, GameBuilder::new(header.into_record(rules)?))?;
        // Move numbers mean nothing in PGN, so this is what shows that a move has gone missing.
        match ply_count {
            Some(stated) if stated != record.ply_count() => {
                let counted = record.ply_count();
                Err(self.fault(format!("PlyCount is {stated}, but the game has {counted}")))
            }
            _ => Ok(Some(record)),
        }
    }

    /// Reads on from the first `token` after the tags, up to the result.
    fn move_text(&mut self, mut token: Token, mut game: GameBuilder) -> Result<Record, ReadError> {
        loop {
            let line = self.lines.number();
            match token {
                Token::MoveNumber => {}
                Token::Action(action) => {
                    let played = game.play(&action);
                    played.map_err(|error| game.fault_at_move(line, error))?;
                }
                Token::Mark(mark) => game.mark(mark),
                Token::Comment(text) => game.comment(text),
                Token::Open => game.open_variation(line)?,
                Token::Close => game.close_variation(line)?,
                Token::Tag(..) => return Err(self.fault("a tag comes before the game's result")),
                Token::Result(result) => {
                    let tagged = std::mem::replace(&mut game.record.result, result);
                    if ![result, GameResult::Unknown].contains(&tagged) {
                        let reason = format!("it ends in {result}, but its Result is {tagged}");
                        return Err(self.fault(reason));
                    }
                    return game.finish(line);
                }
            }
            token = self.token_within_game()?;
        }
    }

    fn token_within_game(&mut self) -> Result<Token, ReadError> {
        let token = self.token()?;
        token.ok_or_else(|| self.fault("the text ends before the game's result"))
    }

    fn token(&mut self) -> Result<Option<Token>, ReadError> {
        while self.rest().is_empty() {
            let Some(line) = self.line()? else {
                return Ok(None);
            };
            // PGN's escape: such a line is for other programs.
            self.offset = if line.starts_with('%') { line.len() } else { 0 };
            self.text = line;
        }
        if self.rest().starts_with('{') && !self.rest().contains('}') {
            self.read_to_closing_brace()?;
        }
        let (rest, token) = token(self.rest())
            .map_err(|_| self.fault(format!("'{}' is not PGN", excerpt(self.rest()))))?;
        self.offset = self.text.len() - rest.len();
        let is_kept = !matches!(token, Token::MoveNumber | Token::Open | Token::Close);
        self.game_tokens += usize::from(is_kept);
        // The writer's own tags come on top of what the importer lets through.
        if self.game_tokens > 2 * MAX_GAME_TOKENS {
            return Err(self.too_long());
        }
        Ok(Some(token))
    }

    fn read_to_closing_brace(&mut self) -> Result<(), ReadError> {
        let opened = self.lines.number();
        while let Some(line) = self.line()? {
            self.text.extend([" ", &line]);
            if line.contains('}') {
                return Ok(());
            }
        }
        Err(ReadError::at(opened, "a comment has no closing brace"))
    }

    fn line(&mut self) -> Result<Option<String>, ReadError> {
        let line = self.lines.next().transpose().map_err(|error| match error {
            LineError::TooLong { .. } => self.too_long(),
            LineError::Io(error) => error.into(),
        })?;
        self.game_bytes += line.as_ref().map_or(0, |line| line.len() + 1);
        if self.game_bytes > MAX_WRITTEN_BYTES {
            return Err(self.too_long());
        }
        Ok(line)
    }

    fn rest(&self) -> &str {
        self.text[self.offset..].trim_start()
    }

    fn too_long(&self) -> ReadError {
        self.fault("the game is longer than any that moara writes")
    }

    fn fault(&self, reason: impl ToString) -> ReadError {
        ReadError::at(self.lines.number(), reason)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let game = self.game();
        self.has_failed = game.is_err();
        game.transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WRITTEN: &str = "[Event \"Zoë's \\\"cup\\\" \\\\\"]\n[Result \"0-1\"]\n\
        [Variant \"Nine Men's Morris\"]\n[Flying \"false\"]\n[PlyCount \"6\"]\n\n{first}\n\
        1. a1 b6?! $14 ; a } b\n(1... b2 (1... c3) 2. d2)\n2. d1 d6\n3. g1xd6 0-1\n\n";

    #[test]
    fn reads_what_the_writer_writes() {
        let record = read(WRITTEN).unwrap();
        assert_eq!(record.to_string(), WRITTEN);
        assert_eq!(record.tag("Event"), Some("Zoë's \"cup\" \\"));
        let wrapped = WRITTEN.replace("{first}", "% skipped\n{\n\nfirst\n}");
        let resaved = format!("\u{feff}{}", wrapped.replace('\n', "\r\n")).repeat(2);
        let games = Vec::from_iter(Reader::new(resaved.as_bytes()).map(Result::unwrap));
        assert_eq!(games, [record.clone(), record]);
    }

    #[test]
    fn guesses_nothing() {
        for (text, reason) in [
            ("", "there is no game"),
            ("1. a1 b6", "the text ends before the game's result"),
            ("1. a1\n[Round \"2\"] *", "line 2: a tag comes before"),
            ("1. a1 good b6 *", "'good b6 *' is not PGN"),
            ("1. 5 6 *", "'5 6 *' is not PGN"),
            ("1. a1 a1 *", "at 1... illegal move 'a1'"),
            ("1. a1 b6 2. d1 d6 3. g1 *", "it closes a mill"),
            ("1. a1 b6 2. d1 d6 3. a4 (3. g1) *", "it closes a mill"),
            ("1. a1 (1. d1\n*", "line 1: a variation has no closing"),
            ("1. a1 {open\n\n*", "line 1: a comment has no closing"),
            ("[Result \"1-0\"] 1. a1 *", "but its Result is 1-0"),
            ("[Result \"won\"] *", "the Result tag is 'won'"),
            ("[PlyCount \"3\"] 1. a1 b6 *", "the game has 2"),
            ("1. a1 * 1. d1 *", "more follows"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(reason), "{text}: {error}");
        }
    }

    #[test]
    fn stops_at_the_first_error() {
        let games = Reader::new(&b"1. a1 * 1. h9 * 1. d1 *"[..]).map(|game| game.is_ok());
        assert_eq!(Vec::from_iter(games), [true, false]);
        let endless = Reader::new(std::io::repeat(b' ')).map(|game| game.is_ok());
        assert_eq!(Vec::from_iter(endless), [false]);
    }
}
