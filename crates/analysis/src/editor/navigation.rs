//! Definition and references.

use gamespec_diagnostic::{Offset, Span};
use gamespec_syntax::{Action, EffectKind, StatementKind};

use super::OpenFile;
use super::occurrences::Occurrence;
use crate::{Access, Reference};

pub(crate) fn find_definition(file: &OpenFile<'_>, offset: Offset) -> Option<Span> {
    let declaration = file.get_declaration(file.find_occurrence(offset)?.referent)?;
    Some(if declaration.span.is_empty() {
        Span::empty(declaration.statement.start())
    } else {
        declaration.span
    })
}

pub(crate) fn find_references(file: &OpenFile<'_>, offset: Offset) -> Vec<Reference> {
    let Some(selected) = file.find_occurrence(offset) else { return Vec::new() };
    let matching =
        file.get_occurrences().iter().filter(|occurrence| occurrence.referent == selected.referent);
    matching
        .map(|occurrence| Reference { span: occurrence.span, access: classify_access(file, occurrence) })
        .collect()
}

fn classify_access(file: &OpenFile<'_>, occurrence: &Occurrence) -> Access {
    if occurrence.is_declaration {
        Access::Declaration
    } else if let Some(StatementKind::Move(rule)) =
        file.find_statement(occurrence.span.start()).map(|statement| &statement.kind)
        && let Action::Effects(effects) = &rule.action
        && let Some(effect) =
            effects.get(effects.partition_point(|effect| effect.span.end() < occurrence.span.end()))
        && get_effect_targets(&effect.kind).iter().any(|target| target.name.span == occurrence.span)
    {
        Access::Write
    } else {
        Access::Read
    }
}

fn get_effect_targets(effect: &EffectKind) -> &[gamespec_syntax::Target] {
    match effect {
        EffectKind::Let { .. } => &[],
        EffectKind::Assign { targets, .. } => targets,
        EffectKind::Update { target, .. } => std::slice::from_ref(target),
    }
}
