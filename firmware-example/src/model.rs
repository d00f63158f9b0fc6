// Written by `pliant emit`; do not edit.
//
// A hybrid model of 30 shapes. Its 3 modes hold 99.8% of their variance.
// Rounding to i16 moved no landmark by more than 3.1e-4 of the shape's size.

/// The number of points in a shape.
#[allow(dead_code)]
pub const LANDMARKS: usize = 10;

/// The number of coordinates in a point.
#[allow(dead_code)]
pub const DIMS: usize = 2;

/// The number of weights.
#[allow(dead_code)]
pub const MODES: usize = 3;

/// The type of weights and coordinates.
#[allow(dead_code)]
pub type Scalar = i16;

/// What `MODEL.generate` reads.
#[allow(dead_code)]
pub type Weights = [Scalar; MODES];

/// What `MODEL.generate` writes.
#[allow(dead_code)]
pub type Shape = [[Scalar; DIMS]; LANDMARKS];

/// The weight of one standard deviation.
#[allow(dead_code)]
pub const DEVIATION: Scalar = 8192;

/// Generated coordinates for each unit of the training data.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub const SCALE: f32 = 14000.0;

/// The type of `MODEL`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub type Model = ::pliant::Hybrid<Scalar, LANDMARKS, MODES, 10>;

/// The model. A row is one point: the mean and modes of x and y, or of radius and angle.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static MODEL: Model = Model::new(
    ::pliant::Table::from_i16([
        [(7692, [11, -18, -88]),
         (-15421, [0, 0, 0])],
        [(8391, [-15, 45, 114]),
         (3, [82, -26, 113])],
        [(-794, [5, -9, -43]),
         (-8052, [1, -2, -8])],
        [(5039, [-112, 68, -26]),
         (13333, [139, -91, 175])],
        [(11185, [164, -93, 4]),
         (9101, [2880, -2918, 6984])],
        [(11192, [-137, 18, 77]),
         (2227, [11725, -6132, 3284])],
        [(5526, [84, 77, 1]),
         (14417, [15622, 2357, 5488])],
        [(6893, [-16, -2, -73]),
         (-913, [15705, 2421, 5518])],
        [(6886, [-13, -73, 0]),
         (-5755, [15715, 2401, 5559])],
        [(5501, [34, -22, -9]),
         (11724, [15614, 2349, 5429])],
    ]),
    [
        ::pliant::Link::Polar { centre: 2 },
        ::pliant::Link::Polar { centre: 0 },
        ::pliant::Link::Cartesian,
        ::pliant::Link::Polar { centre: 1 },
        ::pliant::Link::Polar { centre: 3 },
        ::pliant::Link::Polar { centre: 4 },
        ::pliant::Link::Polar { centre: 7 },
        ::pliant::Link::Polar { centre: 5 },
        ::pliant::Link::Polar { centre: 5 },
        ::pliant::Link::Polar { centre: 8 },
    ],
    SCALE,
    30,
);

/// The index of each landmark.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub mod landmark {
    /// Number 0.
    pub const BASE_LEFT: usize = 0;
    /// Number 1.
    pub const BASE_RIGHT: usize = 1;
    /// Number 2.
    pub const BASE_TOP: usize = 2;
    /// Number 3.
    pub const SHOULDER: usize = 3;
    /// Number 4.
    pub const ELBOW: usize = 4;
    /// Number 5.
    pub const WRIST: usize = 5;
    /// Number 6.
    pub const NECK_UPPER: usize = 6;
    /// Number 7.
    pub const RIM_UPPER: usize = 7;
    /// Number 8.
    pub const RIM_LOWER: usize = 8;
    /// Number 9.
    pub const NECK_LOWER: usize = 9;
}

/// The landmarks' names, as the training data has them.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static LANDMARK_NAMES: [&str; LANDMARKS] = [
    "base_left",
    "base_right",
    "base_top",
    "shoulder",
    "elbow",
    "wrist",
    "neck_upper",
    "rim_upper",
    "rim_lower",
    "neck_lower",
];

/// The least and the greatest corner of the box that the training shapes fill.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub const BOUNDS: [[Scalar; DIMS]; 2] = [[-6719, -6350], [8759, 10384]];

/// The pairs of landmarks that are joined in a skeleton.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static SKELETON: [[u16; 2]; 9] = [
    [2, 0],
    [0, 1],
    [1, 3],
    [3, 4],
    [4, 5],
    [7, 6],
    [5, 7],
    [5, 8],
    [8, 9],
];

/// Shapes that `MODEL` must give: check with `pliant::self_test(&MODEL, &TEST_VECTORS)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static TEST_VECTORS: [::pliant::TestVector<Scalar, LANDMARKS, DIMS, MODES>; 3] = [
    ::pliant::TestVector {
        weights: [0, 0, 0],
        shape: [
            [-4178, -4732], [17, -4730], [-397, -4026],
            [-2083, -3339], [-3053, 2168], [2040, 4485],
            [2864, 4902], [5433, 3885], [3591, 1411],
            [1868, 3554],
        ],
        tolerance: 0,
    },
    ::pliant::TestVector {
        weights: [12288, -8192, 16384],
        shape: [
            [-4169, -4731], [45, -4653], [-406, -4028],
            [-2067, -3347], [-7300, -1257], [-8994, 4067],
            [-9408, 4883], [-8301, 7421], [-5880, 5550],
            [-8096, 3910],
        ],
        tolerance: 0,
    },
    ::pliant::TestVector {
        weights: [-16384, -10240, 6144],
        shape: [
            [-4173, -4731], [29, -4738], [-401, -4027],
            [-2081, -3335], [-3854, 1941], [1654, 758],
            [2129, -33], [1459, -2679], [-1224, -1158],
            [677, 821],
        ],
        tolerance: 0,
    },
];

/// Finds the weights of a shape in the model's frame: `PROJECTOR.project(&shape, &mut weights)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static PROJECTOR: ::pliant::HybridProjector<'static, Scalar, LANDMARKS, MODES, 10> = ::pliant::HybridProjector::new(
    ::pliant::Analysis::from_i16(
        [
            [
                [-1232, 0], [1356, 326], [0, 0],
                [-2119, 498], [504, 1036], [1553, 2826],
                [709, 77], [-1950, 673], [-218, 1411],
                [-577, -61],
            ],
            [
                [-9, 0], [566, -988], [0, 0],
                [-2031, -788], [-4779, -1491], [3129, -881],
                [936, 473], [-1025, 1258], [6545, 3098],
                [-3524, 339],
            ],
            [
                [1202, 0], [-1083, 987], [0, 0],
                [1788, 2002], [121, 1907], [-1855, -775],
                [652, 148], [-572, 202], [2024, 362],
                [-621, 223],
            ],
        ],
        [4353354, -1010190, -369084],
        [11, 11, 10],
    ),
    [
        (::pliant::Link::Polar { centre: 2 }, -30841),
        (::pliant::Link::Relative { centre: 0, axis: 2 }, -1907),
        (::pliant::Link::Cartesian, 0),
        (::pliant::Link::Relative { centre: 1, axis: 0 }, -6132),
        (::pliant::Link::Relative { centre: 3, axis: 1 }, 24624),
        (::pliant::Link::Relative { centre: 4, axis: 3 }, 20361),
        (::pliant::Link::Relative { centre: 7, axis: 5 }, -2145),
        (::pliant::Link::Relative { centre: 5, axis: 8 }, 9771),
        (::pliant::Link::Relative { centre: 5, axis: 4 }, 16951),
        (::pliant::Link::Relative { centre: 8, axis: 5 }, 2170),
    ],
    &[],
);

/// How many `f32` of scratch it takes to fit, track or pack: `let mut scratch = [0.0; SCRATCH];`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub const SCRATCH: usize = ::pliant::track::scratch_len(LANDMARKS, DIMS, MODES, 80);

/// How many are enough for `FITTER` alone.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub const FIT_SCRATCH: usize = ::pliant::fit::scratch_len(LANDMARKS, DIMS, MODES, 80);

/// What is fitted and tracked. A hidden point is NaN.
#[allow(dead_code)]
pub type Points = [[f32; DIMS]; LANDMARKS];

/// What a fit or a tracked frame gives.
#[allow(dead_code)]
pub type Fit = ::pliant::fit::Fit<LANDMARKS, DIMS, MODES>;

/// Follows a shape from frame to frame: `Tracker::new(&FITTER)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub type Tracker = ::pliant::track::Tracker<'static, Model, LANDMARKS, DIMS, MODES>;

/// Repairs keypoints: `FITTER.fit(&points, None, &mut scratch)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static FITTER: ::pliant::fit::Fitter<'static, Model, LANDMARKS, DIMS, MODES> = ::pliant::fit::Fitter::new(
    &MODEL,
    ::pliant::fit::Calibration {
        freedom: ::pliant::Freedom::Similarity,
        size: 0.88708895,
        typical_residual: 0.004330227,
        residual_limit: 0.031685226,
        weight_limit: 2.928942,
        wrong_distance: 0.1,
        steps: 5,
        start_unit: 2.2819182e-5,
        starts: &[
            -147, -3895, -9462, -13097, -14818, -27, -14885, -1223, -12599, -6566, -10480, -3975, 6845, 12288, 13247, 15190, 13470, 21516, 7598, 13270, 2502, 10645, 10708,
            -13971, 2626, -7107, -13086, -14816, 20, -14963, -1234, -12601, -6540, -10426, 172, 5608, 12890, -6533, 14359, -9043, 12020, -17319, 3754, -12247, 9847, -6198,
            15081, -1745, -369, -13082, -14815, 32, -14712, -1239, -12602, -6524, -10489, -14082, 5438, -13151, 22827, -13941, 25611, -8990, 32767, -2705, 25458, -10485, 21713,
            -10117, -6566, 2826, -13071, -14813, 68, -14831, -1250, -12604, -6521, -10449, -10523, 6541, 7058, 6943, 9606, 5574, 11886, -2700, 2227, -2722, 4334, 5613,
            -4899, 17105, -3645, -13075, -14814, 75, -14903, -1245, -12604, -6495, -10390, -543, 5949, 14011, -3855, 16874, -3400, 23487, -9039, 15491, -14472, 12557, -6406,
            14049, 10945, -6922, -13090, -14817, 17, -14802, -1231, -12601, -6524, -10455, -5492, 7078, 5795, 20330, 5327, 23197, 11190, 29684, 16452, 21582, 8269, 18865,
            9916, -10289, 1909, -13079, -14815, 32, -14707, -1241, -12603, -6533, -10503, -16414, 4094, -15411, 21514, -14642, 24300, -6848, 28052, -5009, 18589, -13623, 19178,
            -5542, -7262, -14115, -13107, -14820, -66, -14954, -1214, -12598, -6592, -10488, -235, 5806, 17247, 6440, 19592, 4698, 20737, -3823, 11114, -2455, 14287, 5551,
            6494, 5931, 897, -13074, -14814, 70, -14769, -1247, -12604, -6502, -10444, -10311, 6666, 3313, 17618, 4352, 20317, 12586, 23111, 13242, 13492, 4785, 15120,
            -6732, 3781, 7684, -13057, -14810, 128, -14786, -1264, -12607, -6479, -10413, -11802, 6191, 5784, 5790, 8632, 6225, 15271, 705, 7406, -4855, 4394, 3190,
            -2646, -12280, 811, -13079, -14815, 31, -14791, -1242, -12603, -6542, -10487, -12924, 5849, 459, 17162, 3350, 17311, 9564, 11378, 1300, 6374, -1185, 14625,
            4997, -8561, 11379, -13058, -14811, 112, -14655, -1263, -12607, -6490, -10472, -19925, 871, -15168, 17730, -14079, 20390, -5900, 23164, -5193, 13581, -13653, 15236,
            -877, 9470, 9490, -13052, -14810, 151, -14743, -1268, -12608, -6459, -10402, -13025, 5773, 4155, 9425, 6047, 11593, 14724, 11403, 12071, 2161, 4710, 6594,
            1589, 13566, -7463, -13086, -14816, 32, -14890, -1234, -12601, -6519, -10422, -770, 6059, 16641, 4417, 19064, 6020, 27418, 3577, 22350, -4666, 16353, 1498,
            2691, -7713, -6304, -13093, -14817, -15, -14831, -1227, -12600, -6561, -10494, -8203, 6987, 4369, 19114, 7057, 20215, 14864, 16539, 8587, 9170, 3599, 16205,
            -6218, -8880, 17768, -13042, -14808, 170, -14666, -1279, -12610, -6465, -10440, -20669, -222, -6761, 10585, -4055, 11528, 3495, 7429, -3067, 424, -7573, 7749,
        ],
    },
);

/// Packs a fit into 20 bytes: `PACKER.pack(&fit, &mut scratch)`, and `PACKER.unpack`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static PACKER: ::pliant::pack::Packer<'static, Model, LANDMARKS, DIMS, MODES> = ::pliant::pack::Packer::new(
    &MODEL,
    ::pliant::pack::Format {
        fingerprint: 0x4b85,
        freedom: ::pliant::Freedom::Similarity,
        size: 0.88708895,
        ranks: &[24, 23, 22],
    },
);

/// Measures a fit: `JOINTS.of(&fit, &mut scratch)?.angle(point)`.
///
/// A row is one point: the far ends of the two links that make its angle.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static JOINTS: ::pliant::joints::Joints<'static, Model, LANDMARKS, DIMS, MODES, 10> = ::pliant::joints::Joints::new(
    &MODEL,
    [
        Some([1, 2]),
        Some([0, 3]),
        None,
        Some([1, 4]),
        Some([3, 5]),
        Some([4, 7]),
        None,
        Some([5, 6]),
        Some([5, 9]),
        None,
    ],
);
