//! Search with its sizes in its types.

use super::{Answer, Direction, Edge, Frame, Polarity, Start, Tables, Verdict, locate};
use crate::ShapeModel;

/// Finds a model `S` of `N` landmarks and `M` modes in frames, with `P` probes and `W` numbers of
/// scratch on the stack. `pliant emit` writes one as `SEARCH`.
#[derive(Debug)]
pub struct Search<'a, S, const N: usize, const M: usize, const P: usize, const W: usize> {
    model: &'a S,
    tables: Tables<'a>,
}

/// What a [`Search`] saw last. `pliant emit` names the type `Location`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location<const N: usize, const M: usize, const P: usize> {
    /// Found or not, the quality and the pose.
    pub verdict: Verdict,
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
            verdict: Verdict::NOTHING,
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

impl<'a, S, const N: usize, const M: usize, const P: usize, const W: usize>
    Search<'a, S, N, M, P, W>
where
    S: ShapeModel<N, 2, M>,
{
    /// Joins a model to its tables.
    ///
    /// # Panics
    /// While compiling a static, if the tables do not fit the sizes.
    pub const fn new(model: &'a S, tables: Tables<'a>) -> Self {
        assert!(tables.probes.len() == P, "there must be P probes");
        assert!(W > super::scratch_len(N, M), "the scratch is too small");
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
        Self { model, tables }
    }

    /// The same search, for plain edges of one polarity only. Profiles ignore it.
    #[must_use]
    pub const fn with_polarity(&self, polarity: Polarity) -> Self {
        let mut tables = self.tables;
        tables.polarity = Some(polarity);
        Self {
            model: self.model,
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
        let keep = |edge| edges.push(edge).unwrap_or_default();
        let decoder = self.model.decoder();
        locate(
            &decoder,
            &self.tables,
            frame,
            start,
            answer,
            &mut [0.0; W],
            keep,
        )
        .is_ok()
            && verdict.found
    }
}
