//! The part of an emitted file that says how to draw a shape.

use super::context::Context;
use super::source::{Source, list, rows};
use crate::Result;
use crate::model::Contour;

pub(super) fn write(context: &Context<'_>, source: &mut Source) -> Result<()> {
    let model = context.model;
    let corner = |corner: Vec<f64>| list(context.literals(&corner, context.scale()));
    source.data(
        "The least and the greatest corner of the box that the training shapes fill.",
        format!(
            "pub const BOUNDS: [[Scalar; DIMS]; 2] = {};",
            list(model.bounds()?.map(corner))
        ),
    );
    if !model.contours.is_empty() {
        let landmarks = model.contours.iter().flat_map(|contour| &contour.landmarks);
        source.table(
            "The outlines that landmarks lie on.",
            "CONTOURS",
            &format!(
                "[::pliant::draw::Contour<'static>; {}]",
                model.contours.len()
            ),
            &rows(model.contours.iter().map(contour)),
            2 * landmarks.count(),
        );
    }
    let skeleton = model.drawn_skeleton();
    if !skeleton.is_empty() {
        source.table(
            "The pairs of landmarks that are joined in a skeleton.",
            "SKELETON",
            &format!("[[u16; 2]; {}]", skeleton.len()),
            &rows(skeleton.iter().map(list)),
            4 * skeleton.len(),
        );
    }
    Ok(())
}

fn contour(Contour { closed, landmarks }: &Contour) -> String {
    format!(
        "::pliant::draw::Contour {{ closed: {closed}, landmarks: &{} }}",
        list(landmarks)
    )
}
