//! Edges that are plain steps in brightness.

use super::Polarity;
use super::fit::{Fit, Hit, OFFSETS};
use super::frame::View;
use crate::Real;
use crate::decode::Decoder;
use crate::vector::{difference, dot};

/// The least quality that counts as found.
pub(super) const THRESHOLD: f32 = 0.62;
/// A hit's strength is about two thirds of its step in grey level. Below this, it is no edge.
pub(super) const FAINTEST: f32 = 6.0;

/// The distance between samples at each level, in pixels, for a shape of the given radius.
pub(super) fn strides(radius: f32) -> [f32; 3] {
    let (coarse, fine) = ((radius / 7.0).max(1.5), (radius / 40.0).max(1.0));
    [coarse, (coarse * fine).square_root(), fine]
}

/// The strongest step of the right sign along a line, and how much of all the change with that
/// sign on the line lies within two strides of it.
pub(super) fn hit(
    view: &View<'_>,
    point: [f32; 2],
    step: [f32; 2],
    polarity: Polarity,
) -> Option<(Hit, f32)> {
    let mut falls = [0.0; OFFSETS + 2];
    view.rises(point, step, &mut falls)?;
    let sign = if polarity == Polarity::Bright {
        -1.0
    } else {
        1.0
    };
    // Steps of the other sign are dropped, or the far side of a thin part would push this one out.
    for fall in &mut falls {
        *fall = (sign * *fall).max(0.0);
    }
    let (mut scores, mut highest) = ([0.0; OFFSETS], 0.0f32);
    for (offset, score) in scores.iter_mut().enumerate() {
        let &[before, middle, after] = falls.get(offset..)?.first_chunk()?;
        *score = middle + 0.5 * (before + after);
        highest = highest.max(*score);
    }
    let hit = Hit::at_peak(scores, highest)?;
    Some((hit, highest / falls.iter().sum::<f32>()))
}

impl<D: Decoder<f32, 2>> Fit<'_, D> {
    /// The share of the outline that has a clean edge of even contrast close by.
    pub(super) fn support(&self, polarity: Polarity, stride: f32) -> f32 {
        let (mut close, mut clean, mut sum, mut squares) = (0.0, 0.0, 0.0, 0.0);
        for probe in self.tables.probes {
            let line = self.line(probe, stride);
            let found = line.and_then(|(point, step)| hit(&self.view, point, step, polarity));
            if let Some((hit, share)) = found.filter(|(hit, _)| hit.strength > FAINTEST) {
                let miss = hit.offset * hit.offset / 4.0;
                close += 1.0 / (1.0 + miss * miss);
                clean += share;
                sum += hit.strength;
                squares += hit.strength * hit.strength;
            }
        }
        let count = self.tables.probes.len() as f32;
        let evenness = sum * sum / (count * squares + 1.0);
        let cleanness = (clean / count / 0.5).min(1.0);
        close / count * evenness * evenness * cleanness
    }

    /// The area within the estimate's contours, in pixels.
    pub(super) fn area(&self) -> f32 {
        let shape = &*self.estimate.shape;
        let sector = |probe: &super::Probe| {
            let point = *shape.get(usize::from(probe.landmark))?;
            Some(dot(
                difference(point, self.tables.ellipse.centre),
                probe.normal(shape)?,
            ))
        };
        let scale = self.estimate.pose.scale;
        0.25 * scale * scale * self.tables.probes.iter().filter_map(sector).sum::<f32>()
    }
}
