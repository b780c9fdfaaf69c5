const PAGE_ROWS = 50;

/** Lists the first corrections in the chosen order, and as many more as reach the chosen one. */
function showCorrections(least = PAGE_ROWS) {
  const { client } = shown;
  const byDistance = byId("order").value === "distance";
  const sorted = [...client.corrections].sort((a, b) =>
    (byDistance ? b.distance - a.distance : 0) || a.seconds - b.seconds);
  const limit = Math.max(least, sorted.indexOf(shown.correction) + 1);
  const total = correctionCount(client);
  byId("listed").textContent = total === 0 ? "None"
    : `${sorted.length < total ? `${whole(sorted.length)} of ${whole(total)}. ` : ""}Click one, or use ↑ and ↓`;
  byId("list").hidden = byId("order").hidden = total === 0;
  byId("corrections").replaceChildren(
    tableHead("When", "Likely cause", ">Moved", "Field: predicted → server"),
    element("tbody", "", ...sorted.slice(0, limit).map(correctionRow)));
  markChosenRow();
  byId("more").hidden = sorted.length <= limit;
  byId("more").onclick = () => {
    showCorrections(2 * limit);
    correctionRows()[limit].focus();
  };
}

const correctionRows = () => [...byId("corrections").tBodies[0].rows];
const chosenRow = () => correctionRows().find((row) => row.correction === shown.correction);

/** The list is one stop for the Tab key, so that a long one is not in the way. */
function markChosenRow() {
  const rows = correctionRows();
  const chosen = chosenRow();
  for (const row of rows) {
    row.setAttribute("aria-selected", row === chosen);
    row.tabIndex = row === (chosen ?? rows[0]) ? 0 : -1;
  }
}

function correctionRow(correction) {
  const fields = correction.fields.flatMap(([name, predicted, actual]) => [
    element("span", "name", name),
    element("span", "", element("span", "predicted", compact(predicted)), " ", element("span", "actual", `→ ${compact(actual)}`)),
  ]);
  const row = element("tr", "",
    element("td", "tight", moment(correction.seconds), element("div", "faint", `tick ${correction.tick}`)),
    element("td", "", causeLabel(correction.cause), element("div", "faint entity", correction.entity)),
    element("td", "number", brief(correction.distance)),
    element("td", "", element("div", "fields", ...fields), element("small", "", remark(correction))));
  row.correction = correction;
  row.onclick = () => showCorrection(correction);
  row.onkeydown = onRowKey;
  return row;
}

function remark({ loss, reset, fields, moreFields }) {
  if (loss) return `${reset ? "Reset" : "Catching up after a reset"}: ${lossFact(loss)}.`;
  if (fields.length === 0) return "No field differed: it appeared or teleported, or its driver or input changed.";
  return moreFields > 0 ? `and ${moreFields} more` : "";
}

function onRowKey(event) {
  const row = event.currentTarget;
  const target = {
    Enter: row,
    " ": row,
    ArrowUp: row.previousElementSibling ?? row,
    ArrowDown: row.nextElementSibling ?? row,
    Home: row.parentElement.firstElementChild,
    End: row.parentElement.lastElementChild,
  }[event.key];
  if (target && !(event.ctrlKey || event.altKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    showCorrection(target.correction);
    focusRow(target);
  }
}

function focusRow(row) {
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

/** Shortens the library's own vectors, keeping every digit. */
const compact = (value) =>
  value.replace(/^(?:Vec[23]|Quat)\[((?:[xyzw]=[-\w.]+(?:, )?)+)]$/, (all, parts) => `(${parts.replace(/[xyzw]=/g, "")})`);
