//! A small file of each format. Unless said otherwise, each holds [`VALUES`].

use rand::{Rng, SeedableRng};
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
pub const YOLO: &str = "0 0.5 0.5 0.4 0.6 0.11 0.43 2 0.325 0.48 1 0.245 0.91 2
0 0.5 0.5 0.4 0.6 0.115 0.46 2 0.335 0.49 2 0.26 0.93 2
";

pub const YOLO_YAML: &str = "train: images/train
kpt_shape: [3, 3] # keypoints, numbers
names:
  0: fish
kpt_names:
  0: [nose, fin, tail]
";

/// An array as `numpy.save` writes it.
pub fn npy(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), data].concat()
}

pub fn npy_of_values() -> Vec<u8> {
    npy(
        "<f8",
        "False",
        "(2, 3, 2)",
        VALUES.map(f64::to_le_bytes).as_flattened(),
    )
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
