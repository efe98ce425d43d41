//! Answers a request for the contents of a tab.

use gamespec_diagnostic::{LineIndex, Locale, Message, message};
use gamespec_plugin::localized::{Shape, localize_shapes};
use gamespec_plugin::{TableRange, View};
use serde::{Deserialize, Serialize};

use super::play::PlayState;
use super::sections::{Section, convert_to_sections};
use super::tree::{self, Node, Path};
use crate::data::{BlockSelector, RequestError, Stage};
use crate::db::Document;
use crate::snapshot::{Cancellable, Cancelled, Snapshot};

#[derive(Debug, Deserialize)]
pub struct Request {
    block: String,
    /// A position or a sum. Empty for the block's starts.
    #[serde(default)]
    from: String,
    view: TabRequest,
    /// Whether pictures use the dark theme.
    #[serde(default, rename = "dark")]
    pub is_dark: bool,
    /// The available width in pixels. With it the reply is split into sections, and without it is one picture.
    pub width: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "tab")]
enum TabRequest {
    Table,
    Picture,
    /// `open` has the paths of the expanded nodes. Without it, the first levels are expanded.
    Tree {
        proof: bool,
        open: Option<Vec<Path>>,
    },
    Play {
        path: Path,
    },
}

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Reply(Content);

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Content {
    Picture {
        svg: String,
        nodes: Vec<Node>,
    },
    Sections {
        sections: Vec<Section>,
    },
    #[serde(rename = "turn")]
    PlayState(Box<PlayState>),
    Refusal {
        reasons: Vec<String>,
    },
}

enum Failure {
    Cancelled,
    Refused(RequestError),
}

impl From<Cancelled> for Failure {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<RequestError> for Failure {
    fn from(error: RequestError) -> Self {
        Self::Refused(error)
    }
}

/// Returns the reply to `request` in `locale`. `draw_svg` is called for the shapes that are shown as pictures.
pub fn build_reply(
    snapshot: &Snapshot,
    document: Document,
    request: &Request,
    locale: Locale,
    draw_svg: &dyn Fn(&[Shape]) -> String,
) -> Cancellable<Reply> {
    let (shapes, nodes) = match build_shapes(snapshot, document, request, locale) {
        Ok(view) => view,
        Err(Failure::Cancelled) => return Err(Cancelled),
        Err(Failure::Refused(error)) => {
            let reasons = describe_error(error, snapshot.get_text(document));
            let reasons = reasons.iter().map(|reason| reason.format(locale).into_owned()).collect();
            return Ok(Reply(Content::Refusal { reasons }));
        }
    };
    Ok(Reply(match (&shapes[..], request.width) {
        ([Shape::PlayState(state)], _) => Content::PlayState(Box::new(PlayState::new(state))),
        (_, Some(_)) => Content::Sections { sections: convert_to_sections(shapes, nodes, draw_svg) },
        (_, None) => Content::Picture { svg: draw_svg(&shapes), nodes },
    }))
}

/// Returns the message and the help of `error`, or of the first of its diagnostics, which are in `text`.
fn describe_error(error: RequestError, text: &str) -> Vec<Message> {
    match error {
        RequestError::Request { message, help } => [vec![message], help].concat(),
        RequestError::File(diagnostics) => {
            let reasons = diagnostics.into_iter().take(1).flat_map(|first| {
                let line = LineIndex::new(text).find_line(first.span.start()) + 1;
                [vec![message!("panel-error-on-line", line, reason = first.message)], first.help].concat()
            });
            reasons.collect()
        }
    }
}

/// Returns the shapes of the requested tab, and the nodes of the tree among them.
fn build_shapes(
    snapshot: &Snapshot,
    document: Document,
    request: &Request,
    locale: Locale,
) -> Result<(Vec<Shape>, Vec<Node>), Failure> {
    let block = BlockSelector::Named(&request.block);
    let from = match (&request.view, request.from.trim()) {
        (TabRequest::Picture, _) | (TabRequest::Table, "") => None,
        (_, "") => {
            let blocks = snapshot.results(document, Stage::Static)?.blocks;
            if blocks.iter().any(|block| block.name == request.block && block.lacks_start) {
                return Err(RequestError::from_message(message!("panel-no-start")).into());
            }
            None
        }
        (_, text) => Some(snapshot.parse_position(document, block, text)??),
    };
    let build_view = |view: View| -> Result<Vec<Shape>, Failure> {
        Ok(localize_shapes(&snapshot.build_view(document, block, &view)??, locale))
    };
    let shapes = match &request.view {
        TabRequest::Table => {
            build_view(View::Table { from, for_export: false, range: TableRange::default() })
        }
        TabRequest::Picture => build_view(View::Picture),
        TabRequest::Play { path } => {
            let play_prefix =
                |length: usize| build_view(View::Play { from: from.clone(), path: path[..length].to_vec() });
            // An edit may have made the later moves illegal, so the longest legal prefix is played.
            let mut states = (1..=path.len()).rev().map(play_prefix);
            states.find(|state| !matches!(state, Err(Failure::Refused(_)))).unwrap_or_else(|| play_prefix(0))
        }
        TabRequest::Tree { proof, open } => {
            return tree::expand_tree(open.as_deref(), |path| {
                build_view(View::Branch {
                    from: from.clone(),
                    path: path.clone(),
                    depth: Some(1),
                    proof: *proof,
                })
            });
        }
    };
    Ok((shapes?, Vec::new()))
}
