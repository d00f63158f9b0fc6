//! Model files and packets as each released format wrote them. These files never change: every later release
//! must open them whole, and give the shapes stored beside them.

use std::fs;
use std::path::Path;

use pliant_tools::emit::{Scalar, emit};
use pliant_tools::fit::Fitter;
use pliant_tools::model::{FORMAT_VERSION, Model};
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
        let [mut old, new]: [Value; 2] =
            [text, model.to_json().unwrap()].map(|text| serde_json::from_str(&text).unwrap());
        assert_eq!(old["format_version"].take(), 1);
        old["format_version"] = FORMAT_VERSION.into();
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

/// Whether a packet is ok, the model's size at its scale, and its weights and then its coordinates.
fn unpacked<const D: usize>(model: &Model, packet: &[u8]) -> (bool, f32, Vec<f32>) {
    let found = Fitter::<D>::new(model).unwrap().unpack(packet).unwrap();
    let numbers = [&found.weights, found.shape.as_flattened()].concat();
    (
        found.header.is_ok,
        found.header.pose.scale * model.size as f32,
        numbers,
    )
}

/// A row is a model's name, a packet, and what its release read: ok, the weights and the shape.
#[test]
fn format_1_packets_give_what_they_gave() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let rows = fs::read_to_string(folder.join("packets.csv")).unwrap();
    assert_eq!(rows.lines().count(), 12);
    for row in rows.lines() {
        let cells: Vec<&str> = row.split(',').collect();
        let text = fs::read_to_string(folder.join(cells[0]).with_extension("json")).unwrap();
        let model = Model::from_json(&text).unwrap();
        let byte = |at: usize| u8::from_str_radix(&cells[1][2 * at..][..2], 16).unwrap();
        let packet: Vec<u8> = (0..cells[1].len() / 2).map(byte).collect();
        let (is_ok, size, found) = match model.dims {
            2 => unpacked::<2>(&model, &packet),
            _ => unpacked::<3>(&model, &packet),
        };
        let expected: Vec<f32> = cells[3..]
            .iter()
            .map(|cell| cell.parse().unwrap())
            .collect();
        assert_eq!((is_ok, found.len()), (cells[2] == "1", expected.len()));

        for (at, (found, expected)) in found.iter().zip(&expected).enumerate() {
            let tolerance = if at < model.modes() {
                1e-6
            } else {
                1e-3 * size
            };
            assert!(
                (found - expected).abs() <= tolerance,
                "{row}: {found} against {expected}"
            );
        }
    }
}
