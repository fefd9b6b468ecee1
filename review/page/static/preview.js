// The edit that the marked choice would cause.

import { Lookup } from "./api.js";
import { NEW } from "./choices.js";
import { byId, capital, count, element, fill, notice } from "./dom.js";
import { thisTab } from "./tab.js";

const REFERENCED = /^(.*?) \[((?:source:|imported from) .*)\]$/s;

const lookup = new Lookup("preview");
let previewed = null; // the choice whose edit is on show

const show = (...parts) => fill(byId("preview"), ...parts).setAttribute("aria-busy", false);
const say = (text) => show(element("p", { class: "quiet" }, text));
const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;

// Most statements share one reference, which is shown once, as a footnote.
function changesWithFootnotes(changes) {
  const references = [];
  const lines = changes.map((change) => {
    const [, statement, reference] = REFERENCED.exec(change) ?? [null, change, null];
    if (reference && !references.includes(reference)) references.push(reference);
    const mark = reference && element("sup", {}, `\u00a0[${references.indexOf(reference) + 1}]`);
    return element("li", {}, statement, mark);
  });
  return [
    element("ul", { class: "changes" }, lines),
    ...references.map((reference, place) => element("p", { class: "quiet" }, `[${place + 1}] ${reference}`)),
  ];
}

function heldBack({ fact, reason, remedy }) {
  // The bot's remedies name the review file's columns.
  const here = remedy.includes("approve_sensitive")
    ? "Give a source that states it, and tick it above."
    : remedy.replaceAll("source_url", "source");
  return notice("close", element("b", {}, fact === "person" ? "The whole edit" : capital(fact)), element("p", {}, `${sentence(reason)} ${here}`));
}

function showPlan({ changes, held, caveat }) {
  const nothing = held.length ? "Nothing would be written yet." : "There is nothing to add to this item.";
  show(
    changes.length ? changesWithFootnotes(changes) : element("p", {}, nothing),
    caveat && element("p", { class: "quiet" }, caveat),
    held.length > 0 && element("h3", {}, "Held back"),
    held.map(heldBack));
}

function termEffect(card, choice) {
  const rows = card.for_row || card.rows === 1 ? "this row" : `these ${count(card.rows)} rows`;
  if (choice === NEW) return `The text is left out of the edits for ${rows}. No item is created for it.`;
  return `It becomes the ${capital(card.kind).toLowerCase()} in the edits for ${rows}, once the person is approved.`;
}

export function showPreview(card, marked, { source_url, sensitive, label: newLabel, aliases }) {
  lookup.cancel();
  const isSameChoice = marked === previewed;
  previewed = marked;
  if (!marked) {
    fill(byId("edit-title"), "The edit");
    return say("Mark a choice to see its edit.");
  }
  const { choice, label } = marked;
  const person = card.kind === "person";
  fill(byId("edit-title"), choice !== NEW ? `If you choose ${label}` : `If you ${person ? "create a new item" : "leave it out"}`);
  if (!person) return say(termEffect(card, choice));
  // After a tick, the last edit stays in place, dimmed, until the new one is there.
  if (isSameChoice) byId("preview").setAttribute("aria-busy", true);
  else say("Working out the edit…");
  lookup.start({ id: card.id, choice, reviewer: thisTab().reviewer, source_url, sensitive, label: newLabel, aliases }, {
    done: showPlan,
    slow: () => say("Waiting for the item. You can decide without it."),
    failed: (message) => say(`The edit cannot be shown. ${message}`),
  });
}
