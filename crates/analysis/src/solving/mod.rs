//! From checked blocks to reports and answers.

mod entities;
mod file_budget;
mod metering;
mod queries;
mod request;
mod stages;
mod tasks;

pub(crate) use entities::{BlockUnit, job_subjects, units};
pub(crate) use request::{Effort, run_solvers};
pub(crate) use stages::{Solved, is_cached_or_small, is_rule_fault};
