//! Works out from a table's first rows how it is separated, and what each column is.

mod header;
mod headings;
mod labels;
mod outline;
mod plan;
mod sample;
mod stacked;
mod unnamed;

pub use headings::names_landmarks;
pub use outline::{Meaning, Slot};
pub use plan::Plan;
pub use sample::Sample;
