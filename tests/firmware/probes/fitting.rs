//! Fitting, tracking, measuring and packing. A model's kind is known only at run time, so each probe
//! reaches them all.

use firmware::{Probes, probes};
use pliant::Error;
use pliant::export::{Kind, Pairs, Swaps};
use pliant::fit::{Coordinate, Fit, Fitter, Joints, Linkage};
use pliant::pack::{Packer, Unpacked};
use pliant::track::{Tracker, Trackers};

const SCRATCH: usize = 500;

pub const INTEGER: Probes = probes![
    keypoints::<i16, 2>,
    keypoints::<i16, 3>,
    measures::<i16, 2>,
    measures::<i16, 3>,
    subjects::<i16, 2>,
    subjects::<i16, 3>,
    details::<i16>,
    Kind::<2>::polynomial,
    Kind::<3>::polynomial,
    Kind::<2>::hybrid,
    Kind::<3>::skeleton,
    pairs::<2>,
    pairs::<3>,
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
    subjects::<f32, 2>,
    details::<f32>,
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

fn subjects<T: Coordinate, const D: usize>(
    trackers: &mut Trackers<'_, 9, D, 3, SCRATCH, 3>,
    (detections, time_step): (&[[[T; D]; 9]], T::Time),
    confidences: Option<&[[T::Confidence; 9]]>,
    scratch: &mut [i32],
) -> Result<(), Error> {
    core::hint::black_box(trackers.update(detections, confidences, time_step, scratch)?);
    Ok(())
}

fn details<T: Coordinate>(
    (fitter, fit): (&Fitter<'_, 9, 2, 3, SCRATCH>, &Fit<T, 9, 2, 3>),
    landmark: usize,
    (shape, scratch): (&mut [[T; 2]; 9], &mut [i32]),
) -> Option<(T, u16)> {
    *shape = fitter.model_shape(fit, scratch).ok()?;
    fit.uncertainty(landmark).zip(fit.swapped().last())
}

/// A fit reaches the code for swaps only through its model's table.
fn pairs<const D: usize>(pairs: &Pairs<[[u16; 2]; 4]>) -> &dyn Swaps<D> {
    pairs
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
    linkage
        .angle(from)
        .or(linkage.angle_between(from, to, from + 1))
        .zip(linkage.length(from, to))
}
