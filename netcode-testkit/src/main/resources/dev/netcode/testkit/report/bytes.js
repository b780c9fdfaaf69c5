const REST_OF_OWN_STATE = "(confirmations and ids)";

/** What the library's own entries stand for. Every other entry is a kind of entity or its field. */
const USES = new Map([
  ["(headers)", "Each datagram's number and acknowledgements, the snapshot's number, and how early the inputs arrived."],
  ["(own state)", "The entity that this player controls. The server confirms a prediction that is right to the last bit, "
    + "and otherwise sends every field unrounded."],
  [REST_OF_OWN_STATE, "The confirmations, and the entity's id and the hints at a cause that go with its fields."],
  ["(events)", "The game's events, and each snapshot's note that it has no more."],
  ["(messages and codebooks)", "Reliable messages, and the tables with which the server compresses entities."],
  ["(entity ids and repair)", "Which entities a snapshot holds, and which earlier snapshots it builds on."],
  ["(smaller fields together)", "Those that are too many to list."],
  ["(teleports)", "A counter that tells a client not to blend across a teleport."],
  ["(input)", "Its player's input, with which other clients predict it."],
]);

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
    element("td", "", name, element("small", "", USES.get(name.split(".")[0]) ?? "")),
    element("td", "number", whole(bytes)),
    element("td", "number", (bytes / seconds).toFixed(1)),
    shareCell(bytes / total, color));
  const rows = [...kinds]
    .map(([kind, fields]) => ({ kind, fields, bytes: sum(fields, (each) => each.bytes) }))
    .sort((a, b) => b.bytes - a.bytes)
    .flatMap(({ kind, fields, bytes }) => [
      row("kind", kind, bytes, COLORS.blue),
      ...fields.filter((each) => each.field || fields.length > 1)
        .map((each) => row("field", each.field || REST_OF_OWN_STATE, each.bytes, "#9db7ea")),
    ]);
  byId("traffic").textContent = `Payload: ${whole(total / seconds)} B/s down, ${whole(client.bytesSent / seconds)} B/s up`;
  byId("bytes").replaceChildren(tableHead("Kind and field", ">Bytes", ">B/s", ""), ...rows);
}
