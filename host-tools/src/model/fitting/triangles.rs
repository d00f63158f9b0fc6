//! The triangles of landmarks that show a shape's hand.

use crate::Result;
use crate::geometry::signed_area;
use crate::model::{Align, Model};

const MOST_SHAPES: usize = 40;
/// Enough that a few wrong points are outvoted.
const MOST_KEPT: usize = 9;
/// One wrong point then turns over a third of them at most.
const MOST_USES: usize = 3;

/// Corners in the order that makes the area positive in nearly every training shape, the least flat
/// first. In the plane, the last corner is spare.
pub(super) fn triangles<const D: usize>(model: &Model) -> Result<Vec<[u16; 4]>> {
    // Without alignment, a mirror image is no nearer to the model than any other shape.
    if model.alignment.method == Align::None {
        return Ok(Vec::new());
    }
    let shapes = model.sample_shapes::<D>(MOST_SHAPES)?;
    let oriented = |mut corners: Vec<usize>| {
        let mut areas: Vec<f64> = shapes
            .iter()
            .map(|shape| signed_area(shape, &corners))
            .collect();
        areas.sort_by(f64::total_cmp);
        let (low, high) = (
            *areas.get(areas.len() / 20)?,
            areas[areas.len() - 1 - areas.len() / 20],
        );
        if high < 0.0 {
            corners.swap(0, 1);
        }
        // Flatter than this, jitter turns it over.
        let least = low.max(-high);
        (least > (0.05 * model.size).powi(D as i32)).then_some((least, corners))
    };
    let mut firm: Vec<_> = all_corners(model.landmarks, D + 1)
        .into_iter()
        .filter_map(oriented)
        .collect();
    firm.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut kept, mut uses) = (Vec::new(), vec![0; model.landmarks]);
    for (_, corners) in firm {
        if kept.len() < MOST_KEPT && corners.iter().all(|&corner| uses[corner] < MOST_USES) {
            corners.iter().for_each(|&corner| uses[corner] += 1);
            kept.push(std::array::from_fn(|index| corners[index.min(D)] as u16));
        }
    }
    Ok(kept)
}

/// Every choice of `count` corners, from so many evenly spaced landmarks that there are about 2,000.
fn all_corners(landmarks: usize, count: usize) -> Vec<Vec<usize>> {
    let tried = landmarks.min(if count > 3 { 16 } else { 24 });
    let mut all = vec![Vec::new()];
    for _ in 0..count {
        let longer = |corners: Vec<usize>| {
            let after = corners.last().map_or(0, |last| last + 1);
            (after..tried).map(move |next| [&corners[..], &[next]].concat())
        };
        all = all.into_iter().flat_map(longer).collect();
    }
    all.iter_mut()
        .flatten()
        .for_each(|corner| *corner = *corner * landmarks / tried);
    all
}
