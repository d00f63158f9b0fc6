//! Sine, cosine and arctangent in integers. An angle is a `u32` in which 2³² is one turn.

/// Chords of the sine at 256 steps a turn, running on for a quarter turn so that cosines need no
/// wrap. An entry's lower half is its chord's slope, and the entry plus that slope times a 15-bit
/// fraction of the step is the sine in Q31.
pub static SINES: [i32; 320] = {
    /// The sine in Q15. Chords lie inside the circle, so a table a little too large halves their error.
    const fn sine(step: usize) -> f64 {
        let x = (step % 256) as f64 * core::f64::consts::TAU / 256.0;
        let (mut sum, mut term, mut power) = (0.0, x, 1.0);
        while power < 60.0 {
            sum += term;
            term *= -x * x / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        (sum * 32769.0).clamp(-32767.0, 32767.0)
    }
    const fn nearest(value: f64) -> i32 {
        (value + 0.5f64.copysign(value)) as i32
    }

    let mut table = [0; 320];
    let mut step = 0;
    while step < table.len() {
        let start = nearest(sine(step));
        // The upper half is taken by rounding down, so the chord ends half a unit high.
        let slope = nearest(2.0 * (sine(step + 1) + 0.5 - start as f64));
        table[step] = (start << 16) + slope;
        step += 1;
    }
    table
};

/// Sine and cosine in Q15, within 1.1e-4.
#[inline(always)]
pub fn sine_cosine(angle: u32) -> (i32, i32) {
    let step = (angle >> 24) as usize;
    let fraction = ((angle << 8) >> 17) as i32;
    let (sine, cosine) = (SINES[step], SINES[step + 64]);
    (
        sine.wrapping_add(i32::from(sine as i16) * fraction) >> 16,
        cosine.wrapping_add(i32::from(cosine as i16) * fraction) >> 16,
    )
}

/// The vector of a length within ±2¹⁵, at an angle.
#[inline(always)]
pub fn from_polar(length: i32, angle: u32) -> [i32; 2] {
    let (sine, cosine) = sine_cosine(angle);
    [
        (length * cosine + (1 << 14)) >> 15,
        (length * sine + (1 << 14)) >> 15,
    ]
}

/// How far left an angle moves to make one turn 2³², if one turn is `2^turn_bits`.
#[inline(always)]
pub fn turn_shift(turn_bits: u32) -> u32 {
    turn_bits.wrapping_neg() % 32
}

/// A vector's length, within one unit, and its angle, within 2e-5 of a radian once it is 1,000
/// units long. Each coordinate must be within ±2¹⁶. The zero vector has angle zero.
pub fn to_polar([x, y]: [i32; 2]) -> (u32, u32) {
    /// `atan(2⁻ⁱ)`.
    static ANGLES: [u32; 7] = [
        536_870_912,
        316_933_406,
        167_458_907,
        85_004_756,
        42_667_331,
        21_354_465,
        10_679_838,
    ];
    /// The reciprocal of the iteration's growth, in Q32.
    const SHRINK: u64 = 2_608_237_621;
    /// `2³² / 2π / 2¹⁷`.
    const TURN_PER_TANGENT: i32 = 5215;
    // 2¹⁶ √2, grown by 1.65, leaves room for 13 bits of fraction.
    const FRACTION: u32 = 13;

    if x == 0 && y == 0 {
        return (0, 0);
    }
    let (mut x, mut y) = (x.wrapping_shl(FRACTION), y.wrapping_shl(FRACTION));
    let mut angle = 0u32;
    if x < 0 {
        (x, y, angle) = (x.wrapping_neg(), y.wrapping_neg(), 1 << 31);
    }
    // CORDIC: turn the vector towards the x axis by ever smaller shears.
    for (shift, &turn) in (0..ANGLES.len() as u32).zip(&ANGLES) {
        let (dx, dy) = (y.wrapping_shr(shift), x.wrapping_shr(shift));
        (x, y, angle) = if y > 0 {
            (
                x.wrapping_add(dx),
                y.wrapping_sub(dy),
                angle.wrapping_add(turn),
            )
        } else {
            (
                x.wrapping_sub(dx),
                y.wrapping_add(dy),
                angle.wrapping_sub(turn),
            )
        };
    }
    // What is left is under 1/64 of a radian, and so equals its tangent, here in Q17.
    let tangent = (y << 6).checked_div(x >> 11).unwrap_or(0);
    angle = angle.wrapping_add(tangent.wrapping_mul(TURN_PER_TANGENT) as u32);
    x = x.wrapping_add((y >> 8).wrapping_mul(tangent) >> 10);
    let length = ((u64::from(x as u32) * SHRINK) >> 32) as u32;
    ((length + (1 << (FRACTION - 1))) >> FRACTION, angle)
}

#[cfg(test)]
mod tests {
    use core::f64::consts::TAU;

    use super::*;

    const RADIANS: f64 = TAU / 4_294_967_296.0;

    #[test]
    fn sine_and_cosine_are_as_accurate_as_documented() {
        for angle in (0..=u32::MAX).step_by(9_973) {
            let (sine, cosine) = sine_cosine(angle);
            let (true_sine, true_cosine) = libm::sincos(f64::from(angle) * RADIANS);
            assert!(
                (f64::from(sine) / 32768.0 - true_sine).abs() < 1.1e-4,
                "{angle}"
            );
            assert!(
                (f64::from(cosine) / 32768.0 - true_cosine).abs() < 1.1e-4,
                "{angle}"
            );
        }
    }

    #[test]
    fn polar_form_is_as_accurate_as_documented() {
        let values = || (-65_536..=65_536).step_by(512);
        for (x, y) in values().flat_map(|x| values().map(move |y| (x, y))) {
            let (length, angle) = to_polar([x, y]);
            let true_length = libm::hypot(x.into(), y.into());
            assert!((f64::from(length) - true_length).abs() <= 1.0, "{x}, {y}");
            let error = f64::from(angle) * RADIANS - libm::atan2(y.into(), x.into());
            assert!(
                true_length < 1e3 || libm::remainder(error, TAU).abs() < 2e-5,
                "{x}, {y}"
            );
        }
    }
}
