// Weights to points, as `pliant::decode` does it. `cargo xtask check-report` holds the two together.
/* exported decode */

/**
 * @typedef {number[]} Point
 *
 * @typedef {object} Step A polar point, after those that it depends on.
 * @property {number} point
 * @property {number} centre
 * @property {number | null} axis In 2-D, the point at angle zero.
 * @property {number[]} rest In 3-D, the bone's rest rotation `[w, x, y, z]`.
 *
 * @typedef {object} Data What `script_data.rs` writes.
 * @property {number} dims
 * @property {number} landmarks The points after these are hidden pivots.
 * @property {number} degree
 * @property {[number, number[]][]} rows Each parameter's mean and coefficients.
 * @property {Step[]} steps
 * @property {string[]} names
 * @property {{closed: boolean, landmarks: number[]}[]} contours
 * @property {number[][]} skeleton
 * @property {string} up
 * @property {{weights: number[]}[]} poses
 * @property {number[][]} samples The weights of some training shapes.
 * @property {(Point | null)[][][]} misfits The seen and the fitted points of the worst shapes.
 */

/**
 * The landmarks and then the hidden pivots, for a weight for each mode in standard deviations.
 * @param {Data} model
 * @param {number[]} weights
 * @returns {Point[]}
 */
function decode({ dims, degree, rows, steps }, weights) {
  const features = weights.flatMap((b) => [b, b ** 2 / 4, b ** 3 / 16].slice(0, degree));
  const parameters = rows.map(([mean, row]) =>
    row.reduce((sum, coefficient, column) => sum + coefficient * features[column], mean),
  );
  const points = Array.from({ length: rows.length / dims }, (_, point) =>
    parameters.slice(point * dims, (point + 1) * dims),
  );
  const frames = points.map(() => [1, 0, 0, 0]);
  for (const { point, centre, axis, rest } of steps) {
    const from = points[centre];
    const [radius, u, v] = points[point];
    let direction;
    if (dims === 2) {
      const towards = points[axis ?? centre];
      const angle = u + Math.atan2(towards[1] - from[1], towards[0] - from[0]);
      direction = [Math.cos(angle), Math.sin(angle)];
    } else {
      const gain = 2 / (1 + u * u + v * v);
      frames[point] = compose(compose(frames[centre], rest), [gain - 1, 0, -gain * v, gain * u]);
      const [w, x, y, z] = frames[point];
      direction = [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)];
    }
    points[point] = direction.map((part, index) => from[index] + radius * part);
  }
  return points;
}

/**
 * The product of two quaternions.
 * @param {number[]} first
 * @param {number[]} second
 */
function compose([a, b, c, d], [w, x, y, z]) {
  return [
    a * w - b * x - c * y - d * z,
    a * x + b * w + c * z - d * y,
    a * y - b * z + c * w + d * x,
    a * z + b * y - c * x + d * w,
  ];
}
