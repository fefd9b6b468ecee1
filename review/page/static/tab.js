// Who reviews in this tab, and which row it has on show, so that the server deals other tabs other rows.

import { ask } from "./api.js";
import { byId, fill, notice } from "./dom.js";
import { inThisBrowser, inThisTab } from "./storage.js";

const id = crypto.randomUUID();
let rowOnShow = "";

export const thisTab = () => ({ id, reviewer: byId("reviewer").value });

// The suggested name, and the last one typed in this browser, are only for a new tab.
export function startTab(suggestedName) {
  const field = byId("reviewer");
  field.value = inThisTab.get("reviewer") ?? (suggestedName || inThisBrowser.get("reviewer") || "");
  inThisTab.set("reviewer", field.value);
  field.addEventListener("input", () => {
    inThisTab.set("reviewer", field.value);
    inThisBrowser.set("reviewer", field.value);
  });
  window.addEventListener("pagehide", () => report(""));
}

// A failure is passed over: the server refuses a decision that would overwrite another in any case.
const report = (row) => ask("showing", { tab: thisTab(), id: row }, { keepalive: true }).catch(() => ({ others: [] }));

export async function reportRow(row = rowOnShow) {
  if (row !== rowOnShow) fill(byId("company"));
  rowOnShow = row;
  const { others } = await report(row);
  if (row !== rowOnShow) return;
  const names = [...new Set(others)].map((name) => name || "another reviewer").join(" and ");
  fill(byId("company"), names && notice("plain", `This row is also open in the tab of ${names}.`));
}
