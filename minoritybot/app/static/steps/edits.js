// Step 5: see the edits, then hand them over or write them.

import { ask } from "../../static/api.js";
import { element, isolated, link, notice } from "../../static/dom.js";
import { button, cancel, contactForm, counted, fileLink, heldList, modal, onward, quiet, row, said, section, showStep, table, text } from "../parts.js";
import { follow, progress } from "../task.js";
import { confirmWithLogin } from "./login.js";

const TITLE = "The edits";

let state;

async function run(path, body = {}) {
  await ask(`edits/${path}`, body);
  await follow("edits", show);
}

function confirm(title, words, label, action) {
  const box = modal(title, text(words), row(cancel(), button(label, () => {
    box.close();
    return action();
  }, { class: "primary" })));
}

function edit(one, itemUrl) {
  const way = (address, label) => [" ", element("a", { href: address }, label)];
  const ways = (held) => [
    ...way(`./?${new URLSearchParams({ state: "", text: one.name })}`, "Open the row"),
    ...(held.can_vouch ? way("bulk", "Vouch for all") : []),
    ...(held.is_in_columns ? way("columns", "Open the columns") : []),
  ];
  return element("details", { class: "edit" },
    element("summary", {}, element("b", {}, isolated(one.name)), ` ${one.action}`,
      one.held.length > 0 && element("span", { class: "badge close" }, `${one.held.length} held`)),
    one.qid && text(link(one.qid, itemUrl + one.qid)),
    element("ul", { class: "changes" }, [...one.changes, ...one.leftovers].map((line) => element("li", {}, isolated(line)))),
    heldList(one.held, ways));
}

function sending(plan) {
  if (state.is_example) return notice("plain", "The example has invented people, so it is never written.");
  if (state.needs_contact) return section("To check against the live wiki and to write", contactForm(() => run("plan")));
  const write = () => confirmWithLogin(state, plan.edits, (login, edits) => run("write", { login, edits }));
  const handOver = () => confirm("Download QuickStatements",
    `The file holds ${counted(plan.edits, "edit")}. Run it once only: a second run would create its people again. ${state.who_may_run}`,
    "Make the file", () => run("export"));
  return row(
    plan.edits > 0 && !plan.file && [button(`Write to ${state.wiki}…`, write, { class: "primary", id: "write" }), button("Download QuickStatements…", handOver)],
    plan.edits === 0 && plan.to_send_back > 0 && button("Send the doubtful rows back to review", () => run("export")),
    button("Check again", () => run("plan")));
}

function planned(plan, itemUrl) {
  const list = (title, rows) => rows.length > 0 && section(title, element("div", {}, rows.map((one) => edit(one, itemUrl))));
  return [
    section(plan.summary,
      plan.problems.map((one) => notice("conflicts", one)),
      plan.file && notice("plain", "Download ", fileLink(plan.file), ", and run it once at ", link("QuickStatements", "https://quickstatements.toolforge.org"), ". Then check again here, to find the new items."),
      !plan.is_checked && quiet("These edits were planned from an index, and not checked against the live wiki."),
      plan.rows.length === 0 && text("Nothing is waiting to be written. ", element("a", { href: "./" }, "Review more rows")),
      sending(plan)),
    plan.rows.length > 0 && section("Totals", plan.totals.map((one) => table(one))),
    list("Each edit", plan.rows.filter((one) => one.is_ready)),
    list("Not written", plan.rows.filter((one) => !one.is_ready)),
    plan.is_cut && quiet("The lists show their first 500 rows. The totals count all."),
  ].filter(Boolean);
}

function batchAction([batch, , by, , , open]) {
  if (by !== "QuickStatements") return button("Undo…", () => confirmWithLogin(state, 0, (login) => run("undo", { batch, login })), { class: "small" });
  const release = async () => {
    await ask("edits/release", { batch });
    await run("plan");
  };
  return open !== "0" && button("It was never run…", () => confirm("Plan these rows again",
    "Go on only if nobody has run this file, and delete it: its people would be created twice.", "Plan them again", release), { class: "small" });
}

async function show(task, itemUrl) {
  state = await ask("edits/state");
  const isWriting = task.is_running && task.said.some((line) => line.startsWith?.("Writing to"));
  const hasNews = task.is_running || task.error || task.said.length > 0;
  showStep(TITLE,
    hasNews && section(task.is_running ? "At work" : task.error ? "Stopped" : "Done",
      task.is_running && progress("edits", task, isWriting),
      element("div", { class: "log", id: "log" }, said(task, itemUrl)),
      !task.is_running && !task.result && row(button("See what is left", () => run("plan")), onward("results", "Next: the results"))),
    task.result ? planned(task.result, itemUrl) : [],
    state.batches.rows.length > 0 && section("What has been sent", table({ ...state.batches, title: "" }, task.is_running ? null : batchAction),
      state.files.map((name) => text(fileLink(name)))),
    state.leftovers.rows.length > 0 && section("Left for people to remove", table(state.leftovers)));
}

export async function start() {
  await ask("edits/state");
  const { task } = await ask("task", { name: "edits" });
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  // A plan may be out of date, but the account of a write is worth finding again.
  await (task && (task.is_running || (isReload && !task.result)) ? follow("edits", show) : run("plan"));
}
