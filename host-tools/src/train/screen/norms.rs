//! All that a sound shape keeps to: its links and its stencils.

use super::links::Links;
use super::stencils::Stencil;
use super::tuning::SEATED;
use crate::data::Shapes;
use crate::geometry::points;

pub struct Norms {
    pub links: Links,
    stencils: Vec<Stencil>,
}

/// A link or a stencil that is past its limits.
pub struct Breach {
    /// How far it is from its usual value, as a share of size.
    pub strain: f64,
    /// The landmarks that could be the cause, each with how far it moves the value.
    pub causes: Vec<(usize, f64)>,
    /// For a bone, its length as a multiple of the usual one.
    pub stretch: Option<f64>,
    pub is_rigid: bool,
}

impl Norms {
    /// Learns from shapes that may have gaps and faults. There are none if the shapes are too few.
    pub fn learn<const D: usize>(sample: &Shapes) -> Option<Self> {
        let links = Links::learn::<D>(sample)?;
        let shapes = sample.iter().map(points::<f64, D>);
        let shapes: Vec<_> = shapes.map(|shape| (shape, links.scale(shape))).collect();
        Some(Self {
            stencils: Stencil::learn(&links, &shapes),
            links,
        })
    }

    /// Whether a shape of this scale breaks no bone and misses no stencil. Nearly every shape is
    /// asked this alone, so it does not stop early and leaves out the other links.
    pub fn is_sound<const D: usize>(&self, shape: &[[f64; D]], scale: f64) -> bool {
        let stencils = self.stencils.iter();
        !stencils.fold(self.links.has_broken_bone(shape, scale), |any, stencil| {
            any | stencil.is_missed(shape, scale)
        })
    }

    /// Whether a landmark is as near as usual to where its neighbours put it.
    pub fn is_seated<const D: usize>(&self, shape: &[[f64; D]], landmark: usize) -> bool {
        let scale = self.links.scale(shape);
        let own = self
            .stencils
            .iter()
            .find(|stencil| stencil.landmark == landmark);
        own.is_some_and(|own| own.squared_miss(shape).sqrt() <= SEATED * own.usual.high * scale)
    }

    pub fn breaches<const D: usize>(&self, shape: &[[f64; D]]) -> Vec<Breach> {
        let (scale, size) = (self.links.scale(shape), self.links.size);
        let links = self.links.broken(shape, scale).map(|link| {
            let length = link.length(shape) / scale;
            Breach {
                strain: (length - link.usual.median).abs() / size,
                causes: link.ends.map(|end| (end, 1.0)).into(),
                stretch: link.is_bone.then_some(length / link.usual.median),
                is_rigid: link.is_rigid(),
            }
        });
        let stencils = self
            .stencils
            .iter()
            .filter(|stencil| stencil.is_missed(shape, scale))
            .map(|stencil| {
                let neighbours = stencil
                    .neighbours
                    .into_iter()
                    .zip(stencil.weights.map(f64::abs));
                Breach {
                    strain: stencil.squared_miss(shape).sqrt() / (scale * size),
                    causes: neighbours.chain([(stencil.landmark, 1.0)]).collect(),
                    stretch: None,
                    is_rigid: false,
                }
            });
        links.chain(stencils).collect()
    }

    /// How unusual a shape is, over all that can be measured of it, or NaN if that is nothing.
    pub fn surprise<const D: usize>(&self, shape: &[[f64; D]]) -> f64 {
        let (scale, floor) = (self.links.scale(shape), 1e-3 * self.links.size);
        let links = self
            .links
            .all
            .iter()
            .map(|link| (link.length(shape), link.usual));
        let stencils = self
            .stencils
            .iter()
            .map(|stencil| (stencil.squared_miss(shape).sqrt(), stencil.usual));
        let widths = links
            .chain(stencils)
            .map(|(value, usual)| (value / scale - usual.median) / (usual.width() + floor));
        // The sum of the logarithms of 1 + widths², with one taken only as the product grows large.
        let factors = widths
            .map(|widths| 1.0 + widths * widths)
            .filter(|factor| !factor.is_nan());
        let multiply =
            |(sum, product): (f64, Option<f64>), factor| match product.unwrap_or(1.0) * factor {
                large @ 1e100.. => (sum + f64::ln(large), Some(1.0)),
                product => (sum, Some(product)),
            };
        let (sum, product) = factors.fold((0.0, None), multiply);
        product.map_or(f64::NAN, |product| sum + product.ln())
    }
}
