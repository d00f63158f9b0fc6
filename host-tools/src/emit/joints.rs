//! The part of an emitted file that measures joints.

use super::fitting::SIZES;
use super::source::{Source, call, rows};
use crate::model::Model;

pub(super) fn write(model: &Model, source: &mut Source) {
    let arms = model.joint_arms();
    if arms.is_empty() {
        return;
    }
    let table = rows(arms.iter().map(|ends| format!("{ends:?}")));
    source.table(
        "Measures a fit: `JOINTS.of(&fit, &mut scratch)?.angle(point)`.\n\n\
         A row is one point: the far ends of the two links that make its angle.",
        "JOINTS",
        &format!("::pliant::fit::Joints<{SIZES}, {}>", arms.len()),
        &call("::pliant::fit::Joints::new", ["&VIEW".to_owned(), table]),
        size_of::<Option<[u16; 2]>>() * arms.len(),
    );
}
