//! Pictures of modes for the manual: a grid of panels, each with a few shapes laid over each other.

use std::fmt::Write;

const PANEL: f64 = 240.0;
const MARGIN: f64 = 14.0;
const CAPTION: f64 = 26.0;
/// From the most negative weight to the most positive.
const COLOURS: [&str; 5] = ["#2b7bba", "#93bfe0", "#1c1c1c", "#f2b08a", "#d9601a"];

/// One mode at −2, −1, 0, 1 and 2 standard deviations, as `x0, y0, x1, …` with y upwards.
pub(crate) struct Panel {
    pub caption: String,
    pub shapes: Vec<Vec<f64>>,
}

/// The strokes of the simulated lamp, by landmark.
pub(crate) fn lamp_strokes() -> Vec<Vec<usize>> {
    vec![vec![3, 0, 1, 2, 3, 4, 5], vec![5, 6, 7, 8, 9, 5]]
}

/// An SVG file with `columns` panels to a row, all at one scale.
pub(crate) fn svg(panels: &[Panel], strokes: &[Vec<usize>], columns: usize) -> String {
    let bounds = |axis: usize| {
        let shapes = panels.iter().flat_map(|panel| &panel.shapes);
        let values = shapes.flat_map(|shape| shape.iter().skip(axis).step_by(2));
        values.fold([f64::MAX, f64::MIN], |[low, high], &value| {
            [low.min(value), high.max(value)]
        })
    };
    let ([left, right], [bottom, top]) = (bounds(0), bounds(1));
    let scale = (PANEL - 2.0 * MARGIN) / (right - left).max(top - bottom);
    let pitch = ((top - bottom) * scale + 2.0 * MARGIN + CAPTION).round();
    let (width, height) = (
        PANEL * columns as f64,
        pitch * panels.len().div_ceil(columns) as f64,
    );

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\" stroke-linejoin=\"round\" stroke-width=\"2\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    for (index, panel) in panels.iter().enumerate() {
        let middle = PANEL * (index % columns) as f64 + PANEL / 2.0;
        let roof = pitch * (index / columns) as f64;
        // The mean goes on top.
        for step in [0, 4, 1, 3, 2] {
            let point = |&landmark: &usize| {
                let (x, y) = (
                    panel.shapes[step][2 * landmark],
                    panel.shapes[step][2 * landmark + 1],
                );
                format!(
                    "{:.1},{:.1}",
                    middle + scale * (x - (left + right) / 2.0),
                    roof + MARGIN + scale * (top - y)
                )
            };
            let stroke = |stroke: &Vec<usize>| {
                format!(
                    "M{}",
                    stroke.iter().map(point).collect::<Vec<_>>().join(" ")
                )
            };
            let path: String = strokes.iter().map(stroke).collect();
            let _ = writeln!(
                svg,
                "<path d=\"{path}\" fill=\"none\" stroke=\"{}\"/>",
                COLOURS[step]
            );
        }
        let _ = writeln!(
            svg,
            "<text x=\"{middle}\" y=\"{}\">{}</text>",
            roof + pitch - MARGIN,
            panel.caption
        );
    }
    svg + "</svg>\n"
}
