//! Turns the results of `query` into reports, hints, hovers and views.

mod evidence;
pub(crate) mod functions;
mod hover;
mod messages;
mod pattern;
mod position;
mod range_format;
mod report;
pub(crate) mod session;
mod strategy;
mod views;
