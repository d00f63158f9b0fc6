//! A reader for each format of file. Where a file leaves something unsaid, they ask `guess`.

pub mod coco;
pub mod dlib;
pub mod mask;
pub mod npy;
pub mod pts;
pub mod table;
pub mod tps;
pub mod yolo;
