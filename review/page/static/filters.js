// The filter above the rows. It is kept in the page's address, so that it outlasts a reload.

import { afterTyping, byId, capital, count, element, fill } from "./dom.js";

const form = byId("filters");
const fields = [...form.elements].filter((field) => field.name);
const option = (value, text) => element("option", { value }, text);
const stateNames = new Map([...form.elements.state.options].map(({ value, text }) => [value, text]));

export const stateName = (state) => stateNames.get(state);
export const isNarrowed = (filter) => Object.keys(filter).some((name) => name !== "state");

export function readFilter() {
  const chosen = fields.filter(({ name, value }) => value || name === "state");
  return Object.fromEntries(chosen.map(({ name, value }) => [name, value]));
}

export function setFilter(filter) {
  form.reset();
  for (const field of fields) {
    const value = filter[field.name];
    const isOffered = !field.options || [...field.options].some((one) => one.value === value);
    if (value !== undefined && isOffered) field.value = value;
  }
  showHowManyAreFolded();
}

export const placeInAddress = () => ({
  filter: Object.fromEntries(new URLSearchParams(location.search)),
  bookmark: history.state?.bookmark ?? null,
});

export function keepInAddress({ filter, bookmark }) {
  const address = new URL(location);
  address.search = filter.state === "open" && !isNarrowed(filter) ? "" : new URLSearchParams(filter);
  history.replaceState({ bookmark }, "", address);
}

export function showCounts(passing) {
  for (const one of form.elements.state.options) {
    const text = one.value in passing ? `${stateName(one.value)} (${count(passing[one.value])})` : stateName(one.value);
    if (one.text !== text) one.text = text; // else an open list would flicker
  }
}

function showHowManyAreFolded() {
  const inUse = [...byId("more-filters").querySelectorAll("select")].filter((field) => field.value).length;
  fill(byId("show-filters"), inUse ? `Filters: ${inUse}` : "Filters");
  byId("show-filters").classList.toggle("plain", inUse > 0);
}

export function startFilters({ catalogues, kinds }, onChange) {
  const terms = kinds.filter((kind) => kind !== "person");
  form.elements.kind.append(...terms.map((kind) => option(kind, capital(kind))));
  form.elements.catalogue.append(...catalogues.map((name) => option(name, name)));
  byId("catalogue-filter").hidden = catalogues.length < 2;

  const changeSoon = afterTyping(onChange);
  let byPointer = false;
  form.addEventListener("pointerdown", () => (byPointer = true));
  form.addEventListener("keydown", () => (byPointer = false));
  form.addEventListener("input", ({ target }) => {
    if (!target.matches("select")) return changeSoon();
    if (byPointer) target.blur(); // else the next S would pick "Skipped" in the list
    showHowManyAreFolded();
    onChange();
  });
  byId("show-filters").addEventListener("click", () => {
    byId("show-filters").setAttribute("aria-expanded", byId("more-filters").classList.toggle("unfolded"));
  });
}
