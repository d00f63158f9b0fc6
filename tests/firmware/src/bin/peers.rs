//! The workloads as one would write them without `pliant`: with nalgebra and libm, and with plain
//! loops and micromath. Sizes are constants, and tables lie in flash.

#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::{bench, send};
use micromath::F32Ext;
use nalgebra::{ArrayStorage, SMatrix, SVector};

firmware::source!(tables);
firmware::entry!(main);

/// A polar point, its centre, and the point at angle zero if there is one.
type Joint = (usize, usize, Option<usize>);

/// `mean + matrix × input`, with the matrix stored by columns.
#[inline(always)]
fn by_nalgebra<const R: usize, const C: usize>(
    mean: &SVector<f32, R>,
    matrix: &SMatrix<f32, R, C>,
    input: &[f32; C],
    out: &mut [f32; R],
) {
    *out = (mean + matrix * SVector::from(*input)).into();
}

/// The same, with the matrix stored by rows.
#[inline(always)]
fn by_loops<const R: usize, const C: usize>(
    mean: &[f32; R],
    rows: &[[f32; C]; R],
    input: &[f32; C],
    out: &mut [f32; R],
) {
    for ((out, &mean), row) in out.iter_mut().zip(mean).zip(rows) {
        let terms = row.iter().zip(input);
        *out = terms.fold(mean, |sum, (cell, value)| sum + cell * value);
    }
}

/// The remap as Heap and Hogg give it (section 4), with an arctangent for each axis.
#[inline(always)]
fn remap(
    joints: &[Joint],
    shape: &mut [f32],
    atan2: impl Fn(f32, f32) -> f32,
    sin_cos: impl Fn(f32) -> (f32, f32),
) {
    let points = shape.as_chunks_mut::<2>().0;
    for &(point, centre, axis) in joints {
        let ([radius, angle], [x, y]) = (points[point], points[centre]);
        let zero = axis.map_or(0.0, |axis| atan2(points[axis][1] - y, points[axis][0] - x));
        let (sine, cosine) = sin_cos(angle + zero);
        points[point] = [x + radius * cosine, y + radius * sine];
    }
}

const fn matrix<const R: usize, const C: usize>(columns: [[f32; R]; C]) -> SMatrix<f32, R, C> {
    SMatrix::from_array_storage(ArrayStorage(columns))
}

macro_rules! measure {
    ($($job:ident),*) => {$({
        use tables::$job::*;
        static MEAN_VECTOR: SVector<f32, OUTPUTS> = matrix([MEAN]);
        static MATRIX: SMatrix<f32, OUTPUTS, INPUTS> = matrix(COLUMNS);
        let (input, mut out) = (black_box(&INPUT), [0.0; OUTPUTS]);

        bench(format_args!("{NAME}, nalgebra and libm"), || {
            by_nalgebra(&MEAN_VECTOR, &MATRIX, input, &mut out);
            remap(JOINTS, &mut out, libm::atan2f, libm::sincosf);
        });
        send(&out);
        bench(format_args!("{NAME}, plain loops and micromath"), || {
            by_loops(&MEAN, &ROWS, input, &mut out);
            remap(JOINTS, &mut out, F32Ext::atan2, F32Ext::sin_cos);
        });
        send(&out);
    })*};
}

fn main() {
    measure!(l1, l2, p1, h1, h2);
}
