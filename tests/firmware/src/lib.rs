//! Run-time support for the programs in `src/bin`, which `xtask::Firmware` builds and runs.
//!
//! ```ignore
//! #![no_std]
//! #![no_main]
//!
//! firmware::source!(model);
//! firmware::entry!(main);
//!
//! fn main() {
//!     for weights in firmware::values!("weights", [i16; model::MODES]) {
//!         let mut shape = [[0; model::DIMS]; model::LANDMARKS];
//!         firmware::bench("generate", || model::MODEL.generate(weights, &mut shape));
//!         firmware::send(&shape);
//!     }
//! }
//! ```

#![no_std]

mod bench;
mod host;
mod inputs;
mod probe;
mod start;

pub use bench::bench;
pub use host::{exit, print_line, send};
pub use inputs::Aligned;
pub use probe::Probes;
