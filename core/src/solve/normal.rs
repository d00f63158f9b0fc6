//! The normal equations of a step, gathered by the table kernel.

use super::cholesky::{self, SOLUTION_BITS};
use crate::kernel::point::{truncated, turned};
use crate::kernel::rows::{padded, products, row, row_mut};
use crate::kernel::scratch::{take, words};
use crate::kernel::triangle::Triangle;
use crate::model::place::Place;
use crate::model::view::{Kind, View, within_range};
use crate::num::fixed::{bit_length, normalised, product};
use crate::num::magnitude::Magnitude;
use crate::num::vector::{by_axis, rolled, rounds};

/// 256 over the middle of each thirty-second of the way from one to two.
static RECIPROCALS: [u8; 32] = {
    let (mut table, mut index) = ([0; 32], 0);
    while index < table.len() {
        table[index] = ((256 * 64 + 48) / (65 + 2 * index)) as u8;
        index += 1;
    }
    table
};

/// `(2 JᵀWJ + prior) x = JᵀW r`, for some unknowns of the pose and then one for each coefficient.
///
/// Columns of `J` are no longer than 2¹⁴, those of `2 W J` than 2¹⁵, and `W r` is no longer than
/// that. So no product of two can pass 2²⁹.
pub struct NormalEquations<'a, const D: usize> {
    view: &'a View<'a, D>,
    /// The columns for the translations, the rotations and scale, and then those of a model that bends.
    columns: &'a [i16],
    /// How many those are. A linear model's follow in its own table.
    written: usize,
    pose_unknowns: usize,
    /// Where the caller writes `W r`. Later it holds each column of `2 W J`.
    pub weighted: &'a mut [i16],
    /// The right-hand side, and then the solution.
    pub gradient: &'a mut [i32],
    /// What the priors add to the diagonal.
    pub stiffness: &'a mut [i32],
    /// How often both sides are halved, for a stiff prior to fit.
    pub halvings: u32,
    /// How many units of an unknown one unit of a coefficient is.
    gain: Magnitude,
    scratch: &'a mut [i32],
}

/// How far right a point of a model with so many is moved to be an entry for rotation and scale.
/// An entry for translation is 2¹⁴ moved as far.
#[inline(always)]
pub fn pose_bits<const D: usize>(points: usize) -> u32 {
    (bit_length((D * points) as u32 - 1) as u32).div_ceil(2)
}

impl<'a, const D: usize> NormalEquations<'a, D> {
    /// How many words of scratch the equations take.
    pub const fn scratch_len(view: &View<'_, D>) -> usize {
        let (length, unknowns) = (view.column_len(), padded(3 * D - 2) + padded(view.modes()));
        let columns = padded(3 * D - 2 + if view.is_linear() { 0 } else { view.modes() });
        let own =
            words::<i16>(length) + 3 * unknowns + Triangle::scratch_len(3 * D - 2 + view.modes());
        let passing = View::scratch_len(view);
        words::<i16>(columns * length) + if own > passing { own } else { passing }
    }

    /// The equations at coefficients whose points are `shape`.
    #[inline(always)]
    pub fn new(
        view: &'a View<'a, D>,
        (coefficients, shape): (&[i16], &[impl Place<D>]),
        pose_unknowns: usize,
        mut scratch: &'a mut [i32],
    ) -> Self {
        let (length, unknowns) = (
            view.column_len(),
            padded(pose_unknowns) + coefficients.len(),
        );
        let written = pose_unknowns + if view.is_linear() { 0 } else { view.modes() };
        let mut columns: &mut [i16] = &mut [];
        if written > 0 {
            columns = take(&mut scratch, padded(written).wrapping_mul(length));
            let used = row_mut(columns, 0, written.wrapping_mul(length));
            let jacobian = write_pose_columns(shape, pose_unknowns, length, used);
            view.differentiate(coefficients, shape, jacobian, scratch);
        }
        let weighted = take::<i16>(&mut scratch, length);
        if let Some(padding) = weighted.last_chunk_mut() {
            *padding = [0; 4];
        }
        let (gradient, stiffness) = (take(&mut scratch, unknowns), take(&mut scratch, unknowns));
        Self {
            view,
            columns,
            written,
            pose_unknowns,
            weighted,
            gradient,
            stiffness,
            halvings: 0,
            gain: Magnitude::ONE,
            scratch,
        }
    }

    /// Gathers the right-hand side from `weighted`, in which one length is `gain`, and adds the prior
    /// on the weights. `variance` is that of a coordinate of weight one, in lengths.
    #[inline(never)]
    pub fn gather(&mut self, coefficients: &[i16], variance: Magnitude, gain: Magnitude) {
        let view = self.view;
        let tables = (self.columns, self.written, view.columns);
        multiply(
            tables,
            self.weighted,
            self.pose_unknowns + view.modes(),
            self.gradient,
        );
        // The matrix is doubled, which halves the unknowns.
        self.gain = (gain * view.jacobian_unit).shifted(-1);
        let precision = (variance / view.jacobian_unit.squared())
            .shifted(1 - 2 * (view.deviation_bits & 15) as i32);
        let top_shift = rolled(view.shifts).fold(0, |most, &shift| shift.max(most)) & 7;
        // Where the prior would pass 2²⁸, both sides of the equations are halved until it does not.
        let precision = precision.min(Magnitude::power_of_two(34));
        self.halvings = (precision.exponent() + 2 * i32::from(top_shift) - 27).max(0) as u32;
        halve(self.gradient, self.halvings);
        let precision = precision.shifted(-(self.halvings as i32));
        let (least, pull) = (precision.rounded(), (precision * self.gain).factor());
        let mut unknowns = self.gradient.iter_mut().zip(&mut *self.stiffness);
        rolled(unknowns.by_ref().take(self.pose_unknowns))
            .for_each(|(_, stiffness)| *stiffness = 0);
        for ((gradient, stiffness), (&shift, &coefficient)) in
            rolled(unknowns.zip(view.shifts.iter().zip(coefficients)))
        {
            *stiffness = least << (2 * (shift & 7));
            *gradient =
                gradient.wrapping_sub(pull.times(i32::from(coefficient) << (2 * (shift & 7))));
        }
    }

    /// Solves the equations; see [`Self::factor`]. The weighted squares of the residuals and the
    /// prior's penalty must total under 2³⁰.
    #[inline(always)]
    pub fn solve(
        &mut self,
        mass: Option<u32>,
        weigh: impl Fn(&[[i16; D]], &mut [[i16; D]]),
    ) -> Option<()> {
        self.factor(mass, weigh)?;
        let unknowns = self.unknowns();
        Triangle::new(self.scratch, unknowns)
            .solve(self.gradient.get_mut(..unknowns)?, SOLUTION_BITS as u32)
    }

    /// Leaves the matrix's factor in the scratch. `weigh` writes `2 W` times a column. If each point's
    /// weight is the same in every direction, their sum `mass` saves that for the translations.
    #[inline(never)]
    pub fn factor(
        &mut self,
        mass: Option<u32>,
        weigh: impl Fn(&[[i16; D]], &mut [[i16; D]]),
    ) -> Option<()> {
        let (unknowns, length) = (self.unknowns(), self.weighted.len());
        let tables = (self.columns, self.written, self.view.columns);
        let split = self.scratch.len().checked_sub(self.gradient.len())?;
        let (words, sums) = self.scratch.split_at_mut_checked(split)?;
        let mut factor = Triangle::new(words, 0);
        for (unknown, &stiffness) in self.stiffness.iter().enumerate().take(unknowns) {
            let column = column(tables, unknown, length);
            if let (Some(mass), true) = (mass, unknown < D.min(self.pose_unknowns)) {
                // An entry is at most 2¹³, and the product at most 2²⁹ as for any column.
                let entry = i32::from(*column.get(unknown)?);
                *sums.first_chunk_mut()? = [0; D];
                *sums.get_mut(unknown)? = product::<16>(mass as i32, (entry * entry) << 3);
            } else {
                weigh(column.as_chunks().0, self.weighted.as_chunks_mut().0);
                multiply(tables, self.weighted, unknown + 1, sums);
            }
            halve(sums, self.halvings);
            let diagonal = sums.get(unknown)? & (i32::MAX >> 1);
            cholesky::add_row(&mut factor, sums, diagonal + stiffness)?;
        }
        Some(())
    }

    /// The mean over a point's rows `j` of `jᵀ (JᵀWJ + prior)⁻¹ j`, once the matrix is factored.
    #[inline(always)]
    pub fn leverage(&mut self, point: usize) -> Option<Magnitude> {
        /// Rows are moved this far left, which suits leverages from 2⁻⁴ to 2¹⁶.
        const LEFT: u32 = 7;
        let (unknowns, length, mut sum) = (self.unknowns(), self.weighted.len(), 0);
        let tables = (self.columns, self.written, self.view.columns);
        let mut factor = Triangle::new(self.scratch, unknowns);
        for axis in rounds(D) {
            for (unknown, entry) in rolled(self.gradient.iter_mut().enumerate().take(unknowns)) {
                *entry = (*column(tables, unknown, length).get(D * point + axis)?).into();
            }
            sum += factor.substitute(self.gradient, LEFT)? as u32 >> 2;
        }
        let left = 3 - 2 * LEFT as i32 - self.halvings as i32;
        Some((Magnitude::of(sum) / const { Magnitude::of(D as u32) }).shifted(left))
    }

    #[inline(always)]
    fn unknowns(&self) -> usize {
        self.pose_unknowns + self.view.modes()
    }

    /// Solves a linear model's equations as if every point had the weight `mean`. Its modes are
    /// orthogonal, so the matrix is then diagonal. There must be no unknowns of the pose.
    #[inline(always)]
    pub fn solve_diagonal(&mut self, mean: Magnitude) {
        let Kind::Linear { norms } = self.view.kind else {
            return;
        };
        let twice = mean.shifted(1 - self.halvings as i32).factor();
        // The residuals were not scaled up, so this solution has 20 bits of fraction.
        self.gain = self.gain.shifted(20 - SOLUTION_BITS);
        for ((value, &stiffness), &norm) in
            rolled(self.gradient.iter_mut().zip(&*self.stiffness).zip(norms))
        {
            // The matrix is only near to this, so five bits of its reciprocal are enough.
            let (top, zeros) = normalised(
                (twice.times(norm as i32) as u32)
                    .wrapping_add(stiffness as u32)
                    .max(1 << 22),
            );
            let reciprocal = i32::from(RECIPROCALS[(top >> 26 & 31) as usize]) << 22;
            *value = product::<32>(*value, reciprocal).wrapping_shr(9u32.wrapping_sub(zeros));
        }
    }

    /// Moves `coefficients` by the solution. Returns the pose's part of it, as the multiples of its
    /// columns that it takes out of the residuals, and the bits of fraction in those.
    #[inline(always)]
    pub fn advance(&self, coefficients: &mut [i16]) -> (&[i32], i32) {
        let (pose, changes) = self
            .gradient
            .split_at_checked(self.pose_unknowns)
            .unwrap_or_default();
        let per_unit = (Magnitude::power_of_two(-SOLUTION_BITS) / self.gain).factor();
        for ((coefficient, &change), &shift) in
            rolled(coefficients.iter_mut().zip(changes).zip(self.view.shifts))
        {
            *coefficient = within_range(
                per_unit.times(change).wrapping_add((*coefficient).into()),
                shift,
            );
        }
        (pose, SOLUTION_BITS - 1)
    }
}

#[inline(always)]
fn halve(values: &mut [i32], times: u32) {
    if times > 0 {
        rolled(values).for_each(|value| *value = value.wrapping_shr(times));
    }
}

/// One of the columns, of which `written` are in `first`.
#[inline(always)]
fn column<'t>(
    (first, written, rest): (&'t [i16], usize, &'t [i16]),
    index: usize,
    length: usize,
) -> &'t [i16] {
    match index.checked_sub(written) {
        None => row(first, index, length),
        Some(mode) => row(rest, mode, length),
    }
}

/// Writes a vector's products with the first `count` columns, of which `written` are in `first`.
#[inline(always)]
fn multiply(
    (first, written, rest): (&[i16], usize, &[i16]),
    vector: &[i16],
    count: usize,
    sums: &mut [i32],
) {
    if let (1.., Some(sums)) = (written, sums.get_mut(..padded(count.min(written)))) {
        products(first, vector, sums);
    }
    if let Some(count @ 1..) = count.checked_sub(written) {
        products(
            rest,
            vector,
            sums.get_mut(written..written + padded(count))
                .unwrap_or_default(),
        );
    }
}

/// Writes the first `count` of the pose's columns, which turn and scale about the view's origin, and
/// returns the rest of `out`.
#[inline(never)]
fn write_pose_columns<'o, const D: usize>(
    shape: &[impl Place<D>],
    count: usize,
    length: usize,
    mut out: &'o mut [i16],
) -> &'o mut [i16] {
    let one = 1 << 14 >> (pose_bits::<D>(shape.len().max(1)) & 15);
    for unknown in 0..count {
        let (column, mut matrix);
        ((column, out), matrix) = (
            out.split_at_mut_checked(length).unwrap_or_default(),
            [[0; D]; D],
        );
        let column = column.as_chunks_mut().0;
        if unknown < D {
            let entry = by_axis!(axis => if axis == unknown { one } else { 0 });
            rolled(column).for_each(|out| *out = entry);
            continue;
        } else if unknown == 3 * D - 3 {
            (matrix[0][0], matrix[1][1], matrix[D - 1][D - 1]) = (one, one, one);
        } else {
            let [from, to] = if D == 2 {
                [0, 1]
            } else {
                [(unknown + 1) % D, (unknown + 2) % D]
            };
            (matrix[to][from], matrix[from][to]) = (one, -one);
        }
        for (out, point) in rolled(column.iter_mut().zip(shape)) {
            *out = truncated(turned(&matrix, point.get(), 14));
        }
    }
    out
}
