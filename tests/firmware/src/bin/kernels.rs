//! Compares this core's kernels with plain loops over random tables of many sizes, and sends a
//! digest of the integer results.

#![no_std]
#![no_main]

use core::array::from_fn;
use core::fmt::Debug;
use core::hint::black_box;

use pliant::ShapeModel;
use pliant::export::{
    self, Analysis, Hybrid, Linear, LinearProjector, Link, Mirrored, Step, Table,
};

firmware::entry!(main);

/// The same, seemingly random, number for the same arguments. One in eight is an extreme.
const fn noise(row: usize, column: usize) -> i16 {
    let mixed = ((row * 4099 + column + 1) as u32).wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
    match (mixed >> 8) % 16 {
        0 => i16::MIN,
        1 => i16::MAX,
        _ => (mixed >> 16) as i16,
    }
}

/// An array filled while compiling.
macro_rules! filled {
    ($index:ident < $count:expr, $blank:expr => $value:expr) => {{
        let (mut array, mut $index) = ([$blank; $count], 0);
        while $index < $count {
            array[$index] = $value;
            $index += 1;
        }
        array
    }};
}

/// Row `r` has the mean `noise(r, 0)`, and then `noise(r, 1)` and so on.
macro_rules! rows {
    ($type:ty, $points:expr, $dims:expr, $columns:expr) => {
        filled!(point < $points, [(0 as $type, [0 as $type; $columns]); $dims] =>
            filled!(axis < $dims, (0 as $type, [0 as $type; $columns]) => {
                let row = point * $dims + axis;
                let cells = filled!(at < $columns, 0 as $type => noise(row, at + 1) as $type);
                (noise(row, 0) as $type, cells)
            }))
    };
}

macro_rules! table {
    ($from:ident, $($size:tt)*) => {
        Table::$from(rows!($($size)*))
    };
}

const ROUNDS: usize = 6;
const GUARD: i16 = 0x5a5a;

/// The extremes, then a single one, which shows the low bits of a sum, and then noise.
fn input(round: usize, at: usize) -> i16 {
    match round {
        0 => i16::MIN,
        1 => i16::MAX,
        2 => (at == 0).into(),
        _ => noise(1000 + round, at),
    }
}

/// Calls `kernel` at each alignment of its input and output, which must have nothing written
/// around it, and then `check` with both.
#[inline(never)]
fn in_integers(
    [inputs, outputs]: [usize; 2],
    kernel: &dyn Fn(&[i16], &mut [i16]),
    check: &dyn Fn(&[i16], &[i16]),
) {
    let mut from = firmware::Aligned([0; 1104]);
    let mut digest = 0u32;
    for (round, alignments) in (0..ROUNDS).flat_map(|round| (0..4).map(move |at| (round, at))) {
        let from = &mut from.0[alignments % 2..][..inputs];
        for (at, value) in from.iter_mut().enumerate() {
            *value = input(round, at);
        }
        let mut to = firmware::Aligned([GUARD; 330]);
        let (before, rest) = to.0.split_at_mut(2 + alignments / 2);
        let (to, after) = rest.split_at_mut(outputs);
        kernel(from, to);
        assert!(before.iter().chain(&after[..4]).all(|&cell| cell == GUARD));
        check(from, to);
        for &value in &*to {
            digest = digest.wrapping_mul(31).wrapping_add(value as u32);
        }
    }
    firmware::send(&digest);
}

fn points<const N: usize, const D: usize>(values: &mut [i16]) -> &mut [[i16; D]; N] {
    values.as_chunks_mut().0.try_into().unwrap()
}

#[inline(never)]
fn same<T: PartialEq + Debug>(found: T, expected: T, case: &str, at: usize) {
    assert_eq!(found, expected, "{case}, at {at}");
}

fn products(start: i32, row: usize, values: &[i16]) -> i32 {
    let terms = values.iter().enumerate();
    terms.fold(start, |sum, (at, &value)| {
        sum.wrapping_add(i32::from(noise(row, at + 1)) * i32::from(value))
    })
}

#[inline(never)]
fn sum(row: usize, weights: &[i16]) -> i32 {
    products(i32::from(noise(row, 0)) << 15, row, weights)
}

#[inline(never)]
fn check_lengths(case: &str, weights: &[i16], shape: &[i16]) {
    for (row, &found) in shape.iter().enumerate() {
        same(found, (sum(row, weights) >> 16) as i16, case, row);
    }
}

#[inline(never)]
fn check_floats(case: &str, has_means: bool, values: &[f32], results: &[f32]) {
    for (row, &found) in results.iter().enumerate() {
        let mean = if has_means { noise(row, 0) } else { 0 };
        let terms = values.iter().enumerate();
        let expected = terms.fold(f32::from(mean), |sum, (at, value)| {
            sum + f32::from(noise(row, at + 1)) * value
        });
        same(found.to_bits(), expected.to_bits(), case, row);
    }
}

/// The engine's table product, for each count of tiles either way up to those that it loops over.
fn check_products() {
    const MOST: [usize; 2] = [12, 20];
    let table = firmware::Aligned::<[i16; MOST[0] * MOST[1] + 1]>(from_fn(|at| noise(7, at)));
    for (rows, length) in (1..=MOST[0] / 4)
        .flat_map(|rows| (1..=MOST[1] / 4).map(move |length| (4 * rows, 4 * length)))
    {
        let table = &table.0[rows / 4 % 2..][..rows * length];
        in_integers(
            [length, 2 * rows],
            &|vector, out| {
                let mut sums = [i32::from(GUARD); MOST[0] + 1];
                export::products(table, vector, &mut sums[..rows]);
                same(sums[rows], GUARD.into(), "products", rows);
                for (out, sum) in out.as_chunks_mut().0.iter_mut().zip(sums) {
                    *out = [sum as i16, (sum >> 16) as i16];
                }
            },
            &|vector, halves| {
                for (index, (row, &found)) in
                    table.chunks(length).zip(halves.as_chunks().0).enumerate()
                {
                    let terms = row
                        .iter()
                        .zip(vector)
                        .map(|(&a, &b)| i32::from(a) * i32::from(b));
                    let sum = terms.fold(0, i32::wrapping_add);
                    same(found, [sum as i16, (sum >> 16) as i16], "products", index);
                }
            },
        );
    }
}

/// Sends a digest of arithmetic on points, which is the same with the DSP's instructions and without.
fn send_point_digest() {
    use export::point::{
        add_dot, cross, difference, mixed, narrowed, narrowed_sum, scaled, sum, upper_halves,
    };
    let mut digest = 0;
    for case in 0..500 {
        let [a, b] = black_box([0, 2].map(|at| [noise(case, at), noise(case, at + 1)]));
        let wide = [add_dot(digest, a, b), cross(a, b)];
        let points = [
            sum(a, b),
            difference(a, b),
            narrowed_sum(a, b),
            scaled(a, b[0], case as u32 % 31),
            mixed([a, b], b),
            narrowed(wide),
            upper_halves(wide),
        ];
        digest = points
            .as_flattened()
            .iter()
            .fold(wide[0] ^ wide[1], |digest, &value| {
                digest.wrapping_mul(31).wrapping_add(value.into())
            });
    }
    firmware::send(&(digest as u32));
}

macro_rules! linear {
    ($($n:literal x $d:literal x $m:literal),*) => {$({
        const CASE: &str = concat!("linear ", $n, "x", $d, "x", $m);
        static INTEGER: Linear<i16, $n, $d, $m> = Linear::new(table!(from_i16, i16, $n, $d, $m), 1.0);
        in_integers(
            [$m, $n * $d],
            &|weights, out| INTEGER.generate(weights.try_into().unwrap(), points(out)),
            &|weights, shape| check_lengths(CASE, weights, shape),
        );
        if cfg!(target_abi = "eabihf") || $n == 5 {
            static FLOAT: Linear<f32, $n, $d, $m> = Linear::new(table!(from_f32, f32, $n, $d, $m), 1.0);
            let weights = black_box(from_fn(|at| f32::from(input(3, at)) / 777.0));
            let mut out = [[[0.5; $d]; $n]; 2];
            FLOAT.generate(&weights, &mut out[0]);
            check_floats(CASE, true, &weights, out[0].as_flattened());
            same(out[1][0][0], 0.5, CASE, 0);
        }
    })*};
}

const fn shift(mode: usize) -> u8 {
    [16, 0, 16, 7][mode % 4]
}

#[inline(never)]
fn check_weights(case: &str, shape: &[i16], weights: &[i16]) {
    for (mode, &found) in weights.iter().enumerate() {
        let expected = products(noise(mode, 0).into(), mode, shape) >> shift(mode);
        same(found, expected.clamp(-32768, 32767) as i16, case, mode);
    }
}

macro_rules! analysis {
    ($type:ty, $n:expr, $d:expr, $m:expr) => {
        filled!(mode < $m, [[0 as $type; $d]; $n] => filled!(point < $n, [0 as $type; $d] =>
            filled!(axis < $d, 0 as $type => noise(mode, point * $d + axis + 1) as $type)))
    };
}

macro_rules! projection {
    ($($n:literal x $d:literal x $m:literal),*) => {$({
        const CASE: &str = concat!("projection ", $n, "x", $d, "x", $m);
        static INTEGER: LinearProjector<i16, $n, $d, $m> = LinearProjector::new(Analysis::from_i16(
            analysis!(i16, $n, $d, $m),
            filled!(mode < $m, 0 => noise(mode, 0) as i32),
            filled!(mode < $m, 0 => shift(mode)),
        ));
        in_integers(
            [$n * $d, $m],
            &|shape, out| {
                INTEGER.project(shape.as_chunks().0.try_into().unwrap(), out.try_into().unwrap());
            },
            &|shape, weights| check_weights(CASE, shape, weights),
        );
        if cfg!(target_abi = "eabihf") {
            static FLOAT: LinearProjector<f32, $n, $d, $m> =
                LinearProjector::new(Analysis::from_f32(analysis!(f32, $n, $d, $m), [0.0; $m]));
            let shape = black_box(from_fn(|at| [f32::from(input(3, at)) / 777.0; $d]));
            let mut weights = [0.0; $m];
            FLOAT.project(&shape, &mut weights);
            check_floats(CASE, false, shape.as_flattened(), &weights);
        }
    })*};
}

/// A tree that hangs from its last point. Unless `plain`, one link has an axis.
const fn link(point: usize, points: usize, plain: bool) -> Link {
    let later = points - 1 - point;
    if later == 0 {
        return Link::Cartesian;
    }
    let centre = (point + 1 + noise(point, 77) as u16 as usize % later) as u16;
    if !plain && point == 0 {
        return Link::Relative { centre: 1, axis: 2 };
    }
    Link::Polar { centre }
}

#[inline(never)]
fn check_hybrid(case: &str, plain: bool, turn_bits: u32, weights: &[i16], shape: &[i16]) {
    const MOST: usize = 32;
    let points = shape.len() / 2;
    let steps: [Step; MOST] = from_fn(|at| {
        let point = (points - 1).saturating_sub(at);
        let link = link(point, points, plain);
        Step {
            point: point as u16,
            link,
        }
    });
    let sums: [_; MOST] = from_fn(|point| from_fn(|axis| sum(2 * point + axis, weights)));
    let mut expected = [[0; 2]; MOST];
    for &step in &steps[..points] {
        let (point, [first, second]) = (usize::from(step.point), sums[usize::from(step.point)]);
        match step.link.centre() {
            // Where `pliant emit` has ruled out overflow, a tree's kernel wraps.
            Some(centre) if plain => {
                let link = export::from_polar(first >> 16, (second as u32) << (32 - turn_bits));
                expected[point] =
                    from_fn(|axis| i16::wrapping_add(expected[centre][axis], link[axis] as i16));
            }
            _ => export::place_integer_point(step, [16, turn_bits], [first, second], &mut expected),
        }
    }
    same(shape, expected[..points].as_flattened(), case, 0);
}

/// Compares a model with `reference`, which is given each row's terms in turn, the mean's first. Small
/// whole weights make sums exact in any order.
#[inline(never)]
fn check_float_model<const N: usize, const D: usize, const M: usize>(
    case: &str,
    model: &impl ShapeModel<N, D, M, Scalar = f32>,
    reference: impl Fn(&dyn Fn(usize, usize) -> f32, &mut [[f32; D]; N]),
) {
    let weights = black_box(from_fn(|at| f32::from(input(3, at) / 8192)));
    let [mut found, mut expected] = [[[0.0; D]; N]; 2];
    model.generate(&weights, &mut found);
    let term = |row, column: usize| {
        f32::from(noise(row, column)) * column.checked_sub(1).map_or(1.0, |mode| weights[mode])
    };
    reference(&term, &mut expected);
    same(found.as_flattened(), expected.as_flattened(), case, 0);
}

#[inline(never)]
fn place_hybrid(
    term: &dyn Fn(usize, usize) -> f32,
    modes: usize,
    plain: bool,
    shape: &mut [[f32; 2]],
) {
    for point in (0..shape.len()).rev() {
        shape[point] = from_fn(|axis| {
            (0..=modes)
                .map(|column| term(2 * point + axis, column))
                .sum()
        });
        let step = Step {
            point: point as u16,
            link: link(point, shape.len(), plain),
        };
        export::polar::place_point(step, shape);
    }
}

macro_rules! hybrid {
    ($($n:literal x $m:literal: $plain:literal),*) => {$({
        const TURN_BITS: u32 = 24 + $n % 7;
        const CASE: &str = concat!("hybrid ", $n, "x", $m);
        const LINKS: [Link; $n] = filled!(point < $n, Link::Cartesian => link(point, $n, $plain));
        static MODEL: Hybrid<i16, $n, $m, $n> =
            Hybrid::new(table!(from_i16, i16, $n, 2, $m), LINKS, 1.0, TURN_BITS);
        in_integers(
            [$m, $n * 2],
            &|weights, out| MODEL.generate(weights.try_into().unwrap(), points(out)),
            &|weights, shape| {
                check_hybrid(CASE, $plain, TURN_BITS, weights, shape);
            },
        );
        static FLOAT: Hybrid<f32, $n, $m, $n> =
            Hybrid::new(table!(from_f32, f32, $n, 2, $m), LINKS, 1.0, 0);
        check_float_model(CASE, &FLOAT, |term, shape| place_hybrid(term, $m, $plain, shape));
    })*};
}

/// Pairs that start from both ends, and then two landmarks on the midline.
const fn pair(index: usize, landmarks: usize) -> [u16; 2] {
    let (near, far) = (index as u16, (landmarks - 1 - index) as u16);
    match index {
        _ if index + 1 >= landmarks / 2 => [near; 2],
        _ if index.is_multiple_of(3) => [far, near],
        _ => [near, far],
    }
}

const fn is_antisymmetric(mode: usize, modes: usize, count: usize) -> bool {
    (11 * mode + 1) % modes < count
}

#[inline(never)]
fn check_mirrored(case: &str, dims: usize, antisymmetric: &[bool], weights: &[i16], shape: &[i16]) {
    let landmarks = shape.len() / dims;
    for row in 0..(landmarks / 2 + 1) * dims {
        let (axis, cells): (_, [_; 120]) = (row % dims, from_fn(|at| noise(row, at + 1)));
        let expected =
            export::mirrored_coordinates(axis, (noise(row, 0), &cells), antisymmetric, weights);
        let [own, image] = pair(row / dims, landmarks).map(|at| usize::from(at) * dims + axis);
        same(shape[image], expected[1], case, row);
        if own != image {
            same(shape[own], expected[0], case, row);
        }
    }
}

#[inline(never)]
fn place_mirrored(
    term: &dyn Fn(usize, usize) -> f32,
    antisymmetric: &[bool],
    dims: usize,
    shape: &mut [f32],
) {
    let landmarks = shape.len() / dims;
    for row in 0..(landmarks / 2 + 1) * dims {
        for (landmark, side) in pair(row / dims, landmarks).into_iter().zip([1.0, -1.0]) {
            let signed = |(mode, &flips)| term(row, mode + 1) * if flips { side } else { 1.0 };
            let sum = term(row, 0) + antisymmetric.iter().enumerate().map(signed).sum::<f32>();
            shape[usize::from(landmark) * dims + row % dims] =
                if row % dims == 0 { side * sum } else { sum };
        }
    }
}

macro_rules! mirrored {
    ($($n:literal x $d:literal x $m:literal: $a:literal),*) => {$({
        const CASE: &str = concat!("mirrored ", $n, "x", $d, "x", $m, ", ", $a, " antisymmetric");
        const PAIRS: usize = $n / 2 + 1;
        const ODD: [bool; $m] = filled!(mode < $m, false => is_antisymmetric(mode, $m, $a));
        const LANDMARKS: [[u16; 2]; PAIRS] = filled!(index < PAIRS, [0; 2] => pair(index, $n));
        static MODEL: Mirrored<i16, $n, $d, $m, PAIRS, $a> =
            Mirrored::from_i16(rows!(i16, PAIRS, $d, $m), LANDMARKS, ODD, 1.0);
        in_integers(
            [$m, $n * $d],
            &|weights, out| MODEL.generate(weights.try_into().unwrap(), points(out)),
            &|weights, shape| check_mirrored(CASE, $d, &ODD, weights, shape),
        );
        if cfg!(target_abi = "eabihf") || $n == 6 {
            static FLOAT: Mirrored<f32, $n, $d, $m, PAIRS, $a> =
                Mirrored::from_f32(rows!(f32, PAIRS, $d, $m), LANDMARKS, ODD, 1.0);
            check_float_model(CASE, &FLOAT, |term, shape| place_mirrored(term, &ODD, $d, shape.as_flattened_mut()));
        }
    })*};
}

// The sizes straddle each kernel's choices: rows left over after its tiles, odd rows and columns,
// and the column counts at which it changes strategy or starts to loop.
fn main() {
    check_products();
    send_point_digest();
    linear!(1 x 2 x 1, 1 x 3 x 2, 3 x 3 x 3, 5 x 3 x 4, 33 x 2 x 5, 4 x 2 x 6, 80 x 2 x 7);
    linear!(23 x 3 x 8, 5 x 3 x 9, 9 x 3 x 10, 12 x 2 x 11, 7 x 3 x 12, 13 x 2 x 13, 14 x 2 x 16);
    linear!(5 x 2 x 17, 3 x 3 x 18, 6 x 2 x 21, 11 x 2 x 24, 7 x 3 x 33, 3 x 3 x 256);
    projection!(1 x 2 x 1, 1 x 3 x 3, 4 x 2 x 9, 7 x 3 x 13, 80 x 2 x 7, 33 x 3 x 8, 68 x 2 x 16);
    projection!(170 x 2 x 7, 341 x 3 x 3, 511 x 2 x 3, 512 x 2 x 2);
    mirrored!(2 x 2 x 1: 0, 4 x 2 x 1: 1, 4 x 2 x 2: 1, 4 x 2 x 2: 2, 4 x 2 x 3: 3, 4 x 2 x 4: 2);
    mirrored!(4 x 2 x 6: 3, 4 x 2 x 6: 6, 4 x 2 x 7: 1, 6 x 2 x 7: 2, 80 x 2 x 7: 3, 4 x 2 x 9: 4);
    mirrored!(8 x 2 x 16: 7, 4 x 2 x 40: 9, 4 x 3 x 1: 1, 6 x 3 x 4: 0, 6 x 3 x 6: 3, 4 x 3 x 7: 3);
    mirrored!(2 x 2 x 120: 50, 2 x 3 x 80: 33, 2 x 3 x 81: 20);
    hybrid!(1 x 1: true, 2 x 2: true, 10 x 7: true, 21 x 8: true, 24 x 13: true, 6 x 4: false);
}
