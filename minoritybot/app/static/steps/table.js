// Step 1: choose a table, and settle how it is read.

import { ask } from "../../static/api.js";
import { element, isolated, notice } from "../../static/dom.js";
import { attempt, button, counted, fileField, onward, quiet, row, section, showStep, text, upload } from "../parts.js";

const send = async (file) => show(await upload("table/upload", file));
const change = (path, body) => async () => show(await ask(`table/${path}`, body));

function choice([key, question, chosen, options]) {
  const option = ([value, label, samples], place) => element("label", { class: "option" },
    element("input", { type: "radio", name: key, id: `${key}-${place}`, checked: value === chosen && "", change: () => attempt(change("answer", { key, value })) }),
    element("span", {}, element("b", {}, isolated(label)), samples.map((sample) => element("span", { class: "quiet" }, isolated(sample)))));
  return element("fieldset", {}, element("legend", {}, question), element("div", { class: "options" }, options.map(option)));
}

function chosenTable({ name, rows, columns, problem, choices }) {
  return section(isolated(name),
    columns > 0 && text(`${counted(rows, "row")} and ${counted(columns, "column")}.`),
    problem && notice("conflicts lines", problem),
    choices.map(choice),
    columns > 0 && row(onward("columns", "Next: the columns")));
}

function show(state) {
  showStep("Your table",
    state.is_example && notice("plain", "This is the example. A few dozen bundled items stand in for Wikidata, and nothing is written. ",
      state.can_leave_example && button("Leave the example", change("leave-example"), { class: "small" })),
    state.table && chosenTable(state.table),
    section(state.table ? "Another table, or a newer copy" : "One row for each person",
      element("div", { class: "drop" }, fileField("Drop a file on this page, or choose one", "file", send),
        quiet("Excel, CSV, OpenDocument, or a saved web page with a list.")),
      row(!state.is_example && button("Try the example", change("example")),
        state.others.map((name) => button(`Go on with ${name}`, change("continue", { name })))),
      quiet("Your work is kept on this computer, in ", isolated(state.folder), ". If you correct your table, drop it here again.")));
}

export async function start() {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) attempt(() => send(file));
  });
  show(await ask("table/state"));
}
