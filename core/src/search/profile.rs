//! Edges that look as they did in training.

use super::fit::{Fit, Hit, OFFSETS};
use super::frame::View;
use super::{Frame, Profiles};
use crate::Real;
use crate::decode::Decoder;
use crate::vector::{dot, each, scaled};

/// How many rises in grey level make a window.
pub const WINDOW: usize = 7;

/// Added to a window's squared length, in grey levels², so that faint noise is not amplified.
const NOISE_FLOOR: f32 = 32.0;
/// About the length of a stored window, so that an ordinary match weighs about one.
const ORDINARY_LENGTH: f32 = 100.0;

/// What profiles are the mean of: the rise in grey level over each of seven steps along a line
/// whose middle is `point`, scaled to a length of just under one. There is none outside the frame.
pub fn window_at(frame: &Frame<'_>, point: [f32; 2], step: [f32; 2]) -> Option<[f32; WINDOW]> {
    window(&frame.about([0; 2]), point, step)
}

fn window(view: &View<'_>, point: [f32; 2], step: [f32; 2]) -> Option<[f32; WINDOW]> {
    let mut rises = [0.0; WINDOW];
    view.rises(point, step, &mut rises)?;
    Some(scaled(inverse_root(dot(rises, rises) + NOISE_FLOOR), rises))
}

/// Within 0.2%, at a third of the cost of a root and a division.
#[inline(always)]
fn inverse_root(square: f32) -> f32 {
    let guess = micromath::F32Ext::invsqrt(square);
    guess * (1.5 - 0.5 * square * guess * guess)
}

/// The place along a line that correlates best with `mean`. A probe whose windows agreed in
/// training has a longer mean, and its hit weighs more.
pub(super) fn hit(
    view: &View<'_>,
    point: [f32; 2],
    step: [f32; 2],
    mean: &[i8; WINDOW],
) -> Option<Hit> {
    let mut rises = [0.0; WINDOW + OFFSETS - 1];
    view.rises(point, step, &mut rises)?;
    let mean = each(*mean, f32::from);
    let square = dot(mean, mean) + 1.0;
    let length = square * inverse_root(square);
    let first: [f32; WINDOW - 1] = *rises.first_chunk()?;
    let mut energy = dot(first, first) + NOISE_FLOOR;
    let mut scores = [0.0; OFFSETS];
    for (offset, score) in scores.iter_mut().enumerate() {
        let window @ [oldest, .., newest] = *rises.get(offset..)?.first_chunk::<WINDOW>()?;
        energy += newest * newest;
        *score = dot(window, mean) * inverse_root(energy);
        energy -= oldest * oldest;
    }
    let mut hit = Hit::at_peak(scores, length)?;
    hit.strength *= 1.0 / ORDINARY_LENGTH;
    Some(hit)
}

impl<D: Decoder<f32, 2>> Fit<'_, D> {
    /// The cosine between the windows at the estimate and their means, over the first `levels`
    /// levels and every `sparseness`-th probe.
    pub(super) fn likeness(
        &self,
        profiles: &Profiles<'_>,
        levels: usize,
        sparseness: usize,
    ) -> f32 {
        let probes = self.tables.probes;
        let (mut product, mut seen, mut expected) = (0.0, NOISE_FLOOR.recip(), 1.0);
        for (level, &stride) in profiles.strides.iter().take(levels).enumerate() {
            let means = profiles.level(level, probes.len());
            let mut index = 0;
            while let (Some(probe), Some(&mean)) = (probes.get(index), means.get(index)) {
                let mean = each(mean, f32::from);
                expected += dot(mean, mean);
                let line = self.line(probe, stride);
                // What cannot be seen counts as a window that is nothing like its mean.
                match line.and_then(|(point, step)| window(&self.view, point, step)) {
                    Some(window) => {
                        product += dot(window, mean);
                        seen += dot(window, window);
                    }
                    None => seen += 0.5,
                }
                index += sparseness.max(1);
            }
        }
        product / (seen * expected).square_root()
    }
}
