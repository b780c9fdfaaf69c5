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
    advice: "Another player changed their input, which also moves whatever a world motor has them "
      + "push. No client can foresee that: gentler acceleration and softer contact make it smaller. "
      + "Or a motor read an entity that the client knows only from an old snapshot. Use predictWithin "
      + "or predictEverywhere for what players touch, or compute a platform's place from step.tick(). "
      + "An impure motor that reads entities looks the same, so run the motor check if nothing was near.",
  },
  WORLD_MOTOR: {
    label: "World motor",
    color: COLORS.brown,
    headline: "a world motor acted on something that the client does not predict",
    advice: "If the entity touched another that is drawn delayed, use predictWithin for that kind, "
      + "with a distance that takes it in before contact, or raise the distance that it has. Another "
      + "player's press, such as a punch, cannot be foreseen, and neither can server code that sets "
      + "the entity. If nothing was near, run the motor check.",
  },
  APPROXIMATION: {
    label: "Approximation",
    color: COLORS.olive,
    headline: "a world motor that is not exact drifted beyond a tolerance",
    advice: "Now and then that is expected of a physics engine. If it is frequent, give each field "
      + "listed below a @Tolerance, or raise it to the largest error that nobody would see, since "
      + "every correction costs a replay. The motor check names a field that lacks one.",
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
  },
};

/** The ways to lose the history have opposite remedies, so each has its own words. */
const HISTORY_LOSSES = {
  SNAPSHOT_TOO_OLD: {
    fact: (loss) => `the snapshot was ${counted(loss.ticks, "tick")} old and the history holds ${whole(loss.historyTicks)}`,
    advice: (loss) => `Raise historyTicks above ${whole(loss.ticks)} to replay through such a delay.`,
  },
  SNAPSHOT_AHEAD: {
    fact: (loss) => `the snapshot was ${counted(loss.ticks, "tick")} ahead of the client's prediction`,
    advice: () => "The client had fallen behind the server, so a longer history would not help.",
  },
  CLOCK_JUMP: {
    fact: (loss) => `the client's clock jumped ${counted(Math.abs(loss.ticks), "tick")} ${loss.ticks < 0 ? "back" : "forward"}`,
    advice: () => "That follows a stall on either side, or a change of delay that the history could not cover. "
      + "Keep calling update, even while loading.",
  },
};

const lossFact = (loss) => HISTORY_LOSSES[loss.reason].fact(loss);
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
  const [main] = ranked;
  const reason = main.cause === "LOST_HISTORY" ? lossFact(main.worst.loss) : CAUSES[main.cause].headline;
  const worst = largest(ranked.map((entry) => entry.worst));
  const rows = ranked.map((entry) => element("tr", "",
    element("td", "", causeLabel(entry.cause)),
    element("td", "number", whole(entry.count)),
    element("td", "number", brief(entry.worst.distance)),
    element("td", "number", brief(entry.distance)),
    shareCell(distance > 0 ? entry.distance / distance : entry.count / count, CAUSES[entry.cause].color)));
  const button = element("button", "", "Show it");
  button.id = "worst";
  button.onclick = () => goToCorrection(worst);
  byId("diagnosis").replaceChildren(
    element("p", "headline",
      `${counted(count, "correction")}, ${ranked.length > 1 ? "chiefly " : ""}because ${reason}.`),
    element("table", "", tableHead("Likely cause", ">Count", ">Largest", ">Total distance", ""), ...rows),
    element("p", "",
      distance > 0
        ? `The worst moved ${worst.entity} by ${brief(worst.distance)} units`
        : `None moved a position. One changed ${worst.entity}`,
      ` at ${moment(worst.seconds)} on ${worst.client.name} (${CAUSES[worst.cause].label.toLowerCase()}). `,
      button),
    ...[...new Set([main.cause, worst.cause])].flatMap((cause) =>
      adviceTexts(cause, run).map((text) => advice(cause, text))));
}

function adviceTexts(cause, run) {
  if (cause !== "LOST_HISTORY") return [CAUSES[cause].advice];
  const losses = run.clients.flatMap((client) => client.historyLosses)
    .sort((a, b) => Math.abs(b.ticks) - Math.abs(a.ticks));
  return Object.keys(HISTORY_LOSSES)
    .flatMap((reason) => losses.find((loss) => loss.reason === reason) ?? [])
    .map((loss) => `At worst, ${lossFact(loss)}. ${HISTORY_LOSSES[loss.reason].advice(loss)}`);
}

function advice(cause, text) {
  const node = element("p", "advice", element("b", "", `${CAUSES[cause].label}: `), text);
  node.style.borderColor = CAUSES[cause].color;
  return node;
}

function showVerdicts(verdicts) {
  const failures = verdicts.filter((verdict) => !verdict.holds);
  byId("failures").hidden = failures.length === 0;
  byId("failures").replaceChildren(...failures.map((verdict) => element("div", "",
    element("span", "bad", "Failed: "), element("b", "", verdict.claim), Object.assign(element("pre", "", verdict.detail), { tabIndex: 0 }))));
  byId("verdicts").replaceChildren(
    ...[...failures, ...verdicts.filter((verdict) => verdict.holds)].map((verdict) => element("li", "",
      element("span", verdict.holds ? "good" : "bad", verdict.holds ? "Pass" : "Fail"),
      element("span", "", verdict.claim),
      element("small", "", verdict.holds ? verdict.detail : ""))));
}
