// The search results, the candidates and "none of these". At most one is marked: its edit is the one shown.

import { chance, evidence, summary, UNLIKELY } from "./candidate.js";
import { byId, capital, element, fill, isolated, notice } from "./dom.js";

export const NEW = "new";
export const SKIP = "skip";
export const PUBLISH = "publish";

// Results have keys of their own, so that one which arrives late never changes what a key means.
export const CANDIDATE_KEYS = ["1", "2", "3", "4", "5"];
export const RESULT_KEYS = ["6", "7", "8", "9", "0"];

function question(card) {
  if (card.kind === "person") return ["Is ", isolated(card.mention), " already in Wikidata?"];
  return [`Which ${capital(card.kind).toLowerCase()} is meant by “`, isolated(card.mention), "”?"];
}

function noneOfThese(card) {
  if (card.kind !== "person") return { title: "None of these", text: "Leave it out of the edit.", verb: "Leave out" };
  if (card.suggestion === "not-searched") {
    return { title: "Not searched", text: "Run 'minoritybot link' again before you create this person.", verb: "New" };
  }
  const title = card.candidates.length ? "None of these" : "No candidate was found";
  return { title, text: "Create a new item for this person.", verb: "New" };
}

// Whether the reviewer can see it: not scrolled away, and not under a bar.
function isOnScreen({ node, button }) {
  const { x, y, width, height } = button.getBoundingClientRect();
  return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

export class Choices {
  #results = [];
  #candidates = [];
  #none = null;
  marked = null;
  armed = false; // Enter takes the marked choice: the reviewer marked it, or the linker is sure of it

  constructor({ onMark, onChoose }) {
    this.onMark = onMark;
    this.onChoose = onChoose;
  }

  get #options() {
    return [...this.#results, ...this.#candidates, this.#none];
  }

  withKey(key) {
    return this.#options.find((option) => option.key === key);
  }

  show(card, { mayArm = true } = {}) {
    fill(byId("question"), question(card));
    this.#showResults(card.chosen);
    this.#showCandidates(card);
    this.#showNone(card);
    byId("offered").scrollTop = 0;
    const wanted = card.choice ?? (card.suggestion === "new" ? NEW : null);
    const armed = mayArm && (Boolean(card.choice) || (card.suggestion === "match" && card.state === "open"));
    const likeliest = this.#candidates.find((option) => !option.isUnlikely) ?? this.#none;
    this.#mark(this.#options.find((option) => option.choice === wanted) ?? likeliest, armed);
  }

  // Whoever searches is looking for something else than the marked choice.
  startSearch() {
    this.#showResults([]);
    this.#mark(null, false);
  }

  // The first result is marked only for a reviewer who is still waiting in the search field.
  showFound(candidates, isAwaited) {
    this.#showResults(candidates);
    if (isAwaited && this.#results.length) this.reveal(this.#results[0]);
  }

  moveMark(steps) {
    const options = this.#options;
    const option = this.marked ? options[options.indexOf(this.marked) + steps] : options[0];
    if (option) this.reveal(option);
    return Boolean(option);
  }

  // Marks a choice and brings it into view. Returns whether it was in view before.
  reveal(option) {
    const wasOnScreen = isOnScreen(option);
    this.#mark(option);
    option.node.scrollIntoView({ block: "nearest" });
    if (!isOnScreen(option)) option.button.scrollIntoView({ block: "nearest" });
    return wasOnScreen;
  }

  #mark(option, armed = true) {
    const moved = option !== this.marked;
    Object.assign(this, { marked: option, armed });
    // It stays unfolded, since folding it again would move the others under the pointer.
    option?.node.classList.remove("folded");
    for (const one of this.#options) {
      one.node.classList.toggle("marked", one === option);
      one.button.classList.toggle("primary", armed && one === option);
      one.node.setAttribute("aria-current", one === option);
    }
    if (moved) this.onMark();
  }

  // A result's probability would not be on the same footing as those of the five.
  #showResults(candidates) {
    this.#results = candidates.map((candidate, place) => this.#candidate(candidate, RESULT_KEYS[place], element("span")));
    fill(byId("found"), this.#results.map((option) => option.node));
  }

  #showCandidates(card) {
    this.#candidates = card.candidates.map((candidate, place) => {
      const isFromBot = card.found_by_bot.includes(candidate.qid);
      const odds = isFromBot ? element("span", {}, "Found by the bot") : chance(candidate.probability);
      const option = this.#candidate(candidate, CANDIDATE_KEYS[place], odds);
      option.isUnlikely = !isFromBot && candidate.probability < UNLIKELY;
      option.node.classList.toggle("folded", option.isUnlikely);
      return option;
    });
    const nodes = (isUnlikely) => this.#candidates.filter((one) => one.isUnlikely === isUnlikely).map((one) => one.node);
    fill(byId("candidates"), nodes(false));
    fill(byId("unlikely"), nodes(true));
    byId("unlikely-part").hidden = nodes(true).length === 0;
  }

  #showNone(card) {
    const { title, text, verb } = noneOfThese(card);
    const rest = 1 - card.candidates.reduce((sum, candidate) => sum + candidate.probability, 0);
    const isUnknown = card.suggestion === "not-searched" || card.found_by_bot.length > 0;
    const about = element("div", { class: "about" }, element("h3", {}, title), element("p", { class: "quiet" }, text));
    this.#none = this.#option({ choice: NEW, label: text, key: "N" }, verb, about, isUnknown ? element("span") : chance(rest));
    fill(byId("none"), this.#none.node);
  }

  #candidate(candidate, key, odds) {
    const twin = candidate.duplicate_of && notice("close", `This may be the same person as ${candidate.duplicate_of}.`);
    const label = `${candidate.label || candidate.qid} (${candidate.qid})`;
    return this.#option({ choice: candidate.qid, label, key }, "Choose", summary(candidate), odds, [evidence(candidate), twin]);
  }

  #option(option, verb, about, odds, more = []) {
    const mark = () => this.#mark(option);
    option.button = element("button", {
      type: "button",
      "aria-keyshortcuts": option.key ?? false,
      focus: mark,
      click: (event) => event.detail < 2 && this.onChoose(option),
    }, verb, element("span", { class: "unseen" }, ` ${option.label}`), option.key && element("kbd", { "aria-hidden": "true" }, option.key));
    option.node = element("li", { class: "candidate", click: mark }, about, odds, option.button, more);
    return option;
  }
}
