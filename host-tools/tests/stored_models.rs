//! Model files as each released format wrote them. These files never change: every later release
//! must open them whole, and give the shapes stored beside them.

use std::fs;
use std::path::Path;

use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::Model;
use pliant_tools::read;
use serde_json::Value;

/// Whether everything in `old` is in `new`, which may have gained keys.
fn is_kept(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, old)| is_kept(old, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_kept(old, new))
        }
        (Value::Number(old), _) => old.as_f64() == new.as_f64(),
        _ => old == new,
    }
}

#[test]
fn format_1_opens_whole() {
    for name in ["linear", "cubic", "hybrid", "skeleton"] {
        let stem = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/format-1")
            .join(name);
        let text = fs::read_to_string(stem.with_extension("json")).unwrap();
        let model = Model::from_json(&text).unwrap();
        let [old, new] =
            [text, model.to_json().unwrap()].map(|text| serde_json::from_str(&text).unwrap());
        assert!(is_kept(&old, &new), "{name}");

        let expected =
            read::read(&[stem.with_extension("csv")], &read::Options::default()).unwrap();
        let shape = model.generate(&[1.0, -0.5]).unwrap();
        assert_eq!(shape.len(), expected.shapes.width());
        let mut pairs = shape.iter().zip(expected.shapes.values());
        assert!(
            pairs.all(|(found, expected)| (found - expected).abs() < 1e-9),
            "{name}"
        );
        emit(&model, Scalar::I16).unwrap();
    }
}
