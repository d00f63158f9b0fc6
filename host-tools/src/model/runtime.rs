//! The device's decoder, over tables whose size is known only at run time.

use pliant::decode::bones::Bones;
use pliant::decode::polar::Polar;
use pliant::decode::{Decoder, Dense, Pipeline, Remap};
use pliant::{Real, Step};

use super::{Folded, Model};
use crate::geometry::{points, points_mut};
use crate::{Error, Result};

/// A model ready to decode: in `f64`, or in `f32` to do just what the device does.
#[derive(Clone, Debug)]
pub struct Runtime<R, const D: usize> {
    mean: Vec<R>,
    coefficients: Vec<R>,
    columns: usize,
    degree: usize,
    landmarks: usize,
    steps: Vec<Step>,
    rests: Vec<[R; 4]>,
}

impl<R: Real, const D: usize> Runtime<R, D> {
    /// Prepares a model, which must have `D` dimensions.
    pub fn new(model: &Model) -> Result<Self> {
        if model.dims != D {
            return Err(Error::new(format!(
                "the model is {}-D, not {D}-D",
                model.dims
            )));
        }
        let folded = Folded::new(model)?;
        let convert = |value: f64| R::from(value).unwrap_or(R::infinity());
        Ok(Self {
            mean: folded.mean.into_iter().map(convert).collect(),
            coefficients: folded.coefficients.into_iter().map(convert).collect(),
            columns: folded.columns,
            degree: model.kind.degree(),
            landmarks: model.landmarks,
            steps: folded.steps,
            rests: model
                .structure
                .rests()
                .into_iter()
                .map(|rest| rest.map(convert))
                .collect(),
        })
    }

    /// The landmarks for `weights` in standard deviations. Omitted ones are zero.
    pub fn generate(&self, weights: &[R]) -> Vec<[R; D]> {
        let mut shape = vec![[R::zero(); D]; self.landmarks];
        let mut scratch = vec![R::zero(); self.scratch_len()];
        self.shape(weights, &mut shape, &mut scratch)
            .expect("the buffers were sized by the model");
        shape
    }

    fn pipeline(&self) -> impl Decoder<R, D> {
        Pipeline {
            rows: Dense::<R, D> {
                mean: points(&self.mean),
                coefficients: &self.coefficients,
                columns: self.columns,
            },
            degree: self.degree,
            remap: AnyRemap {
                steps: &self.steps,
                rests: &self.rests,
            },
            landmarks: self.landmarks,
        }
    }
}

impl<R: Real, const D: usize> Decoder<R, D> for Runtime<R, D> {
    fn landmarks(&self) -> usize {
        self.landmarks
    }

    fn modes(&self) -> usize {
        self.pipeline().modes()
    }

    fn scratch_len(&self) -> usize {
        self.pipeline().scratch_len()
    }

    fn shape(
        &self,
        weights: &[R],
        out: &mut [[R; D]],
        scratch: &mut [R],
    ) -> Result<(), pliant::Error> {
        self.pipeline().shape(weights, out, scratch)
    }

    fn derivatives(
        &self,
        weights: &[R],
        scratch: &mut [R],
        visit: impl FnMut(usize, &[[R; D]]),
    ) -> Result<(), pliant::Error> {
        self.pipeline().derivatives(weights, scratch, visit)
    }

    fn derivatives_at(
        &self,
        at: (&[R], &[[R; D]]),
        scratch: &mut [R],
        visit: impl FnMut(usize, &[[R; D]]),
    ) -> Result<(), pliant::Error> {
        self.pipeline().derivatives_at(at, scratch, visit)
    }
}

/// The remap that suits the dimensions, or none if there are no steps.
pub(crate) struct AnyRemap<'a, R> {
    pub(crate) steps: &'a [Step],
    pub(crate) rests: &'a [[R; 4]],
}

impl<R: Real> AnyRemap<'_, R> {
    fn bones(&self) -> impl Remap<R, 3> {
        Bones {
            steps: self.steps,
            rest: |point: usize| self.rests.get(point).copied(),
        }
    }
}

impl<R: Real, const D: usize> Remap<R, D> for AnyRemap<'_, R> {
    fn is_identity(&self) -> bool {
        self.steps.is_empty()
    }

    fn polar_steps(&self) -> Option<&[Step]> {
        (D == 2).then_some(self.steps)
    }

    fn scratch_len(&self, width: usize) -> usize {
        match D {
            2 => Remap::<R, 2>::scratch_len(&Polar(self.steps), width),
            _ => self.bones().scratch_len(width),
        }
    }

    fn place(&self, shape: &mut [[R; D]], slopes: &mut [[R; D]], width: usize, scratch: &mut [R]) {
        let (shape, slopes) = (shape.as_flattened_mut(), slopes.as_flattened_mut());
        match D {
            2 => Polar(self.steps).place(points_mut(shape), points_mut(slopes), width, scratch),
            _ => self
                .bones()
                .place(points_mut(shape), points_mut(slopes), width, scratch),
        }
    }
}
