// Step 2: what each column means, what holds for the whole list, and one item as it would be written.

import { ask } from "../../static/api.js";
import { byId, capital, element, isolated, notice } from "../../static/dom.js";
import { attempt, button, counted, field, form, heldList, onward, quiet, row, section, showStep } from "../parts.js";
import { findProperty } from "./properties.js";

const SETTINGS = [
  ["source.url", "Address of the list", "Every statement cites it. Without a source, nothing is written."],
  ["source.retrieved", "Fetched on", "Like 2026-06-09."],
  ["language", "Language of the table", "A code, such as en or es."],
  ["hints.citizenship", "Country of most people", "It helps to find them, and is never written."],
  ["description", "Description", "Empty for the usual: {nationality} {occupation} ({years})"],
];

let state;
let constant = ["P106", "occupation"];

async function change(path, body) {
  state = await ask(`columns/${path}`, body);
  show();
}

function heading({ header, role, label, caution }, place) {
  const setRole = (chosen) => change("role", { header, role: chosen });
  const roles = [["", "not used"], ...state.roles];
  if (!roles.some(([one]) => one === role)) roles.push([role, label]);
  // Arrow keys change a closed list at each press, and a role that is passed over must not be taken from its column.
  const commit = ({ target }) => target.value !== role && attempt(() => setRole(target.value));
  let byKey = false;
  const list = element("select", {
    id: `role-${place}`, "aria-label": `Role of ${header}`, class: role ? "plain" : "",
    keydown: (event) => (event.key === "Enter" ? commit(event) : (byKey = true)),
    pointerdown: () => (byKey = false),
    change: (event) => byKey || commit(event),
    blur: (event) => event.target.isConnected && byKey && commit(event),
  }, roles.map(([value, name]) => element("option", { value, selected: value === role && "" }, name)));
  const search = () => findProperty(`A property for ${header}`, state.needs_contact, ([id]) => setRole(id));
  return element("th", { scope: "col" }, isolated(header), list,
    button("Other property…", search, { class: "small", id: `find-${place}`, "aria-label": `Another property for ${header}` }),
    caution && notice("close", capital(caution), "."));
}

function cells() {
  const cell = ({ text, fault }, place) => element("td", { class: fault ? "conflicts" : !state.columns[place].role && "unknown" },
    element("span", { class: "cell", dir: "auto" }, text), fault && element("span", { class: "fault" }, fault));
  return element("div", { class: "wide columns panel", id: "cells" }, element("table", {},
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Line"), state.columns.map(heading))),
    element("tbody", {}, state.rows.map((one) => element("tr", {}, element("th", { scope: "row" }, String(one.line)), one.cells.map(cell))))));
}

function settings() {
  const setting = ([key, label, hint]) =>
    field(label, { id: key, value: state.settings[key], change: ({ target: { value } }) => attempt(() => change("setting", { key, value })) }, hint);
  return section("The source and the description", SETTINGS.map(setting));
}

function constants() {
  const add = async () => {
    const { value } = byId("constant");
    byId("constant").value = "";
    await change("constant", { property: constant[0], value });
  };
  const choose = (property) => {
    constant = property;
    show();
    byId("constant").focus();
  };
  return section("True of everyone on the list",
    state.constants.map(({ place, label, value }) => row(element("span", {}, `${capital(label)}: `, isolated(value)),
      button("Remove", () => change("remove", { place }), { class: "small", "aria-label": `Remove ${label}` }))),
    form(add, field(capital(constant[1]), { id: "constant", required: "" }, "Only what the source says of every row, such as botanist."),
      row(element("button", {}, "Add"), button("Other property…", () => findProperty("A property for everyone", state.needs_contact, choose)))));
}

function sample() {
  const { changes, held, caveat } = state.sample;
  const plain = held.map((one) => ({ ...one, remedy: one.fact === "person" ? "" : "Review can release it." }));
  return section("The first row, as a new item", heldList(plain),
    element("ul", { class: "changes", id: "sample" }, changes.map((line) => element("li", {}, isolated(line.replace(/ \[(source|imported).*/, ""))))),
    quiet(caveat));
}

function show() {
  const shown = state.rows.flatMap((one) => one.cells).filter((one) => one.fault).length;
  showStep("What each column means",
    state.problem && notice("conflicts lines", state.problem),
    state.notices.map((one) => notice("close", one)),
    cells(),
    state.faults > 0 && quiet(`${counted(state.faults, "cell")} cannot be used as ${state.faults === 1 ? "it stands" : "they stand"}; ${shown} shown in red. The rest of each row is used.`),
    element("div", { class: "three" }, settings(), constants(), state.sample && sample()),
    !state.problem && row(onward("link", "Next: link")));
}

export const start = () => change("state");
