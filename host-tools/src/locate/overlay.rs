//! Pictures of what a search saw.

use std::path::Path;

use image::imageops::{FilterType, resize};
use image::{DynamicImage, Rgb, RgbImage};

use super::image::save_png;
use super::{Image, Located};
use crate::Result;
use crate::model::Contour;

const FOUND: Rgb<u8> = Rgb([0, 200, 255]);
const NOT_FOUND: Rgb<u8> = Rgb([255, 60, 40]);
const EDGE: Rgb<u8> = Rgb([255, 220, 0]);
/// Small images are enlarged towards this side, so that fractions of a pixel show.
const WANTED_SIDE: u32 = 800;

/// Writes a PNG of `image` with the shape in blue, or in red if it was not found, and the edges
/// that were seen in yellow.
pub fn save_overlay(
    path: &Path,
    image: &Image,
    located: &Located,
    contours: &[Contour],
) -> Result<()> {
    let [width, height] = image.size();
    let zoom = (WANTED_SIDE / width.max(height)).max(1);
    let enlarged = resize(&image.0, zoom * width, zoom * height, FilterType::Nearest);
    let mut canvas = DynamicImage::from(enlarged).into_rgb8();
    let place = |point: [f32; 2]| point.map(|value| (value + 0.5) * zoom as f32);
    let colour = if located.verdict.found {
        FOUND
    } else {
        NOT_FOUND
    };
    for [_, from, to] in contours.iter().flat_map(Contour::neighbours) {
        let [from, to] = [from, to].map(|landmark| place(located.shape[landmark]));
        let steps = ((to[0] - from[0]).hypot(to[1] - from[1]) as u16).max(1);
        for step in 0..steps {
            let share = f32::from(step) / f32::from(steps);
            dot(
                &mut canvas,
                [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])),
                0,
                colour,
            );
        }
    }
    for &point in &located.shape {
        dot(&mut canvas, place(point), 2, colour);
    }
    for edge in &located.edges {
        dot(&mut canvas, place(edge.position), 1, EDGE);
    }
    save_png(&canvas.into(), path)
}

fn dot(canvas: &mut RgbImage, [x, y]: [f32; 2], reach: i8, colour: Rgb<u8>) {
    let around = |middle: f32| {
        (-reach..=reach)
            .map(move |step| middle + f32::from(step))
            .filter(|&at| at >= 0.0)
    };
    for (x, y) in around(x).flat_map(|x| around(y).map(move |y| (x, y))) {
        if let Some(pixel) = canvas.get_pixel_mut_checked(x as u32, y as u32) {
            *pixel = colour;
        }
    }
}
