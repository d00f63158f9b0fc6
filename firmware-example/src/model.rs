// Written by `pliant emit`; do not edit.
//
// A hybrid model of 30 shapes. Its 3 modes hold 99.8% of their variance.
// Rounding to i16 moved no landmark by more than 3.1e-4 of the shape's size.

const _: () = ::pliant::export::require_version(4);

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
pub type Model = ::pliant::export::Hybrid<Scalar, LANDMARKS, MODES, 10>;

/// The model. A row is one point: the mean and modes of x and y, or of radius and angle.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static MODEL: Model = Model::new(
    ::pliant::export::Table::from_i16([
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
        ::pliant::export::Link::Polar { centre: 2 },
        ::pliant::export::Link::Polar { centre: 0 },
        ::pliant::export::Link::Cartesian,
        ::pliant::export::Link::Polar { centre: 1 },
        ::pliant::export::Link::Polar { centre: 3 },
        ::pliant::export::Link::Polar { centre: 4 },
        ::pliant::export::Link::Polar { centre: 7 },
        ::pliant::export::Link::Polar { centre: 5 },
        ::pliant::export::Link::Polar { centre: 5 },
        ::pliant::export::Link::Polar { centre: 8 },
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
pub static TEST_VECTORS: [::pliant::export::TestVector<Scalar, LANDMARKS, DIMS, MODES>; 3] = [
    ::pliant::export::TestVector {
        weights: [0, 0, 0],
        shape: [
            [-4178, -4732], [17, -4730], [-397, -4026],
            [-2083, -3339], [-3053, 2168], [2040, 4485],
            [2864, 4902], [5433, 3885], [3591, 1411],
            [1868, 3554],
        ],
        tolerance: 0,
    },
    ::pliant::export::TestVector {
        weights: [12288, -8192, 16384],
        shape: [
            [-4169, -4731], [45, -4653], [-406, -4028],
            [-2067, -3347], [-7300, -1257], [-8994, 4067],
            [-9408, 4883], [-8301, 7421], [-5880, 5550],
            [-8096, 3910],
        ],
        tolerance: 0,
    },
    ::pliant::export::TestVector {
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

/// Finds the weights of a generated or aligned shape: `PROJECTOR.project(&shape, &mut weights)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static PROJECTOR: ::pliant::export::HybridProjector<'static, Scalar, LANDMARKS, MODES, 10> = ::pliant::export::HybridProjector::new(
    ::pliant::export::Analysis::from_i16(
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
        (::pliant::export::Link::Polar { centre: 2 }, -30841),
        (::pliant::export::Link::Relative { centre: 0, axis: 2 }, -1907),
        (::pliant::export::Link::Cartesian, 0),
        (::pliant::export::Link::Relative { centre: 1, axis: 0 }, -6132),
        (::pliant::export::Link::Relative { centre: 3, axis: 1 }, 24624),
        (::pliant::export::Link::Relative { centre: 4, axis: 3 }, 20361),
        (::pliant::export::Link::Relative { centre: 7, axis: 5 }, -2145),
        (::pliant::export::Link::Relative { centre: 5, axis: 8 }, 9771),
        (::pliant::export::Link::Relative { centre: 5, axis: 4 }, 16951),
        (::pliant::export::Link::Relative { centre: 8, axis: 5 }, 2170),
    ],
    &[],
);

/// Makes a shape in any pose ready for `PROJECTOR`: `ALIGNER.align(&points, &mut shape)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static ALIGNER: ::pliant::export::Aligner<'static, Scalar, LANDMARKS, DIMS, 10> = ::pliant::export::Aligner::new(
    ::pliant::export::Alignment {
        freedom: ::pliant::Freedom::Similarity,
        reference: &[
            [-0.29838854, -0.33804476], [0.0012159592, -0.33786282], [-0.02839707, -0.28759795],
            [-0.14872372, -0.2385283], [-0.21310896, 0.12592316], [0.08062178, 0.25756374],
            [0.12164205, 0.27895612], [0.2535385, 0.22781073], [0.16024148, 0.101227775],
            [0.07135854, 0.2105523],
        ],
        weights: &[1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        extent: 2.4391124,
    },
    &[Some(2), Some(0), None, Some(1), Some(3), Some(4), Some(7), Some(5), Some(5), Some(8)],
    &[],
    SCALE,
);

/// The model in the integers that fitting, tracking, packing and search compute in.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
static VIEW: ::pliant::export::View<'static, DIMS> = ::pliant::export::View {
    landmarks: LANDMARKS,
    unit: ::pliant::export::Magnitude(-786271),
    integer_unit: ::pliant::export::Magnitude(116365),
    origin: [-116, -1176],
    deviation_bits: 11,
    shifts: &[
        0, 1, 1,
    ],
    means: &[
        [1178184289, 142109317], [1285233534, 26136], [402693, 533218],
        [771931247, 109223432], [1713122311, 74552640], [1714190415, 18247674],
        [846589730, 118105131], [1055849757, 260957352], [1054899428, 221287007],
        [842753523, 96040511],
    ],
    rows: &::pliant::export::Aligned([
        205, -675, -3295, 0,
        0, 0, 0, 0,
        -274, 1683, 4258, 0,
        82, -53, 226, 0,
        101, -332, -1619, 0,
        19, -62, -303, 0,
        -2091, 2555, -981, 0,
        139, -183, 350, 0,
        3057, -3486, 139, 0,
        2880, -5836, 13968, 0,
        -2557, 655, 2885, 0,
        11725, -12263, 6567, 0,
        1579, 2894, 43, 0,
        15622, 4714, 10976, 0,
        -297, -87, -2728, 0,
        15705, 4842, 11037, 0,
        -251, -2714, 7, 0,
        15715, 4802, 11118, 0,
        629, -826, -328, 0,
        15614, 4697, 10858, 0,
    ]).0,
    length_bits: 20,
    columns: &::pliant::export::Aligned([
        5, 0, -6, 40, 2, 0, -49, 68, 72, 1415, -60, 5760, 37, 7675, -7, 7716, -6, 7721, 15, 7671,
        -16, 0, 39, -26, -8, -1, 60, -90, -82, -2867, 15, -6025, 68, 2316, -2, 2379, -64, 2359, -19, 2308,
        -77, 0, 100, 111, -38, -7, -23, 172, 3, 6862, 68, 3226, 1, 5393, -64, 5422, 0, 5462, -8, 5334,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    ]).0,
    jacobian_unit: ::pliant::export::Magnitude(-824793),
    arc: ::pliant::export::Magnitude(279326),
    both_hands: false,
    kind: ::pliant::export::Kind::hybrid(
        &[
            ::pliant::export::Step { point: 2, link: ::pliant::export::Link::Cartesian },
            ::pliant::export::Step { point: 0, link: ::pliant::export::Link::Polar { centre: 2 } },
            ::pliant::export::Step { point: 1, link: ::pliant::export::Link::Polar { centre: 0 } },
            ::pliant::export::Step { point: 3, link: ::pliant::export::Link::Polar { centre: 1 } },
            ::pliant::export::Step { point: 4, link: ::pliant::export::Link::Polar { centre: 3 } },
            ::pliant::export::Step { point: 5, link: ::pliant::export::Link::Polar { centre: 4 } },
            ::pliant::export::Step { point: 7, link: ::pliant::export::Link::Polar { centre: 5 } },
            ::pliant::export::Step { point: 8, link: ::pliant::export::Link::Polar { centre: 5 } },
            ::pliant::export::Step { point: 9, link: ::pliant::export::Link::Polar { centre: 8 } },
            ::pliant::export::Step { point: 6, link: ::pliant::export::Link::Polar { centre: 7 } },
        ],
        28,
    ),
};

/// How many numbers of scratch it takes to fit, track or pack: `let mut scratch = [0; SCRATCH];`.
#[allow(dead_code)]
pub const SCRATCH: usize = 224;

/// How many are enough for `FITTER` alone.
#[allow(dead_code)]
pub const FIT_SCRATCH: usize = SCRATCH;

/// What is fitted and tracked: `Points` of `f32`, or `Points<i16>`.
#[allow(dead_code)]
pub type Points<T = f32> = [[T; DIMS]; LANDMARKS];

/// What a fit or a tracked frame gives.
#[allow(dead_code)]
pub type Fit<T = f32> = ::pliant::fit::Fit<T, LANDMARKS, DIMS, MODES>;

/// Follows a shape from frame to frame: `Tracker::new(&FITTER)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub type Tracker = ::pliant::track::Tracker<'static, LANDMARKS, DIMS, MODES, SCRATCH>;

/// Follows up to `K` shapes and keeps their identities: `Trackers::<4>::new(&FITTER)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub type Trackers<const K: usize> = ::pliant::track::Trackers<'static, LANDMARKS, DIMS, MODES, SCRATCH, K>;

/// Repairs keypoints: `FITTER.fit(&points, None, &mut scratch)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static FITTER: ::pliant::fit::Fitter<'static, LANDMARKS, DIMS, MODES, SCRATCH> = ::pliant::fit::Fitter::new(
    &::pliant::export::Fitting {
        view: &VIEW,
        starts: ::pliant::export::Starts {
            coefficients: &::pliant::export::Aligned([
                -37, -487, -1183, 0,
                -3493, 328, -888, 0,
                3770, -218, -46, 0,
                -2529, -821, 353, 0,
                -1225, 2138, -456, 0,
                3512, 1368, -865, 0,
                2479, -1286, 239, 0,
                -1385, -908, -1764, 0,
                1624, 741, 112, 0,
                -1683, 473, 961, 0,
                -662, -1535, 101, 0,
                1249, -1070, 1422, 0,
                -219, 1184, 1186, 0,
                397, 1696, -933, 0,
                673, -964, -788, 0,
                -1554, -1110, 2221, 0,
            ]).0,
            shapes: &::pliant::export::Aligned([
                -1106, -207, 114, -213, 2, 0, -496, 198, -254, 1815, 1264, 2412, 1535, 2433, 2125, 1885, 1356, 1409, 1111, 2175,
                -1105, -207, 118, -221, 1, 0, -494, 202, 132, 1698, 1319, 565, 1456, 330, 1238, -442, 466, 32, 1034, 596,
                -1105, -206, 119, -196, 0, 0, -493, 198, -1198, 1684, -1111, 3307, -1184, 3567, -722, 4235, -136, 3552, -862, 3202,
                -1104, -206, 122, -208, -1, 0, -493, 201, -866, 1787, 775, 1825, 1012, 1697, 1225, 925, 324, 923, 521, 1701,
                -1104, -206, 123, -214, 0, 0, -490, 207, 66, 1732, 1424, 817, 1691, 859, 2308, 333, 1562, -173, 1288, 580,
                -1106, -207, 117, -206, 1, 0, -493, 200, -397, 1836, 656, 3072, 613, 3340, 1160, 3945, 1650, 3189, 886, 2935,
                -1105, -206, 118, -196, 0, 0, -494, 196, -1416, 1558, -1322, 3183, -1250, 3443, -523, 3793, -352, 2910, -1156, 2965,
                -1107, -206, 110, -218, 3, 1, -499, 199, 94, 1719, 1725, 1779, 1944, 1617, 2051, 822, 1153, 949, 1449, 1696,
                -1104, -206, 122, -202, 0, 0, -491, 201, -847, 1798, 424, 2820, 521, 3072, 1289, 3333, 1350, 2435, 561, 2587,
                -1102, -206, 128, -204, -2, 0, -488, 204, -985, 1753, 656, 1716, 921, 1757, 1541, 1242, 808, 723, 527, 1474,
                -1105, -206, 118, -204, 0, 0, -495, 198, -1090, 1722, 159, 2777, 428, 2791, 1008, 2237, 237, 1770, 5, 2540,
                -1103, -206, 126, -191, -2, 0, -490, 199, -1744, 1258, -1300, 2830, -1199, 3078, -436, 3337, -369, 2443, -1158, 2597,
                -1102, -206, 130, -200, -2, 0, -487, 205, -1100, 1714, 503, 2055, 679, 2258, 1489, 2240, 1242, 1377, 555, 1791,
                -1105, -207, 119, -214, 1, 0, -492, 203, 45, 1741, 1670, 1588, 1897, 1737, 2676, 1509, 2203, 740, 1644, 1315,
                -1106, -207, 114, -208, 1, 0, -497, 197, -650, 1828, 523, 2960, 774, 3063, 1502, 2720, 917, 2032, 451, 2689,
                -1101, -206, 132, -193, -3, -1, -487, 201, -1813, 1154, -516, 2162, -264, 2251, 441, 1868, -171, 1214, -591, 1897,
            ]).0,
            extents: &[
                ::pliant::export::Magnitude(797372),
                ::pliant::export::Magnitude(760937),
                ::pliant::export::Magnitude(817485),
                ::pliant::export::Magnitude(771201),
                ::pliant::export::Magnitude(779664),
                ::pliant::export::Magnitude(816963),
                ::pliant::export::Magnitude(810548),
                ::pliant::export::Magnitude(788218),
                ::pliant::export::Magnitude(806226),
                ::pliant::export::Magnitude(774133),
                ::pliant::export::Magnitude(791075),
                ::pliant::export::Magnitude(801146),
                ::pliant::export::Magnitude(787001),
                ::pliant::export::Magnitude(797638),
                ::pliant::export::Magnitude(801982),
                ::pliant::export::Magnitude(773637),
            ],
        },
        own_residual: ::pliant::export::Magnitude(-480744),
        least_noise: ::pliant::export::Magnitude(-423827),
        limits: &[
            ::pliant::export::Limits::new(46, 64, 255, [64, 94], [(3, 16, 37), (3, 255, 37)]),
            ::pliant::export::Limits::new(46, 64, 255, [58, 94], [(2, 2, 15), (2, 255, 15)]),
            ::pliant::export::Limits::new(47, 64, 255, [56, 93], [(1, 2, 15), (1, 255, 15)]),
            ::pliant::export::Limits::new(49, 64, 255, [55, 91], [(2, 10, 28), (0, 255, 37)]),
            ::pliant::export::Limits::new(51, 64, 209, [65, 67], [(5, 42, 77), (3, 41, 77)]),
            ::pliant::export::Limits::new(51, 64, 224, [55, 72], [(6, 3, 16), (9, 3, 17)]),
            ::pliant::export::Limits::new(51, 64, 222, [55, 70], [(5, 3, 16), (5, 3, 16)]),
            ::pliant::export::Limits::new(47, 64, 255, [59, 84], [(6, 18, 40), (8, 21, 44)]),
            ::pliant::export::Limits::new(48, 64, 255, [58, 87], [(9, 18, 40), (7, 21, 44)]),
            ::pliant::export::Limits::new(51, 64, 204, [55, 78], [(5, 3, 17), (5, 3, 17)]),
        ],
        pairs: Some(&::pliant::export::Pairs::<&[[u16; 2]]>(&[
            [0, 1],
        ])),
        triangles: &[
            [4, 1, 7, 7], [4, 2, 7, 7], [4, 3, 7, 7], [0, 1, 5, 5], [0, 1, 6, 6],
            [0, 8, 9, 9], [3, 2, 5, 5], [3, 2, 6, 6], [8, 6, 9, 9],
        ],
    },
    ::pliant::fit::Calibration {
        freedom: ::pliant::Freedom::Similarity,
        size: 0.88708895,
        typical_residual: 0.004331591,
        residual_limit: 0.031687137,
        weight_limit: 2.928942,
        wrong_distance: 0.1,
        steps: 5,
    },
);

/// Packs a fit into 20 bytes: `PACKER.pack(&fit, &mut scratch)`, and `PACKER.unpack`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static PACKER: ::pliant::pack::Packer<'static, LANDMARKS, DIMS, MODES, SCRATCH> = ::pliant::pack::Packer::new(
    ::pliant::export::Format {
        view: &VIEW,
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
pub static JOINTS: ::pliant::fit::Joints<'static, LANDMARKS, DIMS, MODES, SCRATCH, 10> = ::pliant::fit::Joints::new(
    &VIEW,
    [
        Some(::pliant::export::Arms { ends: [1, 2], is_paired: true }),
        Some(::pliant::export::Arms { ends: [0, 2], is_paired: true }),
        None,
        Some(::pliant::export::Arms { ends: [1, 4], is_paired: false }),
        Some(::pliant::export::Arms { ends: [3, 5], is_paired: false }),
        Some(::pliant::export::Arms { ends: [4, 7], is_paired: false }),
        None,
        Some(::pliant::export::Arms { ends: [5, 6], is_paired: false }),
        Some(::pliant::export::Arms { ends: [5, 9], is_paired: false }),
        None,
    ],
);
