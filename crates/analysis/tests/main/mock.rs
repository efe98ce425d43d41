//! A game solver whose report comes from a closure. Its function `is_complete` runs that closure too.

use gamespec_analysis::Host;
use gamespec_model::{Block, Fault, Stop, Type, Value};
use gamespec_plugin::{Context, Description, Function, Kind, MemorySize, Report, Session, Solver};

use crate::fixture::create_settings;

type Script = Box<dyn Fn(Context<'_>) -> Report + Send + Sync>;

pub(crate) struct EmptyTable;

impl MemorySize for EmptyTable {
    fn count_bytes(&self) -> usize {
        1
    }
}

struct MockSolver(Description, Script);

pub(crate) fn create_host(script: impl Fn(Context<'_>) -> Report + Send + Sync + 'static) -> Host {
    let description = Description {
        name: "scripted",
        summary: "",
        kind: Kind::GAME,
        statements: Vec::new(),
        functions: vec![Function {
            name: "is_complete",
            parameters: Vec::new(),
            result: Type::Bool,
            doc: "",
            example: "",
        }],
        symbols: Vec::new(),
    };
    let solver: Box<dyn Solver> = Box::new(MockSolver(description, Box::new(script)));
    Host::new([solver].into(), create_settings())
}

impl Solver for MockSolver {
    fn description(&self) -> &Description {
        &self.0
    }

    fn fits(&self, _: &Block) -> Result<(), Fault> {
        Ok(())
    }

    fn open<'a>(&'a self, context: Context<'a>) -> Box<dyn Session + 'a> {
        Box::new(MockSession(&self.1, context))
    }
}

struct MockSession<'a>(&'a Script, Context<'a>);

impl Session for MockSession<'_> {
    fn report(&self, _: &dyn gamespec_model::Host) -> Report {
        self.0(self.1)
    }

    fn call(&self, _: &'static str, _: &[Value], _: &dyn gamespec_model::Host) -> Result<Value, Stop> {
        Ok(Value::Bool(self.0(self.1).complete))
    }
}
