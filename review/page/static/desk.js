// What the reviewer has in front of them, and what a decision does to it.

import { ask } from "./api.js";
import { Choices, NEW, PUBLISH, SKIP } from "./choices.js";
import { byId } from "./dom.js";
import { showEnd } from "./end.js";
import { draftOf, readExtras, setDraft, showExtras } from "./extras.js";
import { keepInAddress, setFilter } from "./filters.js";
import { say, warn } from "./messages.js";
import { showPreview } from "./preview.js";
import { refreshProgress } from "./progress.js";
import { Queue } from "./queue.js";
import { showRow } from "./row.js";
import { clearSearch, search } from "./search.js";
import { reportRow, thisTab } from "./tab.js";

// Nobody reads a row faster than this, so an earlier key is the echo of the last one.
const GLANCE_MS = 350;
const DISPUTED = "Another reviewer chose otherwise, so the row is now under Disputed.";
const UNREAD = "The queue could not be read.";

const isJustAfter = (time) => performance.now() - time < GLANCE_MS;

function outcome(card, choice, label) {
  if (choice === PUBLISH) return `${card.mention} may be published.`;
  if (choice === SKIP) return `${card.mention}: ${card.for_row ? "as for the other rows" : "skipped"}.`;
  if (choice === NEW) return `${card.mention}: ${card.kind === "person" ? "a new item" : "left out"}.`;
  return `${card.mention} is ${label}.`;
}

export class Desk {
  card = null; // a term that was opened from a person's row has that card as its `parent`
  choices = new Choices({ onMark: () => this.preview(), onChoose: (option) => this.decide(option.choice, option.label) });
  #queue = null;
  #made = []; // this visit's decisions, for undo
  #work = Promise.resolve();
  #waiting = 0;
  #shownAt = 0;
  #undoneAt = -Infinity;

  open(filter, bookmark = null) {
    return this.#inTurn(UNREAD, async () => {
      const queue = new Queue(filter, bookmark);
      const card = await queue.advance();
      this.#queue = queue;
      await this.#show(card, { focus: !byId("filters").contains(document.activeElement) });
    });
  }

  preview() {
    if (this.card) showPreview(this.card, this.choices.marked, readExtras());
  }

  // The note on show, and whether a choice would dispute, depend on who the reviewer is.
  showOwnPart() {
    if (this.card) showExtras(this.card);
    this.preview();
  }

  search() {
    this.choices.startSearch();
    search(this.card, (candidates) => {
      this.choices.showFound(candidates, document.activeElement === byId("search-text"));
      this.#shownAt = performance.now(); // the results have moved what was under the pointer
    });
  }

  previous() {
    if (this.card?.parent) this.leaveTerm();
    else this.#go(() => this.#queue.back());
  }

  next() {
    if (this.card?.parent) this.leaveTerm();
    else if (this.card) this.#go(() => this.#queue.forward((id) => this.#made.some(({ card }) => card.id === id)));
  }

  openTerm(id, forRow, parent = this.card) {
    this.#go(async () => ({ ...(await ask("card", { id, for_row: forRow ? parent.id : "" })), parent }));
  }

  leaveTerm() {
    if (!this.card?.parent) return false;
    this.#go(() => this.#queue.current());
  }

  // Enter also ends typing, so a second one in a row must not decide.
  leaveField() {
    this.#shownAt = performance.now();
    this.focus();
  }

  focus() {
    byId(this.card ? "mention" : "end-title").focus({ preventScroll: true });
  }

  takeMarked() {
    if (this.choices.armed) this.#take(this.choices.marked);
    else if (this.card) say("Nothing was saved. Press a number or N, or mark a choice with the arrow keys first.");
  }

  takeKey(key) {
    if (this.card) this.#take(this.choices.withKey(key));
  }

  // A key saves only what the reviewer can see.
  #take(option) {
    if (!option || !this.#mayDecide()) return;
    if (this.choices.reveal(option)) this.decide(option.choice, option.label);
    else say("Nothing was saved: that choice was out of view. It is marked now, and Enter takes it.");
  }

  #mayDecide() {
    if (!this.card || this.#waiting) return false;
    if (!isJustAfter(this.#shownAt)) return true;
    say("That came too soon to be a decision on this row, so it was ignored. Choose again.");
    return false;
  }

  decide(choice, label = "") {
    if (!this.#mayDecide()) return;
    const { card } = this;
    const decision = { ...readExtras(), id: card.id, for_row: card.for_row, stamp: card.stamp, choice, reviewer: thisTab().reviewer };
    const draft = draftOf(card);
    this.#inTurn("Not saved.", async () => {
      say("Saving…");
      const saved = await ask("decide", decision);
      setDraft(card, null);
      say(`Saved. ${saved.card.state === "disputed" ? DISPUTED : outcome(card, choice, label)}`);
      if (choice === PUBLISH) return this.#show(saved.card);
      this.#made.push({ card, number: saved.number, draft });
      await this.#moveOn(card);
    });
  }

  async #moveOn(decided) {
    try {
      await this.#show(await (decided.parent ? this.#queue.current() : this.#queue.advance()));
    } catch (error) {
      await this.#show(null);
      warn(`Your decision was saved, but the next row could not be read. ${error.message}`);
    }
  }

  undo() {
    if (this.#waiting) return;
    if (isJustAfter(this.#undoneAt)) return say("One decision was undone. The second press came too soon, and was ignored.");
    if (!this.#made.length) return say("Nothing to undo since you opened this page. To change an earlier row, show the decided ones.");
    const { card: { id, for_row, parent }, number, draft } = this.#made.at(-1);
    this.#inTurn("Not undone.", async () => {
      const { card } = await ask("undo", { id, for_row, number }).catch((error) => {
        if (error.final) this.#made.pop(); // else it would bar the way to the earlier ones
        throw error;
      });
      this.#made.pop();
      say(`Undone: ${card.mention}.`);
      setDraft(card, draft);
      this.#queue.returnTo(parent?.id ?? id);
      await this.#show({ ...card, parent });
      this.#undoneAt = performance.now();
    });
  }

  #go(readCard) {
    if (this.#queue && !this.#waiting) this.#inTurn(UNREAD, async () => this.#show(await readCard()));
  }

  // One thing at a time, and the page moves on only after the server has answered.
  #inTurn(failure, step) {
    this.#waiting += 1;
    this.#showBusy();
    this.#work = this.#work.then(async () => {
      try {
        warn("");
        await step();
      } catch (error) {
        say(failure);
        warn(`${failure} ${error.message}`);
        if (error.card) await this.#show({ ...error.card, parent: this.card.parent }, { mayArm: false });
      } finally {
        this.#waiting -= 1;
        this.#showBusy();
      }
    });
    return this.#work;
  }

  #showBusy() {
    byId("main").setAttribute("aria-busy", this.#waiting > 0);
    byId("undo").disabled = this.#made.length === 0;
  }

  async #show(card, { focus = true, mayArm = true } = {}) {
    if (!card) await showEnd(this.#queue, (filter) => this.#changeFilter(filter));
    this.card = card;
    byId("card").hidden = !card;
    byId("end").hidden = Boolean(card);
    byId("skip").disabled = byId("next").disabled = !card;
    byId("previous").disabled = !this.#queue.hasPrevious;
    clearSearch();
    if (card) this.#showCard(card, mayArm);
    window.scrollTo(0, 0);
    if (focus) this.focus();
    this.#shownAt = performance.now();
    keepInAddress(this.#queue);
    reportRow(card?.parent?.id ?? card?.id ?? "");
    refreshProgress();
  }

  #changeFilter(filter) {
    setFilter(filter);
    this.open(filter);
  }

  #showCard(card, mayArm) {
    showRow(card, {
      onOpen: (term, forRow) => this.openTerm(term.id, forRow),
      onScope: (forRow) => this.openTerm(card.id, forRow, card.parent),
      onPublish: () => this.decide(PUBLISH),
      onBack: () => this.leaveTerm(),
    });
    showExtras(card);
    this.choices.show(card, { mayArm });
  }
}
