//! An integer mirrored model against the whole table that it stands for.

use pliant::export::Mirrored;
use proptest::array::{uniform2, uniform3, uniform5};
use proptest::prelude::*;

const PAIRS: [[u16; 2]; 2] = [[3, 1], [0, 2]];
const ANTISYMMETRIC: [bool; 5] = [true, false, true, true, false];

type Rows = [[(i16, [i16; 5]); 3]; 2];

fn rows() -> impl Strategy<Value = Rows> {
    uniform2(uniform3((any::<i16>(), uniform5(-4000i16..4000))))
}

fn model(rows: Rows) -> Mirrored<i16, 4, 3, 5, 2, 3> {
    Mirrored::from_i16(rows, PAIRS, ANTISYMMETRIC, 1.0)
}

/// The image is the reflection of the landmark in the shape whose antisymmetric weights are negated.
fn reference(rows: &Rows, weights: [i16; 5]) -> [[f64; 3]; 4] {
    let mut shape = [[0.0; 3]; 4];
    for (rows, pair) in rows.iter().zip(PAIRS) {
        for (landmark, side) in pair.into_iter().zip([1.0, -1.0]) {
            for (axis, (mean, row)) in rows.iter().enumerate() {
                let term = |mode: usize| {
                    let sign = if ANTISYMMETRIC[mode] { side } else { 1.0 };
                    sign * f64::from(row[mode]) * f64::from(weights[mode]) / 65536.0
                };
                // A table's mean carries half a unit for rounding.
                let value = f64::from(*mean) / 2.0 - 0.5 + (0..5).map(term).sum::<f64>();
                shape[usize::from(landmark)][axis] = if axis == 0 { side * value } else { value };
            }
        }
    }
    shape
}

proptest! {
    #[test]
    fn shapes_are_within_two_units(rows in rows(), weights in any::<[i16; 5]>()) {
        let mut shape = [[0; 3]; 4];
        model(rows).generate(&weights, &mut shape);
        for (at, expected) in reference(&rows, weights).as_flattened().iter().enumerate() {
            prop_assert!((f64::from(shape.as_flattened()[at]) - expected).abs() <= 2.0);
        }
    }

    #[test]
    fn symmetric_weights_give_exact_symmetry(rows in rows(), [a, b] in any::<[i16; 2]>()) {
        let mut shape = [[0; 3]; 4];
        model(rows).generate(&[0, a, 0, 0, b], &mut shape);
        for [own, image] in PAIRS {
            let [x, y, z] = shape[usize::from(own)];
            prop_assert_eq!(shape[usize::from(image)], [-x, y, z]);
        }
    }
}
