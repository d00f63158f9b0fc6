//! What it takes to draw a model: the lines to join and the room to leave.

use super::{Model, Runtime};
use crate::Result;
use crate::geometry::{in_dims, squared_distance};

impl Model {
    /// The pairs of landmarks to join as a skeleton: those of the training files, or else the
    /// bones of a hybrid, with the nearest landmark standing in for each hidden pivot.
    pub fn drawn_skeleton(&self) -> Vec<[usize; 2]> {
        if !self.skeleton.is_empty() {
            return self.skeleton.clone();
        }
        let place = |point: usize| &self.alignment.reference[point * self.dims..][..self.dims];
        let stand_in = |point: usize| {
            let gap = |landmark: &usize| squared_distance(place(*landmark), place(point));
            let nearest = || (0..self.landmarks).min_by(|a, b| gap(a).total_cmp(&gap(b)));
            (point >= self.landmarks)
                .then(nearest)
                .flatten()
                .unwrap_or(point)
        };
        let bones = self.structure.bones().map(|bone| bone.map(stand_in));
        bones.filter(|[from, to]| from != to).collect()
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
