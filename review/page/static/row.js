// The panel with the catalogue's row.

import { byId, capital, count, element, fill, isolated, link, notice } from "./dom.js";

const LONG_FACT = 60;
const SUGGESTIONS = {
  match: ["agrees", "Likely match"],
  unsure: ["close", "Unsure"],
  new: ["plain", "Likely new"],
  "not-searched": ["conflicts", "Not searched"],
};

const badge = (tone, text) => element("span", { class: `badge ${tone}` }, text);
const button = (text, click) => element("button", { type: "button", class: "small", click }, text);

function fact({ label, value, url }) {
  return element("div", { class: value.length > LONG_FACT && "long" },
    element("dt", {}, isolated(label.replaceAll("_", " "))), element("dd", {}, link(value, url)));
}

function term(shown, onOpen) {
  const open = (forRow, text, purpose) =>
    element("button", { type: "button", class: "small", "aria-label": `${purpose}: ${shown.text}`, click: () => onOpen(shown, forRow) }, text);
  return element("li", {},
    element("div", {}, isolated(shown.text), element("span", { class: "quiet" }, `${capital(shown.kind)}: ${shown.outcome}`)),
    shown.id && (shown.open ? open(false, "Decide", "Decide") : open(true, "Change", "Change for this row")));
}

function scope(card, { onBack, onScope }) {
  if (card.kind === "person") return null;
  const shared = card.rows === 1 ? "the one row that has this text" : `all ${count(card.rows)} rows that have this text`;
  return notice("plain",
    card.for_row ? ["Your choice holds for ", isolated(card.parent.mention), " only."] : `Your choice holds for ${shared}.`,
    card.parent && card.rows > 1 && button(card.for_row ? "Decide for all rows" : "Decide for this row only", () => onScope(!card.for_row)),
    card.parent && button("Back to the row", onBack));
}

export function showRow(card, handlers) {
  const place = card.kind === "person" ? `${card.catalogue} · row ${card.row}` : capital(card.kind);
  const [tone, suggestion] = SUGGESTIONS[card.suggestion];
  fill(byId("place"), place);
  fill(byId("mention"), card.mention);
  fill(byId("badges"),
    badge(tone, card.kind !== "person" && card.suggestion === "new" ? "Likely no item" : suggestion),
    card.state !== "open" && badge(card.state === "disputed" ? "conflicts" : "plain", capital(card.state.replaceAll("-", " "))));
  fill(byId("notices"),
    scope(card, handlers),
    card.warning && notice("close", card.warning, card.may_publish && button("Allow publishing", handlers.onPublish)),
    card.history.length > 0 && notice("plain", card.history.map((line) => element("p", {}, line))));
  fill(byId("facts"), card.facts.map(fact));
  fill(byId("terms"), card.terms.map((shown) => term(shown, handlers.onOpen)));
  byId("terms-part").hidden = card.terms.length === 0;
  byId("row-details").scrollTop = 0;
}
