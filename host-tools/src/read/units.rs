//! Brings files that state their unit or their axes into one space.

use super::context::Context;
use crate::data::Dataset;
use crate::data::source::{Conversion, Space};

/// The length in millimetres of the unit that `name` spells.
pub fn millimetres(name: &str) -> Option<f64> {
    let name = name.trim_matches(['(', ')', '[', ']']).to_lowercase();
    Some(match name.replace("meter", "metre").trim_end_matches('s') {
        "um" | "µm" | "μm" | "micron" | "micrometre" => 1e-3,
        "mm" | "millimetre" => 1.0,
        "cm" | "centimetre" => 10.0,
        "in" | "inch" | "inche" => 25.4,
        "dm" => 100.0,
        "m" | "metre" if name != "ms" => 1e3,
        _ => return None,
    })
}

/// The space is the model's, or else the one that all files share, or else millimetres and LPS.
pub fn unify(dataset: &mut Dataset, context: &mut Context) {
    let stated = dataset.sources.iter().filter_map(|it| match it.space {
        Space::Metric { millimetres, ras } => Some((millimetres, ras)),
        _ => None,
    });
    let (units, axes) = (stated.clone().map(|it| it.0), stated.filter_map(|it| it.1));
    let Some(shared_unit) = shared_or(units, 1.0) else {
        return;
    };
    let unit = context.stored.millimetres.unwrap_or(shared_unit);
    let is_ras = context.stored.ras.or(shared_or(axes, false));
    (context.decided.millimetres, context.decided.ras) = (Some(unit), is_ras);

    let (mut scaled, mut turned) = (None, None);
    for (row, source) in dataset.sources.iter_mut().enumerate() {
        if let Space::Metric { millimetres, ras } = source.space {
            let (scale, is_turned) = (millimetres / unit, ras.is_some() && ras != is_ras);
            let across = if is_turned { -scale } else { scale };
            source.conversion = Conversion::scaling([across, across, scale]);
            scaled = scaled.or((scale != 1.0).then_some(row));
            turned = turned.or(is_turned.then_some(row));
        }
    }
    let axes = if is_ras == Some(true) { "RAS" } else { "LPS" };
    for (row, target) in [
        (scaled, format!("units of {unit} mm")),
        (turned, format!("{axes} axes")),
    ] {
        if let Some(row) = row {
            let first = dataset.sources[row].file.display();
            dataset.note(format!(
                "converted the files that differ to {target}, the first {first}"
            ));
        }
    }
}

/// The value that all share, or else `standard`; `None` if there are none.
fn shared_or<T: PartialEq>(mut values: impl Iterator<Item = T>, standard: T) -> Option<T> {
    let first = values.next()?;
    Some(if values.all(|it| it == first) {
        first
    } else {
        standard
    })
}
