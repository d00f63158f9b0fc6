//! The least-squares pose from one set of points to another, in closed form.

use super::float::Pose;
use super::freedom::Freedom;
use crate::error::Error;
use crate::num::real::Real;
use crate::num::rotation::horn_matrix;
use crate::num::vector::{add_scaled, difference, dot, each, resized, scaled};

impl<R: Real, const D: usize> Pose<R, D> {
    /// The pose that brings `from` closest to `to`, point for point.
    ///
    /// Each squared distance counts by its entry in `weights`, or once if it has none. A point of
    /// weight zero is not read, so it may be NaN.
    ///
    /// ```
    /// use pliant::{Freedom, Pose};
    ///
    /// let from = [[0.0f32, 0.0], [1.0, 0.0]];
    /// let pose = Pose::between(&from, &[[5.0, 5.0], [5.0, 8.0]], &[], Freedom::Similarity)?;
    /// assert!((pose.scale - 3.0).abs() < 1e-5 && (pose.angle().to_degrees() - 90.0).abs() < 1e-3);
    /// # Ok::<(), pliant::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Degenerate`] if the points that count coincide in either set, or are not finite.
    pub fn between(
        from: &[[R; D]],
        to: &[[R; D]],
        weights: &[R],
        freedom: Freedom,
    ) -> Result<Self, Error> {
        const { assert!(D == 2 || D == 3, "shapes have 2 or 3 dimensions") };
        if freedom == Freedom::Fixed {
            return Ok(Self::default());
        }
        let pairs = || {
            let weight = |index| weights.get(index).copied().unwrap_or(R::one());
            let all = from.iter().zip(to).enumerate();
            all.map(move |(index, (&from, &to))| (weight(index), from, to))
                .filter(|(weight, ..)| *weight > R::zero())
        };
        // Measuring from the first pair keeps coincident points exactly coincident.
        let (_, from_origin, to_origin) = pairs().next().ok_or(Error::Degenerate)?;
        let zero = [R::zero(); D];
        let (mut total, mut spread, mut from_sum, mut to_sum) = (R::zero(), R::zero(), zero, zero);
        let mut moments = [zero; D];
        for (weight, from, to) in pairs() {
            let (from, to) = (difference(from, from_origin), difference(to, to_origin));
            let weighted = scaled(weight, from);
            total += weight;
            spread += dot(weighted, from);
            from_sum = add_scaled(from_sum, R::one(), weighted);
            to_sum = add_scaled(to_sum, weight, to);
            for (moment, &along) in moments.iter_mut().zip(&weighted) {
                *moment = add_scaled(*moment, along, to);
            }
        }
        let (from_mean, to_mean) = (
            scaled(total.recip(), from_sum),
            scaled(total.recip(), to_sum),
        );
        spread -= dot(from_sum, from_mean);
        for (moment, &along) in moments.iter_mut().zip(&from_sum) {
            *moment = scaled(spread.recip(), add_scaled(*moment, -along, to_mean));
        }

        let mut pose = Self::nearest_rotation(moments);
        let axes = pose.rotation.iter().zip(&moments);
        let scale = axes.fold(R::zero(), |sum, (&axis, &moment)| sum + dot(axis, moment));
        if freedom == Freedom::Similarity {
            pose.scale = scale;
        }
        pose.translation = difference(
            add_scaled(to_origin, R::one(), to_mean),
            pose.turn(add_scaled(from_origin, R::one(), from_mean)),
        );
        let is_sound = spread > R::zero() && scale > R::zero() && scale.is_finite();
        if is_sound && pose.translation.iter().all(|value| value.is_finite()) {
            Ok(pose)
        } else {
            Err(Error::Degenerate)
        }
    }

    /// The pure rotation nearest to a matrix, given by its columns.
    pub fn nearest_rotation(columns: [[R; D]; D]) -> Self {
        let padded: [[R; 3]; 3] = resized(each(columns, resized));
        let rotation = if D == 2 {
            let [[a, b, _], [c, d, _], _] = padded;
            let direction = [a + d, b - c];
            let length = dot(direction, direction).square_root();
            if length == R::zero() {
                return Self::default();
            }
            let [cosine, sine] = scaled(length.recip(), direction);
            [
                [cosine, sine, R::zero()],
                [-sine, cosine, R::zero()],
                [R::zero(); 3],
            ]
        } else {
            Pose::spatial(R::one(), best_quaternion(padded), [R::zero(); 3]).rotation
        };
        let mut pose = Self::default();
        for (axis, &padded) in pose.rotation.iter_mut().zip(&rotation) {
            *axis = resized(padded);
        }
        pose
    }
}

impl<R: Real> Pose<R, 3> {
    /// The rotation as a unit quaternion `[w, x, y, z]`, of either sign.
    pub fn quaternion(&self) -> [R; 4] {
        best_quaternion(self.rotation)
    }
}

/// The rotation nearest to a matrix: the leading eigenvector of its [`horn_matrix`].
fn best_quaternion<R: Real>(columns: [[R; 3]; 3]) -> [R; 4] {
    // Jacobi's method converges quadratically, and collinear points do not upset it.
    const MOST_SWEEPS: usize = 8;
    let mut matrix = horn_matrix(columns);
    let norm = matrix
        .iter()
        .fold(R::zero(), |sum, &row| sum + dot(row, row));
    let negligible = norm.square_root() * R::epsilon();
    let mut vectors = Pose::<R, 4>::default().rotation;
    for _ in 0..MOST_SWEEPS {
        let mut has_turned = false;
        for (p, q) in [(0, 1), (2, 3), (0, 2), (1, 3), (0, 3), (1, 2)] {
            has_turned |= annihilate(&mut matrix, &mut vectors, p, q, negligible);
        }
        if !has_turned {
            break;
        }
    }
    let values = [matrix[0][0], matrix[1][1], matrix[2][2], matrix[3][3]];
    let mut best = (values[0], vectors[0]);
    for (&value, &vector) in values.iter().zip(&vectors) {
        if value > best.0 {
            best = (value, vector);
        }
    }
    best.1
}

/// One Jacobi rotation, unless the entry at `(p, q)` is negligible already.
fn annihilate<R: Real>(
    matrix: &mut [[R; 4]; 4],
    vectors: &mut [[R; 4]; 4],
    p: usize,
    q: usize,
    negligible: R,
) -> bool {
    let (p, q) = (p % 4, q % 4);
    let entry = matrix[p][q];
    if entry.abs() <= negligible {
        return false;
    }
    let cotangent = (matrix[q][q] - matrix[p][p]) / (entry + entry);
    let root = (cotangent * cotangent + R::one()).square_root();
    let tangent = (if cotangent < R::zero() {
        cotangent - root
    } else {
        cotangent + root
    })
    .recip();
    let cosine = (tangent * tangent + R::one()).square_root().recip();
    let sine = tangent * cosine;
    for row in matrix.iter_mut() {
        (row[p], row[q]) = (
            cosine * row[p] - sine * row[q],
            sine * row[p] + cosine * row[q],
        );
    }
    for rows in [matrix, vectors] {
        (rows[p], rows[q]) = (
            add_scaled(scaled(cosine, rows[p]), -sine, rows[q]),
            add_scaled(scaled(cosine, rows[q]), sine, rows[p]),
        );
    }
    true
}
