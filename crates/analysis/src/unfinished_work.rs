//! Detects whether an edited document still contains work that the user has stopped.

use rustc_hash::FxHashMap;

use crate::checking::EditedDocument;
use crate::db::{Db, Source};
use crate::solving::{is_cached_or_small, units};

/// Returns whether `source` has a block or question that needs a long solve, and that `earlier_text` has too.
pub(crate) fn shares_unfinished_work(db: &dyn Db, source: Source, earlier_text: &str) -> bool {
    let earlier = EditedDocument::new(db, earlier_text, &[]).checked;
    let earlier_blocks: FxHashMap<_, _> =
        earlier.blocks.iter().filter_map(|block| Some((&block.model.as_ref()?.name, block))).collect();
    units(db, source).iter().flatten().any(|units| {
        let earlier_block = earlier_blocks.get(units.block.name(db));
        let Some(earlier_block) = earlier_block.filter(|block| {
            block.model.as_ref().is_some_and(|model| model.strip_texts() == *units.block.model(db))
        }) else {
            return false;
        };
        let mut long_questions =
            units.questions.iter().enumerate().filter_map(|(index, question)| {
                question.filter(|_| !is_cached_or_small(db, units, Some(index)))
            });
        !is_cached_or_small(db, units, None)
            || long_questions.any(|question| {
                earlier_block
                    .questions
                    .iter()
                    .any(|earlier| earlier.model.as_ref() == Some(question.model(db)))
            })
    })
}
