// The reviewer's way through the rows that pass a filter. It holds places, never rows: each is read when it is shown.

import { ask } from "./api.js";
import { thisTab } from "./tab.js";

export class Queue {
  // A stop has the row's id (none at the end), the cursor that led to it, and the cursor to go on from.
  #trail = [];
  #place = -1;

  constructor(filter, start = null) {
    this.filter = filter;
    this.start = start;
  }

  get #stop() {
    return this.#trail[this.#place];
  }

  get hasPrevious() {
    return this.#place > 0;
  }

  // A queue that starts here begins with the row on show, if that still passes the filter.
  get bookmark() {
    return this.#stop?.from ?? null;
  }

  // Goes to the next row that passes the filter now. At the end there is none.
  async advance() {
    const from = this.#stop ? this.#stop.onward : this.start;
    const { card, cursor } = await ask("next", { filter: this.filter, after: from, tab: thisTab() });
    this.#place += 1;
    this.#trail.splice(this.#place, Infinity, { id: card?.id, from, onward: cursor ?? from });
    return card;
  }

  // Retraces the trail only to rows that this reviewer decided: any other may be someone else's by now.
  forward(isOwn) {
    return isOwn(this.#trail[this.#place + 1]?.id) ? this.#visit(this.#place + 1) : this.advance();
  }

  back() {
    return this.#visit(Math.max(0, this.#place - 1));
  }

  current() {
    return this.#visit(this.#place);
  }

  returnTo(id) {
    const place = this.#trail.findLastIndex((stop) => stop.id === id);
    if (place >= 0) {
      this.#place = place;
    } else {
      // It was decided under another filter, so the way goes on from where it is now.
      const from = this.bookmark;
      this.#place = Math.max(0, this.#place);
      this.#trail.splice(this.#place, 0, { id, from, onward: from });
    }
  }

  async #visit(place) {
    const id = this.#trail[place]?.id;
    const card = id ? await ask("card", { id }) : null;
    this.#place = place;
    return card;
  }
}
