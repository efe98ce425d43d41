mod checker;
mod harness;
mod limits;
mod periods;
mod refusals;
mod shortcuts;
mod shown;
mod sums;
