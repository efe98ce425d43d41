//! Renders documentation and shapes as Markdown or plain text.

use gamespec_analysis::Documentation;
use gamespec_diagnostic::{Locale, Message, message};
use gamespec_plugin::Shape;
use gamespec_plugin::localized::{Localize, localize_shapes};
use gamespec_render::{Terminal, render_markdown};
use tower_lsp::lsp_types::{self, MarkupContent, MarkupKind};

const PLAIN_TEXT_COLUMNS: usize = 80;

#[derive(Clone, Copy)]
pub(super) struct MarkupRenderer {
    pub(super) is_markdown: bool,
    pub(super) locale: Locale,
}

impl MarkupRenderer {
    /// Returns `None` if `shapes` is empty.
    pub(super) fn render_shapes(self, shapes: &[Shape]) -> Option<MarkupContent> {
        self.join_sections([self.render_body(shapes)])
    }

    /// Returns `None` if `documentation` is empty.
    pub(super) fn render_documentation(self, documentation: &Documentation) -> Option<MarkupContent> {
        let Documentation { code, body, example } = documentation;
        let example = example.as_ref().map(|example| {
            format!("{}\n{}", message!("example-heading").format(self.locale), self.render_code(example))
        });
        self.join_sections([
            code.as_ref().map(|code| self.render_code(code)),
            self.render_body(body),
            example,
        ])
    }

    fn render_body(self, shapes: &[Shape]) -> Option<String> {
        let shapes = localize_shapes(shapes, self.locale);
        (!shapes.is_empty()).then(|| match self.is_markdown {
            true => render_markdown(&shapes, self.locale),
            false => Terminal { columns: PLAIN_TEXT_COLUMNS, colour: false, locale: self.locale }
                .render_shapes(&shapes),
        })
    }

    fn render_code(self, code: &Message) -> String {
        let code = code.localize(self.locale);
        if !self.is_markdown {
            return code;
        }
        // The fence is longer than any run of backticks in `code`, so none of them closes it.
        let max_run_length = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(max_run_length.max(2) + 1);
        format!("{fence}gamespec\n{code}\n{fence}")
    }

    fn join_sections(self, sections: impl IntoIterator<Item = Option<String>>) -> Option<MarkupContent> {
        let value =
            sections.into_iter().flatten().reduce(|text, next| format!("{}\n\n{next}", text.trim_end()))?;
        let kind = if self.is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        Some(MarkupContent { kind, value })
    }
}

/// Plain text becomes a string, which also clients without `MarkupContent` accept.
pub(super) fn to_documentation(content: MarkupContent) -> lsp_types::Documentation {
    match content.kind {
        MarkupKind::Markdown => lsp_types::Documentation::MarkupContent(content),
        MarkupKind::PlainText => lsp_types::Documentation::String(content.value),
    }
}
