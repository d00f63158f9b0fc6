//! How a [`View`] of each kind that bends generates and differentiates.

use super::hybrid::integer as polar;
use super::polynomial::{self, write_features};
use super::skeleton::integer::{self as skeleton, Bones};
use super::view::{Code, Kind, View};
use crate::kernel::rows::{padded, row, row_mut};
use crate::kernel::scratch::take;
use crate::kernel::tree::Step;
use crate::num::vector::by_axis;

impl<'a, const D: usize> Kind<'a, D> {
    /// That of a polynomial model.
    pub const fn polynomial(degree: usize) -> Self {
        let code = Code {
            place: place_powers,
            differentiate: differentiate_powers,
        };
        Self::Polynomial { degree, code }
    }

    /// That of a hybrid in the plane.
    pub const fn hybrid(steps: &'a [Step], turn_bits: u32) -> Self {
        let code = Code {
            place: place_polar,
            differentiate: differentiate_polar,
        };
        Self::Hybrid {
            steps,
            turn_bits,
            code,
        }
    }

    /// That of a hybrid in space.
    pub const fn skeleton(bones: Bones<'a>) -> Self {
        Self::Skeleton(
            bones,
            Code {
                place: place_bones,
                differentiate: differentiate_bones,
            },
        )
    }
}

fn place_powers<const D: usize>(
    view: &View<'_, D>,
    coefficients: &[i16],
    points: &mut [[i16; D]],
    mut scratch: &mut [i32],
) {
    let Kind::Polynomial { degree, .. } = view.kind else {
        return;
    };
    let powers = take::<i16>(&mut scratch, padded(degree.wrapping_mul(view.modes())));
    let mut unwritten = powers.iter_mut();
    for (&coefficient, weight) in coefficients.iter().zip(view.weights(coefficients)) {
        write_features(coefficient, weight as i16, unwritten.by_ref().take(degree));
    }
    view.place_linearly(powers, points, scratch);
}

fn differentiate_powers<const D: usize>(
    view: &View<'_, D>,
    (coefficients, _): (&[i16], &[[i16; D]]),
    jacobian: &mut [i16],
    _: &mut [i32],
) {
    let Kind::Polynomial { degree, .. } = view.kind else {
        return;
    };
    let length = view.column_len();
    for (mode, weight) in view.weights(coefficients).enumerate() {
        let powers = row(view.columns, mode, degree.wrapping_mul(length));
        polynomial::differentiate(powers, weight, row_mut(jacobian, mode, length));
    }
}

fn place_polar<const D: usize>(
    view: &View<'_, D>,
    coefficients: &[i16],
    points: &mut [[i16; D]],
    mut scratch: &mut [i32],
) {
    let (
        Kind::Hybrid {
            steps, turn_bits, ..
        },
        2,
    ) = (view.kind, D)
    else {
        return;
    };
    let sums = view.products(coefficients, &mut scratch);
    for &step in steps {
        let point = usize::from(step.point);
        if let (Some(sums), Some(means)) = (sums.get(point), view.means.get(point)) {
            let sums = [
                sums[0].wrapping_add(means[0]),
                sums[1].wrapping_add(means[1]),
            ];
            polar::place_point(step, [view.length_bits, turn_bits], sums, points);
        }
    }
}

fn differentiate_polar<const D: usize>(
    view: &View<'_, D>,
    (_, points): (&[i16], &[[i16; D]]),
    jacobian: &mut [i16],
    _: &mut [i32],
) {
    let (Kind::Hybrid { steps, .. }, 2) = (view.kind, D) else {
        return;
    };
    let columns = (view.columns.as_chunks().0, view.column_len() / 2);
    polar::differentiate(steps, view.arc, points, columns, jacobian.as_chunks_mut().0);
}

fn place_bones<const D: usize>(
    view: &View<'_, D>,
    coefficients: &[i16],
    points: &mut [[i16; D]],
    mut scratch: &mut [i32],
) {
    let (Kind::Skeleton(bones, _), 3) = (view.kind, D) else {
        return;
    };
    let sums = bone_sums(view, coefficients, &mut scratch);
    let room = (
        take(&mut scratch, sums.len()),
        take(&mut scratch, sums.len()),
    );
    bones.place((sums, view.length_bits), room, points);
}

fn differentiate_bones<const D: usize>(
    view: &View<'_, D>,
    (coefficients, _): (&[i16], &[[i16; D]]),
    jacobian: &mut [i16],
    mut scratch: &mut [i32],
) {
    let (Kind::Skeleton(bones, _), 3) = (view.kind, D) else {
        return;
    };
    let (length, points, scratch) = (view.column_len(), view.points(), &mut scratch);
    let sums = bone_sums(view, coefficients, scratch);
    let (levers, rest) = (take(scratch, points), &mut &mut **scratch);
    let room = (take(rest, points), take(rest, points));
    bones.levers((sums, view.length_bits), room, view.arc, levers);
    let spins = take(scratch, points);
    for mode in 0..view.modes() {
        let rates = row(view.columns, mode, length).as_chunks().0;
        let out = row_mut(jacobian, mode, length).as_chunks_mut().0;
        skeleton::differentiate(levers, rates, spins, out);
    }
}

/// The table's sums, with their means.
fn bone_sums<'s, const D: usize>(
    view: &View<'_, D>,
    coefficients: &[i16],
    scratch: &mut &'s mut [i32],
) -> &'s [[i32; 3]] {
    let sums = view.products(coefficients, scratch);
    for (sums, means) in sums.iter_mut().zip(view.means) {
        *sums = by_axis!(axis => sums[axis].wrapping_add(means[axis]));
    }
    sums.as_flattened().as_chunks().0
}
