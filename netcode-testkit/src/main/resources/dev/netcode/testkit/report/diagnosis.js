const CAUSES = {
  LATE_INPUT: {
    label: "Late input",
    color: COLORS.orange,
    headline: "inputs reached the server too late",
    advice: "The server had to guess them. Loss upstream or a jump in the round trip around a "
      + "correction points to the link: a longer smoothingHalfLife hides more of it. Otherwise the game's "
      + "loop stalled: keep calling update, even while loading.",
  },
  SERVER_CHANGE: {
    label: "Server change",
    color: COLORS.purple,
    headline: "server code changed a predicted entity",
    advice: "A client cannot foresee set or teleport. That is right for a hit or a respawn. If the "
      + "change follows from state and input, as regeneration, a jump pad or a wall does, move it "
      + "into the motor, where both sides run it.",
  },
  OTHER_ENTITY: {
    label: "Other entity",
    color: COLORS.teal,
    headline: "the prediction depended on another entity",
    advice: "The motor read an entity that the client knows only from an old snapshot, or another "
      + "player changed their input. Use predictEverywhere for what players touch, compute a "
      + "platform's place from step.tick(), or make contact softer. An impure motor that reads "
      + "entities looks the same, so run the motor check if nothing was near.",
  },
  MOTOR: {
    label: "Motor",
    color: COLORS.red,
    headline: "the motor gave two results for the same state and input",
    advice: "Look for a mutable field, the wall clock, randomness that is not step.random(), or "
      + "level data that differs between the two sides. The motor check names the first tick and "
      + "field that differ.",
  },
  LOST_HISTORY: {
    label: "Lost history",
    color: COLORS.grey,
    headline: "the client had no history to replay",
    advice: "The client took the server's state as it was. If the round trip had grown longer than "
      + "the history, raise historyTicks. Otherwise the client's clock jumped, which no setting "
      + "prevents: after a stall on either side, or a sudden change of 100 ms or more on the way up.",
  },
};

const causeLabel = (cause) =>
  element("span", "tight", painted("dot", CAUSES[cause].color), CAUSES[cause].label);
const correctionCount = (client) => sum(Object.values(client.causes), (log) => log.count);
const largest = (corrections) =>
  corrections.reduce((worst, each) => (worst && worst.distance >= each.distance ? worst : each), null);

/** Ranks by distance, since many tiny corrections show less than one large one. */
function rankCauses(run) {
  return Object.keys(CAUSES)
    .map((cause) => {
      const logs = run.clients.map((client) => client.causes[cause]).filter(Boolean);
      return {
        cause,
        count: sum(logs, (log) => log.count),
        distance: sum(logs, (log) => log.totalDistance),
        worst: largest(logs.flatMap((log) => log.kept)),
      };
    })
    .filter((entry) => entry.count > 0)
    .sort((a, b) => b.distance - a.distance || b.count - a.count);
}

function showDiagnosis(run) {
  const ranked = rankCauses(run);
  if (ranked.length === 0) {
    const played = run.clients.some((client) => client.timeline.SECONDS.length > 0);
    byId("diagnosis").replaceChildren(
      element("p", "headline", played ? "No rubber-banding." : "No client played."),
      element("p", "", played ? "The server never corrected a prediction." : "There is nothing to chart."));
    return;
  }
  const count = sum(ranked, (entry) => entry.count);
  const distance = sum(ranked, (entry) => entry.distance);
  const main = CAUSES[ranked[0].cause];
  const worst = largest(ranked.map((entry) => entry.worst));
  const rows = ranked.map((entry) => element("tr", "",
    element("td", "", causeLabel(entry.cause)),
    element("td", "number", whole(entry.count)),
    element("td", "number", brief(entry.worst.distance)),
    element("td", "number", brief(entry.distance)),
    shareCell(distance > 0 ? entry.distance / distance : entry.count / count, CAUSES[entry.cause].color)));
  const button = element("button", "", "Show it");
  button.id = "worst";
  button.onclick = () => showCorrection(worst);
  byId("diagnosis").replaceChildren(
    element("p", "headline",
      `${counted(count, "correction")}, ${ranked.length > 1 ? "chiefly " : ""}because ${main.headline}.`),
    element("table", "", tableHead("Likely cause", ">Count", ">Largest", ">Total distance", ""), ...rows),
    element("p", "",
      distance > 0
        ? `The worst moved ${worst.entity} by ${brief(worst.distance)} units`
        : `None moved a position. One changed ${worst.entity}`,
      ` at ${moment(worst.seconds)} on ${worst.client.name} (${CAUSES[worst.cause].label.toLowerCase()}). `,
      button),
    ...[...new Set([ranked[0].cause, worst.cause])].map(advice));
}

function advice(cause) {
  const node = element("p", "advice", element("b", "", `${CAUSES[cause].label}: `), CAUSES[cause].advice);
  node.style.borderColor = CAUSES[cause].color;
  return node;
}

function showVerdicts(verdicts) {
  const failures = verdicts.filter((verdict) => !verdict.holds);
  byId("failures").hidden = failures.length === 0;
  byId("failures").replaceChildren(...failures.map((verdict) => element("div", "",
    element("span", "bad", "Failed: "), element("b", "", verdict.claim), element("pre", "", verdict.detail))));
  byId("verdicts").replaceChildren(
    ...[...failures, ...verdicts.filter((verdict) => verdict.holds)].map((verdict) => element("li", "",
      element("span", verdict.holds ? "good" : "bad", verdict.holds ? "Pass" : "Fail"),
      element("span", "", verdict.claim),
      element("small", "", verdict.holds ? verdict.detail : ""))));
}
