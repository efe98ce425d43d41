//! The requests `gamespec/locate` and `gamespec/view`. [`gamespec_analysis::panel`] computes their results.

pub(crate) use gamespec_analysis::panel::{Location, Reply, Request};
use gamespec_analysis::{Cancellable, Snapshot, panel};
use gamespec_render::{SvgOptions, Theme, render_svg};
use tower_lsp::lsp_types::Position;

use crate::revision::Revision;

pub(crate) fn locate(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
) -> Cancellable<Option<Location>> {
    panel::locate(snapshot, file.document, file.text.to_offset(position))
}

pub(crate) fn build_reply(snapshot: &Snapshot, file: &Revision, request: &Request) -> Cancellable<Reply> {
    let theme = if request.is_dark { Theme::Dark } else { Theme::Light };
    let options = SvgOptions { theme, locale: file.locale, width: request.width };
    panel::build_reply(snapshot, file.document, request, file.locale, &|shapes| render_svg(shapes, options))
}
