//! Functions for the link check, which `tests/firmware/probes` lists.

/// Functions that the linker must keep whole. It cannot know their arguments, so what is true of
/// the linked code is true for every input.
pub struct Probes(pub &'static [*const ()]);

// SAFETY: the addresses are never followed.
unsafe impl Sync for Probes {}

/// Makes [`Probes`] of named functions, with their type parameters filled in.
///
/// A function that takes an `impl Trait` or returns an iterator needs a plain one around it.
#[macro_export]
macro_rules! probes {
    ($($function:expr),* $(,)?) => {
        $crate::Probes(&[$($function as *const ()),*])
    };
}
