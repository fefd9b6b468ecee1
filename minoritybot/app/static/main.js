// Shows the step that the address names.

import { showSteps } from "../static/steps.js";
import { attempt } from "./parts.js";

const step = location.pathname.split("/").pop();
showSteps(step);
document.title = `${document.querySelector("#steps [aria-current] span")?.textContent.trim() ?? ""} · MinorityBot`;
const { start } = await import(`./steps/${step}.js`);
await attempt(start);
