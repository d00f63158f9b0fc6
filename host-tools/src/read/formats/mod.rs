//! A reader for each format of file. Where a file leaves something unsaid, they ask `guess`.

pub mod coco;
pub mod cvat;
pub mod dlib;
mod drawn;
pub mod holistic;
pub mod json;
pub mod labelme;
pub mod mask;
pub mod mediapipe;
pub mod numpy;
pub mod openpose;
pub mod pts;
pub mod slicer;
pub mod table;
pub mod tps;
pub mod workbook;
mod xml;
pub mod yolo;
