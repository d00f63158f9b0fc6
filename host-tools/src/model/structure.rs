//! Which points of a hybrid turn about which (Heap and Hogg, section 4).

use pliant::export::{Link, Step, bones, complex_product, polar};
use serde::{Deserialize, Serialize};

use crate::geometry::{points, points_mut};
use crate::{Error, Result};

/// The joints of a model. A model that is not a hybrid has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Structure {
    /// For each landmark and then each hidden pivot, its joint, or `None` if it is Cartesian.
    pub joints: Vec<Option<Joint>>,
    /// The pivots that no landmark marks.
    pub pivots: Vec<Pivot>,
}

/// What one polar point turns about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    /// The centre point.
    pub centre: usize,
    /// In 2-D, the point at angle zero; without one, angles are from the x axis.
    pub axis: Option<usize>,
    /// In 2-D, the middle of the angle's range in radians. Angles are measured within ±π of it.
    pub middle: f64,
    /// In 3-D, the bone's [rest rotation](pliant::export::bones) as a quaternion `[w, x, y, z]`.
    pub rest: Option<[f64; 4]>,
}

impl Joint {
    /// A joint whose range is not known yet.
    pub fn new(centre: usize, axis: Option<usize>) -> Self {
        Self {
            centre,
            axis,
            middle: 0.0,
            rest: None,
        }
    }

    /// The joint as the device crate names it.
    pub fn link(&self) -> Link {
        let index = |point: usize| u16::try_from(point).unwrap_or(u16::MAX);
        let centre = index(self.centre);
        match self.axis.map(index) {
            None => Link::Polar { centre },
            Some(axis) => Link::Relative { centre, axis },
        }
    }
}

/// A pivot in the plane that no landmark marks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pivot {
    /// Landmarks and factors. Read as complex numbers, their products sum to the pivot.
    pub terms: Vec<(usize, [f64; 2])>,
}

impl Structure {
    /// Each point's link, as the device crate names it.
    pub fn links(&self) -> Vec<Link> {
        let link = |joint: &Option<Joint>| joint.as_ref().map_or(Link::Cartesian, Joint::link);
        self.joints.iter().map(link).collect()
    }

    /// Each point's centre, if it is polar.
    pub(crate) fn centres(&self) -> impl ExactSizeIterator<Item = Option<usize>> + Clone {
        self.joints.iter().map(|joint| Some(joint.as_ref()?.centre))
    }

    /// Each polar point with its centre.
    pub fn bones(&self) -> impl Iterator<Item = [usize; 2]> {
        let joints = self.joints.iter().enumerate();
        joints.filter_map(|(point, joint)| Some([joint.as_ref()?.centre, point]))
    }

    /// Each point's rest rotation, which is none at all unless it ends a 3-D bone.
    pub fn rests(&self) -> Vec<[f64; 4]> {
        let rest = |joint: &Option<Joint>| joint.as_ref().and_then(|joint| joint.rest);
        self.joints
            .iter()
            .map(|joint| rest(joint).unwrap_or([1.0, 0.0, 0.0, 0.0]))
            .collect()
    }

    /// Copies `landmarks` to the start of `out`, and places the hidden pivots after them.
    pub fn add_pivots<const D: usize>(&self, landmarks: &[[f64; D]], out: &mut [[f64; D]]) {
        let (visible, hidden) = out.split_at_mut(landmarks.len());
        visible.copy_from_slice(landmarks);
        for (out, pivot) in hidden.iter_mut().zip(&self.pivots) {
            *out = [0.0; D];
            for &(landmark, factor) in &pivot.terms {
                let term =
                    complex_product(factor, [landmarks[landmark][0], landmarks[landmark][1]]);
                out.iter_mut()
                    .zip(term)
                    .for_each(|(sum, term)| *sum += term);
            }
        }
    }
}

/// The order in which `links` are decoded. A cycle is an error that names its landmarks.
pub(crate) fn decoding_order(links: &[Link], names: &[String]) -> Result<Vec<Step>> {
    let (mut steps, mut placed) = (vec![Step::BLANK; links.len()], vec![false; links.len()]);
    match pliant::export::decoding_order(links, &mut steps, &mut placed) {
        Ok(()) => Ok(steps),
        Err(pliant::Error::Cycle) => {
            let cycle: Vec<_> = find_cycle(links, &placed)
                .map(|point| landmark_label(names, point))
                .collect();
            Err(Error::new(format!("these landmarks depend on each other in a cycle: {}", cycle.join(" → ")))
                .with_help("a landmark's centre and axis points must be placed before it, so leave one of these Cartesian"))
        }
        Err(error) => Err(Error::new(error.to_string())),
    }
}

/// Follows unplaced points until one comes round again, and returns that loop.
fn find_cycle(links: &[Link], placed: &[bool]) -> impl Iterator<Item = usize> {
    let mut path = Vec::new();
    let mut next = placed.iter().position(|placed| !placed);
    while let Some(point) = next {
        let earlier = path.iter().position(|&seen| seen == point);
        path.push(point);
        if let Some(start) = earlier {
            path.drain(..start);
            break;
        }
        let needs = [links[point].centre(), links[point].axis()];
        next = needs.into_iter().flatten().find(|&needed| !placed[needed]);
    }
    path.into_iter()
}

/// A structure made ready to turn many shapes into parameters.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub(crate) steps: Vec<Step>,
    pub(crate) rests: Vec<[f64; 4]>,
    middles: Vec<f64>,
}

impl Chart {
    pub(crate) fn new(structure: &Structure) -> Result<Self> {
        let middle = |joint: &Option<Joint>| joint.as_ref().map_or(0.0, |joint| joint.middle);
        Ok(Self {
            steps: decoding_order(&structure.links(), &[])?,
            rests: structure.rests(),
            middles: structure.joints.iter().map(middle).collect(),
        })
    }

    /// Replaces aligned coordinates by parameters: the paper's mapping P.
    pub(crate) fn measure<const D: usize>(&self, shape: &mut [[f64; D]]) {
        if self.steps.is_empty() {
            return;
        }
        let out = shape.as_flattened_mut();
        let coordinates = out.to_vec();
        if D == 3 {
            let rest = |point: usize| self.rests.get(point).copied();
            let mut frames = self.rests.clone();
            bones::measure(
                &self.steps,
                rest,
                points(&coordinates),
                points_mut(out),
                &mut frames,
            );
            return;
        }
        for step in &self.steps {
            let point = usize::from(step.point);
            let middle = self.middles[point];
            if let Some([radius, angle]) =
                polar::measure(point, step.link, middle, points(&coordinates))
            {
                points_mut(out)[point] = [radius, middle + angle];
            }
        }
    }
}

/// What to call a landmark in a message: its name if it has one, or else its number.
pub(crate) fn landmark_label(names: &[String], landmark: usize) -> String {
    names
        .get(landmark)
        .map_or_else(|| landmark.to_string(), |name| format!("{name:?}"))
}
