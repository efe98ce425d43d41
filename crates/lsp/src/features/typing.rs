//! Completion, signature help and formatting.

use gamespec_analysis::{Cancellable, Snapshot};
use gamespec_plugin::Shape;
use gamespec_plugin::localized::Localize;
use tower_lsp::lsp_types::*;

use super::markup::{MarkupRenderer, to_documentation};
use super::structure::convert_symbol_kind;
use crate::client_features::ClientFeatures;
use crate::revision::Revision;
use crate::text::count_utf16_units;

pub(crate) fn list_completions(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
    client: ClientFeatures,
) -> Cancellable<CompletionResponse> {
    let renderer = MarkupRenderer { is_markdown: client.markdown_in_completions, locale: file.locale };
    let completions = snapshot.list_completions(file.document, file.text.to_offset(position))?;
    let range = file.text.to_range(completions.span);
    let items = completions.items.into_iter().enumerate().map(|(rank, item)| {
        let (text, format) = match item.snippet.filter(|_| client.snippets) {
            Some(snippet) => (snippet, InsertTextFormat::SNIPPET),
            None => (item.plain_text, InsertTextFormat::PLAIN_TEXT),
        };
        CompletionItem {
            label: item.label,
            kind: Some(item.kind.map_or(CompletionItemKind::TEXT, |kind| convert_symbol_kind(kind).2)),
            documentation: renderer.render_documentation(&item.documentation).map(to_documentation),
            sort_text: Some(format!("{rank:06}")),
            text_edit: Some(TextEdit::new(range, text).into()),
            insert_text_format: Some(format),
            ..CompletionItem::default()
        }
    });
    // The list depends on the typed word, so the client must request it again after each character.
    Ok(CompletionList { is_incomplete: true, items: items.collect() }.into())
}

pub(crate) fn compute_signature_help(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
    client: ClientFeatures,
) -> Cancellable<Option<SignatureHelp>> {
    let Some(signature) = snapshot.compute_signature_help(file.document, file.text.to_offset(position))?
    else {
        return Ok(None);
    };
    let (mut label, mut parameters) = (signature.prefix.localize(file.locale), Vec::new());
    let mut column = count_utf16_units(&label);
    for parameter in signature.parameters.localize(file.locale) {
        let separator = if parameters.is_empty() { "" } else { ", " };
        label.extend([separator, &parameter]);
        let start = column + count_utf16_units(separator);
        column = start + count_utf16_units(&parameter);
        let label = match client.label_offsets {
            true => ParameterLabel::LabelOffsets([start, column]),
            false => ParameterLabel::Simple(parameter),
        };
        parameters.push(ParameterInformation { label, documentation: None });
    }
    let renderer = MarkupRenderer { is_markdown: client.markdown_in_signatures, locale: file.locale };
    let description = signature.description.map(Shape::Text);
    let information = SignatureInformation {
        label: label + &*signature.suffix.format(file.locale),
        documentation: renderer.render_shapes(description.as_slice()).map(to_documentation),
        parameters: Some(parameters),
        active_parameter: None,
    };
    let active_parameter = signature.active_parameter.map(|index| index as u32);
    Ok(Some(SignatureHelp { signatures: vec![information], active_signature: Some(0), active_parameter }))
}

pub(crate) fn format_document(snapshot: &Snapshot, file: &Revision) -> Cancellable<Vec<TextEdit>> {
    Ok(file.text.to_text_edits(snapshot.list_formatting_edits(file.document)?))
}
