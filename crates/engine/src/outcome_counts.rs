//! Outcomes for the player to move, and counts of them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Win,
    Loss,
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OutcomeCounts {
    pub won: u64,
    pub lost: u64,
    pub drawn: u64,
    pub unknown: u64,
}

impl OutcomeCounts {
    pub fn get_total(self) -> u64 {
        self.won + self.lost + self.drawn + self.unknown
    }

    /// Counts one position. `None` is an unknown outcome.
    #[inline]
    pub fn add_outcome(&mut self, outcome: Option<Outcome>) {
        *match outcome {
            Some(Outcome::Win) => &mut self.won,
            Some(Outcome::Loss) => &mut self.lost,
            Some(Outcome::Draw) => &mut self.drawn,
            None => &mut self.unknown,
        } += 1;
    }
}

impl FromIterator<Option<Outcome>> for OutcomeCounts {
    fn from_iter<I: IntoIterator<Item = Option<Outcome>>>(outcomes: I) -> Self {
        let mut counts = Self::default();
        outcomes.into_iter().for_each(|outcome| counts.add_outcome(outcome));
        counts
    }
}

impl std::ops::AddAssign for OutcomeCounts {
    fn add_assign(&mut self, other: Self) {
        self.won += other.won;
        self.lost += other.lost;
        self.drawn += other.drawn;
        self.unknown += other.unknown;
    }
}
