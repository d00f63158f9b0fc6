//! The part of an emitted file that fits, tracks and packs.

use pliant::export::{self, Format, Limits, Tether, padded};
use pliant::fit::Calibration;

use super::source::{Source, block, call, float, kernel_table, list, slice};
use crate::geometry::in_dims;
use crate::model::{Fitting, Model};

pub(super) const SIZES: &str = "'static, LANDMARKS, DIMS, MODES, SCRATCH";

pub(super) fn write(model: &Model, fitting: &Fitting, source: &mut Source) {
    in_dims!(model.dims, write_in(fitting, source));
}

fn write_in<const D: usize>(fitting: &Fitting, source: &mut Source) {
    let view = fitting.tables.view::<D>();
    let tables = fitting.over(&view);
    source.item(
        "How many numbers of scratch it takes to fit, track or pack: `let mut scratch = [0; SCRATCH];`.",
        format!("pub const SCRATCH: usize = {};", export::scratch_len(&view)),
    );
    source.item(
        "How many are enough for `FITTER` alone.",
        "pub const FIT_SCRATCH: usize = SCRATCH;",
    );
    source.item(
        "What is fitted and tracked: `Points` of `f32`, or `Points<i16>`.",
        "pub type Points<T = f32> = [[T; DIMS]; LANDMARKS];",
    );
    source.item(
        "What a fit or a tracked frame gives.",
        "pub type Fit<T = f32> = ::pliant::fit::Fit<T, LANDMARKS, DIMS, MODES>;",
    );
    source.data(
        "Follows a shape from frame to frame: `Tracker::new(&FITTER)`.",
        format!("pub type Tracker = ::pliant::track::Tracker<{SIZES}>;"),
    );
    source.data(
        "Follows up to `K` shapes and keeps their identities: `Trackers::<4>::new(&FITTER)`.",
        format!("pub type Trackers<const K: usize> = ::pliant::track::Trackers<{SIZES}, K>;"),
    );
    write_fitter(tables, &fitting.pairs.0, fitting.calibration(), source);
    write_packer(fitting.format(&view), source);
}

fn field(name: &str, value: f32) -> String {
    format!("{name}: {}", float(value.into()))
}

fn limits_row(limits: &Limits) -> String {
    let tethers = limits
        .tethers
        .map(|Tether(other, shortest, longest)| (other, shortest, longest));
    format!(
        "::pliant::export::Limits::new({}, {}, {}, {:?}, {tethers:?})",
        limits.residual, limits.wrong, limits.firmness, limits.unseen
    )
}

fn write_fitter<const D: usize>(
    fitting: export::Fitting<'_, D>,
    pairs: &[[u16; 2]],
    calibration: Calibration,
    source: &mut Source,
) {
    let export::Fitting {
        view,
        starts,
        own_residual,
        least_noise,
        limits,
        triangles,
        ..
    } = fitting;
    let start_fields = [
        format!(
            "coefficients: {}",
            kernel_table(starts.coefficients, padded(view.modes()))
        ),
        format!("shapes: {}", kernel_table(starts.shapes, view.column_len())),
        block(
            "extents: &[",
            starts
                .extents
                .iter()
                .map(|extent| format!("::pliant::export::{extent:?}")),
            "]",
        ),
    ];
    let tables = [
        "view: &VIEW".to_owned(),
        block("starts: ::pliant::export::Starts {", start_fields, "}"),
        format!("own_residual: ::pliant::export::{own_residual:?}"),
        format!("least_noise: ::pliant::export::{least_noise:?}"),
        block("limits: &[", limits.iter().map(limits_row), "]"),
        match pairs {
            [] => "pairs: None".to_owned(),
            _ => format!(
                "pairs: Some(&::pliant::export::Pairs::<&[[u16; 2]]>({}))",
                slice(pairs, 8)
            ),
        },
        format!("triangles: {}", slice(triangles, 5)),
    ];
    let calibration = [
        format!("freedom: ::pliant::Freedom::{:?}", calibration.freedom),
        field("size", calibration.size),
        field("typical_residual", calibration.typical_residual),
        field("residual_limit", calibration.residual_limit),
        field("weight_limit", calibration.weight_limit),
        field("wrong_distance", calibration.wrong_distance),
        format!("steps: {}", calibration.steps),
    ];
    let arguments = [
        block("&::pliant::export::Fitting {", tables, "}"),
        block("::pliant::fit::Calibration {", calibration, "}"),
    ];
    let starts_bytes =
        size_of_val(starts.coefficients) + size_of_val(starts.shapes) + size_of_val(starts.extents);
    source.table(
        "Repairs keypoints: `FITTER.fit(&points, None, &mut scratch)`.",
        "FITTER",
        &format!("::pliant::fit::Fitter<{SIZES}>"),
        &call("::pliant::fit::Fitter::new", arguments),
        size_of::<Calibration>()
            + starts_bytes
            + size_of_val(limits)
            + size_of_val(pairs)
            + size_of_val(triangles),
    );
}

fn write_packer<const D: usize>(format: Format<'_, D>, source: &mut Source) {
    let fields = [
        "view: &VIEW".to_owned(),
        format!("fingerprint: {:#06x}", format.fingerprint),
        format!("freedom: ::pliant::Freedom::{:?}", format.freedom),
        field("size", format.size),
        format!("ranks: &{}", list(format.ranks)),
    ];
    source.table(
        "Packs a fit into 20 bytes: `PACKER.pack(&fit, &mut scratch)`, and `PACKER.unpack`.",
        "PACKER",
        &format!("::pliant::pack::Packer<{SIZES}>"),
        &call(
            "::pliant::pack::Packer::new",
            [block("::pliant::export::Format {", fields, "}")],
        ),
        2 + 4 + format.ranks.len(),
    );
}
