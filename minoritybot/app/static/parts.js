// What the steps are built from.

import { ask } from "../static/api.js";
import { byId, count, element, fill, isolated, link, notice } from "../static/dom.js";

export const warn = (text) => fill(byId("alert"), text);

// Runs an action and shows what went wrong. Actions run one after another, so that no change overtakes another.
let last = Promise.resolve();
let waiting = 0;
export function attempt(action) {
  waiting += 1;
  byId("main").setAttribute("aria-busy", "true");
  last = last.then(() => warn("")).then(action).catch((error) => warn(error.message)).then(() => {
    waiting -= 1;
    byId("main").setAttribute("aria-busy", String(waiting > 0));
  });
  return last;
}

// Draws anew, and keeps the keyboard's place, what is being typed there, and how far lists are scrolled.
export function redraw(parent, ...children) {
  const { id, value, selectionStart: caret } = document.activeElement;
  const scrolled = [...parent.querySelectorAll(".wide[id]")].map((one) => [one.id, one.scrollLeft]);
  fill(parent, ...children);
  for (const [list, left] of scrolled) byId(list)?.scrollTo(left, 0);
  const again = id && byId(id);
  if (!again || again === document.activeElement) return;
  again.focus({ preventScroll: true });
  if (typeof caret === "number") {
    again.value = value;
    again.setSelectionRange(caret, caret);
  }
}

export const showStep = (title, ...children) => redraw(byId("main"), element("h1", {}, title), ...children);
export const text = (...children) => element("p", {}, ...children);
export const quiet = (...children) => element("p", { class: "quiet" }, ...children);
export const row = (...children) => element("div", { class: "row" }, ...children);
export const section = (title, ...children) => element("section", { class: "panel" }, element("h2", {}, title), ...children);
export const onward = (address, label) => element("a", { class: "button primary", href: address, id: "onward" }, label);
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export function button(label, action, attributes = {}) {
  const once = (event) => event.detail < 2 && attempt(action);
  return element("button", { type: "button", click: once, ...attributes }, label);
}

export function field(label, attributes, hint = "") {
  const input = element("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  return element("label", { class: "field" }, element("span", {}, label), input, hint && element("span", { class: "quiet" }, hint));
}

export function form(action, ...children) {
  const submit = (event) => {
    event.preventDefault();
    attempt(action);
  };
  return element("form", { submit }, ...children);
}

export function fileField(label, id, action) {
  const change = ({ target }) => {
    const files = [...target.files];
    target.value = ""; // so that the same file can be chosen again
    for (const file of files) attempt(() => action(file));
  };
  return element("label", { class: "field" }, element("span", {}, label), element("input", { type: "file", id, change }));
}

export function upload(path, file) {
  const headers = { "Content-Type": "application/octet-stream" };
  return ask(`${path}?${new URLSearchParams({ name: file.name })}`, {}, { headers, body: file });
}

export function fileLink(name, label = name) {
  const attributes = name.endsWith(".html") ? { target: "_blank" } : { download: name };
  return element("a", { href: `exports/${encodeURIComponent(name)}`, ...attributes }, isolated(label));
}

export function modal(title, ...children) {
  const box = element("dialog", { "aria-label": title, close: () => box.remove() }, element("h2", {}, title), ...children);
  document.body.append(box);
  box.showModal();
  return box;
}

export const cancel = () => element("button", { type: "button", click: ({ target }) => target.closest("dialog").close() }, "Cancel");

export function contactForm(done) {
  const save = async () => {
    await ask("link/contact", { contact: byId("contact").value });
    await done();
  };
  return form(save,
    field("Your email address or user page", { id: "contact", required: "" },
      "Wikimedia asks every tool for its operator's contact. It is sent with each request, and never published."),
    row(element("button", { class: "primary" }, "Save and go on")));
}

export function table({ title, columns, rows, intro, notes }, lastCell = null) {
  const cells = (tag, values) => values.map((value) => element(tag, { class: /^[-\d.,%+]+$/.test(value) && "figure" }, isolated(value)));
  return element("div", { class: "table" },
    title && element("h3", {}, title), intro.map((line) => text(line)),
    rows.length > 0 && element("div", { class: "wide", tabindex: 0, role: "region", "aria-label": title }, element("table", {},
      element("thead", {}, element("tr", {}, cells("th", columns), lastCell && element("td"))),
      element("tbody", {}, rows.map((one) => element("tr", {}, cells("td", one), lastCell && element("td", {}, lastCell(one))))))),
    notes.map((line) => element("p", { class: "quiet lines" }, line)));
}

// What a command said: lines, in which a Q-id becomes a link, and tables.
export function said({ said: parts, error }, itemUrl = "") {
  const linked = (line) => line.split(/((?<![\w/])Q\d+\b)/).map((part, place) => (place % 2 ? link(part, itemUrl && itemUrl + part) : part));
  return [
    ...parts.map((part) => (typeof part === "string" ? element("p", { class: "lines" }, linked(part)) : table(part))),
    error && notice("conflicts lines", error),
  ];
}

export function heldList(held, ways = () => []) {
  return held.map((one) => notice("close", `${one.fact.replaceAll("_", " ")} is held: ${one.reason}. `, one.remedy, ways(one)));
}
