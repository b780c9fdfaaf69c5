const PAGE_ROWS = 50;

function showCorrections(limit = PAGE_ROWS) {
  const { client } = shown;
  const byDistance = byId("order").value === "distance";
  const sorted = [...client.corrections].sort((a, b) =>
    (byDistance ? b.distance - a.distance : 0) || a.seconds - b.seconds);
  const total = correctionCount(client);
  byId("listed").textContent = total === 0 ? "None"
    : `${sorted.length < total ? `${whole(sorted.length)} of ${whole(total)}. ` : ""}Click one to go there`;
  byId("corrections").replaceChildren(
    tableHead("When", "Likely cause", ">Moved", "Field: predicted → server"),
    element("tbody", "", ...sorted.slice(0, limit).map(correctionRow)));
  byId("more").hidden = sorted.length <= limit;
  byId("more").onclick = () => showCorrections(2 * limit);
}

function correctionRow(correction) {
  const fields = correction.fields.flatMap(([name, predicted, actual]) => [
    element("span", "", name),
    element("span", "", element("span", "predicted", compact(predicted)), " ", element("span", "actual", `→ ${compact(actual)}`)),
  ]);
  const noFields = correction.cause === "LOST_HISTORY"
    ? "No prediction was stored for this tick."
    : "No field differed: it appeared or teleported, or its driver or input changed.";
  const row = element("tr", correction === shown.correction ? "chosen" : "",
    element("td", "tight", moment(correction.seconds), element("div", "faint", `tick ${correction.tick}`)),
    element("td", "", causeLabel(correction.cause), element("div", "faint", correction.entity)),
    element("td", "number", brief(correction.distance)),
    element("td", "",
      fields.length > 0 ? element("div", "fields", ...fields) : element("small", "", noFields),
      element("small", "", correction.moreFields > 0 ? `and ${correction.moreFields} more` : "")));
  row.tabIndex = 0;
  row.onclick = () => showCorrection(correction, row);
  row.onkeydown = (event) => event.key === "Enter" && row.click();
  return row;
}

/** Shortens the library's own vectors, keeping every digit. */
const compact = (value) =>
  value.replace(/^(?:Vec[23]|Quat)\[((?:[xyzw]=[-\w.]+(?:, )?)+)]$/, (all, parts) => `(${parts.replace(/[xyzw]=/g, "")})`);

function showBytes(client) {
  const times = client.timeline.SECONDS;
  const seconds = Math.max(times.at(-1) - times[0], 1 / shown.run.tickRate);
  const uses = Object.entries(client.bytes).filter(([, bytes]) => bytes > 0);
  const total = sum(uses, ([, bytes]) => bytes);
  const kinds = new Map();
  for (const [use, bytes] of uses) {
    const [kind, ...path] = use.split(".");
    kinds.set(kind, [...(kinds.get(kind) ?? []), { field: path.join("."), bytes }]);
  }
  const row = (className, name, bytes, color) => element("tr", className,
    element("td", "", name),
    element("td", "number", whole(bytes)),
    element("td", "number", (bytes / seconds).toFixed(1)),
    shareCell(bytes / total, color));
  const rows = [...kinds]
    .map(([kind, fields]) => ({ kind, fields, bytes: sum(fields, (each) => each.bytes) }))
    .sort((a, b) => b.bytes - a.bytes)
    .flatMap(({ kind, fields, bytes }) => [
      row("kind", kind, bytes, COLORS.blue),
      ...fields.filter((each) => each.field).map((each) => row("field", each.field, each.bytes, "#9db7ea")),
    ]);
  byId("traffic").textContent = `Payload: ${whole(total / seconds)} B/s down, ${whole(client.bytesSent / seconds)} B/s up`;
  byId("bytes").replaceChildren(tableHead("Kind and field", ">Bytes", ">B/s", ""), ...rows);
}
