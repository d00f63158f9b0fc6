//! The part of an emitted file that fits, tracks, measures and packs.

use pliant::decode::Decoder;

use super::Context;
use super::source::{Source, block, call, float, integers, list, rows};
use crate::Result;
use crate::geometry::in_dims;
use crate::model::{Fitting, Model, Runtime};

const SIZES: &str = "'static, Model, LANDMARKS, DIMS, MODES";

pub(super) fn write(context: &Context<'_>, source: &mut Source) -> Result<()> {
    let model = context.model;
    let fitting = Fitting::new(model)?;
    let decoder = in_dims!(model.dims, decoder_scratch_len(model))?;
    source.data(
        "How many `f32` of scratch it takes to fit, track or pack: `let mut scratch = [0.0; SCRATCH];`.",
        format!("pub const SCRATCH: usize = ::pliant::track::scratch_len(LANDMARKS, DIMS, MODES, {decoder});"),
    );
    source.data(
        "How many are enough for `FITTER` alone.",
        format!("pub const FIT_SCRATCH: usize = ::pliant::fit::scratch_len(LANDMARKS, DIMS, MODES, {decoder});"),
    );
    source.item(
        "What is fitted and tracked. A hidden point is NaN.",
        "pub type Points = [[f32; DIMS]; LANDMARKS];",
    );
    source.item(
        "What a fit or a tracked frame gives.",
        "pub type Fit = ::pliant::fit::Fit<LANDMARKS, DIMS, MODES>;",
    );
    source.data(
        "Follows a shape from frame to frame: `Tracker::new(&FITTER)`.",
        format!("pub type Tracker = ::pliant::track::Tracker<{SIZES}>;"),
    );
    write_fitter(
        &fitting,
        model.modes() + model.landmarks * model.dims,
        source,
    );
    write_packer(&fitting, source);
    write_joints(model, source);
    Ok(())
}

fn decoder_scratch_len<const D: usize>(model: &Model) -> Result<usize> {
    Ok(Runtime::<f32, D>::new(model)?.scratch_len())
}

fn field(name: &str, value: f32) -> String {
    format!("{name}: {}", float(value.into()))
}

fn write_fitter(fitting: &Fitting, start_len: usize, source: &mut Source) {
    let calibration = fitting.calibration();
    let starts = calibration.starts.chunks(start_len);
    let fields = [
        format!("freedom: ::pliant::Freedom::{:?}", calibration.freedom),
        field("size", calibration.size),
        field("typical_residual", calibration.typical_residual),
        field("residual_limit", calibration.residual_limit),
        field("weight_limit", calibration.weight_limit),
        field("wrong_distance", calibration.wrong_distance),
        format!("steps: {}", calibration.steps),
        field("start_unit", calibration.start_unit),
        block(
            "starts: &[",
            starts.map(|start| integers(start).join(", ")),
            "]",
        ),
    ];
    let value = block("::pliant::fit::Calibration {", fields, "}");
    source.table(
        "Repairs keypoints: `FITTER.fit(&points, None, &mut scratch)`.",
        "FITTER",
        &format!("::pliant::fit::Fitter<{SIZES}>"),
        &call("::pliant::fit::Fitter::new", ["&MODEL".to_owned(), value]),
        6 * 4 + 1 + size_of_val(calibration.starts),
    );
}

fn write_packer(fitting: &Fitting, source: &mut Source) {
    let format = fitting.format();
    let fields = [
        format!("fingerprint: {:#06x}", format.fingerprint),
        format!("freedom: ::pliant::Freedom::{:?}", format.freedom),
        field("size", format.size),
        format!("ranks: &{}", list(format.ranks)),
    ];
    let value = block("::pliant::pack::Format {", fields, "}");
    source.table(
        "Packs a fit into 20 bytes: `PACKER.pack(&fit, &mut scratch)`, and `PACKER.unpack`.",
        "PACKER",
        &format!("::pliant::pack::Packer<{SIZES}>"),
        &call("::pliant::pack::Packer::new", ["&MODEL".to_owned(), value]),
        2 + 4 + format.ranks.len(),
    );
}

fn write_joints(model: &Model, source: &mut Source) {
    let arms = model.joint_arms();
    if arms.is_empty() {
        return;
    }
    let table = rows(arms.iter().map(|ends| format!("{ends:?}")));
    source.table(
        "Measures a fit: `JOINTS.of(&fit, &mut scratch)?.angle(point)`.\n\n\
         A row is one point: the far ends of the two links that make its angle.",
        "JOINTS",
        &format!("::pliant::joints::Joints<{SIZES}, {}>", arms.len()),
        &call(
            "::pliant::joints::Joints::new",
            ["&MODEL".to_owned(), table],
        ),
        size_of::<Option<[u16; 2]>>() * arms.len(),
    );
}
