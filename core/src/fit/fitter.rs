//! Fitting with the model's sizes in the types.

use heapless::Vec;

use super::{Buffers, Calibration, Outcome, Sighting, Verdict, fit};
use crate::decode::SizedDecoder;
use crate::{Error, Pose, ShapeModel};

/// Fits one model of `N` landmarks in `D` dimensions with `M` modes.
///
/// ```
/// use pliant::fit::{Calibration, Fitter};
/// use pliant::{Freedom, Linear, Table};
///
/// // What `pliant emit` writes: a house whose roof can rise.
/// const fn at(x: f32, y: f32, rise: f32) -> [(f32, [f32; 1]); 2] {
///     [(x, [0.0]), (y, [rise])]
/// }
/// type Model = Linear<f32, 6, 2, 1>;
/// static MODEL: Model = Linear::new(
///     Table::from_f32([
///         at(0.0, 0.0, 0.0), at(4.0, 0.0, 0.0), at(4.0, 4.0, 0.0),
///         at(3.0, 6.0, 0.5), at(1.0, 6.0, 0.5), at(0.0, 4.0, 0.0),
///     ]),
///     1.0,
/// );
/// static FITTER: Fitter<'static, Model, 6, 2, 1> = Fitter::new(&MODEL, Calibration {
///     freedom: Freedom::Similarity,
///     size: 6.7,
///     typical_residual: 0.001,
///     residual_limit: 0.03,
///     weight_limit: 4.0,
///     wrong_distance: 0.1,
///     steps: 3,
///     start_unit: 1.0,
///     starts: &[0, 0, 0, 4, 0, 4, 4, 3, 6, 1, 6, 0, 4],
/// });
///
/// // Ten times the size, with a high roof, one corner of which is hidden.
/// let hidden = [f32::NAN; 2];
/// let points = [[0.0, 0.0], [40.0, 0.0], [40.0, 40.0], [30.0, 70.0], hidden, [0.0, 40.0]];
/// let fit = FITTER.fit(&points, None, &mut [0.0; 40])?;
/// assert!(fit.is_ok());
/// assert!((fit.weights[0] - 2.0).abs() < 0.01 && (fit.shape[4][1] - 70.0).abs() < 0.1);
/// # Ok::<(), pliant::Error>(())
/// ```
#[derive(Debug)]
pub struct Fitter<'a, S, const N: usize, const D: usize, const M: usize> {
    pub(crate) model: &'a S,
    /// The limits of a plausible fit. Change them in a copy, made by [`Self::with`].
    pub calibration: Calibration<'a>,
}

/// A model fitted to one frame's points.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Fit<const N: usize, const D: usize, const M: usize> {
    /// The repaired landmarks, in the coordinates of the points.
    pub shape: [[f32; D]; N],
    /// In standard deviations.
    pub weights: [f32; M],
    /// From the model's frame, in the training data's units, to the coordinates of the points.
    pub pose: Pose<f32, D>,
    /// The landmarks whose points were wrong, in rising order.
    pub rejected: Vec<u16, N, u16>,
    /// The r.m.s. distance from the model's shape to the points it kept, as a share of its size.
    pub residual: f32,
    /// Whether the fit can be believed.
    pub verdict: Verdict,
}

impl<'a, S: ShapeModel<N, D, M>, const N: usize, const D: usize, const M: usize>
    Fitter<'a, S, N, D, M>
{
    /// Wraps the calibration that `pliant emit` writes.
    pub const fn new(model: &'a S, calibration: Calibration<'a>) -> Self {
        Self { model, calibration }
    }

    /// A fitter for the same model with other limits, such as
    /// `FITTER.with(FITTER.calibration.without_rejection())`.
    pub const fn with(&self, calibration: Calibration<'a>) -> Self {
        Self::new(self.model, calibration)
    }

    /// Finds the pose and the weights that explain `points`, fills in the hidden ones and replaces
    /// the wrong ones.
    ///
    /// A point is hidden if a coordinate is NaN or its confidence is zero. Confidences run from 0
    /// to 1, or are [`PINNED`](super::PINNED). `scratch` needs the emitted file's `SCRATCH` numbers.
    ///
    /// # Errors
    /// As for [`fit`].
    #[inline]
    pub fn fit(
        &self,
        points: &[[f32; D]; N],
        confidences: Option<&[f32; N]>,
        scratch: &mut [f32],
    ) -> Result<Fit<N, D, M>, Error> {
        Fit::written_by(points, confidences, |sighting, out| {
            fit(
                &SizedDecoder::<S, N, M>(self.model),
                &self.calibration,
                sighting,
                out,
                scratch,
            )
        })
    }
}

impl<const N: usize, const D: usize, const M: usize> Fit<N, D, M> {
    /// Whether the verdict is [`Verdict::Plausible`].
    pub fn is_ok(&self) -> bool {
        self.verdict == Verdict::Plausible
    }

    /// Runs a fit over slices on arrays.
    #[inline(always)]
    pub(crate) fn written_by(
        points: &[[f32; D]; N],
        confidences: Option<&[f32; N]>,
        write: impl FnOnce(Sighting<'_, D>, &mut Buffers<'_, D>) -> Result<Outcome<D>, Error>,
    ) -> Result<Self, Error> {
        let sighting = Sighting {
            points,
            confidences: confidences.map_or(&[], |confidences| confidences),
        };
        // Built inside its `Result`, so that it need not be copied there.
        let mut result = Ok(Self {
            shape: [[0.0; D]; N],
            weights: [0.0; M],
            pose: Pose::default(),
            rejected: Vec::new(),
            residual: 0.0,
            verdict: Verdict::Outside,
        });
        if let Ok(fit) = &mut result
            && let Err(error) = fit.fill(|out| write(sighting, out))
        {
            result = Err(error);
        }
        result
    }

    #[inline(always)]
    fn fill(
        &mut self,
        write: impl FnOnce(&mut Buffers<'_, D>) -> Result<Outcome<D>, Error>,
    ) -> Result<(), Error> {
        let mut marks = [false; N];
        let outcome = write(&mut Buffers {
            weights: &mut self.weights,
            shape: &mut self.shape,
            rejected: &mut marks,
        })?;
        (self.pose, self.residual, self.verdict) =
            (outcome.pose, outcome.residual, outcome.verdict);
        for (landmark, _) in marks
            .iter()
            .enumerate()
            .filter(|(_, is_rejected)| **is_rejected)
        {
            self.rejected
                .push(landmark as u16)
                .map_err(|_| Error::BufferTooSmall)?;
        }
        Ok(())
    }
}
