const PATHS = [
  { key: "AUTHORITATIVE", label: "Authoritative", hint: "the newest snapshot, so it trails", color: COLORS.green, width: 6, opacity: 0.3, radius: 8 },
  { key: "PREDICTED", label: "Predicted", hint: "jumps at a correction", color: COLORS.blue, width: 1.5, opacity: 1, radius: 6 },
  { key: "DRAWN", label: "Drawn", hint: "what the player saw", color: "#d6338a", width: 1.5, opacity: 1, radius: 3.5 },
];
const MAP_MARGIN = 30;
const MAX_NEIGHBOURS = 8;

function bounds(columns) {
  let low = Infinity;
  let high = -Infinity;
  for (const column of columns) {
    for (const value of column) {
      if (value !== null) {
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
  }
  return { middle: (low + high) / 2, size: high - low };
}

/** Joins the positions of the timeline and of the close-ups, in order of time. */
function joinedPaths({ timeline, closeUps }) {
  const sources = new Map([timeline, ...closeUps].flatMap((source) =>
    source.SECONDS.map((seconds, row) => [seconds, { source, row }])));
  const rows = [...sources].sort(([a], [b]) => a - b);
  const columns = ["SECONDS", ...PATHS.flatMap((path) => [..."XYZ"].map((axis) => `${path.key}_${axis}`))];
  return Object.fromEntries(columns.map((name) => [name, rows.map(([, { source, row }]) => source[name][row])]));
}

/** Leaves out the axis with the least movement. That is z in a 2D game, and mostly height in 3D. */
function choosePlane(run) {
  const [x, y, z] = [..."XYZ"].map((axis) =>
    bounds(run.clients.map((client) => client.timeline[`PREDICTED_${axis}`])).size);
  if (z <= x && z <= y) return "XY";
  return y <= x ? "XZ" : "ZY";
}

function showTopView() {
  showPositions();
  const canvas = byId("map");
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui";
  pen.lineJoin = "round";
  const reach = Number(byId("reach").value);
  const [from, to] = shown.to - shown.from <= 2 * reach
    ? [shown.from, shown.to]
    : [shown.seconds - reach, shown.seconds + reach];
  const axes = [...byId("plane").value];
  const pathOf = ({ paths }, key, start, end) => axes.map((axis) =>
    paths[`${key}_${axis}`].slice(nearestRow(paths.SECONDS, start), nearestRow(paths.SECONDS, end) + 1));
  const paths = PATHS.map((path) => pathOf(shown.client, path.key, from, to));
  const [across, up] = [0, 1].map((axis) => bounds(paths.map((path) => path[axis])));
  const playing = plays(shown.client, shown.seconds);
  if (!playing || !(across.size >= 0)) {
    pen.fillStyle = COLORS.label;
    const why = playing ? "controls no entity with a @Position here" : "is not in the match at this moment";
    pen.fillText(`This client ${why}.`, MAP_MARGIN, height / 2);
    return;
  }
  const fit = Math.min((width - 2 * MAP_MARGIN) / across.size, (height - 2 * MAP_MARGIN) / up.size);
  const scale = Number.isFinite(fit) ? fit : 100;
  const toX = (value) => width / 2 + (value - across.middle) * scale;
  const toY = (value) => height / 2 - (value - up.middle) * scale;
  const map = { pen, width, height, scale, toX, toY };
  drawGrid(map, axes, across.middle, up.middle);

  for (const other of shown.run.clients.filter((each) => each !== shown.client && plays(each, shown.seconds)).slice(0, MAX_NEIGHBOURS)) {
    const [[x], [y]] = pathOf(other, "AUTHORITATIVE", shown.seconds, shown.seconds);
    drawDot(map, x, y, 5, COLORS.grey);
    if (x !== null) pen.fillText(other.name, toX(x) + 8, toY(y) + 4);
  }
  PATHS.forEach((style, index) => drawPath(map, paths[index], style));
  for (const each of shown.client.corrections) {
    if (each.at && each.seconds >= from && each.seconds <= to) {
      const [x, y] = axes.map((axis) => each.at["XYZ".indexOf(axis)]);
      pen.strokeStyle = CAUSES[each.cause].color;
      pen.lineWidth = each === shown.correction ? 3 : 1.5;
      const size = each === shown.correction ? 22 : 7;
      pen.strokeRect(toX(x) - size / 2, toY(y) - size / 2, size, size);
    }
  }
  for (const style of PATHS) {
    const [[x], [y]] = pathOf(shown.client, style.key, shown.seconds, shown.seconds);
    drawDot(map, x, y, style.radius, style.color);
  }
}

function drawGrid({ pen, width, height, scale, toX, toY }, axes, middleX, middleY) {
  const decade = 10 ** Math.floor(Math.log10(70 / scale));
  const step = [1, 2, 5, 10].map((factor) => factor * decade).find((size) => size * scale >= 70);
  const marks = (middle, pixels) => Array.from({ length: Math.ceil(pixels / scale / step) + 1 },
    (unused, index) => Number(((Math.ceil((middle - pixels / 2 / scale) / step) + index) * step).toPrecision(15)));
  for (const x of marks(middleX, width).filter((each) => toX(each) < width - 40)) {
    pen.fillStyle = COLORS.grid;
    pen.fillRect(Math.round(toX(x)), 0, 1, height);
    pen.fillStyle = COLORS.label;
    pen.fillText(`${axes[0].toLowerCase()} ${x}`, toX(x) + 4, height - 5);
  }
  for (const y of marks(middleY, height).filter((each) => toY(each) > 14 && toY(each) < height - 16)) {
    pen.fillStyle = COLORS.grid;
    pen.fillRect(0, Math.round(toY(y)), width, 1);
    pen.fillStyle = COLORS.label;
    pen.fillText(`${axes[1].toLowerCase()} ${y}`, 4, toY(y) - 4);
  }
}

function drawPath({ pen, toX, toY }, [xs, ys], style) {
  pen.beginPath();
  xs.forEach((x, row) => {
    if (x !== null) pen[row > 0 && xs[row - 1] !== null ? "lineTo" : "moveTo"](toX(x), toY(ys[row]));
  });
  pen.strokeStyle = style.color;
  // Wide strokes over thousands of points would make the slider drag.
  pen.lineWidth = xs.length > 2000 ? 1 : style.width;
  pen.globalAlpha = style.opacity;
  pen.stroke();
  pen.globalAlpha = 1;
}

function drawDot({ pen, toX, toY }, x, y, radius, color) {
  if (x === null) return;
  pen.beginPath();
  pen.arc(toX(x), toY(y), radius, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.strokeStyle = "#fff";
  pen.lineWidth = 1.5;
  pen.fill();
  pen.stroke();
}

function showPositions() {
  const { paths } = shown.client;
  const row = plays(shown.client, shown.seconds) ? nearestRow(paths.SECONDS, shown.seconds) : -1;
  byId("positions").replaceChildren(tableHead("Squares mark corrections", ">x", ">y", ">z"),
    ...PATHS.map((path) => element("tr", "",
      element("td", "", painted("dot", path.color), `${path.label} `, element("small", "", path.hint)),
      ...[..."XYZ"].map((axis) => element("td", "number", paths[`${path.key}_${axis}`][row]?.toFixed(2) ?? "–")))));
}
