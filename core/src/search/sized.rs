//! Search with its sizes in its types.

use super::finding::{Edge, Finding, Polarity, Start};
use super::frame::Frame;
use super::locate::{Answer, locate, scratch_len};
use super::tables::{Direction, Tables};
use crate::model::view::View;

/// Finds a model of `N` landmarks and `M` modes in frames, with `P` probes and `W` words of
/// scratch on the stack. `pliant emit` writes one as `SEARCH`.
#[derive(Debug)]
pub struct Search<'a, const N: usize, const M: usize, const P: usize, const W: usize> {
    view: &'a View<'a, 2>,
    tables: Tables<'a>,
}

/// What a [`Search`] saw last. `pliant emit` names the type `Location`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location<const N: usize, const M: usize, const P: usize> {
    /// Found or not, the quality and the pose.
    pub verdict: Finding,
    /// In standard deviations.
    pub weights: [f32; M],
    /// The model's landmarks, in pixels.
    pub shape: [[f32; 2]; N],
    /// The edges that were seen, in the order of their landmarks. A gauge measures these.
    pub edges: heapless::Vec<Edge, P>,
}

impl<const N: usize, const M: usize, const P: usize> Location<N, M, P> {
    /// Nothing seen yet.
    pub const fn new() -> Self {
        Self {
            verdict: Finding::NOTHING,
            weights: [0.0; M],
            shape: [[0.0; 2]; N],
            edges: heapless::Vec::new(),
        }
    }

    /// Where a landmark's edge was seen, if it was.
    pub fn edge(&self, landmark: usize) -> Option<[f32; 2]> {
        let is_wanted = |edge: &&Edge| usize::from(edge.landmark) == landmark;
        self.edges.iter().find(is_wanted).map(|edge| edge.position)
    }
}

impl<const N: usize, const M: usize, const P: usize> Default for Location<N, M, P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, const N: usize, const M: usize, const P: usize, const W: usize> Search<'a, N, M, P, W> {
    /// Joins a model to its tables.
    ///
    /// # Panics
    /// While compiling a static, if the tables do not fit the sizes.
    #[doc(hidden)]
    pub const fn new(view: &'a View<'a, 2>, tables: Tables<'a>) -> Self {
        assert!(tables.probes.len() == P, "there must be P probes");
        assert!(
            view.landmarks == N && view.modes() == M && W >= scratch_len(view, P),
            "the tables do not fit their sizes: run `pliant emit` again"
        );
        if let Some(profiles) = tables.profiles {
            let needed = P * profiles.strides.len();
            assert!(
                profiles.windows.len() == needed,
                "each level needs a window a probe"
            );
        }
        let (mut index, mut last) = (0, 0);
        while index < P {
            let probe = tables.probes[index];
            assert!(
                last <= probe.landmark && (probe.landmark as usize) < N,
                "probes must follow the landmarks' order"
            );
            if let Direction::Across(from, to) = probe.direction {
                assert!(
                    (from as usize) < N && (to as usize) < N,
                    "a chord must join landmarks"
                );
            }
            (index, last) = (index + 1, probe.landmark);
        }
        Self { view, tables }
    }

    /// The same search, for plain edges of one polarity only. Profiles ignore it.
    #[must_use]
    pub const fn with_polarity(&self, polarity: Polarity) -> Self {
        let mut tables = self.tables;
        tables.polarity = Some(polarity);
        Self {
            view: self.view,
            tables,
        }
    }

    /// Looks for the object in `frame`, updates `location`, and says whether it was found.
    #[must_use = "the location means nothing unless the object was found"]
    pub fn locate(
        &self,
        frame: &Frame<'_>,
        start: Start<'_>,
        location: &mut Location<N, M, P>,
    ) -> bool {
        let Location {
            verdict,
            weights,
            shape,
            edges,
        } = location;
        edges.clear();
        let answer = Answer {
            verdict,
            weights,
            shape,
        };
        // There is room for an edge from every probe.
        let keep = &mut |edge| edges.push(edge).unwrap_or_default();
        locate(
            self.view,
            &self.tables,
            frame,
            start,
            answer,
            &mut [0; W],
            keep,
        )
        .is_ok()
            && verdict.found
    }
}
