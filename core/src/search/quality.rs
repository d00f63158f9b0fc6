//! How well the frame bears an estimate out.

use super::finding::Polarity;
use super::plain::hit;
use super::profile::window;
use super::searcher::Searcher;
use super::tables::{Probe, Profiles};
use super::tuning::{JITTER, MISFIT_OF_ABSENCE, NOISE_FLOOR, THRESHOLD};
use crate::num::real::Real;
use crate::num::vector::{difference, dot, each};

impl Searcher<'_> {
    /// How well the edges bear the estimate out: 1 if they are perfect, and [`THRESHOLD`] at the
    /// model's tolerance.
    pub(super) fn support(&self, polarity: Polarity, stride: f32) -> f32 {
        let (mut seen, mut squares) = (0.0, 0.0);
        self.report_edges(&mut |edge| {
            seen += 1.0;
            squares += edge.offset * edge.offset;
        });
        let distance = (squares / seen - JITTER * JITTER).max(0.0).square_root();
        let absence = 1.0 - seen / self.tables.probes.len() as f32;
        let misfit = distance / (self.radius() * self.pose.scale) + MISFIT_OF_ABSENCE * absence;
        (1.0 - (1.0 - THRESHOLD) * misfit / self.tables.tolerance)
            .min(self.clarity(polarity, stride))
    }

    /// Near 1 if the edges are sharp steps of even contrast, as those of noise and clouds are not.
    fn clarity(&self, polarity: Polarity, stride: f32) -> f32 {
        let (mut sharp, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for probe in self.tables.probes {
            let line = self.line(probe, stride);
            if let Some((hit, share)) =
                line.and_then(|(point, step)| hit(&self.region, point, step, polarity))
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
        let shape = &*self.shape;
        let sector = |probe: &Probe| {
            let point = *shape.get(usize::from(probe.landmark))?;
            Some(dot(
                difference(point, self.tables.ellipse.centre),
                probe.normal(shape)?,
            ))
        };
        let scale = self.pose.scale;
        0.25 * scale * scale * self.tables.probes.iter().filter_map(sector).sum::<f32>()
    }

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
                match line.and_then(|(point, step)| window(&self.region, point, step)) {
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
