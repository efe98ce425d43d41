//! Inlay hints and hovers.

use gamespec_analysis::{Cancellable, Snapshot, Stage};
use gamespec_diagnostic::message;
use gamespec_plugin::Shape;
use tower_lsp::lsp_types::*;

use super::markup::MarkupRenderer;
use crate::client_features::ClientFeatures;
use crate::revision::{Revision, State};

pub(crate) fn list_inlay_hints(
    snapshot: &Snapshot,
    file: &Revision,
    range: Range,
    stage: Stage,
    client: ClientFeatures,
) -> Cancellable<Vec<InlayHint>> {
    let renderer = MarkupRenderer { is_markdown: client.markdown_in_hovers, locale: file.locale };
    let hints = snapshot.list_inlay_hints(file.document, file.text.to_span(range), stage)?;
    let hints = hints.into_iter().map(|hint| InlayHint {
        position: file.text.to_position(hint.offset),
        // The arrow distinguishes the hint from the statement.
        label: format!("⇒ {}", hint.text.format(file.locale)).into(),
        tooltip: renderer.render_shapes(&hint.tooltip).map(InlayHintTooltip::MarkupContent),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        data: None,
    });
    Ok(hints.collect())
}

pub(crate) fn compute_hover(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
    stage: Stage,
    client: ClientFeatures,
) -> Cancellable<Option<Hover>> {
    let Some(mut hover) = snapshot.compute_hover(file.document, file.text.to_offset(position), stage)? else {
        return Ok(None);
    };
    let solver_status = match file.get_state() {
        State::Solving => Some(message!("still-solving")),
        State::Stopped => Some(message!("solving-stopped")),
        _ => None,
    };
    hover.documentation.body.extend(solver_status.filter(|_| hover.lacks_results).map(Shape::Text));
    let renderer = MarkupRenderer { is_markdown: client.markdown_in_hovers, locale: file.locale };
    let range = Some(file.text.to_range(hover.span));
    let content = renderer.render_documentation(&hover.documentation);
    Ok(content.map(|content| Hover { contents: HoverContents::Markup(content), range }))
}
