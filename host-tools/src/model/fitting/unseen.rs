//! How uncertain each landmark is without its point, which the device's own fit says of the mean shape.

use pliant::export::{self, Fitting, Magnitude, Mark, Scene, Sighting, grade};
use pliant::fit::Calibration;

use crate::geometry::squared_distance;

/// One landmark in this many is hidden at once, to find what its neighbours say of it.
const SCATTERED: usize = 7;
/// So many thirds of the shape are hidden in turn, to find what the rest says.
const PARTS: usize = 12;

/// Each landmark's [`Limits::unseen`](export::Limits::unseen), for a `fitting` that has none yet.
pub(super) fn grades<const D: usize>(
    fitting: &Fitting<'_, D>,
    calibration: &Calibration,
    mean: &[[f64; D]],
) -> Vec<[u8; 2]> {
    let (count, mut scratch) = (mean.len(), vec![0; export::scratch_len(fitting.view)]);
    let mut grades = vec![[0; 2]; count];
    let mut hide = |hidden: &[usize], case: usize| {
        let mut points: Vec<[f32; D]> = mean
            .iter()
            .map(|point| point.map(|value| value as f32))
            .collect();
        hidden
            .iter()
            .for_each(|&landmark| points[landmark] = [f32::NAN; D]);
        let (mut scene, mut marks) = (
            Scene::new::<f32>(fitting, calibration, &mut scratch),
            vec![Mark::default(); count],
        );
        let is_fitted = scene
            .fit(&Sighting {
                points: &points,
                confidences: &[],
            })
            .is_ok();
        scene.write_marks(&mut marks);
        for &landmark in hidden {
            let found = if is_fitted {
                grade(Magnitude::from_f32(marks[landmark].uncertainty()))
            } else {
                u8::MAX
            };
            grades[landmark][case] = found.max(grades[landmark][case]);
        }
    };
    for first in 0..SCATTERED.min(count) {
        hide(&(first..count).step_by(SCATTERED).collect::<Vec<_>>(), 0);
    }
    // Each part is about the landmark that is furthest from the centres of those before it.
    let mut gaps = vec![f64::INFINITY; count];
    for _ in 0..PARTS.min(count) {
        let centre = (0..count)
            .max_by(|&a, &b| gaps[a].total_cmp(&gaps[b]))
            .unwrap_or(0);
        let away = |landmark: usize| squared_distance(&mean[landmark], &mean[centre]);
        let mut nearest: Vec<usize> = (0..count).collect();
        nearest.sort_by(|&a, &b| away(a).total_cmp(&away(b)));
        hide(&nearest[..count.div_ceil(3)], 1);
        (0..count).for_each(|landmark| gaps[landmark] = gaps[landmark].min(away(landmark)));
    }
    let ordered = |[near, far]: [u8; 2]| [near, if far == 0 { u8::MAX } else { far.max(near) }];
    grades.into_iter().map(ordered).collect()
}
