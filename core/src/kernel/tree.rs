//! Which points are polar, about what, and the order in which they can be placed.

use crate::error::Error;

/// How one point of a hybrid is given (Heap and Hogg, section 4). Points are named by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u16)] // With `Step`'s, this fixes the layout that the assembly reads.
pub enum Link {
    /// By its coordinates.
    Cartesian,
    /// By its distance from a centre point, and its angle there from the x axis.
    Polar {
        /// The point that it turns about.
        centre: u16,
    },
    /// By its distance from a centre point, and its angle there from the direction of another point.
    Relative {
        /// The point that it turns about.
        centre: u16,
        /// The point at angle zero.
        axis: u16,
    },
}

impl Link {
    /// The point that this one turns about, if it is polar.
    pub const fn centre(self) -> Option<usize> {
        match self {
            Self::Cartesian => None,
            Self::Polar { centre } | Self::Relative { centre, .. } => Some(centre as usize),
        }
    }

    /// The point that the angle is measured from, if there is one.
    pub const fn axis(self) -> Option<usize> {
        match self {
            Self::Relative { axis, .. } => Some(axis as usize),
            _ => None,
        }
    }
}

/// One point and its link. A list of steps places every point after those that it depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Step {
    /// The point to place.
    pub point: u16,
    /// How it is given.
    pub link: Link,
}

impl Step {
    /// A value to fill a list with before [`decoding_order`] writes it.
    pub const BLANK: Self = Self {
        point: 0,
        link: Link::Cartesian,
    };
}

/// Writes a step for each of `links` to `steps`, each after its centre and its axis point.
/// `placed` is scratch, all `false` on entry; after a cycle it marks the points that are free of it.
///
/// # Errors
/// [`Error::BadLink`], [`Error::Cycle`], or [`Error::BufferTooSmall`] if the lengths differ.
pub const fn decoding_order(
    links: &[Link],
    steps: &mut [Step],
    placed: &mut [bool],
) -> Result<(), Error> {
    let points = links.len();
    if steps.len() != points || placed.len() != points || points > u16::MAX as usize {
        return Err(Error::BufferTooSmall);
    }
    let mut done = 0;
    while done < points {
        let done_before = done;
        // Sweeping up and then down orders a chain in one round, whichever end it hangs from.
        let mut visit = 0;
        while visit < 2 * points {
            let point = if visit < points {
                visit
            } else {
                2 * points - 1 - visit
            };
            visit += 1;
            if point >= points || placed[point] {
                continue;
            }
            match is_ready(links[point], placed) {
                Err(error) => return Err(error),
                Ok(true) if done < points => {
                    steps[done] = Step {
                        point: point as u16,
                        link: links[point],
                    };
                    placed[point] = true;
                    done += 1;
                }
                Ok(_) => {}
            }
        }
        if done == done_before {
            return Err(Error::Cycle);
        }
    }
    Ok(())
}

const fn is_ready(link: Link, placed: &[bool]) -> Result<bool, Error> {
    let (centre, axis) = match link {
        Link::Cartesian => return Ok(true),
        Link::Polar { centre } => (centre as usize, centre as usize),
        Link::Relative { centre, axis } if centre != axis => (centre as usize, axis as usize),
        Link::Relative { .. } => return Err(Error::BadLink),
    };
    if centre < placed.len() && axis < placed.len() {
        Ok(placed[centre] && placed[axis])
    } else {
        Err(Error::BadLink)
    }
}

/// A model's steps, known to place each of its `P` points once and to name no other.
#[derive(Clone, Debug)]
pub(crate) struct Order<const P: usize> {
    steps: [Step; P],
    is_tree: bool,
}

impl<const P: usize> Order<P> {
    /// For a model's constructor, where a bad topology stops the compiler.
    pub const fn new(links: &[Link; P]) -> Self {
        let mut steps = [Step::BLANK; P];
        match decoding_order(links, &mut steps, &mut [false; P]) {
            Ok(()) => {}
            Err(Error::Cycle) => {
                panic!("the model's polar points depend on each other in a circle")
            }
            Err(_) => {
                panic!("a link names a point that the model lacks, or has its axis at its centre")
            }
        }
        // The first step depends on nothing, so it is Cartesian.
        let mut polar = 1;
        while polar < P && matches!(steps[polar].link, Link::Polar { .. }) {
            polar += 1;
        }
        Self {
            steps,
            is_tree: polar == P,
        }
    }

    #[inline(always)]
    pub const fn steps(&self) -> &[Step; P] {
        &self.steps
    }

    #[inline(always)]
    pub const fn tree(&self) -> Option<Tree<'_, P>> {
        if self.is_tree {
            Some(Tree(&self.steps))
        } else {
            None
        }
    }
}

/// An [`Order`] of one Cartesian root and then only [`Link::Polar`], which the default search gives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree<'a, const P: usize>(&'a [Step; P]);

impl<const P: usize> Tree<'_, P> {
    #[inline(always)]
    pub fn steps(&self) -> &[Step; P] {
        self.0
    }
}
