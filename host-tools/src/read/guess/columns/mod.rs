//! Works out from a table's first rows how it is separated, and what each column is.

mod edges;
pub mod headings;
mod labels;
pub mod outline;
pub mod sample;
pub mod unnamed;
