const COLORS = {
  blue: "#2159c4", green: "#17753f", orange: "#e07b00", red: "#c0272d",
  purple: "#8a3fc2", teal: "#0a8f9c", brown: "#8a4b2a", olive: "#7a7a12",
  grey: "#8792a2", grid: "#e9ecf1", label: "#5f6b7a",
};

/** What is on show: a run, one of its clients, a moment, a range of time and a correction. */
const shown = { run: null, client: null, seconds: 0, from: 0, to: 1, correction: null };

const byId = (id) => document.getElementById(id);
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const whole = (value) => Math.round(value).toLocaleString("en");
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const brief = (value) => String(Number(Number(value).toPrecision(3)));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const plays = (client, seconds) => client.from <= seconds && seconds <= client.to;
const moment = (seconds) => `${seconds.toFixed(2)} s`;

/** Makes an element. Strings become text nodes: nothing on this page is parsed as markup. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function painted(className, color) {
  const node = element("div", className);
  node.style.background = color;
  return node;
}

function shareCell(share, color) {
  const bar = painted("bar", color);
  bar.style.width = `${100 * share}%`;
  return element("td", "share", bar);
}

/** Headings that start with ">" stand over numbers. */
function tableHead(...headings) {
  const cells = headings.map((text) =>
    element("th", text.startsWith(">") ? "number" : "", text.replace(">", "")));
  return element("thead", "", element("tr", "", ...cells));
}

/** Returns the index of the time nearest to a moment. */
function nearestRow(times, seconds) {
  let low = 0;
  let high = times.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (times[middle] <= seconds) low = middle;
    else high = middle;
  }
  return high > low && times[high] - seconds < seconds - times[low] ? high : low;
}
