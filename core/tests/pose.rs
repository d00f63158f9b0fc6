//! Poses, against `nalgebra`'s own transforms.

use nalgebra::{Point2, Point3, Quaternion, Similarity2, Similarity3, UnitQuaternion};
use pliant::{Error, Freedom, IntegerPose, Pose};
use proptest::array::{uniform2, uniform3, uniform4, uniform5};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - b).powi(2))
        .sum::<f64>()
        .sqrt()
}

fn assert_close_or_saturated<const D: usize>(found: [i16; D], exact: [f64; D], from: [i16; D]) {
    let reach = distance(&exact, &from.map(f64::from));
    for (found, exact) in found.into_iter().zip(exact) {
        let error = f64::from(found) - exact.clamp(-32768.0, 32767.0);
        assert!(error.abs() <= 1.0 + 2e-4 * reach, "{found} against {exact}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_planar_pose_is_recovered(
        shape in uniform5(uniform2(-5.0..5.0f64)), scale in 0.01..100.0, angle in -3.1..3.1, shift in uniform2(-99.0..99.0f64),
    ) {
        let truth = Similarity2::new(shift.into(), angle, scale);
        let mut moved = shape.map(|point| (truth * Point2::from(point)).into());
        moved[1] = [f64::NAN; 2];
        let pose = Pose::between(&shape, &moved, &[2.0, 0.0, 0.5], Freedom::Similarity).unwrap();
        prop_assert!((pose.angle() - angle).abs() < 1e-9 && (pose.scale - scale).abs() < 1e-9);
        prop_assert!((&pose * Point2::from(shape[1]) - truth * Point2::from(shape[1])).norm() < 1e-8);
    }

    #[test]
    fn a_spatial_pose_is_recovered(
        shape in uniform5(uniform3(-5.0..5.0f64)), scale in 0.01..100.0, [w, x, y, z] in uniform4(-1.0..1.0f64), shift in uniform3(-99.0..99.0f64),
    ) {
        let rotation = UnitQuaternion::from_quaternion(Quaternion::new(w, x, y, z));
        let truth = Similarity3::from_parts(shift.into(), rotation, scale);
        let moved = shape.map(|point| (truth * Point3::from(point)).into());
        let found = Pose::between(&shape, &moved, &[], Freedom::Similarity).unwrap();
        for pose in [found, Pose::spatial(scale, [w, x, y, z], shift), Pose::spatial(scale, found.quaternion(), shift)] {
            prop_assert!(distance(shape.map(|point| pose.transform(point)).as_flattened(), moved.as_flattened()) < 1e-8);
            prop_assert!(distance(&pose.then(&found.inverse()).transform(shape[0]), &shape[0]) < 1e-8);
        }
    }

    #[test]
    fn a_mirror_image_is_never_matched_by_reflection(shape in uniform5(uniform3(-5.0..5.0f64))) {
        let mirrored = shape.map(|[x, y, z]| [-x, y, z]);
        let pose = Pose::between(&shape, &mirrored, &[], Freedom::Rigid).unwrap();
        prop_assert!((pose.matrix().determinant() - 1.0).abs() < 1e-9 && pose.scale == 1.0);
    }

    #[test]
    fn integer_poses_follow_the_exact_ones(
        point: [i16; 3], scale: u32, smaller in 0..32, angle: u16, quaternion: [i16; 4], shift: [i16; 3],
    ) {
        let scale = (scale >> 1) >> smaller;
        let (factor, [x, y, _], [dx, dy, _]) = (f64::from(scale) / 65536.0, point, shift);
        let radians = f64::from(angle) * std::f64::consts::TAU / 65536.0;
        let exact = Pose::planar(factor, radians, [dx.into(), dy.into()]).transform([x.into(), y.into()]);
        assert_close_or_saturated(IntegerPose::planar(scale, angle, [dx, dy]).transform([x, y]), exact, [dx, dy]);
        let exact = Pose::spatial(factor, quaternion.map(f64::from), shift.map(f64::from)).transform(point.map(f64::from));
        assert_close_or_saturated(IntegerPose::spatial(scale, quaternion, shift).transform(point), exact, shift);
    }
}

#[test]
fn points_that_fix_no_pose_are_an_error() {
    let good = [[0.0f32, 0.0], [1.0, 0.0], [0.0, 1.0]];
    let huge = [[3e38, 0.0], [-3e38, 0.0], [0.0, 3e38]];
    for bad in [
        [[0.1, 0.7]; 3],
        [[f32::NAN; 2]; 3],
        [[f32::INFINITY; 2]; 3],
        huge,
    ] {
        for (from, to) in [(good, bad), (bad, good)] {
            assert_eq!(
                Pose::between(&from, &to, &[], Freedom::Similarity),
                Err(Error::Degenerate)
            );
        }
    }
}
