//! The constants, functions and strategies of a file, with their lazily computed results.

use std::rc::Rc;
use std::sync::Arc;

use gamespec_model::{Expr, Strategy, Value};
use gamespec_syntax as syntax;
use rustc_hash::FxHashMap;

use crate::frame::{Requirements, StatementSource};
use crate::lazy::Lazy;
use crate::ty::Ty;

pub(crate) struct ConstItem<'a> {
    pub(crate) source: StatementSource<'a>,
    pub(crate) value: &'a syntax::Expr,
    pub(crate) declaration: usize,
    pub(crate) result: Lazy<Option<Rc<Constant>>>,
    pub(crate) is_visited: bool,
}

impl<'a> ConstItem<'a> {
    pub(crate) fn new(source: StatementSource<'a>, value: &'a syntax::Expr, declaration: usize) -> Self {
        Self { source, value, declaration, result: Lazy::Pending, is_visited: false }
    }
}

pub(crate) struct Constant {
    pub(crate) value: Value,
    pub(crate) ty: Ty,
    /// Whether its type contains a player or its expression names one.
    pub(crate) mentions_player: bool,
    pub(crate) item_count: usize,
}

/// The resources that the constants of the file have consumed.
#[derive(Default)]
pub(crate) struct ConstantUsage {
    pub(crate) step_count: u64,
    pub(crate) item_count: usize,
}

pub(crate) struct DefItem<'a> {
    pub(crate) source: StatementSource<'a>,
    pub(crate) name: &'a str,
    pub(crate) params: &'a [syntax::Name],
    pub(crate) body: &'a syntax::Expr,
    pub(crate) declaration: usize,
    /// Indices of instances, by the types of the arguments.
    pub(crate) instances: FxHashMap<Vec<Ty>, Lazy<usize>>,
    /// Whether the topological sort of constants has visited it.
    pub(crate) is_visited: bool,
}

impl<'a> DefItem<'a> {
    pub(crate) fn new(
        source: StatementSource<'a>,
        name: &'a syntax::Name,
        params: &'a [syntax::Name],
        body: &'a syntax::Expr,
        declaration: usize,
    ) -> Self {
        Self {
            source,
            name: &name.text,
            params,
            body,
            declaration,
            instances: FxHashMap::default(),
            is_visited: false,
        }
    }
}

/// A function instantiated for one list of argument types.
pub(crate) struct Instance {
    pub(crate) body: Expr,
    pub(crate) ty: Ty,
    pub(crate) requirements: Requirements,
    pub(crate) has_error: bool,
}

pub(crate) struct StrategyItem<'a> {
    pub(crate) source: StatementSource<'a>,
    pub(crate) tree: &'a syntax::Strategy,
    /// The strategy and its evaluation depth.
    pub(crate) result: Lazy<Option<(Arc<Strategy>, usize)>>,
}

impl<'a> StrategyItem<'a> {
    pub(crate) fn new(source: StatementSource<'a>, tree: &'a syntax::Strategy) -> Self {
        Self { source, tree, result: Lazy::Pending }
    }
}
