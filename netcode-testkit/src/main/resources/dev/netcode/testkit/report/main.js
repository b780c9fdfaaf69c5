const report = JSON.parse(byId("data").textContent);
const MIN_RANGE_SECONDS = 0.05;

function showRun(run) {
  shown.run = run;
  showTabs("runs", report.runs.length > 1 ? report.runs : [], run, showRun, (each) => [
    failed(each) ? element("span", "bad", "✗ ") : element("span", "good", "✓ "), each.name]);
  byId("about").textContent = run.game === undefined ? "" : `${run.game}, seed ${run.seed}, ${run.tickRate} ticks a second`;
  showDiagnosis(run);
  showVerdicts([...report.verdicts, ...run.verdicts]);
  byId("plane").value = choosePlane(run);
  const worst = largest(run.clients.flatMap((client) => client.corrections));
  showClient(worst?.client ?? run.clients[0]);
}

function showClient(client) {
  shown.client = client;
  shown.correction = null;
  showTabs("clients", shown.run.clients, client, showClient, (each) => [
    `${each.name}: `, element("small", "", counted(correctionCount(each), "correction"))]);
  showNotes(client);
  document.querySelectorAll(".of-client").forEach((section) => (section.hidden = !hasFrames()));
  if (hasFrames()) {
    shown.seconds = largest(client.corrections)?.seconds ?? 0;
    showTimelines(client);
    showCorrections();
    showBytes(client);
    unzoom();
  }
}

const hasFrames = () => shown.client?.timeline.SECONDS.length > 0;
const failed = (run) => run.verdicts.some((verdict) => !verdict.holds);

function showTabs(id, items, chosen, choose, label) {
  byId(id).replaceChildren(...items.map((item) => {
    const button = element("button", "", ...label(item));
    button.setAttribute("aria-pressed", item === chosen);
    button.onclick = () => choose(item);
    return button;
  }));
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

function showCorrection(correction, row) {
  if (correction.client !== shown.client) showClient(correction.client);
  shown.correction = correction;
  if (row) {
    byId("corrections").querySelector(".chosen")?.classList.remove("chosen");
    row.classList.add("chosen");
  } else {
    showCorrections();
  }
  const reach = Math.max(1.5, 4 * shown.client.timeline.framesPerRow / shown.run.tickRate);
  shown.seconds = correction.seconds;
  zoom(correction.seconds - reach, correction.seconds + reach);
  byId("top").scrollIntoView({ block: "nearest" });
}

function unzoom() {
  zoom(-Infinity, Infinity);
}

function zoom(from, to) {
  const times = shown.client.paths.SECONDS;
  const moments = shown.client.corrections.map((each) => each.seconds);
  shown.from = Math.max(from, Math.min(times[0], ...moments));
  shown.to = Math.max(Math.min(to, Math.max(times.at(-1), ...moments)), shown.from + MIN_RANGE_SECONDS);
  byId("slider").min = nearestRow(times, shown.from);
  byId("slider").max = nearestRow(times, shown.to);
  zoomTimelines();
  seek(shown.seconds);
}

function seek(seconds) {
  shown.seconds = Math.min(Math.max(seconds, shown.from), shown.to);
  byId("slider").value = nearestRow(shown.client.paths.SECONDS, shown.seconds);
  byId("now").value = moment(shown.seconds);
  charts.forEach(placePlayhead);
  // New charts take their size in a microtask, and the top view's height follows theirs.
  queueMicrotask(showTopView);
}

for (const client of report.runs.flatMap((run) => run.clients)) {
  client.paths = joinedPaths(client);
  client.corrections = Object.entries(client.causes).flatMap(([cause, log]) =>
    log.kept.map((correction) => Object.assign(correction, { cause, client })));
}
document.title = byId("title").textContent = report.title;
byId("slider").oninput = (event) => seek(shown.client.paths.SECONDS[event.target.value]);
byId("unzoom").onclick = unzoom;
byId("order").onchange = () => showCorrections();
byId("plane").onchange = byId("reach").onchange = showTopView;
new ResizeObserver(() => {
  if (hasFrames()) {
    resizeTimelines();
    showTopView();
  }
}).observe(byId("top"));
showRun(report.runs.find(failed) ?? report.runs[0] ?? { verdicts: [], clients: [] });
