//! Charts as SVG. Their styles are attributes, so that a saved chart stands alone.

use crate::words::shortened;
use maud::{Html, html};

const INK: &str = "#1f2937";
const MUTED: &str = "#5b6675";
const RULE: &str = "#dde2e9";
const BLUE: &str = "#2563eb";
const ORANGE: &str = "#c2570c";

fn chart([width, height]: [f64; 2], description: &str, content: Html) -> Html {
    html! {
        svg viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) role="img"
            aria-label=(description) font-family="sans-serif" font-size="12" fill=(MUTED) {
            rect width="100%" height="100%" fill="white" {}
            (content)
        }
    }
}

fn tenths(value: f64) -> f64 {
    (10.0 * value).round() / 10.0
}

fn text([x, y]: [f64; 2], anchor: &str, words: impl maud::ToHtml) -> Html {
    html! { text x=(tenths(x)) y=(tenths(y)) text-anchor=(anchor) { (words) } }
}

/// A bar for each mode's share of the variance, and a line for the running total, in percent.
pub(super) fn variance(shares: &[f64]) -> Html {
    const MOST_LABELS: usize = 16;
    let ([left, right], [top, bottom]) = ([48.0, 628.0], [34.0, 234.0]);
    let pitch = (right - left) / shares.len() as f64;
    let bar = tenths((0.7 * pitch).min(56.0));
    let x = |mode: usize| tenths(left + pitch * (mode as f64 + 0.5));
    let y = |share: f64| tenths(bottom - (bottom - top) * share.clamp(0.0, 100.0) / 100.0);
    let total = |mode: usize| shares[..=mode].iter().sum::<f64>();
    let line: String = (0..shares.len())
        .map(|mode| format!("{},{} ", x(mode), y(total(mode))))
        .collect();
    let content = html! {
        @for percent in [0.0, 25.0, 50.0, 75.0, 100.0] {
            path d={ "M" (left) " " (y(percent)) "H" (right) } stroke=(RULE) {}
            (text([left - 8.0, y(percent) + 4.0], "end", format!("{percent}%")))
        }
        @for (mode, &share) in shares.iter().enumerate() {
            rect x=(tenths(x(mode) - bar / 2.0)) y=(y(share)) width=(bar)
                height=(tenths(bottom - y(share))) fill=(BLUE) {
                title { (format!("Mode {}: {share:.2}%, {:.1}% in all", mode + 1, total(mode))) }
            }
            circle cx=(x(mode)) cy=(y(total(mode))) r=(tenths(bar.min(6.0) / 2.0)) fill=(ORANGE) {}
            @if mode % shares.len().div_ceil(MOST_LABELS) == 0 {
                (text([x(mode), bottom + 16.0], "middle", mode + 1))
            }
            @if shares.len() <= MOST_LABELS {
                // Above a tall bar, the figure would meet the running total.
                @let (colour, drop) = if share > 12.0 { ("white", 17.0) } else { (INK, -6.0) };
                g fill=(colour) font-size="11" {
                    (text([x(mode), y(share) + drop], "middle", format!("{share:.1}")))
                }
            }
        }
        polyline points=(line) fill="none" stroke=(ORANGE) stroke-width="1.5" {}
        (text([(left + right) / 2.0, bottom + 34.0], "middle", "mode"))
        g fill=(ORANGE) { (text([right, 18.0], "end", "running total")) }
    };
    chart([640.0, 276.0], "Variance by mode", content)
}

/// One quantity of a scattergram.
pub(super) struct Series {
    pub(super) name: String,
    /// A value for each sampled shape.
    pub(super) values: Vec<f64>,
    /// The values at the two ends of its axis.
    pub(super) range: [f64; 2],
}

impl Series {
    /// Where each value lies along the axis, from 0 to 1.
    fn places(&self) -> impl Iterator<Item = f64> {
        let place = |&value: &f64| (pliant::export::within_range(value, self.range) + 1.0) / 2.0;
        self.values.iter().map(place)
    }
}

/// A grid of scattergrams (Pilu et al., figures 3 and 4). `caption(row, column)` gives a cell's
/// caption, or nothing to leave the cell out.
pub(super) fn scattergrams(
    description: &str,
    rows: &[Series],
    columns: &[Series],
    caption: impl Fn(usize, usize) -> Option<String>,
) -> Html {
    const SIDE: f64 = 120.0;
    const PITCH: f64 = SIDE + 8.0;
    const MARGIN: f64 = 58.0;
    let start = |index: usize| PITCH * index as f64;
    let dots = |across: &Series, up: &Series| -> String {
        let inset = |place: f64| tenths(4.0 + (SIDE - 8.0) * place);
        let dot = |(x, y): (f64, f64)| format!("M{} {}h0", inset(x), inset(1.0 - y));
        across.places().zip(up.places()).map(dot).collect()
    };
    let foot = start(rows.len());
    let content = html! {
        @for (row, up) in rows.iter().enumerate() {
            (text([MARGIN - 6.0, start(row) + PITCH / 2.0 + 4.0], "end", &up.name))
            @let (width, opacity) = if up.values.len() > 100 { (2.2, 0.6) } else { (4.0, 0.85) };
            @for (column, across) in columns.iter().enumerate() {
                @if let Some(caption) = caption(row, column) {
                    g transform={ "translate(" (MARGIN + start(column)) " " (start(row) + 4.0) ")" } {
                        rect width=(SIDE) height=(SIDE) rx="4" fill="#f8fafc" stroke=(RULE) {}
                        path d=(dots(across, up)) stroke=(BLUE) stroke-width=(width)
                            stroke-opacity=(opacity) stroke-linecap="round" {}
                        g fill=(INK) stroke="white" stroke-width="3" paint-order="stroke" {
                            (text([5.0, 14.0], "start", caption))
                        }
                    }
                }
            }
        }
        @for (column, across) in columns.iter().enumerate() {
            @let left = MARGIN + start(column);
            g font-size="10" {
                (text([left + 2.0, foot + 9.0], "start", figure(across.range[0])))
                (text([left + SIDE - 2.0, foot + 9.0], "end", figure(across.range[1])))
            }
            g fill=(INK) {
                title { (across.name) }
                (text([left + SIDE / 2.0, foot + 24.0], "middle", shortened(&across.name, CAPTION_LETTERS)))
            }
        }
    };
    chart(
        [MARGIN + start(columns.len()), foot + 32.0],
        description,
        content,
    )
}

/// The most letters that fit under one scattergram.
const CAPTION_LETTERS: usize = 18;

/// A number to three significant digits.
pub(super) fn figure(value: f64) -> String {
    let rounded: f64 = format!("{value:.2e}").parse().expect("a float's own text");
    match rounded == 0.0 || (1e-4..1e7).contains(&rounded.abs()) {
        true => rounded.to_string(),
        false => format!("{rounded:e}"),
    }
}
