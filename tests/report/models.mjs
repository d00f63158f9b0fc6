// Makes a model of every kind, and its report, with the `pliant` command.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const HOSTILE = "</script><b>";

/** @param {string} name */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run \`cargo xtask check-report\``);
  return value;
}

/** Where the reports and their screenshots go. */
export const FOLDER = setting("REPORT_FOLDER");
mkdirSync(FOLDER, { recursive: true });

/** @param {string[]} words */
export function pliant(...words) {
  return execFileSync(setting("PLIANT"), words, { cwd: FOLDER, encoding: "utf8", stdio: "pipe" });
}

/** @param {string} line */
const synth = (line) => () => pliant("synth", ...line.split(" "));

/** A body with an arm and a leg that swing in space. */
function puppets() {
  const parents = [0, 0, 0, 1, 4, 5, 2, 7];
  const header = ["hip", "neck", "left", "right", "shoulder", "elbow", "hand", "knee", "foot"];
  const rows = Array.from({ length: 80 }, (_, row) => {
    const points = [[0, 0, 0], [0, 0, 5], [-1.5, 0.5, -0.5], [1.5, 0.5, -0.5]];
    for (const [bone, parent] of parents.entries()) {
      if (bone < 3) continue;
      const turn = 0.9 * Math.sin(row * (1.3 + bone));
      const lift = (bone < 6 ? 0 : -0.9) + 0.6 * Math.cos(row * (0.7 + bone ** 2));
      const along = [Math.cos(turn) * Math.cos(lift), Math.sin(turn) * Math.cos(lift), Math.sin(lift)];
      points.push(points[parent].map((value, axis) => value + 2.5 * along[axis]));
    }
    return points.flat().join();
  });
  return [header.map((name) => `${name}.x,${name}.y,${name}.z`).join(), ...rows].join("\n");
}

/** Lamps with markup in a landmark's, a parameter's and a pose's name, and a missing point. */
function hostileLamps() {
  const [header, ...rows] = synth("lamp -n 40")().trim().split("\n");
  const renamed = header.replaceAll("elbow.", `${HOSTILE}.`).replace("wrist_angle", `<!--${HOSTILE}`);
  rows[20] = rows[20].replace(/^[^,]*,[^,]*/, ",");
  const labelled = rows.map((row, index) => `${row},${index === 2 ? HOSTILE : ""}`);
  return [`${renamed},pose`, ...labelled].join("\n");
}

const faces = () =>
  readFileSync(fileURLToPath(new URL("../../firmware-example/face.csv", import.meta.url)), "utf8");
const faceContours = ["closed:0-11", "closed:12-23", "closed:24-29", "closed:30-35", "open:36-39", "open:40-43", "closed:44-59"];

/** @type {Record<string, [() => string, string]>} Each model's data, and how it is trained. */
export const MODELS = {
  linear: [synth("superellipse -n 400 --points 32"), "--kind linear --align none --modes 7 --contour closed:0-31"],
  quadratic: [synth("worm -n 60"), "--kind quadratic --modes 3"],
  cubic: [synth("worm -n 60"), "--kind cubic --modes 3"],
  hybrid: [synth("lamp -n 40"), "--kind hybrid --modes 4"],
  "hidden-pivots": [synth("lamp -n 60 --unmarked-joints"), "--hidden-pivots always --modes 4"],
  "unfolded-axis": [synth("lamp -n 40"), "--pivots pivots.txt --modes 4"],
  "linear-3d": [synth("superquadric -n 100"), "--kind linear --align none --modes 5"],
  "cubic-3d": [puppets, "--kind cubic --modes 3"],
  "hybrid-3d": [puppets, "--kind hybrid --modes 6"],
  face: [faces, faceContours.map((contour) => `--contour ${contour}`).join(" ")],
  hostile: [hostileLamps, "--kind hybrid --modes 3"],
};

/**
 * Writes `NAME.csv`, `NAME.json` and `NAME.html`, and returns the model.
 * @param {string} name
 */
export function build(name) {
  const [data, options] = MODELS[name];
  // The wrist's axis lies along no link, so its angle cannot be folded into the table.
  writeFileSync(join(FOLDER, "pivots.txt"), "elbow, shoulder\nwrist, elbow, base_left\n");
  writeFileSync(join(FOLDER, `${name}.csv`), data());
  pliant("train", `${name}.csv`, "-o", `${name}.json`, ...options.split(" "));
  pliant("report", `${name}.json`, `${name}.csv`, "-o", `${name}.html`);
  return JSON.parse(readFileSync(join(FOLDER, `${name}.json`), "utf8"));
}

/**
 * The coordinates that `pliant generate` gives.
 * @param {string} name
 * @param {string} option
 */
export function generate(name, option) {
  return pliant("generate", `${name}.json`, option).split("\n")[1].split(",").map(Number);
}
