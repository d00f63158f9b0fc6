//! The part of an emitted file that finds the shape in images.

use pliant::export::{Ellipse, Probe, WINDOW, search_scratch_len};

use super::source::{Source, block, call, float, list, rows};
use crate::Result;
use crate::model::{Appearance, Model, SearchTables, ViewTables};

pub(super) fn write(model: &Model, view: &ViewTables, source: &mut Source) -> Result<()> {
    if !model.can_be_located() {
        return Ok(());
    }
    let tables = SearchTables::new(model)?;
    let (count, scratch) = (
        tables.probes.len(),
        search_scratch_len(&view.view(), tables.probes.len()),
    );
    source.data(
        "What `SEARCH.locate` writes. Begin with `Location::new()`.",
        format!("pub type Location = ::pliant::search::Location<LANDMARKS, MODES, {count}>;"),
    );
    source.data(
        "The type of `SEARCH`.",
        format!(
            "pub type Search = ::pliant::search::Search<'static, LANDMARKS, MODES, {count}, {scratch}>;"
        ),
    );
    let Ellipse {
        centre,
        radii,
        angle,
    } = tables.ellipse;
    let fields = [
        format!("probes: &{}", rows(tables.probes.iter().map(probe))),
        format!(
            "ellipse: ::pliant::export::Ellipse {{ centre: {}, radii: {}, angle: {} }}",
            numbers(&centre),
            numbers(&radii),
            float(angle.into())
        ),
        format!(
            "profiles: {}",
            tables
                .appearance
                .as_ref()
                .map_or("None".to_owned(), profiles)
        ),
        format!("tolerance: {}", float(tables.tolerance.into())),
        "polarity: None".to_owned(),
    ];
    let learnt =
        |appearance: &Appearance| WINDOW * appearance.windows.len() + 4 * appearance.strides.len();
    source.table(
        "Finds the shape in a grey frame: `SEARCH.locate(&frame, start, &mut location)`.",
        "SEARCH",
        "Search",
        &call(
            "Search::new",
            [
                "&VIEW".to_owned(),
                block("::pliant::export::Tables {", fields, "}"),
            ],
        ),
        size_of::<Probe>() * count + model.appearance.as_ref().map_or(0, learnt),
    );
    Ok(())
}

fn probe(
    Probe {
        landmark,
        direction,
    }: &Probe,
) -> String {
    format!(
        "::pliant::export::Probe {{ landmark: {landmark}, direction: ::pliant::export::Direction::{direction:?} }}"
    )
}

fn profiles(appearance: &Appearance) -> String {
    let number = |name: &str, value: f32| format!("{name}: {}", float(value.into()));
    let fields = [
        format!("strides: &{}", numbers(&appearance.strides)),
        format!("windows: &{}", rows(appearance.windows.iter().map(list))),
        number("scale", appearance.scale),
        number("angle", appearance.angle),
        number("angle_deviation", appearance.angle_deviation),
        number("threshold", appearance.threshold),
        number("threshold_anywhere", appearance.threshold_anywhere),
    ];
    block("Some(::pliant::export::Profiles {", fields, "})")
}

fn numbers(values: &[f32]) -> String {
    list(values.iter().map(|&value| float(value.into())))
}
