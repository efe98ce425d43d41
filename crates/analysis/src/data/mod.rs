//! The result types of a snapshot's requests.

mod editor;
mod results;

pub use editor::*;
pub use results::*;
