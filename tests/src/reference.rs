//! A model evaluated plainly in `f64`, as the papers write it, sharing no code with `pliant`.

use nalgebra::{Quaternion, Unit, UnitQuaternion, Vector3};
use pliant_tools::model::Model;

/// The coordinates `x0, y0, …` for weights in standard deviations, or `None` if a radius is not
/// positive, where the paper's map and the folded one part ways.
pub fn reference_shape(model: &Model, weights: &[f64]) -> Option<Vec<f64>> {
    // Heap and Hogg, equations 1 and 2.
    let (mut parameters, degree) = (model.mean.clone(), model.kind.degree());
    for (index, column) in model.columns.iter().enumerate() {
        let feature = 4.0 * (weights[index / degree] / 4.0).powi((index % degree) as i32 + 1);
        parameters
            .iter_mut()
            .zip(column)
            .for_each(|(sum, value)| *sum += feature * value);
    }
    let mut placed = vec![None; model.points()];
    let mut shape = Vec::new();
    for landmark in 0..model.landmarks {
        shape.extend(
            place(model, &parameters, landmark, &mut placed)?
                .0
                .iter()
                .take(model.dims),
        );
    }
    Some(shape)
}

/// A point, and in 3-D the frame that its children are measured in.
type Placed = (Vector3<f64>, UnitQuaternion<f64>);

fn place(
    model: &Model,
    parameters: &[f64],
    point: usize,
    placed: &mut [Option<Placed>],
) -> Option<Placed> {
    if placed[point].is_some() {
        return placed[point];
    }
    let own = &parameters[point * model.dims..][..model.dims];
    let Some(Some(joint)) = model.structure.joints.get(point) else {
        let position = Vector3::from_fn(|axis, _| own.get(axis).copied().unwrap_or(0.0));
        return Some((position, UnitQuaternion::identity()));
    };
    let radius = Some(own[0]).filter(|&radius| radius > 0.0)?;
    let (centre, parent) = place(model, parameters, joint.centre, placed)?;
    let frame = match (joint.rest, joint.axis) {
        (Some([w, x, y, z]), _) => {
            let about =
                Unit::try_new(Vector3::new(0.0, -own[2], own[1]), 0.0).unwrap_or(Vector3::z_axis());
            let swing = UnitQuaternion::from_axis_angle(&about, 4.0 * own[1].hypot(own[2]).atan());
            parent * UnitQuaternion::from_quaternion(Quaternion::new(w, x, y, z)) * swing
        }
        // Section 4: x = x_c + r cos(θ + ψ), y = y_c + r sin(θ + ψ).
        (None, Some(axis)) => {
            let arm = place(model, parameters, axis, placed)?.0 - centre;
            UnitQuaternion::from_axis_angle(&Vector3::z_axis(), own[1] + arm.y.atan2(arm.x))
        }
        (None, None) => UnitQuaternion::from_axis_angle(&Vector3::z_axis(), own[1]),
    };
    placed[point] = Some((centre + frame * Vector3::x() * radius, frame));
    placed[point]
}
