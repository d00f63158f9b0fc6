//! The part of an emitted file that measures joints.

use pliant::export::Arms;

use super::fitting::SIZES;
use super::source::{Source, call, rows};
use crate::Result;
use crate::model::Model;

pub(super) fn write(model: &Model, source: &mut Source) -> Result<()> {
    let arms = model.joint_arms()?;
    let row = |arms: &Option<Arms>| match arms {
        Some(arms) => format!("Some(::pliant::export::{arms:?})"),
        None => "None".to_owned(),
    };
    let table = rows(arms.iter().map(row));
    source.table(
        "Measures a fit: `JOINTS.of(&fit, &mut scratch)?.angle(point)`.\n\n\
         A row is one point: the far ends of the two links that make its angle.",
        "JOINTS",
        &format!("::pliant::fit::Joints<{SIZES}, {}>", arms.len()),
        &call("::pliant::fit::Joints::new", ["&VIEW".to_owned(), table]),
        size_of_val(&arms[..]),
    );
    Ok(())
}
