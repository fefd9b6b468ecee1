// The two lines at the foot of the page: what just happened, and what went wrong.

import { byId, fill } from "./dom.js";

export const say = (text) => fill(byId("status"), text);
export const warn = (text) => fill(byId("alert"), text);
