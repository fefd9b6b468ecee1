// Step 3: find each row's candidates.

import { ask } from "../../static/api.js";
import { element } from "../../static/dom.js";
import { button, contactForm, counted, onward, quiet, row, said, section, showStep, text } from "../parts.js";
import { follow, progress } from "../task.js";

const TITLE = "Link to Wikidata";

async function begin() {
  await ask("link/start");
  await follow("link", show);
}

async function show(task) {
  const { needs_contact: needsContact, source, linked } = await ask("link/state");
  if (needsContact) return showStep(TITLE, section("Who is asking?", contactForm(begin)));
  const isUnfinished = task && (task.error || task.done < task.total);
  const label = isUnfinished ? "Resume" : linked ? "Link what is new or changed" : "Start linking";
  const review = () => (task?.is_running ? element("a", { class: "button", href: "./", id: "onward" }, "Begin to review") : onward("./", "Next: review"));
  return showStep(TITLE, section(`Searching ${source}`,
    text("Each person, occupation, place and institution gets up to five candidates. Nothing is written."),
    task?.is_running ? progress("link", task, true) : row(button(label, begin, { id: "start", class: (isUnfinished || !linked) && "primary" })),
    task?.is_running && quiet("You can leave this page. Linking goes on, and what has been found is saved."),
    task && said(task),
    linked > 0 && row(review(), quiet(`${counted(linked, "row")} linked.`))));
}

export const start = () => follow("link", show);
