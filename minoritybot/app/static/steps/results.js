// Step 6: the report, the gap before and after, and the table with its Q-ids.

import { ask } from "../../static/api.js";
import { byId, count, element, fill } from "../../static/dom.js";
import { button, counted, fileLink, redraw, row, said, section, showStep, text } from "../parts.js";
import { follow, progress } from "../task.js";

async function makeTable() {
  const { file, rows, linked } = await ask("results/table");
  fill(byId("linked"), `${counted(rows, "row")}, ${count(linked)} with a Q-id: `, fileLink(file));
  byId("linked").querySelector("a").click();
}

async function measure() {
  await ask("results/gap");
  await follow("gap", showGap);
}

function showGap(task) {
  redraw(byId("gap"),
    task?.is_running ? progress("gap", task, false) : row(button(task ? "Measure again" : "Measure", measure, { id: "measure" })),
    task && said(task),
    task?.result && text(fileLink(task.result, "Every table, with charts")));
}

export async function start() {
  const report = await ask("results/report");
  showStep("Results",
    section("What was added, and how often the linker was right", said(report), report.result && text(fileLink(report.result, "The whole report"))),
    report.result && [
      section("The gap before and after", text("This counts Wikidata's people without and with your approved edits. On the live wiki, measure before you write and again afterwards."), element("div", { id: "gap", class: "stack" })),
      section("Your table, with its Q-ids", row(button("Download the table", makeTable), element("span", { id: "linked", role: "status" }))),
    ]);
  if (report.result) await follow("gap", showGap);
}
