//! Emits a model from a firmware crate's build script.

use std::path::{Path, PathBuf};

use crate::emit::{Scalar, emit};
use crate::model::Model;
use crate::{Error, Result};

/// Turns a model file into a module in Cargo's `OUT_DIR`, and has Cargo do so again whenever the
/// file changes. `hand.json` becomes `hand.rs`, whose path is returned.
///
/// In `build.rs`:
///
/// ```no_run
/// use pliant_tools::{build::emit_module, emit::Scalar};
///
/// fn main() -> pliant_tools::Result<()> {
///     emit_module("model.json", Scalar::I16)?;
///     Ok(())
/// }
/// ```
///
/// In the firmware: `mod model { include!(concat!(env!("OUT_DIR"), "/model.rs")); }`.
pub fn emit_module(model: impl AsRef<Path>, scalar: Scalar) -> Result<PathBuf> {
    let model = model.as_ref();
    let folder = std::env::var_os("OUT_DIR").ok_or_else(|| {
        Error::new("OUT_DIR is not set").with_help("call this from a build script")
    })?;
    println!("cargo::rerun-if-changed={}", model.display());
    let emitted = emit(&Model::open(model)?, scalar).map_err(|error| error.in_file(model))?;
    let module = Path::new(&folder)
        .join(model.file_name().unwrap_or_default())
        .with_extension("rs");
    std::fs::write(&module, emitted.source).map_err(|error| Error::from(error).in_file(&module))?;
    Ok(module)
}
