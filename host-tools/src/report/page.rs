//! The page's sections. Every value passes through `maud`, which keeps users' text as text.

use maud::{DOCTYPE, Html, html};

use super::charts::{self, Series, figure};
use super::costs;
use super::misfits::Misfits;
use crate::model::{Joint, Model, Parameter};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("decode.js"),
    include_str!("picture.js"),
    include_str!("page.js"),
);
/// With this, the browser itself refuses any request.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
/// Scattergrams grow with the square of this.
const MOST_SCATTERED_MODES: usize = 8;
/// More names than this would hide the shape, so they start switched off.
const MOST_LABELS: usize = 24;
/// Every release has ended its reports' titles with this.
const TITLE_END: &str = " · pliant report";

/// Whether a text begins as a report does.
pub fn is_report(text: &str) -> bool {
    let title = text.split_once("</title>").map(|(before, _)| before);
    title.is_some_and(|title| {
        title.starts_with(&DOCTYPE.into_string()) && title.ends_with(TITLE_END)
    })
}

pub(super) fn page(model: &Model, title: &str, misfits: Option<&Misfits>, data: &str) -> Html {
    let sections = [
        ("explore", "Explore", Some(explorer(model))),
        ("modes", "Modes", Some(modes(model))),
        ("variance", "Variance by mode", Some(variance(model))),
        ("pivots", "Pivot tree", pivots(model)),
        ("scatter", "Scattergrams", scattergrams(model)),
        ("worst", "Worst-fitting shapes", misfits.map(worst)),
        ("costs", "Device costs", Some(costs::section(model))),
    ];
    let sections = sections
        .iter()
        .filter_map(|(id, heading, content)| Some((id, heading, content.as_ref()?)));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) (TITLE_END) }
                style { (Html::from_already_escaped_const(STYLE)) }
            }
            body {
                header {
                    h1 { (title) }
                    (headlines(model))
                    nav { @for (id, heading, _) in sections.clone() { a href={ "#" (id) } { (heading) } } }
                    noscript { p { "The pictures of shapes need JavaScript." } }
                }
                main {
                    @for (id, heading, content) in sections {
                        section id=(id) { h2 { (heading) } (content) }
                    }
                }
                footer { "Written by pliant " (env!("CARGO_PKG_VERSION")) "." }
                script #data type="application/json" { (Html::from_already_escaped(data.to_owned())) }
                script type="module" { (Html::from_already_escaped_const(SCRIPT)) }
            }
        }
    }
}

fn headlines(model: &Model) -> Html {
    let explained: f64 = model.variance_percent().iter().sum();
    let held_out = model.training.held_out_error;
    let figures = [
        ("Kind", model.kind.to_string()),
        (
            "Landmarks",
            format!("{} in {}-D", model.landmarks, model.dims),
        ),
        ("Modes", model.modes().to_string()),
        ("Training shapes", model.training.shapes.to_string()),
        ("Variance held", format!("{explained:.1}%")),
        (
            "Held-out error",
            held_out.map_or("not measured".to_owned(), |error| format!("{error:.2}%")),
        ),
    ];
    html! {
        dl { @for (name, value) in figures { div.card { dt { (name) } dd { (value) } } } }
        p.hint {
            "Held-out error is the r.m.s. landmark distance on shapes left out of training, as a "
            "share of size. Size is the mean of the largest distance between two landmarks: "
            (figure(model.size)) " in the data's units."
        }
    }
}

/// A picture with a button that saves it as `file`.svg.
fn saveable(file: &str, caption: Html, picture: Html) -> Html {
    html! {
        figure.card {
            figcaption {
                span { (caption) }
                button type="button" data-save=(file) aria-label={ "Save SVG of " (file) } { "Save SVG" }
            }
            div.picture { (picture) }
        }
    }
}

fn explorer(model: &Model) -> Html {
    let posed = model.poses.iter().flat_map(|pose| &pose.weights);
    let reach = posed.fold(3.0f64, |most, weight| most.max(weight.abs().ceil()));
    let is_labelled = !model.names.is_empty() && model.landmarks <= MOST_LABELS;
    let caption = html! {
        label { input #labels type="checkbox" checked[is_labelled]; " Names" }
        label {
            "Up is "
            select #up {
                option value="+y" { "+y" }
                option value="-y" { "−y" }
                @if model.dims == 3 { option value="+z" { "+z" } }
            }
        }
        @if model.dims == 3 { span.hint { "Drag, or use the arrow keys, to turn it." } }
    };
    let shape = html! {
        svg #shape .turnable[model.dims == 3] tabindex=[(model.dims == 3).then_some(0)]
            role="img" aria-label="The shape for the sliders' weights" {}
    };
    html! {
        div.explorer {
            (saveable("shape", caption, shape))
            div.card.controls {
                div.buttons {
                    button #mean type="button" { "Mean" }
                    button #sample type="button" { "A training shape" }
                    @for pose in &model.poses { button.pose type="button" { (pose.name) } }
                }
                div.sliders {
                    @for mode in 1..=model.modes() {
                        label for={ "weight-" (mode) } { "Mode " (mode) }
                        input id={ "weight-" (mode) } type="range" min=(-reach) max=(reach)
                            step="any" value="0" autocomplete="off";
                        output for={ "weight-" (mode) } {}
                    }
                }
                p.hint { "Weights are in standard deviations. For " code { "pliant generate" } ":" }
                code #option {}
            }
        }
        details.card {
            summary { "Coordinates of this shape" }
            table #coordinates {
                thead { tr { th { "Landmark" } @for axis in &["x", "y", "z"][..model.dims] { th { (axis) } } } }
                tbody {
                    @for landmark in 0..model.landmarks {
                        tr { th scope="row" { (model.point_name(landmark)) } @for _ in 0..model.dims { td {} } }
                    }
                }
            }
        }
    }
}

fn modes(model: &Model) -> Html {
    html! {
        p.hint {
            "Each mode alone: " b.orange { "−2 s.d." } ", the " b.grey { "mean" } " and "
            b.blue { "+2 s.d." } " Thin lines are the paths that landmarks take."
        }
        div.gallery {
            @for (mode, share) in (1..).zip(model.variance_percent()) {
                (saveable(
                    &format!("mode-{mode}"),
                    html! { b { "Mode " (mode) } (format!("{share:.1}%")) },
                    html! { svg.mode role="img" aria-label={ "Mode " (mode) " at ±2 s.d." } {} },
                ))
            }
        }
    }
}

fn variance(model: &Model) -> Html {
    let caption = html! { "Each mode's share of the variance of the training shapes" };
    saveable(
        "variance",
        caption,
        charts::variance(&model.variance_percent()),
    )
}

fn pivots(model: &Model) -> Option<Html> {
    let joints = &model.structure.joints;
    let row = |point: usize, joint: &Joint| {
        html! {
            tr {
                th scope="row" { (model.point_name(point)) }
                td { (model.point_name(joint.centre)) }
                @if model.dims == 2 {
                    td { (joint.axis.map_or("x axis".to_owned(), |axis| model.point_name(axis))) }
                }
                td { (figure(model.mean[point * model.dims])) }
            }
        }
    };
    let caption = html! {
        span {
            "Arrows run from each centre to what turns about it. " b.orange { "Orange" }
            " points are Cartesian; rings are hidden pivots."
        }
    };
    let tree = html! { svg #tree role="img" aria-label="The pivot tree on the mean shape" {} };
    (!joints.is_empty()).then(|| {
        html! {
            div.explorer {
                (saveable("pivot-tree", caption, tree))
                div.card.scrolls tabindex="0" {
                    table {
                        thead { tr {
                            th { "Point" } th { "Turns about" }
                            @if model.dims == 2 { th { "Angle from" } }
                            th { "Radius" }
                        } }
                        tbody {
                            @for (point, joint) in joints.iter().enumerate() {
                                @if let Some(joint) = joint { (row(point, joint)) }
                            }
                        }
                    }
                }
            }
        }
    })
}

fn scattergrams(model: &Model) -> Option<Html> {
    let samples = &model.training.sample_weights;
    let mode = |mode: usize| {
        let values: Vec<f64> = samples.iter().map(|weights| weights[mode].into()).collect();
        let reach = values
            .iter()
            .fold(3.0f64, |most, value| most.max(value.abs().ceil()));
        let name = format!("mode {}", mode + 1);
        Series {
            name,
            values,
            range: [-reach, reach],
        }
    };
    let modes: Vec<Series> = (0..model.modes().min(MOST_SCATTERED_MODES))
        .map(mode)
        .collect();
    let pairs = (modes.len() > 1).then(|| {
        let below_diagonal = |row, column| (column <= row).then(String::new);
        let (rows, columns) = (&modes[1..], &modes[..modes.len() - 1]);
        saveable(
            "modes-against-modes",
            html! { "Modes against each other. A curve, not a cloud, means that one mode follows another." },
            charts::scattergrams("Modes against each other", rows, columns, below_diagonal),
        )
    });
    let known = model.parameters.as_ref().map(|map| {
        let series = |known: &Parameter| Series {
            name: known.name.clone(),
            values: known.samples.iter().copied().map(f64::from).collect(),
            range: known.range,
        };
        let columns: Vec<Series> = map.parameters.iter().map(series).collect();
        let correlation = |row: usize, column: usize| {
            // Adding zero turns −0 into 0.
            let hundredths = (100.0 * map.parameters[column].correlations[row]).round() + 0.0;
            Some(format!("r = {:.2}", hundredths / 100.0))
        };
        saveable(
            "modes-against-parameters",
            html! { "Modes against known parameters. A line means that the mode measures the parameter." },
            charts::scattergrams("Modes against known parameters", &modes, &columns, correlation),
        )
    });
    (pairs.is_some() || known.is_some()).then(|| html! {
        p.hint {
            "A dot for each of " (samples.len()) " training shapes, in the first " (modes.len()) " modes."
        }
        @for chart in [pairs, known].into_iter().flatten() { (chart) }
    })
}

fn worst(misfits: &Misfits) -> Html {
    html! {
        p.hint {
            "With pose and weights fitted to " (misfits.fitted) " shapes, the median r.m.s. error is "
            (format!("{:.2}%", misfits.median)) " of size. "
            @if misfits.unfitted > 0 { (misfits.unfitted) " more could not be fitted. " }
            b.orange { "Orange" } " is the data, and " b.blue { "blue" } " the model's nearest shape."
        }
        div.gallery {
            @for (rank, misfit) in (1..).zip(&misfits.worst) {
                (saveable(
                    &format!("worst-{rank}"),
                    html! { b { (format!("{:.2}%", misfit.error)) } },
                    html! {
                        svg.misfit role="img" aria-label={ "The fit to " (misfit.place) } {}
                        div.place { (misfit.place) }
                    },
                ))
            }
        }
    }
}
