//! Describes data and models, for people and for programs.

use pliant_tools::data::Dataset;
use pliant_tools::model::Model;
use pliant_tools::words::counted;
use serde_json::{Value, json};

pub fn shapes(data: &Dataset) -> String {
    let shapes = &data.shapes;
    format!(
        "{} of {} landmarks in {}-D, with {}",
        counted(shapes.len(), "shape"),
        shapes.landmarks(),
        shapes.dims(),
        counted(shapes.missing_points(), "missing point")
    )
}

pub fn model_json(model: &Model) -> Value {
    let mut json = json!({
        "shapes": model.training.shapes,
        "landmarks": model.landmarks,
        "dims": model.dims,
        "kind": model.kind,
        "modes": model.modes(),
        "variance_percent": model.variance_percent(),
        "held_out_error_percent": model.training.held_out_error,
        "size": model.size,
        "poses": model.poses.iter().map(|pose| &pose.name).collect::<Vec<_>>(),
        "align": model.alignment.method,
        "both_hands": model.both_hands,
        "hidden_pivots": model.structure.pivots.len(),
    });
    if let Some(map) = &model.parameters {
        json["correlations"] = map
            .parameters
            .iter()
            .map(|known| (known.name.clone(), known.correlations.clone()))
            .collect();
        json["parameter_error_percent"] = map.error.into();
    }
    json
}

pub fn model_text(model: &Model) -> String {
    let mut lines = vec![format!(
        "A {} model of {} landmarks in {}-D with {}, from {} shapes of size {:.4}.",
        model.kind,
        model.landmarks,
        model.dims,
        counted(model.modes(), "mode"),
        model.training.shapes,
        model.size
    )];
    if !model.structure.joints.is_empty() {
        let (polar, hidden) = (
            model.structure.bones().count(),
            model.structure.pivots.len(),
        );
        lines.push(format!(
            "It has {} and {}.",
            counted(polar, "polar point"),
            counted(hidden, "hidden pivot")
        ));
    }
    if model.symmetry.is_some() {
        lines.push("It is symmetric about x = 0.".to_owned());
    }
    if model.both_hands {
        lines.push("Its shapes and their mirror images are both right.".to_owned());
    }
    if let Some(error) = model.training.held_out_error {
        lines.push(format!("Held-out error: {error:.2}% of size."));
    }
    let parameters = model.parameters.iter().flat_map(|map| &map.parameters);
    let columns: Vec<_> = parameters
        .map(|known| (known.name.escape_debug().to_string(), &known.correlations))
        .collect();
    let headings: String = columns
        .iter()
        .map(|(name, _)| format!("  {name:>5}"))
        .collect();
    lines.push(format!("\nmode  variance   total{headings}"));
    let mut total = 0.0;
    for (mode, percent) in model.variance_percent().into_iter().enumerate() {
        total += percent;
        let cell = |(name, values): &(String, &Vec<f64>)| {
            format!("  {:>1$.2}", values[mode], name.chars().count().max(5))
        };
        let cells: String = columns.iter().map(cell).collect();
        lines.push(format!(
            "{:4}  {percent:7.2}%  {total:5.1}%{cells}",
            mode + 1
        ));
    }
    if let Some(map) = &model.parameters {
        lines.push(format!(
            "\nThe last columns are correlations. Shapes asked for by those parameters are out by {:.2}% of size.",
            map.error
        ));
    }
    lines.join("\n")
}
