//! Tells the format of a file by its name and its first bytes.

use std::io::Read;
use std::path::PathBuf;

use super::files::{extension, is_image};
use super::foreign::{self, Foreign};
use super::formats::{json, yolo};
use super::input::Input;
use super::limits::MAX_STREAMED_BYTES;
use super::{archive, text};
use crate::Result;

/// The extensions of the formats of text that are read.
pub const TEXTS: [&str; 10] = [
    "csv", "tsv", "trc", "fcsv", "tps", "pts", "json", "jsonl", "ndjson", "xml",
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    Table,
    Workbook,
    Tps,
    Pts,
    Coco,
    OpenPose,
    MediaPipe,
    Slicer,
    LabelMe,
    Cvat,
    /// With the YAML file that led to the labels, if one did.
    Yolo(Option<PathBuf>),
    Dlib,
    Npy,
    Npz,
    Mask,
    Foreign(&'static Foreign),
}

impl Format {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Workbook => "workbook",
            Self::Tps => "TPS file",
            Self::Pts => ".pts file",
            Self::Coco => "COCO file",
            Self::OpenPose => "OpenPose file",
            Self::MediaPipe => "JSON file",
            Self::Slicer => "Slicer file",
            Self::LabelMe => "LabelMe file",
            Self::Cvat => "CVAT file",
            Self::Yolo(_) => "YOLO file",
            Self::Dlib => "dlib file",
            Self::Npy => ".npy file",
            Self::Npz => ".npz file",
            Self::Mask => "image",
            Self::Foreign(_) => "unreadable file",
        }
    }

    /// The format that an input's extension settles.
    pub fn by_name(input: &Input) -> Option<Self> {
        match extension(&input.path).as_str() {
            "xlsx" | "xlsm" => Some(Self::Workbook),
            "npy" => Some(Self::Npy),
            "npz" => Some(Self::Npz),
            _ if is_image(&input.path) => Some(Self::Mask),
            other => Foreign::with_extension(other).map(Self::Foreign),
        }
    }

    pub fn of(input: &Input) -> Result<Self> {
        match Self::by_name(input) {
            Some(format) => Ok(format),
            None => Self::of_binary(input)?.map_or_else(|| Self::of_text(input), Ok),
        }
    }

    fn of_binary(input: &Input) -> Result<Option<Self>> {
        let mut start = Vec::new();
        let stream = input.open(MAX_STREAMED_BYTES)?;
        stream.take(16).read_to_end(&mut start)?;
        Ok(Some(match start[..] {
            [0x93, b'N', b'U', b'M', ..] => Self::Npy,
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Self::Mask,
            [0x1f, 0x8b, ..] => Self::Foreign(&foreign::ZIP),
            [b'P', b'K', 3, 4, ..] => {
                let archive = archive::open(input, MAX_STREAMED_BYTES)?;
                if archive.index_for_name("xl/workbook.xml").is_some() {
                    Self::Workbook
                } else if archive.file_names_raw().all(|it| it.ends_with(b".npy")) {
                    Self::Npz
                } else {
                    Self::Foreign(&foreign::ZIP)
                }
            }
            _ => return Ok(None),
        }))
    }

    fn of_text(input: &Input) -> Result<Self> {
        let start = text::start(input)?.trim_start().to_lowercase();
        if let Some(foreign) = Foreign::starting_with(&start) {
            return Ok(Self::Foreign(foreign));
        }
        let line = start.split(['\r', '\n']).next().unwrap_or("");
        let packed: String = start.split_whitespace().take(8).collect();
        let opens = |marks: &[&str]| marks.iter().any(|mark| packed.starts_with(mark));
        Ok(match extension(&input.path).as_str() {
            "fcsv" => Self::Slicer,
            _ if start.contains("# markups fiducial file") => Self::Slicer,
            "csv" | "tsv" | "trc" => Self::Table,
            "tps" => Self::Tps,
            "pts" => Self::Pts,
            "json" | "jsonl" | "ndjson" => Self::of_json(input)?,
            _ if opens(&["{\"", "[{", "[[", "[null"]) => Self::of_json(input)?,
            _ if opens(&["<"]) && start.contains("<annotations") => Self::Cvat,
            "xml" => Self::Dlib,
            _ if opens(&["<?xml", "<dataset"]) => Self::Dlib,
            _ if opens(&["lm=", "lm3="]) => Self::Tps,
            _ if opens(&["version:"]) && start.contains("n_points") => Self::Pts,
            _ if yolo::is_label(&input.path, line) => Self::Yolo(None),
            _ => Self::Table,
        })
    }

    fn of_json(input: &Input) -> Result<Self> {
        let text = json::load(input)?;
        let keys = json::first_keys(&text);
        let has = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(&key.as_str()));
        Ok(if has(&["format_version"]) {
            Self::Foreign(&foreign::MODEL)
        } else if has(&["markups"]) {
            Self::Slicer
        } else if has(&["people"]) && !text.contains("\"x\"") {
            Self::OpenPose
        } else if has(&["shapes"]) {
            Self::LabelMe
        } else if text.contains("\"original_width\"")
            && (text.trim_start().starts_with('[') || text.contains("\"from_name\""))
        {
            Self::Foreign(&foreign::LABEL_STUDIO)
        } else if has(&["annotations", "categories"])
            || has(&["images", "keypoints", "image_id"]) && !text.contains("\"x\"")
        {
            Self::Coco
        } else {
            Self::MediaPipe
        })
    }
}

pub fn is_workbook(input: &Input) -> Result<bool> {
    Ok(Format::of_binary(input)? == Some(Format::Workbook))
}
