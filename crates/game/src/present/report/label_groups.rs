//! Tables for a family of starts: one row for each start, or one for each label.

use gamespec_diagnostic::{Message, message};
use gamespec_engine::Outcome;
use gamespec_model::{Label, State, Stop};
use gamespec_plugin::{Cell, CellStyle, Table};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::present::messages::{format_truncated_list, get_family_side_names};
use crate::present::range_format::StateSetFormatter;
use crate::present::session::GameSession;
use crate::query::move_evaluation::MAX_PREVIEW_MOVES;

/// A larger family is grouped by label.
const MAX_LISTED_STARTS: usize = 12;
/// All later rounds form one group.
const MAX_LISTED_ROUNDS: u64 = 8;
const MAX_LISTED_GROUPS: usize = 24;
pub(super) const MAX_NAMED_WINNING_MOVES: usize = 8;

/// The states of a family that have the same label or, with more than two players, the same verdict.
pub(in crate::present) struct LabelGroup<'s> {
    /// The round number is at most `MAX_LISTED_ROUNDS + 1`.
    pub(in crate::present) label: Option<Label>,
    pub(in crate::present) cell: Cell,
    pub(in crate::present) meaning: Message,
    pub(in crate::present) states: Vec<&'s State>,
}

impl GameSession<'_> {
    pub(in crate::present) fn build_family_table(&self, family: &[&State]) -> Result<Table, Stop> {
        let roots = self.get_start_roots();
        let has_two_players = roots.get_game().schema.state_schema.players.len() == 2;
        if family.len() > MAX_LISTED_STARTS {
            return self.build_grouped_table(family, has_two_players);
        }
        let build_row = |&state: &&State| -> Result<Vec<Cell>, Stop> {
            let parts = [roots.create_position(state.clone())];
            let analysis = self.analyze_moves(&parts, MAX_NAMED_WINNING_MOVES as u64, MAX_PREVIEW_MOVES)?;
            let wins = analysis.filter_retained(Outcome::Win).take(MAX_NAMED_WINNING_MOVES);
            let moves =
                format_truncated_list(wins.map(|win| win.legal.played.to_string()), analysis.counts.won);
            let winning_moves = match (analysis.counts.won, analysis.is_decided()) {
                (0, true) => message!("winning-moves-none"),
                (0, false) => "?".into(),
                (_, true) => moves,
                (_, false) => message!("winning-moves-incomplete", moves),
            };
            let status = self.describe_position(&parts, &analysis)?;
            Ok(vec![
                parts[0].to_string().into(),
                self.build_label_cell(&parts)?,
                status.into(),
                winning_moves.into(),
            ])
        };
        let header = vec![
            message!("header-start"),
            message!("header-label", has_two_players),
            message!("header-meaning"),
            message!("header-winning-moves"),
        ];
        Ok(Table { header, rows: family.iter().map(build_row).try_collect()?, caption: None })
    }

    fn build_grouped_table(&self, family: &[&State], has_two_players: bool) -> Result<Table, Stop> {
        let roots = self.get_start_roots();
        let formatter = StateSetFormatter::new(&roots.get_game().schema, family.iter().copied());
        let groups = self.group_by_label(family)?;
        let caption = match groups.len().saturating_sub(MAX_LISTED_GROUPS) {
            0 => has_two_players.then(|| self.describe_labels(&[self.get_sample_position()])),
            count => Some(message!("groups-omitted", count)),
        };
        let rows =
            groups.into_iter().take(MAX_LISTED_GROUPS).map(|LabelGroup { cell, meaning, states, .. }| {
                let count = Message::from_count(states.len() as u64);
                vec![cell, meaning.into(), count.into(), formatter.format_states(&states).into()]
            });
        let header = vec![
            message!("header-label", has_two_players),
            message!("header-meaning"),
            message!("header-count"),
            message!("header-starts"),
        ];
        Ok(Table { header, rows: rows.collect(), caption })
    }

    /// Groups `family`, which belongs to the current block. Labels are in the order of their rounds, and verdicts in
    /// descending order of frequency.
    pub(in crate::present) fn group_by_label<'s>(
        &self,
        family: &[&'s State],
    ) -> Result<Vec<LabelGroup<'s>>, Stop> {
        let roots = self.get_start_roots();
        let state_schema = &roots.get_game().schema.state_schema;
        let has_two_players = state_schema.players.len() == 2;
        let sides = get_family_side_names(state_schema, family);
        let mut groups = IndexMap::<_, LabelGroup<'s>, FxBuildHasher>::default();
        for &state in family {
            self.move_generator.poll_periodically();
            let parts = [roots.create_position(state.clone())];
            let label = self.get_known_label(&parts)?.map(clamp_round);
            let value = if has_two_players { None } else { self.get_value_description(&parts)? };
            let key = (label, value.as_ref().map(|value| value.text.clone()));
            let create_group = || {
                let (cell, meaning) = match (label, value) {
                    (Some(label), _) => self.describe_label(label, &sides, self.ends_on_winning_move(&parts)),
                    (None, Some(value)) => (value.tag.into(), value.text),
                    (None, None) => {
                        (Cell { text: "?".into(), style: CellStyle::Unknown }, message!("unknown"))
                    }
                };
                LabelGroup { label, cell, meaning, states: Vec::new() }
            };
            groups.entry(key).or_insert_with(create_group).states.push(state);
        }
        let get_sort_key = |group: &LabelGroup<'_>| match group.label {
            Some(label) => (0, get_round(label).unwrap_or(u64::MAX), Some(label)),
            None => (1, u64::MAX - group.states.len() as u64, None),
        };
        Ok(groups.into_values().sorted_by_key(get_sort_key).collect())
    }

    /// Returns the cell and the meaning of a group's `label`. `sides` are the player to move and the opponent.
    fn describe_label(
        &self,
        label: Label,
        sides: &(Message, Message),
        ends_on_winning_move: bool,
    ) -> (Cell, Message) {
        let mut text = self.format_label(label);
        let (player, style) = match label {
            Label::Win(_) => (&sides.0, CellStyle::Win),
            Label::Loss(_) => (&sides.1, CellStyle::Loss),
            Label::Draw => return (Cell { text, style: CellStyle::Draw }, message!("meaning-draw")),
        };
        let timing = if ends_on_winning_move { "move" } else { "round" };
        let meaning = match get_round(label) {
            None => message!("hint-wins", player),
            Some(0) => message!("hint-over-with-result", result = message!("result-won", player)),
            Some(number @ ..=MAX_LISTED_ROUNDS) => message!("meaning-win", player, timing, number),
            Some(number) => {
                text = Message::join([text, "+".into()], "");
                message!("meaning-late-win", player, timing, number)
            }
        };
        (Cell { text, style }, meaning)
    }
}

fn get_round(label: Label) -> Option<u64> {
    match label {
        Label::Win(round) | Label::Loss(round) => round,
        Label::Draw => None,
    }
}

fn clamp_round(label: Label) -> Label {
    let round = get_round(label).map(|round| round.min(MAX_LISTED_ROUNDS + 1));
    match label {
        Label::Win(_) => Label::Win(round),
        Label::Loss(_) => Label::Loss(round),
        Label::Draw => label,
    }
}
