const CHART_HEIGHT = 68;
const TIME_AXIS_HEIGHT = 26;
let charts = [];

const line = (label, color) => ({ label, stroke: color, width: 1.5, points: { show: false } });
const spikes = (label, color) => ({
  label, stroke: color, fill: color, width: 1,
  paths: uPlot.paths.bars({ size: [0.6, 2, 1] }),
  points: { show: false },
});

function showTimelines(client) {
  charts.forEach((chart) => chart.destroy());
  byId("timelines").replaceChildren();
  const rows = client.timeline;
  const over = (...columns) => [rows.SECONDS, ...columns];
  const nonZero = (column) => column.map((value) => value || null);
  const thinned = rows.framesPerRow > 1;
  const causes = Object.keys(client.causes);
  charts = [
    addChart("Corrections (units)", correctionColumns(client, causes), causes.map((cause) => ({
      ...spikes(CAUSES[cause].label, CAUSES[cause].color),
      points: { show: true, size: 4, fill: CAUSES[cause].color },
    })), { extraHeight: 24, leastTop: 0 }),
    addChart("Round trip (ms)", over(rows.ROUND_TRIP_MILLIS), [line("Smoothed", COLORS.blue)]),
    addChart("Recent loss (%)", over(rows.LOSS_UP_PERCENT, rows.LOSS_DOWN_PERCENT),
      [line("Up", COLORS.orange), line("Down", COLORS.blue)]),
    addChart("Lead (ms)",
      over(rows.LEAD_MILLIS, rows.MARGIN_MILLIS, ...(thinned ? [rows.LOWEST_LEAD_MILLIS] : [])),
      [line("Ahead of the server", COLORS.blue), line("Input margin", COLORS.green),
        ...(thinned ? [line("Least ahead", COLORS.teal)] : [])]),
    addChart("Late inputs", over(nonZero(rows.LATE_INPUTS)), [spikes("Reported", COLORS.orange)], { extraHeight: -20 }),
    addChart("Replays (ticks)", over(nonZero(rows.REPLAYED_TICKS)), [spikes("Replayed", COLORS.blue)], { extraHeight: -20 }),
    addChart("Resets", over(nonZero(rows.RESETS)), [spikes("Resets", COLORS.red)], { extraHeight: -30, timeAxis: true }),
  ];
}

/** Gives each cause a column over the moments of all corrections. */
function correctionColumns(client, causes) {
  const times = [...new Set(client.corrections.map((each) => each.seconds))].sort((a, b) => a - b);
  const columns = causes.map((cause) => {
    const column = times.map(() => null);
    for (const each of client.causes[cause].kept) {
      const row = nearestRow(times, each.seconds);
      column[row] = Math.max(column[row], each.distance);
    }
    return column;
  });
  return [times, ...columns];
}

function roundedUp(value) {
  const step = 10 ** Math.floor(Math.log10(value)) / 2;
  return value > 0 ? Math.ceil(value / step) * step : 0;
}

function addChart(title, data, series, { extraHeight = 0, leastTop = 1, timeAxis = false } = {}) {
  const frame = element("div", "chart", element("h3", "", title));
  byId("timelines").append(frame);
  const axis = { stroke: COLORS.label, font: "11px system-ui", ticks: { show: false }, grid: { stroke: COLORS.grid, width: 1 } };
  const value = (chart, number) => (number == null ? "" : brief(number));
  const chart = new uPlot({
    width: frame.clientWidth,
    height: CHART_HEIGHT + extraHeight + (timeAxis ? TIME_AXIS_HEIGHT : 0),
    padding: [8, 16, timeAxis ? 0 : 6, 0],
    scales: {
      x: { time: false, range: () => [shown.from, shown.to] },
      y: { range: (chart, low, high) => [-roundedUp(-low), Math.max(leastTop, roundedUp(high)) || 1] },
    },
    axes: [
      { ...axis, space: 70, size: timeAxis ? TIME_AXIS_HEIGHT : 0, values: (chart, ticks) => ticks.map((tick) => (timeAxis ? `${tick} s` : "")) },
      { ...axis, size: 52, splits: (chart, index, low, high) => [low, high], values: (chart, ticks) => ticks.map(brief) },
    ],
    series: [{}, ...series.map((each) => ({ ...each, value }))],
    legend: { markers: { width: 0, fill: (chart, index) => series[index - 1].stroke } },
    cursor: { y: false, sync: { key: "timelines", filters: { pub: (type) => type === "mousemove" || type === "mouseleave" } }, drag: { setScale: false }, bind: { dblclick: () => unzoom } },
    hooks: { setSelect: [zoomToSelection], draw: [placePlayhead] },
  }, series.length > 0 ? data : [[], []], frame);
  chart.under.append(element("div", "playhead"));
  // uPlot swallows the click that ends a drag.
  chart.over.addEventListener("click", (event) => seek(chart.posToVal(event.offsetX, "x")));
  return chart;
}

function zoomToSelection(chart) {
  const { left, width } = chart.select;
  if (width > 2) {
    const range = [chart.posToVal(left, "x"), chart.posToVal(left + width, "x")];
    charts.forEach((each) => each.setSelect({ left: 0, width: 0 }, false));
    zoom(...range);
  }
}

function zoomTimelines() {
  charts.forEach((chart) => chart.setScale("x", { min: shown.from, max: shown.to }));
}

function placePlayhead(chart) {
  const playhead = chart.under.querySelector(".playhead");
  playhead.style.left = `${100 * (shown.seconds - shown.from) / (shown.to - shown.from)}%`;
}

function resizeTimelines() {
  charts.forEach((chart) => chart.setSize({ width: byId("timelines").clientWidth, height: chart.height }));
}
