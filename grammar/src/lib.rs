//! The pest grammar of the gamespec language.

#[derive(pest_derive::Parser)]
#[grammar = "gamespec.pest"]
pub struct Grammar;
