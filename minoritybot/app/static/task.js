// Follows work that runs on the server. It goes on there whether or not this page is open.

import { ask } from "../static/api.js";
import { count, element } from "../static/dom.js";
import { button, row, warn } from "./parts.js";

const PAUSE_MS = 500;
const followers = new Map();

// Calls `show` with the latest task of that name, now and until it has ended.
export async function follow(name, show) {
  clearTimeout(followers.get(name));
  const { task, item_url: itemUrl } = await ask("task", { name });
  await show(task, itemUrl);
  const again = () => follow(name, show).catch((error) => warn(error.message));
  if (task?.is_running) followers.set(name, setTimeout(again, PAUSE_MS));
}

function timeLeft(seconds) {
  if (seconds === null) return "";
  return seconds < 60 ? ", under a minute left" : `, about ${count(Math.ceil(seconds / 60))} min left`;
}

export function progress(name, task, canStop) {
  const words = task.total ? `${count(task.done)} of ${count(task.total)}${timeLeft(task.seconds_left)}` : "Starting";
  return row(
    element("progress", { max: task.total || 1, value: task.total > 0 && task.done, "aria-label": "Progress" }),
    element("span", { id: "progress" }, task.is_stopping ? "Stopping after the rows in hand" : words),
    canStop && button("Stop", () => ask("task/stop", { name }), { id: "stop" }));
}
