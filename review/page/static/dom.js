// Builds elements. Strings only ever become text nodes: nothing on this page is parsed as HTML.

const TYPING_PAUSE_MS = 300;

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false) made.setAttribute(name, value);
  }
  return fill(made, ...children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().filter(Boolean));
  return parent;
}

// Keeps right-to-left names from reordering the text around them.
export const isolated = (text) => element("bdi", {}, text);

export function link(text, address, attributes = {}) {
  if (!/^https?:\/\//i.test(address)) return isolated(text);
  return element("a", { href: address, target: "_blank", rel: "noopener noreferrer", ...attributes }, text);
}

export function afterTyping(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, TYPING_PAUSE_MS);
  };
}

export const notice = (tone, ...children) => element("div", { class: `notice ${tone}` }, ...children);
export const count = (number) => number.toLocaleString("en");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
