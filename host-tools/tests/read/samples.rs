//! A small file of each format. Unless said otherwise, each holds [`VALUES`].

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Two shapes of three landmarks.
pub const VALUES: [f64; 12] = [
    10.5, 21.0, 32.0, 23.5, 24.0, 45.0, 11.0, 22.5, 33.0, 24.0, 25.5, 46.0,
];

pub const PLAIN: &str = "x0,y0,x1,y1,x2,y2\n10.5,21,32,23.5,24,45\n11,22.5,33,24,25.5,46\n";

pub const BARE: &str = "a.png 10.5 21 32 23.5 24 45\nb.png 11 22.5 33 24 25.5 46\n";

pub const LONG: &str = "frame,joint,x,y
7,hip,10.5,21
7,knee,32,23.5
7,toe,24,45
8,toe,25.5,46
8,hip,11,22.5
8,knee,33,24
";

/// One row, of two animals.
pub const DEEPLABCUT: &str = "scorer,,,me,me,me,me,me,me,me,me,me,me,me,me,me,me
individuals,,,ann,ann,ann,ann,ann,ann,bob,bob,bob,bob,bob,bob,single,single
bodyparts,,,ear,ear,eye,eye,paw,paw,ear,ear,eye,eye,paw,paw,door,door
coords,,,x,y,x,y,x,y,x,y,x,y,x,y,x,y
labeled-data,clip,img1.png,10.5,21,32,23.5,24,45,11,22.5,33,24,25.5,46,90,91
";

/// Two shapes of two landmarks in 3-D.
pub const TRC: &str = "PathFileType\t4\t(X/Y/Z)\twalk.trc
DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits\tOrigDataRate\tOrigDataStartFrame\tOrigNumFrames
60\t60\t2\t2\tmm\t60\t1\t2
Frame#\tTime\tL.Hip\t\t\tL.Knee\t\t\t
\t\tX1\tY1\tZ1\tX2\tY2\tZ2\t

1\t0.000\t10.5\t21\t32\t23.5\t24\t45\t
2\t0.017\t11\t22.5\t33\t24\t25.5\t46\t
";

/// Holds the values once scaled and turned over.
pub const TPS: &str = "LM=3
21 -42
64 -47
48 -90
CURVES=1
POINTS=3
0 -2
0 -8
2 -8
IMAGE=a.jpg
ID=first
SCALE=0.5
lm=3
1.1E+002 -225
330 -240
255 -460
CURVES=1
POINTS=2
10 -10
90 -10
COMMENT=x=1
SCALE=0,1
";

/// The first shape.
pub const PTS: &str = "version: 1\nn_points:  3\n{\n11.5 22\n33 24.5\n25 46\n}\n";

pub const COCO: &str = r#"{
"images": [{"id": 4, "file_name": "a.jpg"}],
"categories": [
  {"id": 1, "name": "fish", "keypoints": ["nose", "fin", "tail"], "skeleton": [[1, 2], [2, 3], [3, 2]]},
  {"id": 2, "name": "rock"}],
"annotations": [
  {"id": 1, "image_id": 4, "category_id": 1, "keypoints": [10.5, 21, 2, 32, 23.5, 1, 24, 45, 2.0]},
  {"id": 2, "image_id": 4, "category_id": 2, "bbox": [1, 2, 3, 4]},
  {"id": 3, "image_id": 4.0, "category_id": 1, "keypoints": [11, 22.5, 2, 33, 24, 2, 25.5, 46, 2]}]
}"#;

pub const DLIB: &str = "<?xml version='1.0' encoding='ISO-8859-1'?>
<dataset><images><image file='a&amp;b.jpg'>
<box><label>left</label>
<part name='10' x='24' y='45'/><part name='1' x='10.5' y='21'/><part name='2' x='32' y='23.5'/></box>
<box ignore='1'><part name='1' x='5' y='6'/></box>
<box><part name='01' x='11' y='22.5'/><part name='02' x='33' y='24'/><part name='10' x='25.5' y='46'/></box>
</image></images></dataset>
";

/// For an image of 100 by 50 pixels.
pub const YOLO: &str = "0 0.5 0.5 0.4 0.6 0.105 0.42 2 0.32 0.47 1 0.24 0.9 2
0 0.5 0.5 0.4 0.6 0.11 0.45 2 0.33 0.48 2 0.255 0.92 2
";

pub const YOLO_YAML: &str = "train: images/train
kpt_shape: [3, 3] # keypoints, numbers
names:
  0: fish
kpt_names:
  0: [nose, fin, tail]
";

pub const OPENPOSE: &str = r#"{"version": 1.3, "people": [
{"person_id": [-1], "pose_keypoints_2d": [10.5, 21, 0.9, 32, 23.5, 0.3, 24, 45, 0.8],
 "face_keypoints_2d": [], "hand_left_keypoints_2d": [1, 2, 0.9, 0, 0, 0], "pose_keypoints_3d": []},
{"person_id": [-1], "pose_keypoints_2d": [11, 22.5, 0.9, 33, 24, 0.9, 25.5, 46, 0.9]}]}"#;

pub const MEDIAPIPE: &str = r#"[
{"frame": 7, "landmarks": [{"x": 10.5, "y": 21}, {"x": 32, "y": 23.5}, {"x": 24, "y": 45}]},
{"frame": 8, "landmarks": [{"x": 11, "y": 22.5}, {"x": 33, "y": 24}, {"x": 25.5, "y": 46}]}]"#;

pub const LABELME: &str = r#"{"version": "5.5.0", "imagePath": "a.jpg", "shapes": [
{"label": "fish", "points": [[1, 2], [50, 60]], "group_id": 1, "shape_type": "rectangle"},
{"label": "nose", "points": [[10.5, 21]], "group_id": 1, "shape_type": "point"},
{"label": "tail", "points": [[25.5, 46]], "group_id": 2, "shape_type": "point"},
{"label": "Nose", "points": [[11, 22.5]], "group_id": 2, "shape_type": "point"},
{"label": "fin", "points": [[32, 23.5]], "group_id": 1, "shape_type": "point"},
{"label": "fin", "points": [[33, 24]], "group_id": 2, "shape_type": "point"},
{"label": "tail", "points": [[24, 45]], "group_id": 1, "shape_type": "point"}]}"#;

pub const CVAT: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<annotations><version>1.1</version><meta><label><svg>&lt;circle/&gt;</svg></label></meta><image id="0" name="a.jpg" width="99" height="99">
<box label="tank" xtl="1" ytl="1" xbr="9" ybr="9"/>
<skeleton label="fish"><points label="nose" outside="0" occluded="1" points="10.5,21"/>
<points label="fin" outside="0" points="32,23.5"/><points label="tail" outside="0" points="24,45"/></skeleton>
<skeleton label="fish"><points label="tail" outside="0" points="25.5,46"/>
<points label="nose" outside="0" points="11,22.5"/><points label="fin" outside="0" points="33,24"/></skeleton>
</image></annotations>
"#;

/// One shape of four landmarks in 3-D.
pub const FCSV: &str = "# Markups fiducial file version = 5.6
# CoordinateSystem = LPS
# columns = id,x,y,z,ow,ox,oy,oz,vis,sel,lock,label,desc,associatedNodeID
1,10.5,21,32,0,0,0,1,0,1,0,skull-1,,,2,0
2,23.5,24,45,0,0,0,1,1,1,0,skull-2,\"left; low, worn\",,2,0
3,11,22.5,33,0,0,0,1,1,1,0,skull-3,,,2,0
4,24,25.5,46,0,0,0,1,1,1,0,skull-4,,,2,0
";

/// The same shape.
pub const MARKUPS: &str = r#"{"markups": [{"type": "Fiducial", "coordinateSystem": "LPS", "controlPoints": [
{"label": "jaw_1", "position": [10.5, 21, 32], "visibility": false},
{"label": "jaw_2", "position": [23.5, 24, 45], "positionStatus": "defined"},
{"label": "jaw_3", "position": [11, 22.5, 33]}, {"label": "jaw_4", "position": [24, 25.5, 46]}]}]}"#;

pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut archive, contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook of named sheets, each given as CSV without quotes and starting in column B.
pub fn xlsx(sheets: &[(&str, &str)], more: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut listed, mut linked, mut members) = (String::new(), String::new(), Vec::new());
    for (at, (name, table)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{at}" r:id="r{at}"/>"#);
        linked += &format!(
            r#"<Relationship Id="r{at}" Type="x/worksheet" Target="worksheets/{at}.xml"/>"#
        );
        let mut rows = String::new();
        for (row, line) in (1..).zip(table.lines()) {
            let cell = |(column, cell): (char, &str)| match cell.parse::<f64>() {
                Ok(_) => format!(r#"<c r="{column}{row}"><v>{cell}</v></c>"#),
                _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{cell}</t></is></c>"#),
            };
            let cells: String = ('B'..)
                .zip(line.split(','))
                .filter(|it| !it.1.is_empty())
                .map(cell)
                .collect();
            rows += &format!(r#"<row r="{row}">{cells}</row>"#);
        }
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        members.push((format!("xl/worksheets/{at}.xml"), sheet));
    }
    let root = r#"<Relationships><Relationship Id="r" Type="x/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#;
    members.extend([
        ("_rels/.rels".to_owned(), root.to_owned()),
        (
            "xl/workbook.xml".to_owned(),
            format!("<workbook><sheets>{listed}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".to_owned(),
            format!("<Relationships>{linked}</Relationships>"),
        ),
    ]);
    let members = members
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_bytes()));
    zipped(&Vec::from_iter(members.chain(more.iter().copied())))
}

pub fn floats(shape: &str, values: &[f64]) -> Vec<u8> {
    let bytes: Vec<u8> = values.iter().flat_map(|it| it.to_le_bytes()).collect();
    npy("<f8", "False", shape, &bytes)
}

/// An array as `numpy.save` writes it.
pub fn npy(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), data].concat()
}

pub fn npy_of_values() -> Vec<u8> {
    floats("(2, 3, 2)", &VALUES)
}

/// Forty noisy loops of twelve landmarks, about 100 across and near (300, 200, 500).
pub fn loops(dims: usize) -> Vec<Vec<f64>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut shape = || {
        let centre = [300.0, 200.0, 500.0].map(|it| it + random.random_range(-20.0..20.0));
        let mut point = |index: u32| {
            let (sin, cos) = (f64::from(index) * 0.5).sin_cos();
            let offset = [50.0 * cos, 35.0 * sin, 20.0 * sin * cos];
            [0, 1, 2].map(|axis| centre[axis] + offset[axis] + random.random_range(-2.0..2.0))
        };
        (0..12)
            .flat_map(|index| point(index).into_iter().take(dims))
            .collect()
    };
    (0..40).map(|_| shape()).collect()
}

/// `x0,y0,…` and a line end.
pub fn header(landmarks: usize) -> String {
    let points: Vec<_> = (0..landmarks).map(|it| format!("x{it},y{it}")).collect();
    points.join(",") + "\n"
}
