const CHART_HEIGHT = 58;
const TIME_AXIS_HEIGHT = 26;
let charts = [];

const line = (label, color) => ({ label, stroke: color, width: 1.5, points: { show: false }, read: lineAt });
const spikes = (label, color) => ({
  label, stroke: color, fill: color, width: 1,
  paths: uPlot.paths.bars({ size: [0.6, 2, 1] }),
  points: { show: false },
  read: spikeAt,
});

const lineAt = (times, values, seconds) => (plays(shown.client, seconds) ? values[nearestRow(times, seconds)] : null);

/** Returns the nearest spike within reach, or null. */
function spikeAt(times, values, seconds, reach) {
  const gap = (row) => Math.abs(times[row] - seconds);
  let nearest = -1;
  for (let row = nearestRow(times, seconds - reach); times[row] <= seconds + reach; row++) {
    if (values[row] !== null && gap(row) <= reach && (nearest < 0 || gap(row) < gap(nearest))) nearest = row;
  }
  return values[nearest] ?? null;
}

function showTimelines(client) {
  charts.forEach((chart) => chart.destroy());
  byId("timelines").replaceChildren();
  const rows = client.timeline;
  const over = (...columns) => [rows.SECONDS, ...columns];
  const nonZero = (column) => column.map((value) => value || null);
  const thinned = rows.framesPerRow > 1;
  const causes = Object.keys(client.causes);
  const history = client.historyLosses.slice(0, 1).map((loss) => rows.SECONDS.map(() => loss.historyTicks));
  charts = [
    addChart("Corrections (units)", correctionColumns(client, causes), causes.map((cause) => ({
      ...spikes(CAUSES[cause].label, CAUSES[cause].color),
      points: { show: true, size: 4, fill: CAUSES[cause].color },
    })), { extraHeight: 24, leastTop: 0 }),
    addChart("Snapshot age (ticks)", over(rows.SNAPSHOT_AGE_TICKS, ...history),
      [line("On arrival", COLORS.blue), ...history.map(() => ({ ...line("History holds", COLORS.red), dash: [4, 4] }))]),
    addChart("Round trip (ms)", over(rows.ROUND_TRIP_MILLIS), [line("Smoothed", COLORS.blue)]),
    addChart("Recent loss (%)", over(rows.LOSS_UP_PERCENT, rows.LOSS_DOWN_PERCENT),
      [line("Up", COLORS.orange), line("Down", COLORS.blue)]),
    addChart("Lead (ms)",
      over(rows.LEAD_MILLIS, rows.MARGIN_MILLIS, ...(thinned ? [rows.LOWEST_LEAD_MILLIS] : [])),
      [line("Ahead of the server", COLORS.blue), line("Input margin", COLORS.green),
        ...(thinned ? [line("Least ahead", COLORS.teal)] : [])]),
    addChart("Late inputs", over(nonZero(rows.LATE_INPUTS)), [spikes("Reported", COLORS.orange)], { extraHeight: -20 }),
    addChart("Replays (ticks)", over(nonZero(rows.REPLAYED_TICKS)), [spikes("Replayed", COLORS.blue)], { extraHeight: -20 }),
    addChart("Resets", over(nonZero(rows.RESETS)), [spikes("Resets", COLORS.red)], { extraHeight: -24, timeAxis: true }),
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
  const readings = series.map(() => element("b", "reading"));
  const time = element("span", "time faint");
  const frame = element("div", "chart", element("div", "caption", element("h3", "", title),
    ...series.map((each, index) => element("span", "", painted("dot", each.stroke), `${each.label} `, readings[index])),
    time));
  byId("timelines").append(frame);
  const axis = { stroke: COLORS.label, font: "11px system-ui", ticks: { show: false }, grid: { stroke: COLORS.grid, width: 1 } };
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
    series: [{}, ...series],
    // uPlot's cursor snaps to data however distant, and its drag to the edge that the pointer leaves by.
    legend: { show: false },
    cursor: { show: false },
  }, series.length > 0 ? data : [[], []], frame);
  chart.under.append(element("div", "playhead"));
  chart.over.append(...["selection", "crosshair"].map((name) => Object.assign(element("div", name), { hidden: true })));
  chart.showReadings = (seconds, reach) => {
    time.textContent = `at ${moment(seconds)}`;
    series.forEach((each, index) => {
      const value = each.read(data[0], data[index + 1], seconds, reach);
      readings[index].textContent = value === null ? "–" : brief(value);
    });
  };
  return chart;
}

/** Gives every chart's values at a moment, with spikes up to some seconds away. */
function showReadings(seconds, reach = 0) {
  charts.forEach((chart) => chart.showReadings(seconds, reach));
}

/** Shows a mark on every chart, at a moment or between two. */
function placeMarks(className, from, to) {
  const percent = (seconds) => `${100 * seconds / (shown.to - shown.from)}%`;
  for (const mark of byId("timelines").getElementsByClassName(className)) {
    mark.hidden = false;
    mark.style.left = percent(from - shown.from);
    if (to !== undefined) mark.style.width = percent(to - from);
  }
}

function hideMarks(className) {
  for (const mark of byId("timelines").getElementsByClassName(className)) mark.hidden = true;
}

function zoomTimelines() {
  charts.forEach((chart) => chart.setScale("x", { min: shown.from, max: shown.to }));
}

function resizeTimelines() {
  charts.forEach((chart) => chart.setSize({ width: byId("timelines").clientWidth, height: chart.height }));
}
