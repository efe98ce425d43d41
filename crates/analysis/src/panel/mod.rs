//! The data behind an editor's panel, as serializable requests and replies. `editors/vscode/src/protocol.ts` has the
//! same types in TypeScript. The front end supplies the function that draws shapes as SVG.

mod location;
mod play;
mod reply;
mod sections;
mod tree;

pub use location::{Location, locate};
pub use reply::{Reply, Request, build_reply};
