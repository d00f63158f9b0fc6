//! A pose in floating point.

use nalgebra::{Point, SMatrix, SVector};

use crate::num::real::Real;
use crate::num::rotation::rotate;
use crate::num::vector::{add_scaled, dot, scaled};

/// A similarity transform in floating point: `point ↦ scale × rotation × point + translation`.
///
/// ```
/// use pliant::Pose;
///
/// let mut shape = [[1.0f32, 0.0]];
/// Pose::planar(2.0, core::f32::consts::FRAC_PI_2, [10.0, 0.0]).apply(&mut shape);
/// assert!((shape[0][0] - 10.0).abs() < 1e-5 && (shape[0][1] - 2.0).abs() < 1e-5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pose<R, const D: usize> {
    /// How many times larger the shape becomes.
    pub scale: R,
    /// Where each axis points after turning: the columns of a rotation matrix, which in a
    /// [mirrored fit](crate::fit::Fit::is_mirrored) also reflects.
    pub rotation: [[R; D]; D],
    /// Where the origin goes.
    pub translation: [R; D],
}

impl<R: Real, const D: usize> Default for Pose<R, D> {
    /// The pose that changes nothing.
    fn default() -> Self {
        let mut rotation = [[R::zero(); D]; D];
        for (axis, column) in rotation.iter_mut().enumerate() {
            if let Some(diagonal) = column.get_mut(axis) {
                *diagonal = R::one();
            }
        }
        Self {
            scale: R::one(),
            rotation,
            translation: [R::zero(); D],
        }
    }
}

impl<R: Real, const D: usize> Pose<R, D> {
    /// Scales and turns a vector, without translating it.
    #[inline(always)]
    pub fn turn(&self, vector: [R; D]) -> [R; D] {
        let mut terms = self.rotation.iter().zip(&vector);
        let first = terms
            .next()
            .map_or(vector, |(&axis, &along)| scaled(along, axis));
        let turned = terms.fold(first, |sum, (&axis, &along)| add_scaled(sum, along, axis));
        scaled(self.scale, turned)
    }

    /// Where one point goes.
    #[inline(always)]
    pub fn transform(&self, point: [R; D]) -> [R; D] {
        add_scaled(self.turn(point), R::one(), self.translation)
    }

    /// Moves every point of a shape.
    pub fn apply(&self, shape: &mut [[R; D]]) {
        for point in shape {
            *point = self.transform(*point);
        }
    }

    /// The pose that undoes this one, which must have a scale.
    pub fn inverse(&self) -> Self {
        let mut inverse = Self {
            scale: self.scale.recip(),
            rotation: self.matrix().transpose().data.0,
            translation: [R::zero(); D],
        };
        inverse.translation = scaled(-R::one(), inverse.turn(self.translation));
        inverse
    }

    /// This pose followed by `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self {
            scale: self.scale * next.scale,
            rotation: (next.matrix() * self.matrix()).data.0,
            translation: next.transform(self.translation),
        }
    }

    /// The rotation as an `nalgebra` matrix.
    pub fn matrix(&self) -> SMatrix<R, D, D> {
        SMatrix::from_data(nalgebra::ArrayStorage(self.rotation))
    }
}

impl<R: Real, const D: usize> core::ops::Mul<Point<R, D>> for &Pose<R, D> {
    type Output = Point<R, D>;

    /// Where an `nalgebra` point goes.
    fn mul(self, point: Point<R, D>) -> Point<R, D> {
        SVector::from(self.transform(point.into())).into()
    }
}

impl<R: Real> Pose<R, 2> {
    /// A pose in the plane. `angle` is in radians, from the x axis towards the y axis.
    pub fn planar(scale: R, angle: R, translation: [R; 2]) -> Self {
        let (sine, cosine) = angle.sine_cosine();
        Self {
            scale,
            rotation: [[cosine, sine], [-sine, cosine]],
            translation,
        }
    }

    /// The angle of rotation in radians, within ±π.
    pub fn angle(&self) -> R {
        R::angle_of(self.rotation[0])
    }
}

impl<R: Real> Pose<R, 3> {
    /// A pose in space, from a quaternion `[w, x, y, z]` of any length. Zero gives no rotation.
    pub fn spatial(scale: R, quaternion: [R; 4], translation: [R; 3]) -> Self {
        let mut rotation = Self::default().rotation;
        let square = dot(quaternion, quaternion);
        if square > R::zero() {
            let unit = scaled(square.square_root().recip(), quaternion);
            for axis in &mut rotation {
                *axis = rotate(unit, *axis);
            }
        }
        Self {
            scale,
            rotation,
            translation,
        }
    }
}
