//! A set of game numbers, at one bit each, since a match may have millions.

#[derive(Default)]
pub struct GameSet(Vec<u64>);

impl GameSet {
    pub fn contains(&self, number: u64) -> bool {
        let word = self.0.get(number as usize / 64);
        word.is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub fn insert(&mut self, number: u64) {
        let word = number as usize / 64;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (number % 64);
    }
}
