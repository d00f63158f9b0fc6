// Draws shapes as SVG. Styles are attributes, so that a saved picture stands alone.
/* exported Picture, BLUE, GREY, ORANGE */

const BLUE = "#2563eb";
const GREY = "#b4bcc8";
const ORANGE = "#c2570c";

/**
 * @typedef {object} View
 * @property {string} up The axis that points up the screen: `+y`, `-y` or `+z`.
 * @property {number} turn Radians about that axis.
 * @property {number} tilt Radians about the screen's horizontal.
 *
 * @typedef {Record<string, string | number>} Attributes
 */

class Picture {
  /**
   * Empties `svg`, and frames it so that all of `room` shows.
   * @param {Element} svg
   * @param {[number, number]} size
   * @param {View} view
   * @param {(Point | null)[]} room
   */
  constructor(svg, [width, height], view, room) {
    this.svg = svg;
    this.view = view;
    this.size = [width, height];
    const points = room.filter((point) => point !== null);
    const extremes = points[0].map((_, axis) =>
      [Math.min, Math.max].map((pick) =>
        points.reduce((extreme, point) => pick(extreme, point[axis]), points[0][axis]),
      ),
    );
    this.middle = extremes.map(([least, greatest]) => (least + greatest) / 2);
    let spans = extremes.map(([least, greatest]) => greatest - least);
    if (spans.length === 3) {
      // A sphere keeps its size as it turns.
      const reach = (/** @type {Point} */ point) => Math.hypot(...this.offset(point));
      spans = Array(2).fill(2 * points.reduce((most, point) => Math.max(most, reach(point)), 0));
    }
    this.scale = 0.9 * Math.min(width / spans[0], height / spans[1]);

    svg.replaceChildren();
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.add("rect", { width, height, fill: "white" });
  }

  /** @param {Point} point */
  offset(point) {
    return point.map((value, axis) => value - this.middle[axis]);
  }

  /**
   * How far a vector goes across the screen and down it.
   * @param {Point} vector
   */
  seen([x, y, z = 0]) {
    const { up, turn, tilt } = this.view;
    const [height, depth] = { "+y": [y, z], "-y": [-y, -z] }[up] ?? [z, -y];
    const nearer = depth * Math.cos(turn) - x * Math.sin(turn);
    return [
      x * Math.cos(turn) + depth * Math.sin(turn),
      nearer * Math.sin(tilt) - height * Math.cos(tilt),
    ];
  }

  /** @param {Point} point */
  place(point) {
    return this.seen(this.offset(point)).map((value, axis) =>
      Number((this.size[axis] / 2 + this.scale * value).toFixed(3)),
    );
  }

  /**
   * @param {string} name
   * @param {Attributes} attributes
   */
  add(name, attributes, parent = this.svg) {
    const element = document.createElementNS(parent.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) {
      element.setAttribute(key, String(value));
    }
    return parent.appendChild(element);
  }

  /**
   * Lines through points, broken where one is missing. A line of one point is a dot.
   * @param {(Point | null)[][]} lines
   * @param {string} stroke
   * @param {number} width
   * @param {Attributes} [more]
   */
  lines(lines, stroke, width, more) {
    const trace = (/** @type {(Point | null)[]} */ line) =>
      line.map((point, index) => {
        if (!point) return "";
        return line[index - 1] ? `L${this.place(point)}` : `M${this.place(point)}h0`;
      });
    const pen = { "stroke-width": width, "stroke-linecap": "round", "stroke-linejoin": "round" };
    this.add("path", { d: lines.flatMap(trace).join(""), fill: "none", stroke, ...pen, ...more });
  }

  /**
   * A shape's contours and skeleton, with a dot of diameter `dot` on each landmark.
   * @param {Data} model
   * @param {(Point | null)[]} points
   * @param {string} colour
   * @param {number} dot
   */
  shape({ contours, skeleton, landmarks }, points, colour, dot) {
    const through = (/** @type {number[]} */ indices) => indices.map((index) => points[index]);
    const loops = contours.filter(({ closed }) => closed).map((loop) => loop.landmarks);
    const strands = contours.filter(({ closed }) => !closed).map((strand) => strand.landmarks);
    const tint = { fill: colour, "fill-opacity": 0.08, "fill-rule": "evenodd" };
    this.lines(loops.map((loop) => through([...loop, loop[0]])), colour, 1.5, tint);
    this.lines([...strands, ...skeleton].map(through), colour, 1.5);
    this.lines(points.slice(0, landmarks).map((point) => [point]), colour, dot);
  }

  /**
   * A circle that shows `name` when pointed at, and beside it too if `isLabelled`.
   * @param {Point} point
   * @param {string} name
   * @param {boolean} isLabelled
   * @param {Attributes} style
   */
  marker(point, name, isLabelled, style) {
    const [cx, cy] = this.place(point);
    this.add("title", {}, this.add("circle", { cx, cy, ...style })).textContent = name;
    if (isLabelled) {
      // Names point away from the middle, unless that would take them off the picture.
      const across = cx / this.size[0] - 0.5;
      const side = (across < 0 ? -1 : 1) * (Math.abs(across) < 0.35 ? 1 : -1);
      this.text([cx + 7 * side, cy - 6], name, side > 0 ? "start" : "end");
    }
  }

  /**
   * @param {number[]} place
   * @param {string} words
   * @param {string} anchor
   */
  text([x, y], words, anchor) {
    const font = { "font-family": "sans-serif", "font-size": 11, "text-anchor": anchor };
    const halo = { stroke: "white", "stroke-width": 3, "paint-order": "stroke" };
    this.add("text", { x, y, fill: "#374151", ...font, ...halo }).textContent = words;
  }

  /**
   * An arrowhead halfway from one point to another.
   * @param {Point} from
   * @param {Point} to
   * @param {string} fill
   */
  arrowhead(from, to, fill) {
    const [[x, y], [toX, toY]] = [this.place(from), this.place(to)];
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const transform = `translate(${(x + toX) / 2} ${(y + toY) / 2}) rotate(${degrees})`;
    this.add("path", { d: "M5 0L-4 4V-4Z", fill, transform });
  }

  /** Which way the axes point, in the lower left corner. */
  axes() {
    const [x, y] = [38, this.size[1] - 38];
    this.middle.forEach((_, axis) => {
      const [across, down] = this.seen(this.middle.map((_, other) => Number(other === axis)));
      this.add("path", { d: `M${x} ${y}l${22 * across} ${22 * down}`, stroke: GREY });
      this.text([x + 30 * across, y + 30 * down + 3], "xyz"[axis], "middle");
    });
  }
}
