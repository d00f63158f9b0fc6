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
/// What noise alone moves an edge by, in pixels.
const JITTER: f32 = 0.15;
/// An outline with no edges at all would count as lying this share of its radius from them.
const MISFIT_OF_ABSENCE: f32 = 0.25;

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
        *fall = if sign * *fall > 0.0 {
            sign * *fall
        } else {
            0.0
        };
    }
    let (mut scores, mut highest) = ([0.0; OFFSETS], 0.0f32);
    for (offset, score) in scores.iter_mut().enumerate() {
        let &[before, middle, after] = falls.get(offset..)?.first_chunk()?;
        *score = middle + 0.5 * (before + after);
        if *score > highest {
            highest = *score;
        }
    }
    let hit = Hit::at_peak(scores, highest)?;
    Some((hit, highest / falls.iter().sum::<f32>()))
}

impl<D: Decoder<f32, 2>> Fit<'_, D> {
    /// How well the edges bear the estimate out: 1 if they are perfect, and [`THRESHOLD`] at the
    /// model's tolerance.
    pub(super) fn support(&self, polarity: Polarity, stride: f32) -> f32 {
        let (mut seen, mut squares) = (0.0, 0.0);
        self.report_edges(|edge| {
            seen += 1.0;
            squares += edge.offset * edge.offset;
        });
        let distance = (squares / seen - JITTER * JITTER).max(0.0).square_root();
        let absence = 1.0 - seen / self.tables.probes.len() as f32;
        let misfit =
            distance / (self.radius() * self.estimate.pose.scale) + MISFIT_OF_ABSENCE * absence;
        (1.0 - (1.0 - THRESHOLD) * misfit / self.tables.tolerance)
            .min(self.clarity(polarity, stride))
    }

    /// Near 1 if the edges are sharp steps of even contrast, as those of noise and clouds are not.
    fn clarity(&self, polarity: Polarity, stride: f32) -> f32 {
        let (mut sharp, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for probe in self.tables.probes {
            let line = self.line(probe, stride);
            if let Some((hit, share)) =
                line.and_then(|(point, step)| hit(&self.view, point, step, polarity))
            {
                sharp += share;
                sum += hit.strength;
                squares += hit.strength * hit.strength;
            }
        }
        let count = self.tables.probes.len() as f32;
        let evenness = sum * sum / (count * squares + 1.0);
        evenness * evenness * (2.0 * sharp / count).min(1.0)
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
