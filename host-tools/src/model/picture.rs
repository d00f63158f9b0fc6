//! What it takes to draw a model: the lines to join and the room to leave.

use super::{Model, Runtime};
use crate::Result;
use crate::geometry::in_dims;

impl Model {
    /// The pairs of landmarks to join as a skeleton: those of the training files, or else the
    /// bones of a hybrid that end on no hidden pivot.
    pub fn drawn_skeleton(&self) -> Vec<[usize; 2]> {
        if !self.skeleton.is_empty() {
            return self.skeleton.clone();
        }
        let is_seen = |bone: &[usize; 2]| bone.iter().all(|&point| point < self.landmarks);
        self.structure.bones().filter(is_seen).collect()
    }

    /// The least and the greatest corner of the box that holds the mean, the named poses and the
    /// sample of training shapes, in the units of the training data.
    pub fn bounds(&self) -> Result<[Vec<f64>; 2]> {
        in_dims!(self.dims, bounds(self))
    }
}

fn bounds<const D: usize>(model: &Model) -> Result<[Vec<f64>; 2]> {
    let runtime = Runtime::<f64, D>::new(model)?;
    let widen = |weights: &Vec<f32>| weights.iter().copied().map(f64::from).collect();
    let samples = model.training.sample_weights.iter().map(widen);
    let poses = model.poses.iter().map(|pose| pose.weights.clone());
    let [mut least, mut greatest] = [vec![f64::MAX; D], vec![f64::MIN; D]];
    for weights in samples.chain(poses).chain([Vec::new()]) {
        for point in runtime.generate(&weights) {
            for (axis, value) in point.into_iter().enumerate() {
                least[axis] = least[axis].min(value);
                greatest[axis] = greatest[axis].max(value);
            }
        }
    }
    Ok([least, greatest])
}
