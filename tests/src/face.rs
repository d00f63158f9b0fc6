//! The firmware example's face, for the tests and benchmarks that measure it.

use anyhow::Result;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::Model;

use crate::{Firmware, root};

/// The face's model: 60 landmarks, 8 modes and 9 poses.
pub fn face_model() -> Result<Model> {
    Ok(Model::open(root().join("firmware-example/face.json"))?)
}

/// The program that measures each frame of the face, and each stage of one.
pub fn face_firmware() -> Result<Firmware> {
    let model = emit(&face_model()?, Scalar::I16)?.source;
    Ok(Firmware::new("face").source("model", model))
}
