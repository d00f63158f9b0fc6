//! Checks that the parts of a model fit together.

use super::structure::decoding_order;
use super::{Align, HeldOutFits, Kind, MOST_POSES, Model, NamedPose};
use crate::{Error, Result};

/// The most modes that a model may have.
pub const MOST_MODES: usize = 256;
const MOST_LEVELS: usize = 8;
/// Anything larger would overflow when the device squares it in `f32`.
const LARGEST_VALUE: f64 = 1e18;

impl Model {
    /// Checks that the parts of the model fit together and that every number is finite.
    pub fn validate(&self) -> Result<()> {
        require(matches!(self.dims, 2 | 3), "dims")?;
        require(
            (2..usize::from(u16::MAX)).contains(&self.landmarks),
            "landmarks",
        )?;
        require(
            self.names.is_empty() || self.names.len() == self.landmarks,
            "names",
        )?;
        require(self.are_landmarks(self.skeleton.as_flattened()), "skeleton")?;
        let is_contour =
            |landmarks: &[usize]| landmarks.len() >= 2 && self.are_landmarks(landmarks);
        require(
            self.contours
                .iter()
                .all(|contour| is_contour(&contour.landmarks)),
            "contours",
        )?;
        require(is_positive(self.size), "size")?;
        // Mirroring is part of the pose.
        require(
            !self.both_hands || self.alignment.method != Align::None,
            "both_hands",
        )?;
        self.validate_tables()?;
        self.validate_structure()?;
        self.validate_poses()?;
        self.validate_appearance()?;
        self.validate_symmetry()?;
        self.validate_parameters()
    }

    fn are_landmarks(&self, indices: &[usize]) -> bool {
        indices.iter().all(|&index| index < self.landmarks)
    }

    fn validate_tables(&self) -> Result<()> {
        let (width, modes) = (self.points() * self.dims, self.modes());
        require(is_row(&self.mean, width), "mean")?;
        require(
            (1..=MOST_MODES).contains(&modes) && is_table(&self.analysis, modes, width),
            "analysis",
        )?;
        require(
            is_table(&self.columns, modes * self.kind.degree(), width),
            "columns",
        )?;

        let (training, alignment) = (&self.training, &self.alignment);
        let is_sample = |weights: &Vec<f32>| {
            weights.len() == modes && weights.iter().all(|weight| weight.is_finite())
        };
        require(
            training.variances.len() == modes
                && training
                    .variances
                    .iter()
                    .chain([&training.total_variance])
                    .all(|variance| variance.is_finite())
                && training.total_variance > 0.0
                && training.held_out_fits.is_none_or(|fits| fits.is_sound())
                && [0, self.landmarks].contains(&training.landmark_residuals.len())
                && training
                    .landmark_residuals
                    .iter()
                    .all(|residual| (0.0..f64::INFINITY).contains(residual))
                && training.sample_weights.iter().all(is_sample),
            "training",
        )?;
        let are_weights = is_row(&alignment.weights, self.points())
            && alignment.weights.iter().all(|&weight| weight >= 0.0)
            && alignment.weights.iter().any(|&weight| weight > 0.0);
        require(
            is_row(&alignment.reference, width)
                && is_positive(alignment.extent)
                && (alignment.weights.is_empty() || are_weights),
            "alignment",
        )
    }

    fn validate_structure(&self) -> Result<()> {
        let (joints, pivots) = (&self.structure.joints, &self.structure.pivots);
        let is_hybrid = self.kind == Kind::Hybrid;
        let is_unit = |rest: [f64; 4]| (crate::geometry::dot(&rest, &rest) - 1.0).abs() < 1e-9;
        let suits_dims = |joint: &super::Joint| match joint.rest {
            None => self.dims == 2 && joint.middle.abs() < 7.0,
            Some(rest) => self.dims == 3 && is_unit(rest) && joint.axis.is_none(),
        };
        let is_term = |(landmark, factor): &(usize, [f64; 2])| {
            *landmark < self.landmarks && is_row(factor, 2)
        };
        require(
            joints.len() == if is_hybrid { self.points() } else { 0 }
                && joints.iter().flatten().all(suits_dims)
                && (pivots.is_empty() || is_hybrid && self.dims == 2)
                && pivots.iter().flat_map(|pivot| &pivot.terms).all(is_term),
            "structure",
        )?;
        decoding_order(&self.structure.links(), &self.names).map(drop)
    }

    fn validate_symmetry(&self) -> Result<()> {
        let Some(symmetry) = &self.symmetry else {
            return Ok(());
        };
        let is_mutual = |(landmark, &partner): (usize, &usize)| {
            symmetry.partners.get(partner) == Some(&landmark)
        };
        require(
            self.kind == Kind::Linear
                && symmetry.partners.len() == self.landmarks
                && symmetry.partners.iter().enumerate().all(is_mutual)
                && symmetry.antisymmetric.len() == self.modes(),
            "symmetry",
        )
    }

    fn validate_parameters(&self) -> Result<()> {
        let Some(map) = &self.parameters else {
            return Ok(());
        };
        let is_sound = |known: &super::Parameter| {
            is_row(&known.range, 2)
                && known.range[0] < known.range[1]
                && is_row(&known.correlations, self.modes())
                && known.samples.len() == self.training.sample_weights.len()
        };
        let (count, terms) = (
            map.parameters.len(),
            map.coefficients.first().map_or(0, Vec::len),
        );
        require(
            count > 0
                && map.parameters.iter().all(is_sound)
                && [count + 1, (count + 1) * (count + 2) / 2].contains(&terms)
                && is_table(&map.coefficients, self.modes(), terms),
            "parameters",
        )
    }

    fn validate_poses(&self) -> Result<()> {
        let is_sound = |pose: &NamedPose| is_row(&pose.weights, self.modes());
        require(
            self.poses.len() <= MOST_POSES && self.poses.iter().all(is_sound),
            "poses",
        )
    }

    fn validate_appearance(&self) -> Result<()> {
        let Some(appearance) = &self.appearance else {
            return Ok(());
        };
        let mut contours_through = vec![0; self.landmarks];
        for &landmark in self.contours.iter().flat_map(|contour| &contour.landmarks) {
            contours_through[landmark] += 1;
        }
        let probes: usize = contours_through
            .iter()
            .map(|&count| if count == 0 { 2 } else { count })
            .sum();
        let mut positives = appearance.strides.iter().chain([
            &appearance.scale,
            &appearance.angle_deviation,
            &appearance.threshold,
            &appearance.threshold_anywhere,
        ]);
        require(
            self.dims == 2
                && (1..=MOST_LEVELS).contains(&appearance.strides.len())
                && appearance.windows.len() == probes * appearance.strides.len()
                && positives.all(|value| value.is_finite() && *value > 0.0)
                && appearance.angle.abs() < 7.0,
            "appearance",
        )
    }
}

impl HeldOutFits {
    fn is_sound(self) -> bool {
        let values = [
            self.median_residual,
            self.high_residual,
            self.high_distance,
            self.high_weight,
        ];
        is_row(&values, 4) && values.iter().all(|&value| value >= 0.0)
    }
}

pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("this is not a sound pliant model: {why}"))
        .with_help("restore the file, or make it again with `pliant train`")
}

/// Fails, naming `field`, unless it `is_sound`.
fn require(is_sound: bool, field: &str) -> Result<()> {
    if is_sound {
        return Ok(());
    }
    Err(damaged(format!(
        "`{field}` is out of range or does not fit the rest"
    )))
}

fn is_positive(value: f64) -> bool {
    (1.0 / LARGEST_VALUE..LARGEST_VALUE).contains(&value)
}

fn is_row(values: &[f64], length: usize) -> bool {
    values.len() == length && values.iter().all(|value| value.abs() < LARGEST_VALUE)
}

fn is_table(rows: &[Vec<f64>], count: usize, length: usize) -> bool {
    rows.len() == count && rows.iter().all(|row| is_row(row, length))
}
