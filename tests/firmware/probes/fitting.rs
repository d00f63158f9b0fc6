//! Fitting, tracking, measuring and packing. A model's kind is known only at run time, so each probe
//! reaches them all.

use firmware::{Probes, probes};
use pliant::Error;
use pliant::fit::{Coordinate, Fit, Fitter, Joints, Linkage};
use pliant::pack::{Packer, Unpacked};
use pliant::track::Tracker;

const SCRATCH: usize = 500;

pub const INTEGER: Probes = probes![
    keypoints::<i16, 2>,
    keypoints::<i16, 3>,
    measures::<i16, 2>,
    measures::<i16, 3>,
    Fit::<i16, 9, 2, 3>::is_mirrored,
    unpacks::<2>,
    unpacks::<3>,
    Tracker::<9, 2, 3, SCRATCH>::integer_heading,
];

pub const FLOAT: Probes = probes![
    keypoints::<f32, 2>,
    keypoints::<f32, 3>,
    measures::<f32, 2>,
    measures::<f32, 3>,
    Packer::<9, 2, 3, SCRATCH>::unpack::<[f32]>,
    Packer::<9, 3, 3, SCRATCH, 32>::unpack::<[f32; SCRATCH]>,
    Tracker::<9, 2, 3, SCRATCH>::heading,
];

type Tools<'a, const D: usize> = (
    &'a Fitter<'a, 9, D, 3, SCRATCH>,
    &'a mut Tracker<'a, 9, D, 3, SCRATCH>,
    &'a Packer<'a, 9, D, 3, SCRATCH>,
);

fn keypoints<T: Coordinate, const D: usize>(
    (fitter, tracker, packer): Tools<'_, D>,
    (points, time_step): (&[[T; D]; 9], T::Time),
    confidences: Option<&[T::Confidence; 9]>,
    fits: &mut [Fit<T, 9, D, 3>; 3],
    scratch: &mut [i32],
) -> Result<[u8; 20], Error> {
    fits[0] = fitter.fit(points, confidences, scratch)?;
    fits[1] = tracker.update(points, confidences, time_step, scratch)?;
    packer.pack(&fits[2], scratch)
}

fn unpacks<const D: usize>(
    packer: &Packer<'_, 9, D, 3, SCRATCH>,
    packet: &[u8],
    scratch: &mut [i32; SCRATCH],
) -> Result<Unpacked<i16, 9, D, 3>, Error> {
    packer.unpack(packet, scratch)
}

fn measures<'a, T: Coordinate, const D: usize>(
    joints: &'a Joints<'a, 9, D, 3, SCRATCH, 11>,
    fit: &Fit<T, 9, D, 3>,
    [from, to]: [usize; 2],
    (linkage, scratch): (&mut Linkage<'a, T, D, 11>, &mut [i32]),
) -> Option<(T::Angle, T::Length)> {
    *linkage = joints.of(fit, scratch).ok()?;
    linkage.angle(from).zip(linkage.length(from, to))
}
