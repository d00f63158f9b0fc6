//! The joint angles and link lengths of fitted rows.

use pliant::export::angle;
use pliant::fit::Coordinate;

use super::columns::{Fits, column};
use super::{Fit, Fitter};
use crate::Result;
use crate::data::{Column, Dataset};
use crate::geometry::distance;
use crate::model::Model;

impl<const D: usize> Fitter<D> {
    /// A fit's `shape`, and then its hidden pivots.
    pub fn linkage<T: Coordinate>(&self, fit: &Fit<D, T>) -> Option<Vec<[T; D]>> {
        let mut points = self.place(fit, self.view().points());
        points
            .get_mut(..fit.shape.len())?
            .copy_from_slice(&fit.shape);
        Some(points)
    }
}

/// The joint angles in degrees and the link lengths, measured as the files of `data` have them.
pub(super) fn columns<const D: usize>(
    model: &Model,
    fitter: &Fitter<D>,
    fits: &Fits<D>,
    data: &Dataset,
) -> Result<Vec<Column>> {
    let linkage = |(row, fit): (usize, &Option<Fit<D>>)| {
        let fit = fit.as_ref()?;
        let mut points: Vec<[f64; D]> = fitter
            .linkage(fit)?
            .iter()
            .map(|point| point.map(f64::from))
            .collect();
        let converted = data.to_true_proportions(row, points.as_flattened_mut());
        // As on the device, a bend reads the same in either hand.
        if fit.is_mirrored() {
            points.iter_mut().for_each(|point| point[0] = -point[0]);
        }
        Some(converted.map(|()| points))
    };
    let linkages = fits.iter().enumerate().map(linkage).map(Option::transpose);
    let linkages: Vec<Option<Vec<[f64; D]>>> = linkages.collect::<Result<_>>()?;
    let mut columns = Vec::new();
    for (joint, arms) in model.joint_arms()?.into_iter().enumerate() {
        let Some(arms) = arms else { continue };
        let [from, to] = arms.ends.map(usize::from);
        columns.push(column(
            format!("angle at {}", model.point_name(joint)),
            &linkages,
            |points| {
                let arm = |end: usize| {
                    let per_length = 1e6 / distance(&points[end], &points[joint]);
                    std::array::from_fn(|axis| {
                        (per_length * (points[end][axis] - points[joint][axis])) as i32
                    })
                };
                format!(
                    "{:.2}",
                    f64::from(arms.reading(angle::<D>(arm(from), arm(to)))) * 360.0 / 2f64.powi(32)
                )
            },
        ));
    }
    for [from, to] in model.links()? {
        let name = format!(
            "length from {} to {}",
            model.point_name(from),
            model.point_name(to)
        );
        columns.push(column(name, &linkages, |points| {
            (distance(&points[from], &points[to]) as f32).to_string()
        }));
    }
    Ok(columns)
}
