// The source, ticks, names and note that are stored with a decision. What the reviewer changes is kept as a draft of that row.

import { byId, capital, element, fill, isolated } from "./dom.js";
import { showNames } from "./names.js";
import { inThisTab } from "./storage.js";
import { thisTab } from "./tab.js";

// The name in a card's `extras` and in a decision, and the id of its text field.
const FIELDS = { source_url: "source", note: "note", label: "label", aliases: "aliases" };

const boxes = () => [...byId("sensitive").querySelectorAll("input")];
const isApproved = (card, name) => card.extras.sensitive.includes(name);
// The note in the field is the reviewer's own. Those of others are listed on the row.
const ownNote = (card) => new Map(Object.entries(card.notes)).get(thisTab().reviewer.trim().replace(/\s+/g, " ").toLowerCase());
const stored = (card, name) => (name === "note" ? ownNote(card) ?? "" : card.extras[name]);
const draftKey = (card) => `draft ${card.id} ${card.for_row}`;

export const draftOf = (card) => JSON.parse(inThisTab.get(draftKey(card)) ?? "null") ?? { texts: {}, ticks: {} };
export const setDraft = (card, draft) => inThisTab.set(draftKey(card), JSON.stringify(draft));

export function readExtras() {
  const texts = Object.entries(FIELDS).map(([name, id]) => [name, byId(id).value.trim()]);
  const ticked = boxes().filter((box) => box.checked);
  return { ...Object.fromEntries(texts), sensitive: ticked.map((box) => box.value) };
}

// A draft holds only what differs from the card, so an untouched field follows what others store meanwhile.
export function keepDraft(card) {
  const shown = readExtras();
  const draft = { texts: {}, ticks: {}, source: shown.source_url || card.cited };
  for (const name of Object.keys(FIELDS)) {
    if (shown[name] !== stored(card, name)) draft.texts[name] = { typed: shown[name], over: stored(card, name) };
  }
  for (const { value: name, checked } of boxes()) {
    if (checked !== isApproved(card, name)) draft.ticks[name] = { checked, value: card.sensitive[name] };
  }
  setDraft(card, draft);
}

// Emptying a field removes only the text that the reviewer saw in it.
function textFor(text, change) {
  return change && (change.typed || change.over === text) ? change.typed : text;
}

// A tick is for one value from one source, and lapses if either is changed elsewhere.
function isTicked(card, name, draft, source) {
  const change = draft.ticks[name];
  if (change && !change.checked) return false;
  if (change) return change.value === card.sensitive[name] && (draft.source === source || isApproved(card, name));
  return isApproved(card, name);
}

export function showExtras(card) {
  const draft = draftOf(card);
  for (const [name, id] of Object.entries(FIELDS)) byId(id).value = textFor(stored(card, name), draft.texts[name]);
  const source = byId("source").value || card.cited;
  byId("extras").hidden = card.kind !== "person";
  byId("sensitive-part").hidden = Object.keys(card.sensitive).length === 0;
  showNames(card);
  byId("note-part").hidden = Boolean(card.for_row);
  fill(byId("sensitive"), Object.entries(card.sensitive).map(([name, value]) =>
    element("label", { class: "tick" },
      element("input", { type: "checkbox", value: name, checked: isTicked(card, name, draft, source) }),
      element("span", {}, element("span", { class: "name" }, `${capital(name)}: `), isolated(value),
        card.approved_by[name] && element("span", { class: "quiet" }, " (", isolated(card.approved_by[name]), ")")))));
}
