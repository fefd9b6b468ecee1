// Wires the controls and keys to the desk.

import { ask } from "./api.js";
import { CANDIDATE_KEYS, RESULT_KEYS, SKIP } from "./choices.js";
import { Desk } from "./desk.js";
import { afterTyping, byId } from "./dom.js";
import { keepDraft } from "./extras.js";
import { placeInAddress, readFilter, setFilter, startFilters } from "./filters.js";
import { listenForKeys } from "./keys.js";
import { warn } from "./messages.js";
import { refreshProgress } from "./progress.js";
import { showSteps } from "./steps.js";
import { inThisBrowser } from "./storage.js";
import { reportRow, startTab } from "./tab.js";

const HEARTBEAT_MS = 20_000;

const desk = new Desk();
const on = (id, event, handler) => byId(id).addEventListener(event, handler);
const onSingleClick = (id, handler) => on(id, "click", (event) => event.detail < 2 && handler());

function wireControls() {
  for (const id of ["filters", "search"]) on(id, "submit", (event) => event.preventDefault());
  on("card", "input", () => keepDraft(desk.card));
  on("source", "input", afterTyping(() => desk.preview()));
  on("names", "input", afterTyping(() => desk.preview()));
  on("reviewer", "change", () => desk.showOwnPart());
  on("sensitive", "change", () => desk.preview());
  on("search", "submit", () => desk.search());
  onSingleClick("skip", () => desk.decide(SKIP));
  onSingleClick("undo", () => desk.undo());
  on("previous", "click", () => desk.previous());
  on("next", "click", () => desk.next());
  on("show-help", "click", () => byId("help").showModal());
  on("use-keys", "change", () => inThisBrowser.set("keys", byId("use-keys").checked ? "on" : "off"));
}

function wireKeys() {
  const numbers = [...CANDIDATE_KEYS, ...RESULT_KEYS].map((key) => [key, () => desk.takeKey(key)]);
  const moveMark = (steps) => {
    desk.focus(); // else Enter would press the button of a choice that is no longer marked
    return Boolean(desk.card) && desk.choices.moveMark(steps);
  };
  listenForKeys({
    ...Object.fromEntries(numbers),
    n: () => desk.takeKey("N"),
    s: () => desk.decide(SKIP),
    u: () => desk.undo(),
    Enter: () => desk.takeMarked(),
    ArrowUp: () => moveMark(-1),
    ArrowDown: () => moveMark(1),
    ArrowLeft: () => desk.previous(),
    ArrowRight: () => desk.next(),
    Escape: () => desk.leaveTerm(),
    "/": () => byId("search-text").focus(),
    r: () => byId("source").focus(),
    f: () => byId("filters").elements.text.focus(),
    "?": () => byId("help").showModal(),
  }, () => desk.leaveField());
}

async function start() {
  showSteps("./");
  const project = await ask("start");
  startTab(project.reviewer);
  startFilters(project, () => desk.open(readFilter()));
  byId("use-keys").checked = inThisBrowser.get("keys") !== "off";
  wireControls();
  wireKeys();
  const { filter, bookmark } = placeInAddress();
  setFilter(filter);
  await desk.open(readFilter(), bookmark);
  setInterval(() => {
    reportRow();
    refreshProgress();
  }, HEARTBEAT_MS);
}

start().catch((error) => warn(error.message));
