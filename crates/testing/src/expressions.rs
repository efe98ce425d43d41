//! Random rules that use every construct of the language. They need not form a playable game.

use fastrand::Rng;
use itertools::Itertools;

use crate::choose_one;

const PRELUDE: &str = "
const ROW = [3, -1, 4, 1, 5, 9, 2, 6, 5, 3]
const GRID = [[1, 2, 3], [0, -5, 7]]
const NEXT = [[1], [0, 2], [], [0, 1, 2]]
const PAIRS = [(0, 1), (1, 0), (-1, 2)]
const TWO = [5, 6]
const LONG = [i * i % 37 for i in 0..299]
def twice(x) = x + x
def total(xs) = sum(xs) + len(xs)
";

pub fn generate_rules(rng: &mut Rng) -> String {
    let players = choose_one(rng, &["X, O", "X, O", "X, O, Z"]);
    let (range, cells) = (
        choose_one(rng, &["", " in 0..7", " in -3..40"]),
        choose_one(rng, &["", " in 0..3", " in 0..99999"]),
    );
    let mut text = format!(
        "{PRELUDE}players {players}\nstate a\nstate b{range}\nstate on = false\nstate row[4]{cells}\n"
    );
    text += "state board[2, 3] in {empty, X, O} = empty\nstate pick in {5, 1, 2} = 1\n";
    text += "state way[2] in 0..2 = [0, 1]\nstate mood in {O, calm, empty} = calm\n";
    let mut writer = Writer { rng, variables: Vec::new(), names: 0 };
    for _ in 0..writer.rng.usize(0..3) {
        text += &format!(
            "end when {} and {}: {}\n",
            writer.generate_condition(2),
            writer.generate_condition(1),
            writer.generate_result()
        );
    }
    text += &format!("end when stuck: {}\n", writer.generate_result());
    for index in 0..writer.rng.usize(1..4) {
        text += &writer.generate_rule(index);
    }
    text
}

struct Writer<'a> {
    rng: &'a mut Rng,
    variables: Vec<String>,
    names: usize,
}

impl Writer<'_> {
    fn choose_one(&mut self, choices: &[&'static str]) -> &'static str {
        choose_one(self.rng, choices)
    }

    fn declare_variable(&mut self) -> String {
        self.names += 1;
        self.variables.push(format!("v{}", self.names));
        format!("v{}", self.names)
    }

    fn generate_result(&mut self) -> String {
        match self.rng.usize(0..4) {
            0 => "draw".into(),
            1 => format!("(X if {} else last_mover) wins", self.generate_condition(1)),
            _ => format!(
                "{} {}",
                self.choose_one(&["to_move", "last_mover", "O"]),
                self.choose_one(&["wins", "loses"])
            ),
        }
    }

    fn generate_rule(&mut self, index: usize) -> String {
        let parameters = (0..self.rng.usize(0..3)).map(|_| self.generate_binding(1)).join(", ");
        let parameters = if parameters.is_empty() { parameters } else { format!("({parameters})") };
        let guard = (0..self.rng.usize(0..3)).map(|_| self.generate_condition(2)).join(" and ");
        let guard = if guard.is_empty() { guard } else { format!(" when {guard}") };
        let effects = (0..self.rng.usize(1..4)).map(|_| self.generate_effect()).join(" then ");
        self.variables.clear();
        format!("move m{index}{parameters}{guard}: {effects}\n")
    }

    fn generate_binding(&mut self, depth: u32) -> String {
        if self.rng.usize(0..6) == 0 {
            return format!("({}, {}) in PAIRS", self.declare_variable(), self.declare_variable());
        }
        let list = if self.rng.usize(0..6) == 0 {
            format!("{{{}, {}}}", self.generate_number(0), self.generate_number(0))
        } else {
            self.generate_list(depth)
        };
        format!("{} in {list}", self.declare_variable())
    }

    fn generate_effect(&mut self) -> String {
        let effect = match self.rng.usize(0..12) {
            0 | 1 => format!("a {} {}", self.choose_one(&["=", "+=", "-=", "*="]), self.generate_number(2)),
            2 => format!("b = {} % 8", self.generate_number(2)),
            3 => format!("on = {}", self.generate_condition(2)),
            4 => format!(
                "row[{}] {} {}",
                self.generate_index(4),
                self.choose_one(&["=", "+="]),
                self.generate_index(3)
            ),
            5 => format!(
                "board[{}, {}] = {}",
                self.generate_index(2),
                self.generate_index(3),
                self.generate_symbol()
            ),
            6 => format!(
                "row[{0}], row[{1}] = row[{1}], row[{0}]",
                self.generate_index(4),
                self.generate_index(4)
            ),
            7 => format!(
                "row = {}",
                self.choose_one(&["sorted(row)", "row[1:] + row[:1]", "[0] * 4", "[x // 2 for x in row]"])
            ),
            8 => self
                .choose_one(&["pick = 3 - pick", "pick = 5", "way = [way[1], way[0]]", "board[0] = board[1]"])
                .into(),
            9 => format!("mood = {}", self.generate_symbol()),
            10 => {
                return format!(
                    "row[i] = min(row[3 - i], {}) for i in {}..3",
                    self.generate_number(0),
                    self.generate_index(4)
                );
            }
            _ => {
                let value = self.generate_number(2);
                return format!("let {0} = {value} then b = {0} % 5", self.declare_variable());
            }
        };
        if self.rng.usize(0..5) == 0 { format!("{effect} if {}", self.generate_condition(1)) } else { effect }
    }

    /// Returns an index that is usually within `0..length - 1`.
    fn generate_index(&mut self, length: usize) -> String {
        match self.rng.usize(0..20) {
            0 => self.generate_number(1),
            1..8 => self.rng.usize(..length).to_string(),
            _ => format!("{} % {length}", self.generate_number(1)),
        }
    }

    fn generate_symbol(&mut self) -> String {
        match self.rng.usize(0..6) {
            0 => format!("board[{}, {}]", self.generate_index(2), self.generate_index(3)),
            1 => format!("(O if {} else empty)", self.generate_condition(0)),
            _ => self.choose_one(&["to_move", "last_mover", "empty", "O", "mood"]).into(),
        }
    }

    fn generate_number(&mut self, depth: u32) -> String {
        let Some(less) = depth.checked_sub(1) else {
            return match self.rng.usize(0..20) {
                0 => self
                    .choose_one(&["(-1)", "63", "64", "4611686018427387904", "9223372036854775807"])
                    .into(),
                1..8 if !self.variables.is_empty() => {
                    self.variables[self.rng.usize(..self.variables.len())].clone()
                }
                1..12 => self.choose_one(&["a", "b", "b", "pick", "row[0]", "row[3]", "way[0]"]).into(),
                _ => self.rng.i64(0..9).to_string(),
            };
        };
        match self.rng.usize(0..24) {
            20..23 => self.generate_guarded_bit(less),
            0..5 => format!(
                "({} {} {})",
                self.generate_number(less),
                self.choose_one(&["+", "-", "*", "+", "-"]),
                self.generate_number(less)
            ),
            5..7 => {
                let op = self.choose_one(&["//", "%", "&", "|", "<<", ">>", "**", "/", "//", "%"]);
                format!("({} {op} {})", self.generate_number(less), self.generate_number(less))
            }
            7 => format!(
                "{}({} / {})",
                self.choose_one(&["floor", "ceil"]),
                self.generate_number(less),
                self.choose_one(&["2", "3", "(-2)", "pick"])
            ),
            8 => format!(
                "{}({}, {})",
                self.choose_one(&["min", "max", "xor", "gcd"]),
                self.generate_number(less),
                self.generate_number(less)
            ),
            9 => format!(
                "{}({})",
                self.choose_one(&["abs", "twice", "-", "isqrt"]),
                self.generate_number(less)
            ),
            10 => format!(
                "({} if {} else {})",
                self.generate_number(less),
                self.generate_condition(less),
                self.generate_number(less)
            ),
            11 => format!(
                "{}({})",
                self.choose_one(&["sum", "len", "max", "total", "xor"]),
                self.generate_list(less)
            ),
            12 => format!(
                "{}({})",
                self.choose_one(&["sum", "min", "xor", "count"]),
                self.generate_comprehension(less, Self::generate_number)
            ),
            13 => format!("count({})", self.generate_comprehension(less, Self::generate_condition)),
            14 => format!(
                "count(board[r, c] {} {} for r in 0..1 for c in 0..2)",
                self.choose_one(&["==", "!="]),
                self.generate_symbol()
            ),
            15 => format!("row[{}]", self.generate_index(4)),
            16 => format!("GRID[{}, {}]", self.generate_index(2), self.generate_index(3)),
            17 => format!("{}[{}]", self.generate_list(less), self.generate_index(2)),
            _ => self.generate_number(less),
        }
    }

    /// Returns an expression of value 0 or 1, with a subexpression that is out of that range where its guard fails.
    fn generate_guarded_bit(&mut self, depth: u32) -> String {
        let (any, small) =
            (self.generate_number(depth), self.choose_one(&["way[0]", "way[1]", "b % 3", "a % 5"]));
        let (fails, bit) = match self.rng.usize(0..3) {
            0 => (format!("({small} == 0 or {small} > 2)"), format!("{any} % min({small}, 2)")),
            1 => (format!("{small} >= 2"), format!("(TWO[{small}] - 5)")),
            _ => (format!("{small} == 0"), format!("{any} % way[0] % 2")),
        };
        self.names += 1;
        let unused = format!("v{}", self.names);
        match self.rng.usize(0..6) {
            0 => format!("({} if {fails} else {bit})", self.rng.usize(0..2)),
            1 => format!("({bit} if not {fails} else {})", self.rng.usize(0..2)),
            2 => format!("count([{fails} or {bit} == {}])", self.rng.usize(0..2)),
            3 => format!("count([not {fails} and {bit} == {}])", self.rng.usize(0..2)),
            4 => format!(
                "count([{}({bit} == 1 for {unused} in 0..1 if not {fails})])",
                self.choose_one(&["any", "all"])
            ),
            _ => format!(
                "{}([1] + [{bit} for {unused} in 0..1 if not {fails}])",
                self.choose_one(&["sum", "min", "max", "xor"])
            ),
        }
    }

    fn generate_condition(&mut self, depth: u32) -> String {
        let less = depth.saturating_sub(1);
        let order = self.choose_one(&["<", "<=", "==", "!=", ">", ">="]);
        match self.rng.usize(0..if depth == 0 { 5 } else { 14 }) {
            0..3 => format!("{} {order} {}", self.generate_number(depth), self.generate_number(less)),
            3 => self
                .choose_one(&["on", "not on", "board[0, 1] == X", "board[1, 1] == empty", "way == [1, 0]"])
                .into(),
            4 => format!(
                "{} <= {} < {}",
                self.generate_number(0),
                self.generate_number(less),
                self.generate_number(0)
            ),
            5..8 => format!(
                "({} {} {})",
                self.generate_condition(less),
                self.choose_one(&["and", "or", "and not"]),
                self.generate_condition(less)
            ),
            8 => format!(
                "{} {} {}",
                self.generate_number(less),
                self.choose_one(&["in", "not in"]),
                self.generate_list(less)
            ),
            9 | 10 => format!(
                "{}({})",
                self.choose_one(&["any", "all"]),
                self.generate_comprehension(less, Self::generate_condition)
            ),
            11 => format!("any([{}])", self.generate_comprehension(less, Self::generate_condition)),
            12 => format!("[{}, {}] {order} way", self.generate_number(0), self.generate_number(0)),
            _ => format!(
                "{} {} {}",
                self.generate_symbol(),
                self.choose_one(&["==", "!="]),
                self.generate_symbol()
            ),
        }
    }

    fn generate_list(&mut self, depth: u32) -> String {
        let less = depth.saturating_sub(1);
        match self.rng.usize(0..if depth == 0 { 8 } else { 13 }) {
            0 | 1 => {
                self.choose_one(&["row", "ROW", "(0..2)", "(1..40)", "(2..1)", "LONG", "GRID[1]"]).into()
            }
            2 | 3 => format!(
                "({}..{} % {})",
                self.generate_index(3),
                self.generate_number(less),
                self.choose_one(&["4", "30"])
            ),
            4 => format!("(1..min({}, {}))", self.generate_number(0), self.choose_one(&["3", "20"])),
            5 => format!("[{}, {}]", self.generate_number(less), self.generate_number(less)),
            6 => format!("NEXT[{}]", self.generate_index(4)),
            7 => format!("row[{}:{}]", self.generate_number(0), self.generate_number(0)),
            8 => format!(
                "({} if {} else {})",
                self.generate_list(less),
                self.generate_condition(less),
                self.generate_list(less)
            ),
            9 => format!("(row + GRID[{}])", self.generate_index(2)),
            _ => format!("[{}]", self.generate_comprehension(less, Self::generate_number)),
        }
    }

    fn generate_comprehension(&mut self, depth: u32, item: fn(&mut Self, u32) -> String) -> String {
        let outer = self.variables.len();
        let mut clauses = format!("for {}", self.generate_binding(depth));
        if self.rng.bool() {
            clauses += &format!(" if {}", self.generate_condition(depth));
        }
        if self.rng.usize(0..5) == 0 {
            clauses += &format!(" for {}", self.generate_binding(0));
        }
        let item = item(self, depth);
        self.variables.truncate(outer);
        format!("{item} {clauses}")
    }
}
