//! Blocks and questions as entities that outlive an edit. They have no spans, so moving them changes nothing.

use std::hash::BuildHasher;
use std::sync::Arc;

use gamespec_model::{Block, Name, Question};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::checking::checked;
use crate::db::{Db, Source};

/// A block without errors, identified by its name.
#[salsa::tracked]
pub(crate) struct BlockUnit<'db> {
    #[returns(copy)]
    pub(crate) source: Source,
    pub(crate) name: Name,
    /// Without its texts and phrases, so that editing them invalidates no report or answer.
    #[tracked]
    pub(crate) model: Arc<Block>,
}

/// A question without errors, identified by its model.
#[salsa::tracked]
pub(crate) struct QuestionUnit<'db> {
    #[returns(copy)]
    pub(crate) block: BlockUnit<'db>,
    pub(crate) model: Arc<Question>,
}

#[derive(PartialEq, salsa::SalsaValue)]
pub(crate) struct Units<'db> {
    pub(crate) block: BlockUnit<'db>,
    pub(crate) questions: Vec<Option<QuestionUnit<'db>>>,
}

/// Has the same indices as the checked blocks and their questions.
#[salsa::tracked]
pub(crate) fn units<'db>(db: &'db dyn Db, source: Source) -> Vec<Option<Units<'db>>> {
    let create_units = |checked: &gamespec_check::CheckedBlock| {
        let model = checked.model.as_ref()?.strip_texts();
        let block = BlockUnit::new(db, source, model.name.clone(), model);
        let questions = checked.questions.iter().map(|question| question.model.clone());
        Some(Units {
            block,
            questions: questions.map(|model| Some(QuestionUnit::new(db, block, model?))).collect(),
        })
    };
    checked(db, source).blocks.iter().map(create_units).collect()
}

/// Separate from `units`, so that editing a question does not invalidate the queries that look up a block.
#[salsa::tracked]
fn blocks_by_name<'db>(db: &'db dyn Db, source: Source) -> FxHashMap<Name, BlockUnit<'db>> {
    units(db, source).iter().flatten().map(|units| (units.block.name(db).clone(), units.block)).collect()
}

pub(super) fn find_model(db: &dyn Db, source: Source, name: &str) -> Option<Arc<Block>> {
    blocks_by_name(db, source).get(name).map(|block| block.model(db).clone())
}

/// Like [`find_model`], but the block has its texts and phrases.
pub(super) fn find_model_with_texts(db: &dyn Db, source: Source, name: &str) -> Option<Arc<Block>> {
    let mut models = checked(db, source).blocks.iter().filter_map(|block| block.model.as_ref());
    models.find(|model| *model.name == *name).cloned()
}

pub(super) fn list_models(db: &dyn Db, source: Source) -> impl Iterator<Item = (Name, Option<Arc<Block>>)> {
    blocks_by_name(db, source).iter().map(move |(name, block)| (name.clone(), Some(block.model(db).clone())))
}

#[salsa::tracked(returns(copy))]
fn rules_hash<'db>(db: &'db dyn Db, block: BlockUnit<'db>) -> Option<u64> {
    block.model(db).game.as_ref().map(|game| game.rules.compute_fingerprint())
}

/// Returns the subject of the job that answers `question`, or without one, of the job that reports on `block`.
pub(super) fn compute_subject<'db>(
    db: &'db dyn Db,
    block: BlockUnit<'db>,
    question: Option<&Arc<Question>>,
) -> u64 {
    FxBuildHasher.hash_one((block.name(db), rules_hash(db, block), question))
}

/// The subjects of all jobs that the document may need: its rules, reports and questions.
#[salsa::tracked]
pub(crate) fn job_subjects(db: &dyn Db, source: Source) -> Vec<u64> {
    let mut subjects = Vec::new();
    for Units { block, questions } in units(db, source).iter().flatten() {
        let questions = questions.iter().flatten().map(|question| Some(question.model(db)));
        subjects.extend(questions.chain([None]).map(|question| compute_subject(db, *block, question)));
        subjects.extend(rules_hash(db, *block));
    }
    subjects
}
