//! A written solution of the block's questions: the reasoning for each, and its answer.

use gamespec_diagnostic::{Message, message};
use gamespec_model::{
    Anchor, Evaluator, ExprOwner, Host, Program, SolverCall, Stop, Value, format_answer, limits,
};
use gamespec_plugin::{Problem, ProblemQuestion, Shape, TableRange};
use itertools::Itertools;

use super::explain::{Detail, MAX_NAMED_RANGES, is_graph_position};
use crate::present::messages::get_side_names;
use crate::present::range_format::format_ranges;
use crate::present::session::GameSession;
use crate::query::parts::{Parts, get_mover};
use crate::query::solution::Subject;

/// Maximum number of items explained for one answer.
const MAX_WITNESSES: usize = 6;

/// A position with more legal moves is not explained.
const MAX_MOVE_COUNT: usize = 2000;

/// The state of a solution that is being written.
struct SolutionWriter<'s, 'a> {
    session: &'s GameSession<'a>,
    problem: &'s Problem,
    host: &'s dyn Host,
    shapes: Vec<Shape>,
    /// The positions explained so far, each with its player to move and [`Subject::needs_timing`].
    explained: Vec<(Parts, u8, bool)>,
    has_label_answer: bool,
}

impl GameSession<'_> {
    /// The table of positions is included only if `range` is not the default.
    pub(super) fn build_answers(
        &self,
        problem: &Problem,
        range: &TableRange,
        host: &dyn Host,
    ) -> Result<Vec<Shape>, Stop> {
        let (shapes, explained) = (Vec::new(), Vec::new());
        let mut writer =
            SolutionWriter { session: self, problem, host, shapes, explained, has_label_answer: false };
        for (question, number) in problem.questions.iter().zip(1..) {
            writer.write_question(question, number)?;
        }
        let has_labels = writer.has_label_answer || !writer.explained.is_empty();
        let mut shapes = self.build_introduction(&[self.get_sample_position()], has_labels);
        shapes.extend(writer.shapes);
        if *range != TableRange::default()
            && let Some(grid) = self.build_handout_grid(None, range)?
        {
            shapes.extend([Shape::Heading(message!("solution-table")), Shape::Grid(grid)]);
        }
        Ok(shapes)
    }
}

impl SolutionWriter<'_, '_> {
    /// Fails only on a fault in the rules.
    fn write_question(&mut self, question: &ProblemQuestion, number: usize) -> Result<(), Stop> {
        let title = question.title.clone().unwrap_or_else(|| number.to_string());
        let is_number = title.chars().all(|character| character.is_ascii_digit());
        self.shapes.push(Shape::Heading(match is_number {
            true => message!("solution-question", title),
            false => Message::from(&title),
        }));
        if !title.trim().contains(char::is_whitespace) {
            self.shapes.push(Shape::Paragraph(format!("`{}`", question.expression)));
        }
        let program = &question.model.program;
        let answer = match Evaluator::run(program, self.host, limits::MAX_QUESTION_STEPS) {
            Ok(value) => {
                self.write_reasoning(program, &value);
                message!("solution-answer", answer = format_answer(&value, &mut self.has_label_answer))
            }
            Err(Stop::Unknown(reason)) => message!("solution-answer-unknown", reason = reason.message),
            Err(Stop::Fault(fault)) => match fault.location.as_ref().map(|location| location.anchor) {
                None | Some(Anchor::Expr(ExprOwner::Program, _)) => {
                    message!("solution-answer-error", reason = fault.message)
                }
                Some(_) => return Err(Stop::Fault(fault)),
            },
        };
        self.shapes.push(Shape::Text(answer));
        Ok(())
    }

    fn write_reasoning(&mut self, program: &Program, answer: &Value) {
        let (session, initial_count) = (self.session, self.shapes.len());
        let trace =
            Evaluator::new(&program.functions, ExprOwner::Program, self.host, limits::MAX_QUESTION_STEPS)
                .trace_answer(&program.body);
        for (variable, values) in trace.candidates.iter().unique() {
            let ranges = format_ranges(values.iter().map(|&value| (value, value)), MAX_NAMED_RANGES);
            let (count, last) = (values.len(), values[values.len() - 1]);
            let is_truncated = ranges.ends_with('…');
            self.shapes.push(Shape::Text(message!(
                "solution-candidates",
                variable,
                count,
                ranges,
                is_truncated,
                last
            )));
        }
        let mut has_witness = false;
        for witness in trace.witnesses.iter().take(MAX_WITNESSES) {
            let start = self.shapes.len();
            let mut subjects = session.list_subjects(&witness.calls).unwrap_or_default();
            if witness.calls.is_empty() && self.shapes.len() == initial_count {
                subjects.extend(session.trace_subject(answer, &[]).ok().flatten());
            }
            witness.calls.iter().for_each(|call| self.write_strategy_result(call));
            for subject in &subjects {
                // A position whose result is unknown has no reasoning.
                if let Ok(shapes) = self.explain_subject(subject) {
                    self.shapes.extend(shapes);
                }
            }
            if self.shapes.len() > start && !witness.bindings.is_empty() {
                let bindings = witness.bindings.join(", ");
                self.shapes.insert(start, Shape::Text(message!("solution-binding", bindings)));
                has_witness = true;
            }
        }
        if has_witness && (trace.is_truncated || trace.witnesses.len() > MAX_WITNESSES) {
            self.shapes.push(Shape::Text(message!("solution-other-values")));
        }
    }

    /// Writes the result of the verification if `call` verifies a strategy.
    fn write_strategy_result(&mut self, call: &SolverCall) {
        if matches!(call.function, "wins_with" | "second_wins_with") {
            let clauses = self.host.explain_call(call.function, &call.arguments);
            let text = Message::join(clauses.iter().map(Message::to_sentence), " ");
            self.shapes.extend((!clauses.is_empty()).then_some(Shape::Text(text)));
        }
    }

    fn explain_subject(&mut self, subject: &Subject) -> Result<Vec<Shape>, Stop> {
        let session = self.session;
        if session.move_generator.list_first_moves(subject.get_parts(), MAX_MOVE_COUNT + 1)?.len()
            > MAX_MOVE_COUNT
        {
            return Ok(Vec::new());
        }
        let position = session.format_unfinished_parts(&subject.root);
        let mut sentences = vec![message!("solution-consider", position)];
        let mut parts = &subject.root;
        for legal in &subject.path {
            let (player, played) = (get_side_names(parts).0, session.quote_phrase(parts, legal)?);
            let (position, is_graph) = (session.format_unfinished_parts(&legal.to), is_graph_position(parts));
            sentences.push(message!("solution-supposed-move", player, played, position, is_graph));
            parts = &legal.to;
        }
        let (key, mut shapes) = ((parts.clone(), get_mover(parts), subject.needs_timing), Vec::new());
        if !subject.path.is_empty()
            && let Some(legal) = session.find_immediate_win(parts)?
        {
            let (player, played) = (get_side_names(parts).0, session.quote_phrase(parts, &legal)?);
            let (position, is_graph) = (session.format_unfinished_parts(&legal.to), is_graph_position(parts));
            sentences.push(message!("solution-winning-reply", player, played, position, is_graph));
        } else if self.explained.contains(&key) {
            sentences.push(message!("solution-explained-above"));
        } else {
            let detail = Detail { is_brief: true, needs_timing: subject.needs_timing };
            session.explain_position(parts, detail, self.problem, self.host, &mut shapes)?;
            self.explained.push(key);
        }
        shapes.insert(0, Shape::Text(Message::join(sentences, " ")));
        Ok(shapes)
    }
}
