// Written by `pliant emit`; do not edit.
//
// A linear model of 9 shapes. Its 8 modes hold 100.0% of their variance.
// Rounding to i16 moved no landmark by more than 1.2e-4 of the shape's size.

/// The number of points in a shape.
#[allow(dead_code)]
pub const LANDMARKS: usize = 60;

/// The number of coordinates in a point.
#[allow(dead_code)]
pub const DIMS: usize = 2;

/// The number of weights.
#[allow(dead_code)]
pub const MODES: usize = 8;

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
pub const SCALE: f32 = 155.0;

/// The type of `MODEL`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub type Model = ::pliant::Linear<Scalar, LANDMARKS, DIMS, MODES>;

/// The model. A row is one landmark: for each coordinate, its mean and its modes.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static MODEL: Model = Model::new(
    ::pliant::Table::from_i16([
        [(15191, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (7441, [0, 0, 0, 0, 0, 0, 0, 0])],
        [(14664, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (8681, [-538, 462, -1288, 1009, -98, 1199, -391, 63])],
        [(13176, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (9594, [-933, 791, -2247, 1745, -187, 2094, -694, 112])],
        [(11161, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (9921, [-1075, 924, -2575, 2018, -196, 2399, -782, 126])],
        [(9146, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (9594, [-933, 791, -2247, 1745, -187, 2094, -694, 112])],
        [(7658, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (8681, [-538, 462, -1288, 1009, -98, 1199, -391, 63])],
        [(7131, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (7441, [0, 0, 0, 0, 0, 0, 0, 0])],
        [(7658, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (6187, [655, -1609, 1291, -67, -837, -626, 726, -93])],
        [(9146, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (5288, [1166, -2623, 2444, -47, -670, -1179, 804, -155])],
        [(11161, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (4995, [1364, -2789, 3110, 43, 417, -1464, 182, -146])],
        [(13176, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (5350, [1220, -2193, 2972, 130, 1422, -1391, -466, -115])],
        [(14664, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (6249, [709, -1180, 1819, 110, 1254, -838, -544, -53])],
        [(32551, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (7441, [0, 0, 0, 0, 0, 0, 0, 0])],
        [(32024, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (8509, [-610, -60, -1968, 1538, 179, -430, -187, 54])],
        [(30536, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (9294, [-1059, -118, -3431, 2666, 294, -742, -339, 96])],
        [(28521, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (9577, [-1220, -121, -3937, 3077, 358, -861, -374, 107])],
        [(26506, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (9294, [-1059, -118, -3431, 2666, 294, -742, -339, 96])],
        [(25018, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (8509, [-610, -60, -1968, 1538, 179, -430, -187, 54])],
        [(24491, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (7441, [0, 0, 0, 0, 0, 0, 0, 0])],
        [(25018, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (6421, [781, -657, 2499, -419, 978, 792, -748, -44])],
        [(26506, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (5650, [1346, -1285, 4156, -791, 940, 1445, -821, -99])],
        [(28521, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (5340, [1508, -1744, 4471, -1016, -137, 1796, -226, -128])],
        [(30536, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (5588, [1292, -1714, 3628, -968, -1152, 1657, 449, -139])],
        [(32024, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (6359, [727, -1087, 1971, -597, -1114, 1004, 522, -84])],
        [(12608, [6717, -67, -322, -113, -330, -37, 201, 237]),
         (7544, [294, -1053, 370, 1478, -14, 469, -35, -143])],
        [(11884, [6853, -112, -447, -39, -158, -21, 118, 151]),
         (8560, [31, -99, -252, 2046, -618, 1005, -412, -183])],
        [(10438, [7125, -202, -696, 109, 186, 12, -46, -19]),
         (8560, [31, -99, -252, 2046, -618, 1005, -412, -183])],
        [(9714, [7261, -246, -820, 183, 359, 29, -128, -104]),
         (7544, [294, -1053, 370, 1478, -14, 469, -35, -143])],
        [(10438, [7125, -202, -696, 109, 186, 12, -46, -19]),
         (6528, [557, -2007, 991, 910, 590, -67, 341, -102])],
        [(11884, [6853, -112, -447, -39, -158, -21, 118, 151]),
         (6528, [557, -2007, 991, 910, 590, -67, 341, -102])],
        [(29968, [6717, -67, -322, -113, -330, -37, 201, 237]),
         (7544, [294, -1053, 370, 1478, -14, 469, -35, -143])],
        [(29244, [6853, -112, -447, -39, -158, -21, 118, 151]),
         (8412, [-31, -548, -837, 2501, -379, -396, -236, -192])],
        [(27798, [7125, -202, -696, 109, 186, 12, -46, -19]),
         (8412, [-31, -548, -837, 2501, -379, -396, -236, -192])],
        [(27074, [7261, -246, -820, 183, 359, 29, -128, -104]),
         (7544, [294, -1053, 370, 1478, -14, 469, -35, -143])],
        [(27798, [7125, -202, -696, 109, 186, 12, -46, -19]),
         (6676, [620, -1558, 1577, 455, 351, 1335, 166, -94])],
        [(29244, [6853, -112, -447, -39, -158, -21, 118, 151]),
         (6676, [620, -1558, 1577, 455, 351, 1335, 166, -94])],
        [(7441, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (2481, [1853, -1654, 1684, 1084, -1563, -527, 1320, -221])],
        [(9859, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (2013, [2465, -1817, 2744, 2171, -391, -702, 43, -444])],
        [(12463, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (2040, [2502, -1484, 3089, 2191, 1124, -862, -950, -401])],
        [(14881, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (2550, [1957, -710, 2632, 1087, 2679, -977, -1495, -94])],
        [(24801, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (2550, [-309, -147, 3532, 593, 2868, 590, -1027, 498])],
        [(27219, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (1920, [-777, -816, 4217, 1641, 1674, 936, 76, 712])],
        [(29823, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (1892, [-814, -1149, 3872, 1621, 159, 1096, 1069, 669])],
        [(32241, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (2481, [-412, -1090, 2584, 590, -1374, 1041, 1789, 371])],
        [(24491, [4653, 5709, 1636, 1277, 132, -132, 427, -42]),
         (16052, [-2293, -2873, -46, 3027, 322, -803, 1177, 242])],
        [(24147, [4574, 5269, 1502, 1185, 124, -118, 397, -40]),
         (16434, [-2077, -2333, -816, 2178, 886, -469, 1381, 194])],
        [(23127, [4305, 4026, 1043, 907, 93, -99, 315, -30]),
         (16872, [-1395, -1001, -1566, 571, 1187, -52, 1291, 92])],
        [(21622, [3924, 2139, 451, 482, 80, -41, 175, 2]),
         (17230, [-513, 385, -2043, -1021, 1272, 355, 998, -15])],
        [(19841, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (17413, [289, 989, -2162, -1744, 1198, 743, 768, -96])],
        [(18060, [3065, -2296, -1022, -447, -66, 37, -139, 64]),
         (17361, [829, 561, -1899, -1236, 991, 1005, 669, -225])],
        [(16555, [2683, -4182, -1614, -873, -79, 95, -279, 96]),
         (17113, [1107, -682, -1309, 180, 669, 1132, 681, -302])],
        [(15535, [2414, -5426, -2074, -1150, -110, 114, -361, 106]),
         (16751, [1230, -1917, -484, 1666, 204, 1079, 579, -326])],
        [(15191, [2336, -5866, -2208, -1242, -118, 128, -391, 109]),
         (16397, [1283, -2417, 320, 2468, -418, 889, 307, -320])],
        [(15535, [2414, -5426, -2074, -1150, -110, 114, -361, 106]),
         (16114, [1354, -1894, 996, 2182, -1130, 580, -223, -231])],
        [(16555, [2683, -4182, -1614, -873, -79, 95, -279, 96]),
         (15921, [1345, -653, 1522, 1095, -1768, 169, -837, -49])],
        [(18060, [3065, -2296, -1022, -447, -66, 37, -139, 64]),
         (15808, [1164, 541, 1765, -28, -2185, -241, -1291, 126])],
        [(19841, [3494, -78, -286, 17, 7, -2, 18, 33]),
         (15725, [620, 994, 1800, -418, -2264, -594, -1345, 260])],
        [(21622, [3924, 2139, 451, 482, 80, -41, 175, 2]),
         (15673, [-207, 368, 1627, 186, -1895, -885, -947, 352])],
        [(23127, [4305, 4026, 1043, 907, 93, -99, 315, -30]),
         (15680, [-1158, -971, 1266, 1487, -1250, -1015, -228, 345])],
        [(24147, [4574, 5269, 1502, 1185, 124, -118, 397, -40]),
         (15794, [-1954, -2320, 650, 2705, -442, -1001, 584, 289])],
    ]),
    SCALE,
);

/// The least and the greatest corner of the box that the training shapes fill.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub const BOUNDS: [[Scalar; DIMS]; 2] = [[2635, 77], [17205, 9610]];

/// The outlines that landmarks lie on.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static CONTOURS: [::pliant::draw::Contour<'static>; 7] = [
    ::pliant::draw::Contour { closed: true, landmarks: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] },
    ::pliant::draw::Contour { closed: true, landmarks: &[12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23] },
    ::pliant::draw::Contour { closed: true, landmarks: &[24, 25, 26, 27, 28, 29] },
    ::pliant::draw::Contour { closed: true, landmarks: &[30, 31, 32, 33, 34, 35] },
    ::pliant::draw::Contour { closed: false, landmarks: &[36, 37, 38, 39] },
    ::pliant::draw::Contour { closed: false, landmarks: &[40, 41, 42, 43] },
    ::pliant::draw::Contour { closed: true, landmarks: &[44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59] },
];

/// What `SEARCH.locate` writes. Begin with `Location::new()`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub type Location = ::pliant::search::Location<LANDMARKS, MODES, 60>;

/// The type of `SEARCH`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub type Search = ::pliant::search::Search<'static, Model, LANDMARKS, MODES, 60, { ::pliant::search::scratch_len(LANDMARKS, MODES) + 16 }>;

/// Finds the shape in a grey frame: `SEARCH.locate(&frame, start, &mut location)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static SEARCH: Search = Search::new(
    &MODEL,
    ::pliant::search::Tables {
        probes: &[
            ::pliant::search::Probe { landmark: 0, direction: ::pliant::search::Direction::Across(11, 1) },
            ::pliant::search::Probe { landmark: 1, direction: ::pliant::search::Direction::Across(0, 2) },
            ::pliant::search::Probe { landmark: 2, direction: ::pliant::search::Direction::Across(1, 3) },
            ::pliant::search::Probe { landmark: 3, direction: ::pliant::search::Direction::Across(2, 4) },
            ::pliant::search::Probe { landmark: 4, direction: ::pliant::search::Direction::Across(3, 5) },
            ::pliant::search::Probe { landmark: 5, direction: ::pliant::search::Direction::Across(4, 6) },
            ::pliant::search::Probe { landmark: 6, direction: ::pliant::search::Direction::Across(5, 7) },
            ::pliant::search::Probe { landmark: 7, direction: ::pliant::search::Direction::Across(6, 8) },
            ::pliant::search::Probe { landmark: 8, direction: ::pliant::search::Direction::Across(7, 9) },
            ::pliant::search::Probe { landmark: 9, direction: ::pliant::search::Direction::Across(8, 10) },
            ::pliant::search::Probe { landmark: 10, direction: ::pliant::search::Direction::Across(9, 11) },
            ::pliant::search::Probe { landmark: 11, direction: ::pliant::search::Direction::Across(10, 0) },
            ::pliant::search::Probe { landmark: 12, direction: ::pliant::search::Direction::Across(23, 13) },
            ::pliant::search::Probe { landmark: 13, direction: ::pliant::search::Direction::Across(12, 14) },
            ::pliant::search::Probe { landmark: 14, direction: ::pliant::search::Direction::Across(13, 15) },
            ::pliant::search::Probe { landmark: 15, direction: ::pliant::search::Direction::Across(14, 16) },
            ::pliant::search::Probe { landmark: 16, direction: ::pliant::search::Direction::Across(15, 17) },
            ::pliant::search::Probe { landmark: 17, direction: ::pliant::search::Direction::Across(16, 18) },
            ::pliant::search::Probe { landmark: 18, direction: ::pliant::search::Direction::Across(17, 19) },
            ::pliant::search::Probe { landmark: 19, direction: ::pliant::search::Direction::Across(18, 20) },
            ::pliant::search::Probe { landmark: 20, direction: ::pliant::search::Direction::Across(19, 21) },
            ::pliant::search::Probe { landmark: 21, direction: ::pliant::search::Direction::Across(20, 22) },
            ::pliant::search::Probe { landmark: 22, direction: ::pliant::search::Direction::Across(21, 23) },
            ::pliant::search::Probe { landmark: 23, direction: ::pliant::search::Direction::Across(22, 12) },
            ::pliant::search::Probe { landmark: 24, direction: ::pliant::search::Direction::Across(25, 29) },
            ::pliant::search::Probe { landmark: 25, direction: ::pliant::search::Direction::Across(26, 24) },
            ::pliant::search::Probe { landmark: 26, direction: ::pliant::search::Direction::Across(27, 25) },
            ::pliant::search::Probe { landmark: 27, direction: ::pliant::search::Direction::Across(28, 26) },
            ::pliant::search::Probe { landmark: 28, direction: ::pliant::search::Direction::Across(29, 27) },
            ::pliant::search::Probe { landmark: 29, direction: ::pliant::search::Direction::Across(24, 28) },
            ::pliant::search::Probe { landmark: 30, direction: ::pliant::search::Direction::Across(31, 35) },
            ::pliant::search::Probe { landmark: 31, direction: ::pliant::search::Direction::Across(32, 30) },
            ::pliant::search::Probe { landmark: 32, direction: ::pliant::search::Direction::Across(33, 31) },
            ::pliant::search::Probe { landmark: 33, direction: ::pliant::search::Direction::Across(34, 32) },
            ::pliant::search::Probe { landmark: 34, direction: ::pliant::search::Direction::Across(35, 33) },
            ::pliant::search::Probe { landmark: 35, direction: ::pliant::search::Direction::Across(30, 34) },
            ::pliant::search::Probe { landmark: 36, direction: ::pliant::search::Direction::Across(36, 37) },
            ::pliant::search::Probe { landmark: 37, direction: ::pliant::search::Direction::Across(36, 38) },
            ::pliant::search::Probe { landmark: 38, direction: ::pliant::search::Direction::Across(37, 39) },
            ::pliant::search::Probe { landmark: 39, direction: ::pliant::search::Direction::Across(38, 39) },
            ::pliant::search::Probe { landmark: 40, direction: ::pliant::search::Direction::Across(40, 41) },
            ::pliant::search::Probe { landmark: 41, direction: ::pliant::search::Direction::Across(40, 42) },
            ::pliant::search::Probe { landmark: 42, direction: ::pliant::search::Direction::Across(41, 43) },
            ::pliant::search::Probe { landmark: 43, direction: ::pliant::search::Direction::Across(42, 43) },
            ::pliant::search::Probe { landmark: 44, direction: ::pliant::search::Direction::Across(59, 45) },
            ::pliant::search::Probe { landmark: 45, direction: ::pliant::search::Direction::Across(44, 46) },
            ::pliant::search::Probe { landmark: 46, direction: ::pliant::search::Direction::Across(45, 47) },
            ::pliant::search::Probe { landmark: 47, direction: ::pliant::search::Direction::Across(46, 48) },
            ::pliant::search::Probe { landmark: 48, direction: ::pliant::search::Direction::Across(47, 49) },
            ::pliant::search::Probe { landmark: 49, direction: ::pliant::search::Direction::Across(48, 50) },
            ::pliant::search::Probe { landmark: 50, direction: ::pliant::search::Direction::Across(49, 51) },
            ::pliant::search::Probe { landmark: 51, direction: ::pliant::search::Direction::Across(50, 52) },
            ::pliant::search::Probe { landmark: 52, direction: ::pliant::search::Direction::Across(51, 53) },
            ::pliant::search::Probe { landmark: 53, direction: ::pliant::search::Direction::Across(52, 54) },
            ::pliant::search::Probe { landmark: 54, direction: ::pliant::search::Direction::Across(53, 55) },
            ::pliant::search::Probe { landmark: 55, direction: ::pliant::search::Direction::Across(54, 56) },
            ::pliant::search::Probe { landmark: 56, direction: ::pliant::search::Direction::Across(55, 57) },
            ::pliant::search::Probe { landmark: 57, direction: ::pliant::search::Direction::Across(56, 58) },
            ::pliant::search::Probe { landmark: 58, direction: ::pliant::search::Direction::Across(57, 59) },
            ::pliant::search::Probe { landmark: 59, direction: ::pliant::search::Direction::Across(58, 44) },
        ],
        ellipse: ::pliant::search::Ellipse { centre: [35.956947, 24.046759], radii: [12.729984, 7.7733493], angle: 0.008975835 },
        profiles: None,
        polarity: None,
    },
);

/// The weights of each named pose.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub mod pose {
    /// Number 0.
    pub const NEUTRAL: [i16; 8] = [-402, 2998, -3662, 3723, -5574, -3525, -6351, 20411];
    /// Number 1.
    pub const HAPPY: [i16; 8] = [328, 16695, -647, -7871, 1360, -9658, 9655, -2706];
    /// Number 2.
    pub const SAD: [i16; 8] = [8, -4773, 2748, 13757, -8927, 1781, 15179, -2010];
    /// Number 3.
    pub const ANGRY: [i16; 8] = [620, 1791, 7834, 11023, 18082, -1255, -4599, -853];
    /// Number 4.
    pub const SURPRISED: [i16; 8] = [-1671, -5354, -18784, -3191, 8532, 7127, 4314, -419];
    /// Number 5.
    pub const ASLEEP: [i16; 8] = [436, -14795, 9319, -12887, 2159, -6050, 3363, 3507];
    /// Number 6.
    pub const WINK: [i16; 8] = [862, 6211, 8094, -6294, -3292, 19383, -2425, 111];
    /// Number 7.
    pub const LOOK_LEFT: [i16; 8] = [-17405, -998, -1035, 784, -6205, -3892, -9658, -9184];
    /// Number 8.
    pub const LOOK_RIGHT: [i16; 8] = [17224, -1774, -3866, 957, -6135, -3911, -9477, -8856];
}

/// Every pose, in the order of the training data.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static POSES: [Weights; 9] = [
    pose::NEUTRAL,
    pose::HAPPY,
    pose::SAD,
    pose::ANGRY,
    pose::SURPRISED,
    pose::ASLEEP,
    pose::WINK,
    pose::LOOK_LEFT,
    pose::LOOK_RIGHT,
];

/// The poses' names, as the training data has them.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static POSE_NAMES: [&str; 9] = [
    "neutral",
    "happy",
    "sad",
    "angry",
    "surprised",
    "asleep",
    "wink",
    "look_left",
    "look_right",
];

/// Shapes that `MODEL` must give: check with `pliant::self_test(&MODEL, &TEST_VECTORS)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static TEST_VECTORS: [::pliant::TestVector<Scalar, LANDMARKS, DIMS, MODES>; 3] = [
    ::pliant::TestVector {
        weights: [0, 0, 0, 0, 0, 0, 0, 0],
        shape: [
            [7595, 3720], [7332, 4340], [6588, 4797],
            [5580, 4960], [4573, 4797], [3829, 4340],
            [3565, 3720], [3829, 3093], [4573, 2644],
            [5580, 2497], [6588, 2675], [7332, 3124],
            [16275, 3720], [16012, 4254], [15268, 4647],
            [14260, 4788], [13253, 4647], [12509, 4254],
            [12245, 3720], [12509, 3210], [13253, 2825],
            [14260, 2670], [15268, 2794], [16012, 3179],
            [6304, 3772], [5942, 4280], [5219, 4280],
            [4857, 3772], [5219, 3264], [5942, 3264],
            [14984, 3772], [14622, 4206], [13899, 4206],
            [13537, 3772], [13899, 3338], [14622, 3338],
            [3720, 1240], [4929, 1006], [6231, 1020],
            [7440, 1275], [12400, 1275], [13609, 960],
            [14911, 946], [16120, 1240], [12245, 8026],
            [12073, 8217], [11563, 8436], [10811, 8615],
            [9920, 8706], [9030, 8680], [8277, 8556],
            [7767, 8375], [7595, 8198], [7767, 8057],
            [8277, 7960], [9030, 7904], [9920, 7862],
            [10811, 7836], [11563, 7840], [12073, 7897],
        ],
        tolerance: 0,
    },
    ::pliant::TestVector {
        weights: [12288, -8192, 16384, 12288, -8192, 16384, 12288, -8192],
        shape: [
            [8189, 3720], [7926, 4279], [7182, 4691],
            [6174, 4839], [5167, 4691], [4423, 4279],
            [4159, 3720], [4423, 3823], [5167, 3751],
            [6174, 3521], [7182, 3346], [7926, 3418],
            [16869, 3720], [16606, 3772], [15862, 3807],
            [14854, 3824], [13847, 3807], [13103, 3772],
            [12839, 3720], [13103, 3926], [13847, 4230],
            [14854, 4537], [15862, 4635], [16606, 4331],
            [7510, 4458], [7139, 4892], [6400, 4892],
            [6029, 4458], [6400, 4023], [7139, 4023],
            [16190, 4458], [15819, 4456], [15080, 4456],
            [14709, 4458], [15080, 4461], [15819, 4461],
            [4314, 2757], [5523, 2725], [6825, 2373],
            [8034, 1744], [12994, 1763], [14203, 2228],
            [15505, 2579], [16714, 2777], [13088, 8460],
            [12904, 8330], [12324, 8084], [11494, 7887],
            [10514, 7961], [9535, 8340], [8705, 8920],
            [8125, 9430], [7941, 9656], [8125, 9479],
            [8705, 8992], [9535, 8445], [10514, 8075],
            [11494, 7987], [12324, 8156], [12904, 8368],
        ],
        tolerance: 0,
    },
    ::pliant::TestVector {
        weights: [-16384, -10240, 6144, 14336, -16384, -10240, 6144, 14336],
        shape: [
            [6718, 3720], [6455, 4317], [5711, 4756],
            [4703, 4913], [3696, 4756], [2952, 4317],
            [2688, 3720], [2952, 3642], [3696, 3374],
            [4703, 3002], [5711, 2812], [6455, 3081],
            [15398, 3720], [15135, 4585], [14391, 5223],
            [13383, 5449], [12376, 5223], [11632, 4585],
            [11368, 3720], [11632, 2812], [12376, 2346],
            [13383, 2466], [14391, 2907], [15135, 3373],
            [4739, 4116], [4282, 4630], [3371, 4630],
            [2914, 4116], [3371, 3602], [4282, 3602],
            [13419, 4116], [12962, 4860], [12051, 4860],
            [11594, 4116], [12051, 3372], [12962, 3372],
            [2843, 1979], [4052, 1520], [5354, 1072],
            [6563, 703], [11523, 1039], [12732, 1634],
            [14034, 2082], [15243, 2314], [10641, 9914],
            [10522, 9524], [10169, 8771], [9646, 7985],
            [9043, 7530], [8440, 7545], [7917, 7956],
            [7564, 8449], [7446, 8749], [7564, 8705],
            [7917, 8434], [8440, 8178], [9043, 8219],
            [9646, 8624], [10169, 9250], [10522, 9785],
        ],
        tolerance: 0,
    },
];

/// Finds the weights of a shape in the model's frame: `PROJECTOR.project(&shape, &mut weights)`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static PROJECTOR: ::pliant::LinearProjector<Scalar, LANDMARKS, DIMS, MODES> = ::pliant::LinearProjector::new(
    ::pliant::Analysis::from_i16(
        [
            [
                [187, 0], [187, -29], [187, -50],
                [187, -58], [187, -50], [187, -29],
                [187, 0], [187, 35], [187, 62],
                [187, 73], [187, 65], [187, 38],
                [187, 0], [187, -33], [187, -57],
                [187, -65], [187, -57], [187, -33],
                [187, 0], [187, 42], [187, 72],
                [187, 81], [187, 69], [187, 39],
                [359, 16], [367, 2], [381, 2],
                [388, 16], [381, 30], [367, 30],
                [359, 16], [367, -2], [381, -2],
                [388, 16], [381, 33], [367, 33],
                [187, 99], [187, 132], [187, 134],
                [187, 105], [187, -17], [187, -42],
                [187, -44], [187, -22], [249, -123],
                [245, -111], [230, -75], [210, -27],
                [187, 15], [164, 44], [144, 59],
                [129, 66], [125, 69], [129, 72],
                [144, 72], [164, 62], [187, 33],
                [210, -11], [230, -62], [245, -105],
            ],
            [
                [-14, 0], [-14, 83], [-14, 143],
                [-14, 167], [-14, 143], [-14, 83],
                [-14, 0], [-14, -290], [-14, -473],
                [-14, -503], [-14, -396], [-14, -213],
                [-14, 0], [-14, -11], [-14, -21],
                [-14, -22], [-14, -21], [-14, -11],
                [-14, 0], [-14, -119], [-14, -232],
                [-14, -315], [-14, -309], [-14, -196],
                [-12, -190], [-20, -18], [-36, -18],
                [-44, -190], [-36, -362], [-20, -362],
                [-12, -190], [-20, -99], [-36, -99],
                [-44, -190], [-36, -281], [-20, -281],
                [-14, -298], [-14, -328], [-14, -268],
                [-14, -128], [-14, -27], [-14, -147],
                [-14, -207], [-14, -197], [1030, -518],
                [950, -421], [726, -180], [386, 69],
                [-14, 178], [-414, 101], [-754, -123],
                [-979, -346], [-1058, -436], [-979, -342],
                [-754, -118], [-414, 98], [-14, 179],
                [386, 66], [726, -175], [950, -419],
            ],
            [
                [-61, 0], [-61, -275], [-61, -480],
                [-61, -550], [-61, -480], [-61, -275],
                [-61, 0], [-61, 276], [-61, 522],
                [-61, 664], [-61, 635], [-61, 389],
                [-61, 0], [-61, -420], [-61, -733],
                [-61, -841], [-61, -733], [-61, -420],
                [-61, 0], [-61, 534], [-61, 888],
                [-61, 955], [-61, 775], [-61, 421],
                [-69, 79], [-95, -54], [-149, -54],
                [-175, 79], [-149, 212], [-95, 212],
                [-69, 79], [-95, -179], [-149, -179],
                [-175, 79], [-149, 337], [-95, 337],
                [-61, 360], [-61, 586], [-61, 660],
                [-61, 562], [-61, 754], [-61, 901],
                [-61, 827], [-61, 552], [350, -10],
                [321, -174], [223, -334], [96, -437],
                [-61, -462], [-218, -406], [-345, -280],
                [-443, -103], [-472, 68], [-443, 213],
                [-345, 325], [-218, 377], [-61, 384],
                [96, 348], [223, 270], [321, 139],
            ],
            [
                [4, 0], [4, 225], [4, 389],
                [4, 450], [4, 389], [4, 225],
                [4, 0], [4, -15], [4, -11],
                [4, 10], [4, 29], [4, 25],
                [4, 0], [4, 343], [4, 594],
                [4, 685], [4, 594], [4, 343],
                [4, 0], [4, -93], [4, -176],
                [4, -226], [4, -216], [4, -133],
                [-25, 329], [-9, 456], [24, 456],
                [41, 329], [24, 203], [-9, 203],
                [-25, 329], [-9, 557], [24, 557],
                [41, 329], [24, 101], [-9, 101],
                [4, 241], [4, 484], [4, 488],
                [4, 242], [4, 132], [4, 366],
                [4, 361], [4, 132], [284, 674],
                [264, 485], [202, 127], [107, -227],
                [4, -388], [-100, -275], [-194, 40],
                [-256, 371], [-277, 550], [-256, 486],
                [-194, 244], [-100, -6], [4, -93],
                [107, 41], [202, 331], [264, 603],
            ],
            [
                [4, 0], [4, -52], [4, -99],
                [4, -104], [4, -99], [4, -52],
                [4, 0], [4, -444], [4, -355],
                [4, 221], [4, 754], [4, 665],
                [4, 0], [4, 95], [4, 156],
                [4, 190], [4, 156], [4, 95],
                [4, 0], [4, 518], [4, 498],
                [4, -72], [4, -610], [4, -591],
                [-175, -7], [-84, -327], [99, -327],
                [190, -7], [99, 312], [-84, 312],
                [-175, -7], [-84, -201], [99, -201],
                [190, -7], [99, 186], [-84, 186],
                [4, -828], [4, -207], [4, 596],
                [4, 1420], [4, 1520], [4, 887],
                [4, 84], [4, -728], [70, 171],
                [66, 469], [50, 629], [43, 674],
                [4, 635], [-35, 525], [-42, 354],
                [-58, 108], [-63, -222], [-58, -599],
                [-42, -937], [-35, -1158], [4, -1200],
                [43, -1004], [50, -662], [66, -234],
            ],
            [
                [-1, 0], [-1, 692], [-1, 1208],
                [-1, 1384], [-1, 1208], [-1, 692],
                [-1, 0], [-1, -361], [-1, -680],
                [-1, -844], [-1, -803], [-1, -483],
                [-1, 0], [-1, -248], [-1, -428],
                [-1, -497], [-1, -428], [-1, -248],
                [-1, 0], [-1, 457], [-1, 834],
                [-1, 1036], [-1, 956], [-1, 579],
                [-21, 271], [-12, 580], [7, 580],
                [17, 271], [7, -39], [-12, -39],
                [-21, 271], [-12, -229], [7, -229],
                [17, 271], [7, 770], [-12, 770],
                [-1, -304], [-1, -405], [-1, -497],
                [-1, -564], [-1, 341], [-1, 540],
                [-1, 632], [-1, 601], [-76, -463],
                [-68, -270], [-57, -30], [-24, 205],
                [-1, 429], [21, 580], [55, 653],
                [66, 623], [74, 513], [66, 335],
                [55, 98], [21, -139], [-1, -343],
                [-24, -510], [-57, -585], [-68, -577],
            ],
            [
                [10, 0], [10, -206], [10, -366],
                [10, -413], [10, -366], [10, -206],
                [10, 0], [10, 383], [10, 424],
                [10, 96], [10, -246], [10, -287],
                [10, 0], [10, -99], [10, -179],
                [10, -198], [10, -179], [10, -99],
                [10, 0], [10, -395], [10, -433],
                [10, -119], [10, 237], [10, 276],
                [106, -19], [63, -217], [-24, -217],
                [-67, -19], [-24, 180], [63, 180],
                [106, -19], [63, -125], [-24, -125],
                [-67, -19], [-24, 87], [63, 87],
                [10, 697], [10, 23], [10, -501],
                [10, -789], [10, -542], [10, 40],
                [10, 565], [10, 944], [226, 621],
                [210, 729], [166, 681], [92, 527],
                [10, 405], [-73, 353], [-147, 360],
                [-191, 305], [-206, 162], [-191, -118],
                [-147, -442], [-73, -681], [10, -710],
                [92, -500], [166, -120], [210, 308],
            ],
            [
                [40, 0], [40, 76], [40, 135],
                [40, 151], [40, 135], [40, 76],
                [40, 0], [40, -112], [40, -186],
                [40, -176], [40, -138], [40, -64],
                [40, 0], [40, 64], [40, 115],
                [40, 129], [40, 115], [40, 64],
                [40, 0], [40, -52], [40, -118],
                [40, -153], [40, -167], [40, -101],
                [284, -171], [182, -221], [-23, -221],
                [-125, -171], [-23, -122], [182, -122],
                [284, -171], [182, -230], [-23, -230],
                [-125, -171], [-23, -112], [182, -112],
                [40, -266], [40, -534], [40, -482],
                [40, -113], [40, 599], [40, 856],
                [40, 804], [40, 446], [-51, 291],
                [-48, 233], [-36, 110], [3, -18],
                [40, -115], [77, -271], [116, -363],
                [128, -392], [130, -385], [128, -278],
                [116, -58], [77, 152], [40, 312],
                [3, 423], [-36, 415], [-48, 348],
            ],
        ],
        [-135035500, 25626280, 36284335, -66798856, 9250825, -34383849, -16307530, -24808586],
        [10, 10, 10, 9, 9, 9, 8, 6],
    ),
);

/// How many `f32` of scratch it takes to fit, track or pack: `let mut scratch = [0.0; SCRATCH];`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub const SCRATCH: usize = ::pliant::track::scratch_len(LANDMARKS, DIMS, MODES, 16);

/// How many are enough for `FITTER` alone.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub const FIT_SCRATCH: usize = ::pliant::fit::scratch_len(LANDMARKS, DIMS, MODES, 16);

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
        freedom: ::pliant::Freedom::Fixed,
        size: 82.81271,
        typical_residual: 0.0001,
        residual_limit: 0.03,
        weight_limit: 2.3750446,
        wrong_distance: 0.1,
        starts: &[
            -2, 12, -14, 15, -22, -14, -25, 80,
            -68, -4, -4, 3, -24, -15, -38, -36,
            67, -7, -15, 4, -24, -15, -37, -35,
            2, -58, 36, -50, 8, -24, 13, 14,
            -7, -21, -73, -12, 33, 28, 17, -2,
            1, 65, -3, -31, 5, -38, 38, -11,
            3, 24, 32, -25, -13, 76, -9, 0,
            2, 7, 31, 43, 71, -5, -18, -3,
            0, -19, 11, 54, -35, 7, 59, -8,
        ],
    },
);

/// Packs a fit into 20 bytes: `PACKER.pack(&fit, &mut scratch)`, and `PACKER.unpack`.
#[rustfmt::skip]
#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]
pub static PACKER: ::pliant::pack::Packer<'static, Model, LANDMARKS, DIMS, MODES> = ::pliant::pack::Packer::new(
    &MODEL,
    ::pliant::pack::Format {
        fingerprint: 0x2924,
        freedom: ::pliant::Freedom::Fixed,
        size: 82.81271,
        ranks: &[24, 23, 23, 22, 22, 22, 21, 20],
    },
);
