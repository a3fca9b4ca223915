//! Many runs of an agent, and what they add up to.

mod diary;
mod estimate;
mod experiment;
mod run;
mod runner;
mod subject;
mod summary;
mod survey;
mod timeline;

pub(crate) use diary::Diary;
pub use estimate::Estimate;
pub(crate) use experiment::Provenance;
pub use experiment::{Experiment, Schedule};
pub use run::Run;
pub use runner::Runner;
pub(crate) use runner::has_room;
pub(crate) use subject::Body;
pub use subject::{Located, Subject};
pub use summary::Summary;
pub(crate) use summary::percent;
pub(crate) use survey::Survey;
pub(crate) use timeline::Timeline;
