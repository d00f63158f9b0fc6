//! Fits, tracks and packs on the desktop, with the device's own code.
//!
//! [`fit_rows`] and [`track_rows`] repair a data set. [`Fitter`] takes one shape at a time.
//!
//! ```
//! use pliant_tools::{fit, synth, train};
//!
//! let worms = synth::Worm::default();
//! let model = train::train(&worms.sample(60, 1)?, &train::Options::default())?.model;
//! let mut seen = worms.sample(5, 2)?;
//! seen.shapes.values_mut()[..2].fill(f64::NAN);
//!
//! let repaired = fit::fit_rows(&model, &seen, &fit::Options::default())?;
//! assert_eq!((repaired.ok, repaired.data.shapes.missing_points()), (5, 0));
//! # Ok::<(), pliant_tools::Error>(())
//! ```

mod columns;
mod fitter;
mod joints;
mod rows;
mod stream;
mod times;
mod tracker;

pub use fitter::{Fit, Fitter, Header, Outcome, Unpacked};
pub use rows::{Options, Repaired, fit_rows, track_rows};
pub use stream::MOST_SUBJECTS;
pub use tracker::{Detection, Subject, Tracker, Trackers};
