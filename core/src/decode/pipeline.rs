//! Weights → features → parameters → points (Heap and Hogg, equations 1 and 2).

use super::{Decoder, Remap, Rows, lanes, take, tree};
use crate::{Error, Real};

/// A table and a remap: the whole of a model.
#[derive(Clone, Copy, Debug)]
pub struct Pipeline<B, G> {
    /// For each mode in turn, a column for each power of its weight.
    pub rows: B,
    /// The highest power: 1 unless the model is polynomial.
    pub degree: usize,
    /// What turns parameters into coordinates.
    pub remap: G,
    /// How many of the points are landmarks. The rest are hidden pivots.
    pub landmarks: usize,
}

/// A polynomial's next feature. The features of a weight `b` are `b`, `b²/4` and `b³/16`, so that
/// all have the weight's own range of ±4, in integers too.
#[inline(always)]
pub fn next_power<R: Real>(feature: R, weight: R) -> R {
    feature * weight * R::of(0.25)
}

impl<B, G> Pipeline<B, G> {
    #[inline(always)]
    fn parameter<R: Real>(&self, point: usize, axis: usize, weights: &[R]) -> R
    where
        B: Rows<R>,
    {
        let Some((unit, mut sum, mut row)) = self.rows.row(point, axis) else {
            return R::zero();
        };
        if self.degree == 1 {
            for (coefficient, &weight) in row.zip(weights) {
                sum += coefficient * weight;
            }
            return unit * sum;
        }
        for &weight in weights {
            let mut feature = weight;
            for coefficient in row.by_ref().take(self.degree) {
                sum += coefficient * feature;
                feature = next_power(feature, weight);
            }
        }
        unit * sum
    }

    #[inline(always)]
    fn parameters<R: Real, const D: usize>(&self, weights: &[R], out: &mut [[R; D]])
    where
        B: Rows<R>,
    {
        for (point, out) in out.iter_mut().enumerate() {
            for (axis, out) in out.iter_mut().enumerate() {
                *out = self.parameter(point, axis, weights);
            }
        }
    }

    /// The rates of change of one point's parameters, by each weight.
    #[inline(always)]
    fn slopes<R: Real, const D: usize>(&self, point: usize, weights: &[R], out: &mut [[R; D]])
    where
        B: Rows<R>,
    {
        for axis in 0..D {
            let Some((unit, _, mut row)) = self.rows.row(point, axis) else {
                continue;
            };
            let out = out.iter_mut().filter_map(|slope| slope.get_mut(axis));
            if self.degree == 1 {
                for (out, coefficient) in out.zip(row) {
                    *out = unit * coefficient;
                }
                continue;
            }
            for (mode, out) in out.enumerate() {
                let weight = weights.get(mode).copied().unwrap_or_default();
                let (mut power, mut lower) = (R::zero(), unit);
                *out = R::zero();
                for coefficient in row.by_ref().take(self.degree) {
                    power += R::one();
                    *out += power * coefficient * lower;
                    lower = next_power(lower, weight);
                }
            }
        }
    }
}

impl<R: Real, const D: usize, B: Rows<R>, G: Remap<R, D>> Decoder<R, D> for Pipeline<B, G> {
    fn landmarks(&self) -> usize {
        self.landmarks
    }

    fn modes(&self) -> usize {
        self.rows.columns().checked_div(self.degree).unwrap_or(0)
    }

    fn scratch_len(&self) -> usize {
        let modes = self.modes();
        if self.remap.is_identity() {
            return D * modes;
        }
        self.rows.points() * D * (modes + 1) + self.remap.scratch_len(modes)
    }

    #[inline(always)]
    fn shape(&self, weights: &[R], out: &mut [[R; D]], mut scratch: &mut [R]) -> Result<(), Error> {
        if out.len() < self.landmarks {
            return Err(Error::BufferTooSmall);
        }
        if self.remap.is_identity() {
            self.parameters(weights, out);
            return Ok(());
        }
        let points = take(&mut scratch, self.rows.points())?;
        if scratch.len() < self.remap.scratch_len(0) {
            return Err(Error::BufferTooSmall);
        }
        self.parameters(weights, points);
        self.remap.place(points, &mut [], 0, scratch);
        for (out, point) in out.iter_mut().zip(points) {
            *out = *point;
        }
        Ok(())
    }

    #[inline(always)]
    fn derivatives(
        &self,
        weights: &[R],
        scratch: &mut [R],
        visit: impl FnMut(usize, &[[R; D]]),
    ) -> Result<(), Error> {
        self.derivatives_at((weights, &[]), scratch, visit)
    }

    #[inline(always)]
    fn derivatives_at(
        &self,
        (weights, shape): (&[R], &[[R; D]]),
        mut scratch: &mut [R],
        mut visit: impl FnMut(usize, &[[R; D]]),
    ) -> Result<(), Error> {
        let modes = self.modes();
        if scratch.len() < self.scratch_len() {
            return Err(Error::BufferTooSmall);
        }
        if self.remap.is_identity() {
            // No point depends on another, so one point's worth of memory is enough.
            let slopes = take(&mut scratch, modes)?;
            for landmark in 0..self.landmarks {
                self.slopes(landmark, weights, slopes);
                visit(landmark, slopes);
            }
            return Ok(());
        }
        let points = take(&mut scratch, self.rows.points())?;
        let slopes = take(&mut scratch, points.len() * modes)?;
        let steps = self
            .remap
            .polar_steps()
            .filter(|_| self.degree == 1 && shape.len() == points.len());
        let radius = |point| self.parameter(point, 0, weights);
        if steps
            .and_then(|steps| tree::slopes((&self.rows, steps), (shape, radius), slopes))
            .is_none()
        {
            self.parameters(weights, points);
            let mut unfilled = slopes.as_flattened_mut();
            for point in 0..points.len() {
                self.slopes::<R, D>(point, weights, take(&mut unfilled, modes)?);
            }
            self.remap.place(points, slopes, modes, scratch);
        }
        for landmark in 0..self.landmarks {
            let slopes = lanes(slopes, landmark, modes).get(..modes);
            visit(landmark, slopes.ok_or(Error::BufferTooSmall)?);
        }
        Ok(())
    }
}

/// A table in ordinary slices.
#[derive(Clone, Copy, Debug)]
pub struct Dense<'a, R, const D: usize> {
    /// Each point's mean parameters.
    pub mean: &'a [[R; D]],
    /// A row of `columns` coefficients for each parameter of each point.
    pub coefficients: &'a [R],
    /// The length of a row.
    pub columns: usize,
}

impl<R: Real, const D: usize> Rows<R> for Dense<'_, R, D> {
    fn points(&self) -> usize {
        self.mean.len()
    }

    fn columns(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    fn row(&self, point: usize, axis: usize) -> Option<(R, R, impl Iterator<Item = R>)> {
        let mean = *self.mean.get(point)?.get(axis)?;
        let row = lanes(self.coefficients, point * D + axis, self.columns);
        Some((R::one(), mean, row.iter().copied()))
    }
}
