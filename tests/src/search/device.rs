//! Runs searches in QEMU, and holds them against the desktop's.

use anyhow::ensure;
use pliant::search::Start;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::locate::{Image, Locator};
use pliant_tools::model::Model;

use super::point_error;
use crate::{Firmware, Result, Run};

/// What `tests/firmware/src/bin/search.rs` does with a 160 × 120 frame.
#[derive(Clone, Copy, Debug)]
pub enum Job<'a> {
    /// Searches from these landmarks.
    FromShape(&'a [[f32; 2]]),
    /// Searches from no start.
    Anywhere,
}

/// One search, and then another of the same frame from its answer.
#[derive(Clone, Copy, Debug)]
pub struct DeviceSearch<'a> {
    /// What to look for.
    pub model: &'a Model,
    /// The number type that it is emitted in.
    pub scalar: Scalar,
    /// Where to look.
    pub image: &'a Image,
    /// How to begin.
    pub job: Job<'a>,
}

impl DeviceSearch<'_> {
    /// The program. Its regions are `first` and `previous`.
    pub fn firmware(&self) -> Result<Firmware> {
        let start = match self.job {
            Job::FromShape(start) => start,
            Job::Anywhere => &[],
        };
        Ok(Firmware::new("search")
            .source("model", emit(self.model, self.scalar)?.source)
            .values("pixels", self.image.pixels())
            .values("start", start))
    }

    /// The greater mean distance, in pixels, between the device's two answers and the desktop's.
    ///
    /// # Errors
    /// Unless both found the object both times.
    pub fn difference_from_desktop(&self, run: &Run) -> Result<f64> {
        let locator = Locator::new(self.model)?;
        let start = match self.job {
            Job::FromShape(start) => Start::Shape(start),
            Job::Anywhere => Start::Anywhere,
        };
        let first = locator.locate(self.image, start);
        let second = locator.locate_after(first.clone(), self.image, Start::Previous);
        ensure!(
            first.verdict.found && second.verdict.found,
            "the desktop did not find the object"
        );
        let sent: Vec<f64> = run.values::<f32>().into_iter().map(f64::from).collect();
        ensure!(
            sent.len() == 4 * self.model.landmarks,
            "the device did not find the object"
        );
        let (on_first, on_second) = sent.split_at(sent.len() / 2);
        let apart =
            |device: &[f64], desktop: &[[f32; 2]]| point_error(desktop, device.as_chunks().0);
        Ok(apart(on_first, &first.shape).max(apart(on_second, &second.shape)))
    }
}
