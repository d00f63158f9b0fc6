//! The tables that a search for a model reads.

use pliant::export::{Direction, Ellipse, Probe};
#[cfg(feature = "train")]
use pliant::export::{Profiles, Tables};

use super::contour::{encloses, region_moments};
use super::{Appearance, Model};
use crate::geometry::points;
use crate::{Error, Result};

/// The device's [`Tables`](pliant::export::Tables), owned.
#[derive(Clone, Debug)]
pub(crate) struct SearchTables {
    pub(crate) probes: Vec<Probe>,
    pub(crate) ellipse: Ellipse,
    pub(crate) tolerance: f32,
    pub(crate) appearance: Option<Appearance>,
}

impl SearchTables {
    /// The tables of a model that can be searched for.
    pub(crate) fn new(model: &Model) -> Result<Self> {
        if model.dims == 2 && !model.can_be_located() {
            return Err(Error::new(
                "the model has neither contours nor profiles, so it has no edges to look for",
            )
            .with_help("train it with --images, or with a contour such as --contour closed:0-39"));
        }
        Self::with_appearance(model, model.appearance.is_some())
    }

    /// Profiles also serve the landmarks that lie on no contour. Plain edges cannot.
    pub(crate) fn with_appearance(model: &Model, has_profiles: bool) -> Result<Self> {
        if model.dims != 2 {
            return Err(Error::new("only a 2-D model can be found in images"));
        }
        let mean = model.generate(&[])?;
        let mean = points::<f64, 2>(&mean);
        let outlines: Vec<Vec<[f64; 2]>> = model
            .contours
            .iter()
            .map(|contour| contour.points(mean))
            .collect();
        let mut directions = vec![Vec::new(); model.landmarks];
        for (index, (contour, outline)) in model.contours.iter().zip(&outlines).enumerate() {
            let is_around = |&other: &usize| {
                other != index
                    && model.contours[other].closed
                    && encloses(&outlines[other], outline[0])
            };
            // Out of the object is into a hole.
            let is_hole = (0..outlines.len()).filter(is_around).count() % 2 == 1;
            let is_clockwise = region_moments(outline).0 >= 0.0;
            for [before, landmark, after] in contour.neighbours() {
                let [from, to] = if is_clockwise != is_hole {
                    [before, after]
                } else {
                    [after, before]
                };
                directions[landmark].push(Direction::Across(from as u16, to as u16));
            }
        }
        let probes = directions
            .into_iter()
            .zip(0..)
            .flat_map(|(mut directions, landmark)| {
                if directions.is_empty() && has_profiles {
                    directions = vec![Direction::X, Direction::Y];
                }
                directions.into_iter().map(move |direction| Probe {
                    landmark,
                    direction,
                })
            });
        Ok(Self {
            probes: probes.collect(),
            ellipse: ellipse(&outlines, mean, model.size),
            tolerance: tolerance(model),
            appearance: model.appearance.clone(),
        })
    }

    #[cfg(feature = "train")]
    pub(crate) fn borrow(&self) -> Tables<'_> {
        Tables {
            probes: &self.probes,
            ellipse: self.ellipse,
            tolerance: self.tolerance,
            profiles: self.appearance.as_ref().map(|appearance| Profiles {
                strides: &appearance.strides,
                windows: &appearance.windows,
                scale: appearance.scale,
                angle: appearance.angle,
                angle_deviation: appearance.angle_deviation,
                threshold: appearance.threshold,
                threshold_anywhere: appearance.threshold_anywhere,
            }),
            polarity: None,
        }
    }
}

/// A model that fits its own kind closely can be strict with others. The line was drawn between
/// superellipses and other shapes, for models of 5 to 12 modes.
fn tolerance(model: &Model) -> f32 {
    let held_out_percent = model.training.held_out_error.unwrap_or(1.0);
    (0.03 + 0.018 * held_out_percent.clamp(0.0, 4.0)) as f32
}

/// The ellipse of the largest outline or, if none has much area, the one that the landmarks
/// would lie on.
fn ellipse(outlines: &[Vec<[f64; 2]>], mean: &[[f64; 2]], size: f64) -> Ellipse {
    let regions = outlines.iter().map(|outline| region_moments(outline));
    let largest = regions.max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
    let (centre, moments) = match largest {
        Some((area, centre, moments))
            if area.abs() > 0.02 * size * size && moments[0].min(moments[2]) > 0.0 =>
        {
            (centre, moments)
        }
        _ => {
            let centre = crate::geometry::centroid(mean, &[]);
            let moment = |[a, b]: [usize; 2]| {
                let products = mean
                    .iter()
                    .map(|point| (point[a] - centre[a]) * (point[b] - centre[b]));
                products.sum::<f64>() / (2 * mean.len()) as f64
            };
            (centre, [[0, 0], [0, 1], [1, 1]].map(moment))
        }
    };
    Ellipse::from_moments(
        centre.map(|value| value as f32),
        moments.map(|value| value as f32),
    )
}

impl Model {
    /// Whether the model can be searched for in images: it is 2-D, and has profiles or contours.
    pub fn can_be_located(&self) -> bool {
        self.dims == 2 && (self.appearance.is_some() || !self.contours.is_empty())
    }
}
