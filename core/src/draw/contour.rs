//! An outline, as plain data.

/// Landmarks that follow one another along an outline. `pliant emit` writes them as `CONTOURS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Contour<'a> {
    /// Whether the last landmark joins the first.
    pub closed: bool,
    /// The landmarks' indices, in order.
    pub landmarks: &'a [u16],
}

impl Contour<'_> {
    /// The pairs of landmarks that the contour joins.
    ///
    /// ```
    /// let triangle = pliant::draw::Contour { closed: true, landmarks: &[4, 5, 6] };
    /// assert!(triangle.links().eq([[6, 4], [4, 5], [5, 6]]));
    /// ```
    #[inline]
    pub fn links(&self) -> impl Iterator<Item = [u16; 2]> {
        let (previous, rest) = match (self.closed, self.landmarks) {
            (true, all @ &[.., last]) => (last, all),
            (_, &[first, ref rest @ ..]) => (first, rest),
            (_, none) => (0, none),
        };
        Links { previous, rest }
    }
}

/// Written out, as iterator adapters cost a tenth of a frame at `opt-level = "z"`.
struct Links<'a> {
    previous: u16,
    rest: &'a [u16],
}

impl Iterator for Links<'_> {
    type Item = [u16; 2];

    #[inline(always)]
    fn next(&mut self) -> Option<[u16; 2]> {
        let (&next, rest) = self.rest.split_first()?;
        self.rest = rest;
        Some([core::mem::replace(&mut self.previous, next), next])
    }
}
