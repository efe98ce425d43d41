use std::fmt;
use std::str::FromStr;

/// The result for the player to move, with the round in which play ends. A sum's label has no round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Label {
    Win(Option<u64>),
    Loss(Option<u64>),
    /// Also the value of the keyword `draw`.
    Draw,
}

impl Label {
    pub fn from_win_plies(plies: u64) -> Self {
        Self::Win(Some(plies.div_ceil(2)))
    }

    pub fn from_loss_plies(plies: u64) -> Self {
        Self::Loss(Some(plies.div_ceil(2)))
    }

    /// A bare `W` matches every win, and a bare `L` every loss.
    pub fn matches(self, other: Self) -> bool {
        match (self, other) {
            (Self::Win(a), Self::Win(b)) | (Self::Loss(a), Self::Loss(b)) => {
                a.zip(b).is_none_or(|(a, b)| a == b)
            }
            _ => self == other,
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(Some(round)) => write!(f, "W{round}"),
            Self::Loss(Some(round)) => write!(f, "L{round}"),
            Self::Win(None) => f.write_str("W"),
            Self::Loss(None) => f.write_str("L"),
            Self::Draw => f.write_str("draw"),
        }
    }
}

impl FromStr for Label {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let parse_round = |digits: &str| match digits {
            "" => Ok(None),
            _ => digits.parse().map(Some).map_err(drop),
        };
        match text.split_at_checked(1) {
            Some(("W", digits)) => parse_round(digits).map(Self::Win),
            Some(("L", digits)) => parse_round(digits).map(Self::Loss),
            _ if text == "draw" => Ok(Self::Draw),
            _ => Err(()),
        }
    }
}
