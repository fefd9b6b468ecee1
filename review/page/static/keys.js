// Turns key presses into actions, except where they are meant for a field, a control or the browser.

import { byId } from "./dom.js";

const isField = (target) => target.matches("input:not([type=checkbox]), select, textarea");

// The digit row needs Shift on some layouts, such as the French, and letters differ on non-Latin ones.
function keyName({ key, code, shiftKey }) {
  if (/^Digit\d$/.test(code) && !shiftKey) return code.at(-1);
  if (/^Key[A-Z]$/.test(code) && /^(?!\p{Script=Latin})\p{L}$/u.test(key)) return code.at(-1).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

// An action that returns false leaves the key to the browser.
export function listenForKeys(actions, leaveField) {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    // A held Enter would click the focused button again and again.
    if (event.repeat && key === "Enter") return event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || byId("help").open) return;
    if (isField(target)) {
      const leaves = target.id === "search-text" ? key === "ArrowDown" : key === "Enter" && target.matches("input");
      if (key === "Escape" || leaves) {
        event.preventDefault();
        leaveField();
      }
      return;
    }
    if (!byId("use-keys").checked || (key === "Enter" && target.matches("a, button, input"))) return;
    const action = actions[keyName(event)];
    const mayRepeat = key === "ArrowUp" || key === "ArrowDown";
    if (action && ((event.repeat && !mayRepeat) || action() !== false)) event.preventDefault();
  });
}
