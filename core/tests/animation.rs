//! Blends, easing and random weights, against plain `f64` arithmetic.

use pliant::animate::{Random, blend, ease};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ONE: f64 = 8192.0;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn integer_blends_round_and_saturate(from: i16, to: i16, amount: i16) {
        let exact = f64::from(from) + f64::from(amount) / ONE * (f64::from(to) - f64::from(from));
        let [found] = blend(&[from], &[to], amount);
        prop_assert!((f64::from(found) - exact.clamp(-32768.0, 32767.0)).abs() <= 0.5);
    }

    #[test]
    fn blends_end_exactly_on_their_poses(from in -4.0f32..4.0, to in -4.0f32..4.0, a: i16, b: i16) {
        prop_assert_eq!([0.0, 1.0].map(|amount| blend(&[from], &[to], amount)), [[from], [to]]);
        prop_assert_eq!([0, 8192].map(|amount| blend(&[a], &[b], amount)), [[a], [b]]);
    }
}

#[test]
fn the_widest_blend_does_not_overflow() {
    let (from, to) = ([i16::MIN, i16::MAX], [i16::MAX, i16::MIN]);
    assert_eq!(blend(&from, &to, i16::MAX), to);
    assert_eq!(blend(&from, &to, i16::MIN), from);
}

#[test]
fn easing_follows_the_cubic_for_every_amount() {
    for amount in i16::MIN..=i16::MAX {
        let t = (f64::from(amount) / ONE).clamp(0.0, 1.0);
        let exact = t * t * (3.0 - 2.0 * t);
        assert!((f64::from(ease(amount)) - exact * ONE).abs() <= 1.0);
        assert!((f64::from(ease(f32::from(amount) / 8192.0)) - exact).abs() < 1e-6);
    }
    assert_eq!(ease(f32::NAN), 0.0);
}

#[test]
fn random_weights_are_nearly_normal_and_independent() {
    const DRAWS: u32 = 20_000;
    let mut one_sequence = Random::new(0);
    let in_turn = (0..DRAWS).map(|_| one_sequence.weights(1.0));
    let by_seed = (0..DRAWS).map(|seed| Random::new(seed).weights(1.0));
    for draws in [in_turn.collect::<Vec<[f32; 2]>>(), by_seed.collect()] {
        let mean = |of: fn([f32; 2]) -> f32| {
            draws.iter().map(|&pair| of(pair)).sum::<f32>() / DRAWS as f32
        };
        assert!(mean(|[a, _]| a).abs() < 0.03);
        assert!((mean(|[a, _]| a * a) - 1.0).abs() < 0.03);
        assert!(mean(|[a, b]| a * b).abs() < 0.03);
        // A normal distribution has 68.3% within one deviation, and a uniform one 57.7%.
        assert!((mean(|[a, _]| f32::from(a.abs() < 1.0)) - 0.683).abs() < 0.025);
        assert!(draws.as_flattened().iter().all(|value| value.abs() <= 3.0));
    }
}

#[test]
fn a_seed_gives_the_same_weights_in_both_number_types() {
    for spread in [0i16, 2048, 8192, i16::MAX] {
        let integers: [i16; 200] = Random::new(9).weights(spread);
        let floats: [f32; 200] = Random::new(9).weights(f32::from(spread) / 8192.0);
        for (integer, float) in integers.into_iter().zip(floats) {
            assert!((f32::from(integer) - 8192.0 * float).abs() <= 0.51);
            assert!(float.abs() <= 3.0);
        }
    }
    assert_eq!(Random::new(9).weights(f32::NAN), [0.0; 4]);
}
