use std::cell::{Cell, OnceCell, RefCell};

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{
    Anchor, Evaluator, ExprOwner, Fault, Host, Label, Position, Question, QuestionKind, Stop, UnknownReason,
    Value, limits,
};
use smallvec::SmallVec;

use crate::{Context, Finding, HoverTarget, MemorySize, Note, Problem, Report, Session, Shape, Solver, View};

/// The result of an `ask` or an `assert`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// `None` if the value is unknown or its evaluation fails. Single items of a list may also be unknown.
    pub value: Option<Value>,
    /// A solver's annotation of `value`, such as the label of a position.
    pub note: Option<Note>,
    /// Whether `note` shows an unknown result, which a larger budget may decide.
    pub is_note_provisional: bool,
    /// A fault in the rules has its own location, and may also be in the block's report.
    pub findings: Vec<Finding>,
}

impl MemorySize for Answer {
    fn count_bytes(&self) -> usize {
        self.value
            .as_ref()
            .map_or(0, |value| (value.get_total_size() as usize).saturating_mul(size_of::<Value>()))
    }
}

type LazySession<'a> = OnceCell<Box<dyn Session + 'a>>;
type Indices = SmallVec<[usize; 4]>;

/// Routes one report, question, hover or view to the solvers of a block's kind.
pub struct SolverDispatcher<'a> {
    context: Context<'a>,
    solvers: Vec<(&'a dyn Solver, LazySession<'a>)>,
    /// The indices of the solvers that define each function called so far.
    function_solvers: RefCell<Vec<(&'static str, Indices)>>,
    charged_steps: Cell<u64>,
    remaining_steps: Cell<u64>,
}

impl<'a> SolverDispatcher<'a> {
    pub fn new(solvers: &'a [Box<dyn Solver>], context: Context<'a>) -> Self {
        let matching = solvers.iter().filter(|solver| solver.description().kind.word == context.block.kind);
        let solvers = matching.map(|solver| (&**solver, OnceCell::new())).collect();
        Self {
            context,
            solvers,
            function_solvers: RefCell::default(),
            charged_steps: Cell::new(0),
            remaining_steps: Cell::new(limits::MAX_QUESTION_STEPS),
        }
    }

    pub fn build_report(&self) -> Report {
        let mut errors = Vec::new();
        for (index, (solver, _)) in self.solvers.iter().enumerate() {
            match solver.fits(self.context.block) {
                Ok(()) => return self.get_session(index).report(self),
                Err(error) => errors.push(error),
            }
        }
        Report {
            findings: select_best_error(errors).into_iter().map(Finding::from).collect(),
            ..Report::default()
        }
    }

    pub fn answer_question(&self, question: &Question) -> Answer {
        let mut answer = Answer::default();
        match (Evaluator::run(&question.program, self, limits::MAX_QUESTION_STEPS), question.kind) {
            (Ok(value), kind) => {
                if kind == QuestionKind::Assert && value == Value::Bool(false) {
                    answer.findings.push(self.explain_failed_assertion(question));
                }
                answer.findings.extend(
                    find_unknown_reason(&value).and_then(|reason| report_unknown_answer(kind, reason)),
                );
                if let Some((note, is_provisional)) =
                    self.iter_sessions().find_map(|session| session.annotate_answer(&value))
                {
                    (answer.note, answer.is_note_provisional) = (Some(note), is_provisional);
                }
                answer.value = Some(value);
            }
            (Err(Stop::Unknown(reason)), kind) => {
                answer.findings.extend(report_unknown_answer(kind, &reason))
            }
            (Err(Stop::Fault(fault)), _) => {
                answer.findings.push((*fault).into());
                return answer;
            }
        }
        for (expr_id, literal) in &question.literals {
            let finding = self.iter_sessions().find_map(|session| session.check_position_literal(literal));
            let location = Some(Anchor::Expr(ExprOwner::Program, *expr_id).into());
            answer.findings.extend(finding.map(|finding| Finding { location, ..finding }));
        }
        answer
    }

    pub fn describe_target(&self, target: &HoverTarget) -> Vec<Shape> {
        self.iter_sessions().flat_map(|session| session.describe(target, self)).collect()
    }

    pub fn build_view(&self, view: &View) -> Result<Vec<Shape>, Fault> {
        self.build_problem_view(view, &Problem::default())
    }

    pub fn build_problem_view(&self, view: &View, problem: &Problem) -> Result<Vec<Shape>, Fault> {
        let mut errors = Vec::new();
        for result in self.iter_sessions().filter_map(|session| session.view_problem(view, problem, self)) {
            match result {
                Err(error) if error.code == Code::Unsupported => errors.push(error),
                result => return result,
            }
        }
        let (kind, name) = (self.context.block.kind, &self.context.block.name);
        let build_default_error = || {
            Fault::unsupported(match view {
                View::Table { .. } => message!("no-table", kind, name),
                View::Tree { .. } | View::Branch { .. } => message!("no-tree", kind, name),
                View::Play { .. } => message!("no-play", kind, name),
                View::Explain { .. } => message!("no-solution", kind, name),
                View::Picture => message!("no-picture", kind, name),
            })
        };
        Err(select_best_error(errors).unwrap_or_else(build_default_error))
    }

    fn explain_failed_assertion(&self, question: &Question) -> Finding {
        let program = &question.program;
        let mut evaluator =
            Evaluator::new(&program.functions, ExprOwner::Program, self, limits::MAX_QUESTION_STEPS);
        let mut evidence = evaluator.explain_false_claim(&program.body).into_iter();
        let message =
            evidence.next().map_or(message!("claim-false"), |reason| message!("claim-false-because", reason));
        Fault { help: evidence.collect(), ..Fault::new(Code::FailedAssert, message) }.into()
    }

    fn get_session(&self, index: usize) -> &(dyn Session + 'a) {
        let (solver, session) = &self.solvers[index];
        &**session.get_or_init(|| solver.open(self.context))
    }

    fn iter_sessions(&self) -> impl Iterator<Item = &(dyn Session + 'a)> {
        (0..self.solvers.len()).map(|index| self.get_session(index))
    }

    fn find_function_solvers(&self, function: &'static str) -> Indices {
        let mut cache = self.function_solvers.borrow_mut();
        if let Some((_, indices)) = cache.iter().find(|(name, _)| *name == function) {
            return indices.clone();
        }
        let defines_function = |&index: &usize| {
            self.solvers[index].0.description().functions.iter().any(|defined| defined.name == function)
        };
        let mut indices: Indices = (0..self.solvers.len()).filter(defines_function).collect();
        // Solvers that fit the block come first: they are the most likely to answer, and their errors are relevant.
        indices.sort_by_key(|&index| self.solvers[index].0.fits(self.context.block).is_err());
        cache.push((function, indices.clone()));
        indices
    }
}

impl Host for SolverDispatcher<'_> {
    fn call(&self, function: &'static str, arguments: &[Value]) -> Result<Value, Stop> {
        let mut errors = Vec::new();
        for index in self.find_function_solvers(function) {
            match self.get_session(index).call(function, arguments, self) {
                Err(Stop::Fault(error)) if error.code == Code::Unsupported => errors.push(*error),
                result => return result,
            }
        }
        let build_default_error = || Fault::unsupported(message!("no-solver-for-function", function));
        Err(select_best_error(errors).unwrap_or_else(build_default_error).into())
    }

    fn resolve_label(&self, position: &Position, against: Option<Label>) -> Result<Value, Stop> {
        let label = self.iter_sessions().find_map(|session| session.resolve_label(position, against));
        label.unwrap_or_else(|| {
            Err(Fault::unsupported(message!("no-solver-for-label", position = position.to_string())).into())
        })
    }

    fn explain_call(&self, function: &'static str, arguments: &[Value]) -> Vec<Message> {
        let is_answered = |&index: &usize| self.get_session(index).call(function, arguments, self).is_ok();
        let solver = self.find_function_solvers(function).into_iter().find(is_answered);
        solver.map(|index| self.get_session(index).evidence(function, arguments, self)).unwrap_or_default()
    }

    fn poll(&self) {
        self.context.surroundings.poll();
    }

    fn set_remaining_steps(&self, step_count: u64) {
        self.remaining_steps.set(step_count);
    }

    fn get_remaining_steps(&self) -> u64 {
        self.remaining_steps.get()
    }

    fn charge(&self, steps: u64) {
        self.charged_steps.update(|charged| charged + steps);
    }

    fn take_charges(&self) -> u64 {
        self.charged_steps.take()
    }
}

/// Returns the first of `errors` that has help, or else the first. A solver that is irrelevant gives no help.
fn select_best_error(errors: Vec<Fault>) -> Option<Fault> {
    errors.into_iter().min_by_key(|error| error.help.is_empty())
}

fn find_unknown_reason(value: &Value) -> Option<&UnknownReason> {
    match value {
        Value::Unknown(reason) => Some(reason),
        Value::List(items) | Value::Tuple(items) => items.iter().find_map(find_unknown_reason),
        _ => None,
    }
}

fn report_unknown_answer(kind: QuestionKind, reason: &UnknownReason) -> Option<Finding> {
    let is_redundant = kind == QuestionKind::Ask && reason.is_reported;
    (!is_redundant).then(|| Finding::from_unknown_answer(kind, reason.message.clone(), reason.help.clone()))
}
