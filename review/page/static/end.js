// What the page says when it has no row to show: what is left, and the way to it.

import { ask } from "./api.js";
import { byId, count, element, fill } from "./dom.js";
import { isNarrowed, stateName } from "./filters.js";

const PLACES = ["open", "skipped", "decided", "withheld"];

const rows = (number) => (number === 1 ? "1 row is" : `${count(number)} rows are`);
const way = (text, filter) => ({ text, filter });

function whereTheRowsAre(filter, { passing }) {
  const places = PLACES.filter((state) => state !== filter.state && passing[state] > 0);
  const found = places.map((state) => `${rows(passing[state])} under ${stateName(state)}`).join(", and ");
  const subject = filter.text ? `With the name “${filter.text}”, ` : "";
  return {
    title: "No row passes this filter",
    text: found ? `${subject}${found}.` : "Change the filter to see more.",
    ways: [
      ...places.map((state) => way(`Show ${stateName(state)}`, { ...filter, state })),
      way("Clear the filters", { state: "open" }),
    ],
  };
}

function whatIsLeft({ open, skipped, decided, withheld }) {
  if (!(open || skipped || decided || withheld)) return { title: "Nothing is linked yet", text: "Link your table first, in step 3.", ways: [] };
  const toSkipped = skipped > 0 ? [way("Show the skipped rows", { state: "skipped" })] : [];
  if (open > 0) {
    return {
      title: `${rows(open)} still open`,
      text: "Your decisions are saved. Open rows may lie behind you, outside the filter, or with another reviewer.",
      ways: [way("Show the open rows", { state: "open" }), ...toSkipped],
    };
  }
  return {
    title: skipped > 0 ? `No open rows are left, but ${rows(skipped)} skipped` : "Every row is decided",
    text: "Your decisions are saved. Deciding changes no wiki.",
    ways: [...toSkipped, way("Show the decided rows", { state: "decided" })],
    isDone: decided > 0,
  };
}

async function message({ filter, hasPrevious, start }) {
  const counts = await ask("progress", filter).catch(() => null);
  if (!counts) return { title: "The next row could not be read", text: "Your decisions so far are saved.", ways: [way("Try again", filter)] };
  const foundNone = !hasPrevious && !start && (isNarrowed(filter) || filter.state !== "open");
  return foundNone ? whereTheRowsAre(filter, counts) : whatIsLeft(counts);
}

export async function showEnd(queue, onFilter) {
  const { title, text, ways, isDone } = await message(queue);
  fill(byId("end-title"), title);
  fill(byId("end-text"), text);
  byId("end-next").hidden = !isDone;
  fill(byId("end-ways"), ways.map((one, place) =>
    element("button", { type: "button", class: place === 0 && !isDone && "primary", click: () => onFilter(one.filter) }, one.text)));
}
