// Searching for an item that is not among the five.

import { Lookup } from "./api.js";
import { byId, fill } from "./dom.js";

const lookup = new Lookup("search");

function say(text, tone = "quiet") {
  fill(byId("search-status"), text).className = tone;
}

export function clearSearch() {
  lookup.cancel();
  byId("search-text").value = "";
  say("");
}

export function search(card, onFound) {
  const text = byId("search-text").value.trim() || card.mention;
  say("Searching…");
  lookup.start({ id: card.id, text }, {
    done: ({ candidates }) => {
      say(candidates.length ? `Found ${candidates.length} for “${text}”.` : `Nothing was found for “${text}”.`);
      onFound(candidates);
    },
    slow: () => say("Still searching. You can decide without it."),
    failed: (message) => say(message, "notice close"),
  });
}
