// Joins the page's controls to its pictures.
/* global decode, Picture, BLUE, GREY, ORANGE */

/**
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} type
 * @returns {E[]}
 */
function all(selector, type) {
  return [...document.querySelectorAll(selector)].flatMap((it) => (it instanceof type ? [it] : []));
}

/** @type {Data} */
const model = JSON.parse(all("#data", HTMLScriptElement)[0].text);
const sliders = all(".sliders input", HTMLInputElement);
const [liveShape] = all("#shape", SVGSVGElement);
const [labels] = all("#labels", HTMLInputElement);
const [upward] = all("#up", HTMLSelectElement);

/** @type {[number, number]} */
const LARGE = [640, 480];
/** @type {[number, number]} */
const SMALL = [280, 240];
const DOT = model.landmarks > 40 ? 2.5 : 4;

/** @type {View} */
const view = { up: model.up, turn: 0, tilt: 0 };
if (model.dims === 3) Object.assign(view, { turn: -0.5, tilt: 0.3 });

const zeros = sliders.map(() => 0);
const mean = decode(model, zeros);
/** For each mode, its shapes from −2 to +2 standard deviations. */
const sweeps = zeros.map((_, mode) =>
  [-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2].map((weight) => decode(model, zeros.with(mode, weight))),
);
const sweptRoom = sweeps.flatMap((sweep) => [...sweep[0], ...sweep[sweep.length - 1]]);
/** Enough real shapes that the live picture seldom has to zoom out. */
const usualRoom = model.samples
  .filter((_, index) => index % Math.ceil(model.samples.length / 50) === 0)
  .concat([zeros])
  .flatMap((weights) => decode(model, weights).slice(0, model.landmarks));

function showShape() {
  const weights = sliders.map((slider) => slider.valueAsNumber);
  const points = decode(model, weights).slice(0, model.landmarks);
  const picture = new Picture(liveShape, LARGE, view, [...usualRoom, ...points]);
  picture.axes();
  picture.shape(model, mean, GREY, DOT);
  picture.shape(model, points, BLUE, 0);
  points.forEach((point, landmark) => {
    const style = { r: 0.9 * DOT, fill: BLUE };
    picture.marker(point, model.names[landmark], labels.checked, style);
  });

  all(".sliders output", HTMLOutputElement).forEach((output, mode) => {
    output.value = weights[mode].toFixed(2);
  });
  const rounded = weights.map((weight) => Number(weight.toFixed(4)));
  all("#option", HTMLElement)[0].textContent = `--weights=${rounded}`;
  const coordinates = points.flat();
  all("#coordinates td", HTMLElement).forEach((cell, index) => {
    cell.textContent = coordinates[index].toPrecision(7);
  });
}

function showModes() {
  all("svg.mode", SVGSVGElement).forEach((svg, mode) => {
    const sweep = sweeps[mode];
    const picture = new Picture(svg, SMALL, view, sweptRoom);
    const paths = mean.map((_, point) => sweep.map((shape) => shape[point]));
    picture.lines(paths.slice(0, model.landmarks), GREY, 0.6);
    picture.shape(model, mean, GREY, DOT);
    picture.shape(model, sweep[0], ORANGE, DOT);
    picture.shape(model, sweep[sweep.length - 1], BLUE, DOT);
  });
}

function showTree() {
  for (const svg of all("#tree", SVGSVGElement)) {
    const picture = new Picture(svg, LARGE, view, mean);
    for (const { centre, point } of model.steps) {
      picture.lines([[mean[centre], mean[point]]], GREY, 1.5);
      picture.arrowhead(mean[centre], mean[point], GREY);
    }
    const polar = new Set(model.steps.map(({ point }) => point));
    mean.forEach((point, index) => {
      const stroke = polar.has(index) ? BLUE : ORANGE;
      const fill = index < model.landmarks ? stroke : "white";
      const isLabelled = labels.checked || mean.length <= 40;
      picture.marker(point, model.names[index], isLabelled, { r: DOT, fill, stroke });
    });
  }
}

function showMisfits() {
  all("svg.misfit", SVGSVGElement).forEach((svg, rank) => {
    const [seen, fitted] = model.misfits[rank];
    const picture = new Picture(svg, SMALL, view, [...seen, ...fitted]);
    picture.lines(seen.map((point, landmark) => [point, fitted[landmark]]), GREY, 1);
    picture.shape(model, fitted, BLUE, DOT);
    picture.shape(model, seen, ORANGE, DOT);
  });
}

function showAll() {
  showShape();
  showModes();
  showTree();
  showMisfits();
}

/** @param {number[]} weights */
function moveSliders(weights) {
  sliders.forEach((slider, mode) => (slider.valueAsNumber = weights[mode]));
  showShape();
}

/**
 * Turns the live shape. The other pictures follow when the reader lets go.
 * @param {number} across
 * @param {number} down
 */
function turnBy(across, down) {
  view.turn += across;
  view.tilt = Math.min(Math.max(view.tilt + down, -Math.PI / 2), Math.PI / 2);
  showShape();
}

function letTurn() {
  const RADIANS_A_PIXEL = 0.01;
  /** @type {Record<string, [number, number] | undefined>} */
  const ARROWS = {
    ArrowLeft: [-0.1, 0],
    ArrowRight: [0.1, 0],
    ArrowUp: [0, -0.1],
    ArrowDown: [0, 0.1],
  };
  liveShape.addEventListener("pointerdown", (event) => liveShape.setPointerCapture(event.pointerId));
  liveShape.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
    if (!liveShape.hasPointerCapture(pointerId)) return;
    turnBy(RADIANS_A_PIXEL * movementX, RADIANS_A_PIXEL * movementY);
  });
  liveShape.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    turnBy(...step);
  });
  liveShape.addEventListener("lostpointercapture", showAll);
  liveShape.addEventListener("keyup", showAll);
}

/** @param {HTMLButtonElement} button */
function save(button) {
  const svg = button.closest("figure")?.querySelector("svg");
  if (!svg) return;
  const link = document.createElement("a");
  const text = new XMLSerializer().serializeToString(svg);
  link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  link.download = `${button.dataset.save}.svg`;
  link.click();
}

/**
 * @param {string} selector
 * @param {(button: HTMLButtonElement, index: number) => void} act
 */
function onClick(selector, act) {
  all(selector, HTMLButtonElement).forEach((button, index) => {
    button.addEventListener("click", () => act(button, index));
  });
}

let samplesShown = 0;
onClick("#sample", () => moveSliders(model.samples[samplesShown++ % model.samples.length] ?? zeros));
onClick("#mean", () => moveSliders(zeros));
onClick(".pose", (_, index) => moveSliders(model.poses[index].weights));
onClick("[data-save]", save);
for (const slider of sliders) slider.addEventListener("input", showShape);
labels.addEventListener("change", showAll);
upward.value = view.up;
upward.addEventListener("change", () => {
  view.up = upward.value;
  showAll();
});
if (model.dims === 3) letTurn();
showAll();
