//! Thresholds a frame, and takes the moments of what stands out.

use super::ellipse::Ellipse;
use super::finding::Polarity;
use super::frame::Frame;
use super::tuning::{EXTENT, TELLING_PIXELS};
use crate::num::real::Real;
use crate::num::vector::each;

/// What lies on the other side of the threshold from the background.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    /// The pixel that `ellipse` is measured from.
    pub(super) origin: [i16; 2],
    pub(super) ellipse: Ellipse,
    /// In pixels.
    pub(super) area: f32,
    pub(super) polarity: Polarity,
}

impl Blob {
    /// The blob of the given polarity, or else the one that differs from the frame's border.
    #[inline(never)]
    pub(super) fn find(frame: &Frame<'_>, polarity: Option<Polarity>) -> Option<Self> {
        let (threshold, against_border) = threshold(frame)?;
        let polarity = polarity.unwrap_or(against_border);
        let (mut origin, mut reach) = ([0; 2], [i32::from(i16::MAX); 2]);
        let mut blob = None;
        // Far specks would stretch the ellipse, so each pass keeps to what the last one found.
        for _ in 0..3 {
            let (area, [x, y], moments) = moments(frame, origin, reach, threshold, polarity)?;
            let ellipse = Ellipse::from_moments([x, y], moments);
            blob = Some(Self {
                origin,
                ellipse,
                area,
                polarity,
            });
            let nearest = |origin: i16, offset: f32| (f32::from(origin) + offset + 0.5) as i16;
            origin = [nearest(origin[0], x), nearest(origin[1], y)];
            let extent = |variance: f32| (EXTENT * variance.square_root() + 2.0) as i16;
            reach = [extent(moments[0]).into(), extent(moments[2]).into()];
        }
        blob
    }
}

/// The mean level along the strongest edges, as a sum of nine pixels, and the polarity of what
/// lies across it from the border. Unlike a histogram's valley, that level is there however small
/// the object is (after Kittler, Illingworth and Föglein, 1985).
#[inline(never)]
fn threshold(frame: &Frame<'_>) -> Option<(i32, Polarity)> {
    // For each strength of edge: how many pixels have it, and the sum of their levels.
    let mut bins = [[0u32; 2]; 128];
    let mut border = [0u32; 2];
    let add = |[count, sum]: &mut [u32; 2], level: i32| {
        (*count, *sum) = (*count + 1, sum.saturating_add(level as u32));
    };
    let [right, bottom] = [frame.width as i32 - 2, frame.height as i32 - 2];
    neighbourhoods(frame, [1, 1], [right, bottom], |[x, y], level, strength| {
        if let Some(bin) = bins.get_mut((strength as usize / 8).min(127)) {
            add(bin, level);
        }
        if x == 1 || y == 1 || x == right || y == bottom {
            add(&mut border, level);
        }
    });
    let mut stronger = 0;
    let strong = bins.iter().rposition(|&[count, _]| {
        stronger += count;
        stronger >= TELLING_PIXELS
    });
    let edges = bins.get(strong.filter(|&strong| strong >= 2)? / 2..)?;
    let [count, sum] = edges.iter().fold([0.0; 2], |[count, sum], bin| {
        [count + bin[0] as f32, sum + bin[1] as f32]
    });
    let level = sum / count;
    let polarity = match (border[1] as f32) < level * border[0] as f32 {
        true => Polarity::Bright,
        false => Polarity::Dark,
    };
    Some((level as i32, polarity))
}

/// The area, centroid and central moments of the object's pixels within `reach` of `origin`.
#[inline(never)]
fn moments(
    frame: &Frame<'_>,
    origin: [i16; 2],
    reach: [i32; 2],
    threshold: i32,
    polarity: Polarity,
) -> Option<(f32, [f32; 2], [f32; 3])> {
    let origin = [i32::from(origin[0]), i32::from(origin[1])];
    let first = [(origin[0] - reach[0]).max(1), (origin[1] - reach[1]).max(1)];
    let last = [
        (origin[0] + reach[0]).min(frame.width as i32 - 2),
        (origin[1] + reach[1]).min(frame.height as i32 - 2),
    ];
    let mut sums = [0i64; 6];
    neighbourhoods(frame, first, last, |[x, y], level, _| {
        if (level > threshold) == (polarity == Polarity::Bright) {
            let (x, y) = (x - origin[0], y - origin[1]);
            for (sum, term) in sums.iter_mut().zip(&[1, x, y, x * x, x * y, y * y]) {
                *sum += i64::from(*term);
            }
        }
    });
    let area = sums[0] as f32;
    let [_, x, y, xx, xy, yy] = each(sums, |sum| sum as f32 / area);
    let central = [xx - x * x, xy - x * y, yy - y * y];
    (area >= 9.0).then_some((area, [x, y], central))
}

/// Calls `visit` with each pixel from `first` to `last`, none of which may be on the border, the
/// sum of the nine around it, and Prewitt's edge strength `|gx| + |gy|` there.
#[inline(always)]
fn neighbourhoods(
    frame: &Frame<'_>,
    first: [i32; 2],
    last: [i32; 2],
    mut visit: impl FnMut([i32; 2], i32, i32),
) {
    for y in first[1]..last[1] + 1 {
        let row = |y: i32| frame.row(y as usize, first[0] as usize - 1, (last[0] + 2) as usize);
        let columns = row(y - 1).iter().zip(row(y)).zip(row(y + 1));
        let (mut x, mut sums, mut rises) = (first[0] - 2, [0; 3], [0; 3]);
        for ((&above, &middle), &below) in columns {
            let (above, below) = (i32::from(above), i32::from(below));
            sums = [sums[1], sums[2], above + i32::from(middle) + below];
            rises = [rises[1], rises[2], below - above];
            if x >= first[0] {
                let strength = (sums[2] - sums[0]).abs() + (rises[0] + rises[1] + rises[2]).abs();
                visit([x, y], sums[0] + sums[1] + sums[2], strength);
            }
            x += 1;
        }
    }
}
