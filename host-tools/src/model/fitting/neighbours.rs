//! Each landmark's nearest neighbours.

use crate::geometry::squared_distance;

/// For each landmark of a shape, the three others that are nearest, or `u16::MAX` for want of them.
pub(super) fn neighbours(shape: &[f64], dims: usize) -> Vec<[u16; 3]> {
    let points: Vec<&[f64]> = shape.chunks(dims).collect();
    let span = |axis: usize| {
        let values = points.iter().map(|point| point[axis]);
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    // In their order along the longest axis, a search can stop once that alone is too far.
    let axis = (0..dims)
        .max_by(|&a, &b| span(a).total_cmp(&span(b)))
        .unwrap_or(0);
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| points[a][axis].total_cmp(&points[b][axis]));
    let mut all = vec![[0; 3]; points.len()];
    for (place, &landmark) in order.iter().enumerate() {
        let (own, mut nearest) = (points[landmark], [(f64::INFINITY, u16::MAX); 3]);
        let mut search = |others: &mut dyn Iterator<Item = &usize>| {
            for &other in others {
                if (points[other][axis] - own[axis]).powi(2) >= nearest[2].0 {
                    break;
                }
                let square = squared_distance(own, points[other]);
                if square < nearest[2].0 {
                    nearest[2] = (square, other as u16);
                    nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
                }
            }
        };
        search(&mut order[..place].iter().rev());
        search(&mut order[place + 1..].iter());
        all[landmark] = nearest.map(|(_, other)| other);
    }
    all
}
