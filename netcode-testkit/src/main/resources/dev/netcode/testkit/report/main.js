const report = JSON.parse(byId("data").textContent);
const MIN_RANGE_SECONDS = 0.05;

function showRun(run) {
  shown.run = run;
  pressTab("runs", report.runs.indexOf(run));
  byId("about").textContent = run.game === undefined ? "" : `${run.game}, seed ${run.seed}, ${run.tickRate} ticks a second`;
  showDiagnosis(run);
  showVerdicts([...report.verdicts, ...run.verdicts]);
  byId("plane").value = choosePlane(run);
  showTabs("clients", run.clients, showClient, (client) => [
    `${client.name}: `, element("small", "", counted(correctionCount(client), "correction"))]);
  const client = run.worst?.client ?? run.clients[0];
  Object.assign(shown, { correction: run.worst, seconds: run.worst?.seconds ?? client?.from, from: run.from, to: run.to });
  showClient(client);
}

/** Keeps the range and the moment, so that clients can be compared. */
function showClient(client) {
  shown.client = client;
  pressTab("clients", shown.run.clients.indexOf(client));
  showNotes(client);
  document.querySelectorAll(".of-client").forEach((section) => (section.hidden = !hasFrames()));
  if (hasFrames()) {
    showTimelines(client);
    showCorrections();
    showBytes(client);
    zoom(shown.from, shown.to);
  }
}

const hasFrames = () => shown.client?.timeline.SECONDS.length > 0;
const failed = (run) => run.verdicts.some((verdict) => !verdict.holds);

/** Puts a failed run first, and then the one with the largest correction. */
const worstFirst = (a, b) =>
  failed(b) - failed(a) || (b.worst?.distance ?? 0) - (a.worst?.distance ?? 0) || b.count - a.count;

function runLabel(run) {
  const size = run.worst?.distance > 0 ? `, up to ${brief(run.worst.distance)} units` : "";
  return [element("span", "bad", failed(run) ? "✗ " : ""), `${run.name}: `,
    element("small", "", counted(run.count, "correction") + size)];
}

function showTabs(id, items, choose, label) {
  byId(id).replaceChildren(...items.map((item) =>
    Object.assign(element("button", "", ...label(item)), { onclick: () => choose(item) })));
}

/** Changes the buttons in place, because a new one would not have the keyboard's focus. */
function pressTab(id, chosen) {
  [...byId(id).children].forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
}

function showNotes(client) {
  const notes = [
    shown.run.clientsLeftOut > 0 && `${counted(shown.run.clientsLeftOut, "later client")} went unrecorded.`,
    client && !hasFrames() && "This client never played.",
    client?.disconnect && `It was disconnected. ${client.disconnect}`,
    client?.timeline.framesPerRow > 1
      && `Thinned: each point stands for ${client.timeline.framesPerRow} frames. It keeps their peaks, `
      + "adds up their late inputs and resets, and takes its positions from the largest correction.",
    client?.closeUps.length > 0 && "The paths keep every frame around the worst correction of each cause.",
    client && client.corrections.length < correctionCount(client)
      && "Only the largest of neighbouring corrections are shown. The diagnosis counts them all.",
  ].filter(Boolean);
  byId("notes").hidden = notes.length === 0;
  byId("notes").textContent = notes.join(" ");
}

function showCorrection(correction) {
  shown.correction = correction;
  markChosenRow();
  const reach = Math.max(1.5, 4 * shown.client.timeline.framesPerRow / shown.run.tickRate);
  shown.seconds = correction.seconds;
  zoom(correction.seconds - reach, correction.seconds + reach);
}

/** Shows a correction that may be another client's, or not yet listed. */
function goToCorrection(correction) {
  shown.correction = correction;
  showClient(correction.client);
  showCorrection(correction);
  focusRow(chosenRow());
}

function unzoom() {
  zoom(-Infinity, Infinity);
}

function zoomBy(factor) {
  const reach = (shown.to - shown.from) / factor / 2;
  const middle = clamp(shown.seconds, shown.run.from + reach, shown.run.to - reach);
  zoom(middle - reach, middle + reach);
}

function zoom(from, to) {
  const times = shown.client.paths.SECONDS;
  shown.from = Math.max(from, shown.run.from);
  shown.to = Math.max(Math.min(to, shown.run.to), shown.from + MIN_RANGE_SECONDS);
  byId("slider").min = nearestRow(times, shown.from);
  byId("slider").max = nearestRow(times, shown.to);
  zoomTimelines();
  seek(shown.seconds);
}

function seek(seconds) {
  shown.seconds = clamp(seconds, shown.from, shown.to);
  byId("slider").value = nearestRow(shown.client.paths.SECONDS, shown.seconds);
  byId("now").value = moment(shown.seconds);
  byId("slider").setAttribute("aria-valuetext", moment(shown.seconds));
  placeMarks("playhead", shown.seconds);
  showReadings(shown.seconds);
  showTopView();
}

for (const client of report.runs.flatMap((run) => run.clients)) {
  client.paths = joinedPaths(client);
  client.corrections = Object.entries(client.causes).flatMap(([cause, log]) =>
    log.kept.map((correction) => Object.assign(correction, { cause, client })));
  const { SECONDS: times } = client.paths;
  const moments = [...times.slice(0, 1), ...times.slice(-1), ...client.corrections.map((each) => each.seconds)];
  client.from = Math.min(...moments);
  client.to = Math.max(...moments);
}
for (const run of report.runs) {
  run.worst = largest(run.clients.flatMap((client) => client.corrections));
  run.count = sum(run.clients, correctionCount);
  run.from = Math.min(...run.clients.map((client) => client.from));
  run.to = Math.max(...run.clients.map((client) => client.to));
}
document.title = byId("title").textContent = report.title;
byId("slider").oninput = (event) => seek(shown.client.paths.SECONDS[event.target.value]);
byId("zoom-in").onclick = () => zoomBy(2);
byId("zoom-out").onclick = () => zoomBy(1 / 2);
byId("unzoom").onclick = unzoom;
followPointer(byId("timelines"));
byId("order").onchange = () => showCorrections();
byId("plane").onchange = byId("reach").onchange = showTopView;
new ResizeObserver(() => {
  if (hasFrames()) {
    resizeTimelines();
    showTopView();
  }
}).observe(byId("top"));
showTabs("runs", report.runs.length > 1 ? report.runs : [], showRun, runLabel);
showRun([...report.runs].sort(worstFirst)[0] ?? { verdicts: [], clients: [] });
