mod errors;
mod format;
mod fuzz;
mod limits;
mod recovery;
mod support;
mod text;
mod tree;
