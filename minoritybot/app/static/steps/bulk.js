// Beside step 4: deciding in bulk, vouching, and volunteers' workbooks.

import { ask } from "../../static/api.js";
import { byId, element, fill, link } from "../../static/dom.js";
import { inThisBrowser } from "../../static/storage.js";
import { button, field, fileField, fileLink, form, onward, quiet, row, said, section, showStep, text, upload } from "../parts.js";

const outcome = (id) => element("div", { id, role: "status", class: "stack" });
const tell = (id, task) => fill(byId(id), said(task));
const tick = (label, attributes) => element("label", { class: "tick" }, element("input", { type: "checkbox", ...attributes }), label);

function accepting() {
  const accept = async () => tell("accepted", await ask("bulk/accept", { new: byId("new").checked }));
  return section("Accept the sure ones",
    text("This approves the confident matches, and keeps a random sample back for you to check. It never approves a sensitive fact."),
    tick("Also people who are surely new, once their sample is checked without an error", { id: "new" }),
    row(button("Accept", accept, { class: "primary" }), element("a", { href: "./?state=sample" }, "Check the sample")),
    outcome("accepted"));
}

function vouching({ catalogues, vouchable }) {
  const vouch = async (withdraw) => {
    const facts = vouchable.filter((fact) => byId(`vouch-${fact}`).checked);
    const reviewer = byId("reviewer").value;
    inThisBrowser.set("reviewer", reviewer);
    tell("vouched", await ask("bulk/vouch", { catalogue: byId("catalogue").value, facts, reviewer, withdraw }));
  };
  return section("Vouch for a sensitive fact",
    text("Give your word that the source states it for every row. Ethnic group and the like are approved one person at a time."),
    element("label", { class: "field", hidden: catalogues.length < 2 && "" }, "Table",
      element("select", { id: "catalogue" }, catalogues.map(([name]) => element("option", { value: name }, name)))),
    catalogues.map(([name, source]) => quiet(`${name}: `, source ? link(source, source) : "no source for the whole list")),
    row(vouchable.map((fact) => tick(fact, { id: `vouch-${fact}` }))),
    form(() => vouch(false), field("Your name", { id: "reviewer", required: "", value: inThisBrowser.get("reviewer") ?? "" }),
      row(element("button", { class: "primary" }, "Vouch"), button("Withdraw", () => vouch(true)))),
    outcome("vouched"));
}

const listed = (workbooks) => workbooks.map((name) => text(fileLink(name)));

function volunteers({ workbooks }) {
  const giveOut = async () => fill(byId("workbooks"), listed((await ask("bulk/give-out", { names: byId("names").value })).workbooks));
  const takeIn = async (file) => tell("taken-in", await upload("bulk/take-in", file));
  return section("Share the work",
    text("Each volunteer gets a workbook with their part of the open rows. A tenth goes to two, to show how far they agree."),
    form(giveOut, field("Volunteers", { id: "names", required: "", placeholder: "Ana, Bo, Chidi" }), row(element("button", {}, "Make the workbooks"))),
    element("div", { id: "workbooks", role: "status" }, listed(workbooks)),
    fileField("Take in a workbook that is filled in", "returned", takeIn),
    outcome("taken-in"));
}

export async function start() {
  const state = await ask("bulk/state");
  document.title = "In bulk · MinorityBot";
  showStep("Review in bulk and with volunteers",
    element("div", { class: "three" }, accepting(), vouching(state), volunteers(state)),
    row(element("a", { class: "button", href: "./" }, "Back to the rows"), onward("edits", "Next: the edits")));
}
