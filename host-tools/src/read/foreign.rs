//! The formats that are known but not read, and how to get their landmarks out.

use crate::Error;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Foreign {
    name: &'static str,
    /// Separated by spaces.
    extensions: &'static str,
    /// What the file's first text holds, in lower case. A `^` stands for the start, and a tag must
    /// be the outermost: CVAT keeps an `<svg>` of each skeleton.
    signs: &'static [&'static str],
    remedy: &'static str,
}

const fn foreign(
    name: &'static str,
    extensions: &'static str,
    signs: &'static [&'static str],
    remedy: &'static str,
) -> Foreign {
    Foreign {
        name,
        extensions,
        signs,
        remedy,
    }
}

const FROM_R: &str = "read it into R, and save it with geomorph's writeland.tps";
const AS_TABLE: &str = "save the landmarks as CSV, a shape a row under x0,y0,x1,y1,…";

pub const MODEL: Foreign = foreign("a pliant model", "", &[], "give landmark files here");
pub const LABEL_STUDIO: Foreign = foreign(
    "Label Studio's JSON",
    "",
    &[],
    "export the project as COCO or YOLO, with keypoints",
);
pub const ZIP: Foreign = foreign(
    "a compressed archive",
    "zip gz tgz bz2 xz zst 7z tar rar",
    &[],
    "unpack it, or pipe a file of it to -",
);

#[rustfmt::skip]
const KNOWN: &[Foreign] = &[
    foreign("an SVG drawing", "svg", &["<svg"], "export it as a PNG, which is read as a mask"),
    foreign("a StereoMorph shape file", "", &["^<shapes"], FROM_R),
    foreign("a Morphologika file", "", &["[individuals]", "[rawpoints]"], FROM_R),
    foreign("an NTSYS file", "nts dta", &[], FROM_R),
    foreign("a file of IDAV's Landmark Editor", "", &["^version 1.0"], "read it into R with Morpho's read.pts, and save it with geomorph's writeland.tps"),
    foreign("a file of MeshLab's picked points", "pp", &["<pickedpoints"], "read it into R with Morpho's read.mpp, and save it with geomorph's writeland.tps"),
    foreign("an Amira or Avizo file", "am landmarkascii", &["^# amiramesh", "^# avizo", "^# hypermesh"], "save the rows of x, y and z below `@1` as a .txt file"),
    foreign("an ASF file, of the AAM-API or of Acclaim", "asf amc", &[], "save x and y as CSV; the AAM-API's are fractions, so pass --image-size too"),
    foreign("a BVH file of rotations", "bvh", &["^hierarchy"], "export the joints' positions as CSV or TRC"),
    foreign("C3D motion capture", "c3d", &[], "export the markers as TRC, as OpenSim and Mokka do"),
    foreign("an OpenSim motion or storage file", "mot sto", &[], "use the TRC file of its markers"),
    foreign("an HDF5 file, as DeepLabCut and SLEAP write", "h5 hdf5 slp nwb", &["hdf\r\n\u{1a}"], "export CSV: save_as_csv=True in DeepLabCut, or Export Analysis CSV in SLEAP"),
    foreign("a MATLAB file", "mat", &["^matlab "], "save the landmarks with writematrix, a shape a row"),
    foreign("a file of R's own", "rds rda rdata", &[], FROM_R),
    foreign("a Python pickle", "pkl pickle pt pth", &[], "save the array with numpy.save"),
    foreign("a Parquet or Arrow table", "parquet feather arrow", &["^par1", "^arrow1"], "save it with pandas' to_csv"),
    foreign("a spreadsheet other than .xlsx", "xls xlsb ods numbers", &["<workbook"], "save it as .xlsx or CSV"),
    foreign("a mesh", "ply obj stl off vtk vtp glb gltf fbx", &["^ply\n", "^ply\r", "^# vtk datafile"], "place landmarks on it, as with 3D Slicer, or save its vertices as .npy"),
    foreign("a picture in a format other than PNG, JPEG, PNM, BMP or WebP", "tif tiff gif heic avif dcm nii nrrd", &[], "save each mask as a PNG"),
    foreign("a video", "mp4 avi mov mkv webm", &[], "run a keypoint network on it, and give what that writes"),
    foreign("an ImageJ region", "roi", &[], "measure the points, and save the results as CSV"),
    foreign("Menpo's LJSON", "ljson", &[], "save it as .pts with menpo.io.export_landmark_file"),
    foreign("a project of the VGG Image Annotator", "", &["\"_via_", "\"shape_attributes\""], AS_TABLE),
    foreign("Pascal VOC's or the LabelMe website's XML", "", &["<annotation>", "<annotation "], "export the labels as COCO keypoints"),
    foreign("OpenCV's file storage", "", &["<opencv_storage", "^%yaml:"], "have OpenPose write its JSON with --write_json, or save the array as .npy"),
    foreign("a web page or a document", "html htm pdf doc docx", &["^<!doctype html", "^<html", "^%pdf"], "download the raw file, or copy the table into a spreadsheet"),
    foreign("a pointer of Git LFS", "", &["^version https://git-lfs"], "fetch the file with `git lfs pull`"),
    ZIP,
];

impl Foreign {
    pub fn with_extension(extension: &str) -> Option<&'static Self> {
        let has_it = |it: &&Self| it.extensions.split_whitespace().any(|it| it == extension);
        KNOWN.iter().find(has_it)
    }

    /// The format of a file whose text, in lower case, begins with `start`.
    pub fn starting_with(start: &str) -> Option<&'static Self> {
        // Markup inside a table's cell is no sign.
        let is_markup = start.starts_with(['<', '{', '[']);
        let mut tags = start.match_indices('<').map(|(at, _)| &start[at..]);
        let root = tags.find(|it| !it[1..].starts_with(['?', '!']));
        let is_there = |sign: &&str| match sign.strip_prefix('^') {
            Some(first) => start.starts_with(first),
            None if sign.starts_with('<') => {
                is_markup && root.is_some_and(|it| it.starts_with(sign))
            }
            None => (is_markup || !sign.starts_with('"')) && start.contains(sign),
        };
        KNOWN.iter().find(|it| it.signs.iter().any(is_there))
    }

    pub fn refusal(&self) -> Error {
        let message = format!("this is {}, which is not read as landmarks", self.name);
        Error::new(message).with_help(self.remedy)
    }
}
