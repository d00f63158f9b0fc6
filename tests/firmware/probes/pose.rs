//! Placing shapes.

use core::ops::Mul;

use firmware::{Probes, probes};
use nalgebra::Point3;
use pliant::{IntegerPose, Pose};

type Planar = Pose<f32, 2>;
type Spatial = Pose<f32, 3>;

pub const INTEGER: Probes = probes![
    IntegerPose::planar,
    IntegerPose::spatial,
    IntegerPose::<2>::scale,
    IntegerPose::<3>::translation,
    IntegerPose::angle,
    IntegerPose::<2>::apply,
    IntegerPose::<3>::apply,
];

pub const FLOAT: Probes = probes![
    Planar::planar,
    Planar::angle,
    Planar::apply,
    Planar::inverse,
    Planar::then,
    Planar::between,
    Planar::nearest_rotation,
    Spatial::spatial,
    Spatial::quaternion,
    Spatial::apply,
    Spatial::inverse,
    Spatial::then,
    Spatial::between,
    Spatial::nearest_rotation,
    <&Spatial as Mul<Point3<f32>>>::mul,
];
