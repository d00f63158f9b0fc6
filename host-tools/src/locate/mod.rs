//! Runs the device's search on image files.
//!
//! ```
//! use pliant::search::Start;
//! use pliant_tools::locate::{Locator, Scene};
//! use pliant_tools::{synth, train};
//!
//! let parts = synth::Superellipses::default().sample(100, 1)?;
//! let model = train::train(&parts, &train::Options::default())?.model;
//!
//! let scene = Scene::default();
//! let outline = scene.place(parts.shapes.shape(0).as_chunks().0, 7)?;
//! let located = Locator::new(&model)?.locate(&scene.render(&outline, 7), Start::Anywhere);
//! assert!(located.verdict.found);
//! # Ok::<(), pliant_tools::Error>(())
//! ```

mod image;
mod learn;
mod locator;
mod overlay;
mod pairing;
mod scene;

pub use self::image::Image;
pub use learn::learn_appearance;
pub use locator::{Located, Locator, single};
pub use overlay::save_overlay;
pub use pairing::{Pairing, images_in};
pub use scene::Scene;
