use gamespec_model::Rules;

/// The events that occurred in the explored positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleCoverage {
    /// One byte for each [`CoverageEvent`], so that generated code can set it.
    pub flags: Vec<u8>,
}

/// An event of a search. The argument is the index of a `move` or `end` line.
#[derive(Clone, Copy, Debug)]
pub enum CoverageEvent {
    /// This `move` line is legal.
    Moved(usize),
    /// This `move` line leaves all fields unchanged.
    NoOp(usize),
    /// This `end when COND` line decides.
    Ended(usize),
    /// The rules have no kernel, and the interpreter has done enough work for that to be noticeable.
    Interpreted,
}

impl CoverageEvent {
    #[inline]
    pub fn get_index(self) -> usize {
        match self {
            Self::Interpreted => 0,
            Self::Moved(rule) => 3 * rule + 1,
            Self::NoOp(rule) => 3 * rule + 2,
            Self::Ended(end) => 3 * end + 3,
        }
    }
}

impl RuleCoverage {
    pub fn new(rules: &Rules) -> Self {
        Self { flags: vec![0; 1 + 3 * rules.moves.len().max(rules.ends.len()).max(1)] }
    }

    #[inline]
    pub fn has(&self, event: CoverageEvent) -> bool {
        self.flags[event.get_index()] != 0
    }

    pub fn merge(&mut self, other: &Self) {
        self.flags.iter_mut().zip(&other.flags).for_each(|(flag, other)| *flag |= other);
    }

    #[inline]
    pub fn set(&mut self, event: CoverageEvent) {
        self.flags[event.get_index()] = 1;
    }
}
