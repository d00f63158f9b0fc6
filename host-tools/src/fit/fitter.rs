//! The device's fitter, tracker and packer, for sizes known only at run time.

use pliant::decode::Decoder;
use pliant::fit::{Buffers, Calibration, Outcome, Sighting, Verdict};
use pliant::pack::Header;
use pliant::track::{Landmark, Memory, Status, Track};

use crate::Result;
use crate::model::{Fitting, Model, Runtime};

/// Does with a model file what `FITTER`, `JOINTS` and `PACKER` do with an emitted one.
#[derive(Clone, Debug)]
pub struct Fitter<const D: usize> {
    runtime: Runtime<f32, D>,
    fitting: Fitting,
    points: usize,
    /// Whether wrong points are rejected, as they are at first.
    pub rejects: bool,
}

/// A model fitted to one frame's points; see [`pliant::fit::Fit`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit<const D: usize> {
    /// The repaired landmarks, in the coordinates of the points.
    pub shape: Vec<[f32; D]>,
    /// In standard deviations.
    pub weights: Vec<f32>,
    /// For each landmark, whether its point was wrong.
    pub rejected: Vec<bool>,
    /// The pose, the residual and the verdict.
    pub outcome: Outcome<D>,
}

/// The shape that a packet holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unpacked<const D: usize> {
    /// The landmarks, in the coordinates of the sender's points.
    pub shape: Vec<[f32; D]>,
    /// In standard deviations.
    pub weights: Vec<f32>,
    /// The pose, and whether the sender's fit was plausible.
    pub header: Header<D>,
}

/// Follows one shape; see [`pliant::track::Tracker`].
#[derive(Clone, Debug)]
pub struct Tracker<'a, const D: usize> {
    fitter: &'a Fitter<D>,
    track: Track<D>,
    weights: Vec<f32>,
    landmarks: Vec<Landmark<D>>,
}

impl<const D: usize> Fit<D> {
    /// Whether the verdict is [`Verdict::Plausible`].
    pub fn is_ok(&self) -> bool {
        self.outcome.verdict == Verdict::Plausible
    }
}

impl<const D: usize> Fitter<D> {
    /// Prepares a model, which must have `D` dimensions.
    pub fn new(model: &Model) -> Result<Self> {
        Ok(Self {
            runtime: Runtime::new(model)?,
            fitting: Fitting::new(model)?,
            points: model.points(),
            rejects: true,
        })
    }

    /// Fits one shape. A hidden point is NaN; `confidences` may be empty.
    pub fn fit(&self, points: &[[f32; D]], confidences: &[f32]) -> Result<Fit<D>, pliant::Error> {
        let sighting = Sighting {
            points,
            confidences,
        };
        self.written_by(|out, scratch| {
            pliant::fit::fit(&self.runtime, &self.calibration(), sighting, out, scratch)
        })
    }

    /// A tracker that has seen nothing.
    pub fn tracker(&self) -> Tracker<'_, D> {
        Tracker {
            fitter: self,
            track: Track::new(),
            weights: vec![0.0; self.runtime.modes()],
            landmarks: vec![Landmark::UNSEEN; self.runtime.landmarks()],
        }
    }

    /// Packs a fit into `packet`, whatever its length.
    pub fn pack(&self, fit: &Fit<D>, packet: &mut [u8]) -> Result<(), pliant::Error> {
        let header = Header {
            pose: fit.outcome.pose,
            is_ok: fit.is_ok(),
        };
        let (format, found) = (self.fitting.format(), (&fit.weights[..], &fit.shape[..]));
        format.pack(&self.runtime, &header, found, packet, &mut self.scratch())
    }

    /// Reads a packet, whether a device or [`Self::pack`] made it.
    pub fn unpack(&self, packet: &[u8]) -> Result<Unpacked<D>, pliant::Error> {
        let mut weights = vec![0.0; self.runtime.modes()];
        let header = self.fitting.format().unpack(packet, &mut weights)?;
        let mut shape = self.runtime.generate(&weights);
        header.pose.apply(&mut shape);
        Ok(Unpacked {
            shape,
            weights,
            header,
        })
    }

    /// A fit's landmarks and then its hidden pivots, unless it is outside the model.
    pub fn linkage(&self, fit: &Fit<D>) -> Option<Vec<[f32; D]>> {
        let mut points = vec![[0.0; D]; self.points];
        self.runtime
            .shape(&fit.weights, &mut points, &mut self.scratch())
            .ok()?;
        fit.outcome.pose.apply(&mut points);
        (fit.outcome.verdict != Verdict::Outside).then_some(points)
    }

    fn calibration(&self) -> Calibration<'_> {
        let calibration = self.fitting.calibration();
        match self.rejects {
            true => calibration,
            false => calibration.without_rejection(),
        }
    }

    fn scratch(&self) -> Vec<f32> {
        let (landmarks, modes) = (self.runtime.landmarks(), self.runtime.modes());
        vec![0.0; pliant::track::scratch_len(landmarks, D, modes, self.runtime.scratch_len())]
    }

    fn written_by(
        &self,
        write: impl FnOnce(&mut Buffers<'_, D>, &mut [f32]) -> Result<Outcome<D>, pliant::Error>,
    ) -> Result<Fit<D>, pliant::Error> {
        let mut weights = vec![0.0; self.runtime.modes()];
        let mut shape = vec![[0.0; D]; self.runtime.landmarks()];
        let mut rejected = vec![false; shape.len()];
        let mut out = Buffers {
            weights: &mut weights,
            shape: &mut shape,
            rejected: &mut rejected,
        };
        let outcome = write(&mut out, &mut self.scratch())?;
        Ok(Fit {
            shape,
            weights,
            rejected,
            outcome,
        })
    }
}

impl<const D: usize> Tracker<'_, D> {
    /// Takes in a frame that came `time_step` after the one before, in any unit of time.
    pub fn update(
        &mut self,
        points: &[[f32; D]],
        confidences: &[f32],
        time_step: f32,
    ) -> Result<Fit<D>, pliant::Error> {
        let mut memory = Memory {
            weights: &mut self.weights,
            landmarks: &mut self.landmarks,
        };
        let model = (&self.fitter.runtime, &self.fitter.calibration());
        let frame = (
            Sighting {
                points,
                confidences,
            },
            time_step,
        );
        self.fitter
            .written_by(|out, scratch| self.track.update(model, &mut memory, frame, out, scratch))
    }

    /// What became of the last frame.
    pub fn status(&self) -> Status {
        self.track.status()
    }
}
