// The progress bar and the filter's counts. They are read apart from a decision, so that none waits for a count.

import { ask } from "./api.js";
import { byId, count, fill } from "./dom.js";
import { readFilter, showCounts } from "./filters.js";

let running = false;
let outdated = false;

function show({ total, decided, skipped, disputed, passing }) {
  Object.assign(byId("progress"), { max: total || 1, value: decided });
  const parts = [
    `${count(decided)} of ${count(total)} decided`,
    skipped && `${count(skipped)} skipped`,
    disputed && `${count(disputed)} disputed`,
  ];
  fill(byId("progress-text"), parts.filter(Boolean).join(" · "));
  showCounts(passing);
}

export async function refreshProgress() {
  outdated = true;
  if (running) return;
  running = true;
  while (outdated) {
    outdated = false;
    await ask("progress", readFilter()).then(show, () => fill(byId("progress-text"), "Progress is unknown"));
  }
  running = false;
}
