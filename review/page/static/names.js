// The label and the aliases that would be written. Taking the mark of doubt off a name is the answer that it is right.

import { byId, element, fill, notice } from "./dom.js";

const IN_DOUBT = " (?)";

function confirmButton(field, text) {
  const click = (event) => {
    field.value = field.value.replaceAll(IN_DOUBT, "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    event.target.remove();
  };
  return field.value.includes(IN_DOUBT) && element("button", { type: "button", class: "small", click }, text);
}

export function showNames(card) {
  byId("names").hidden = card.kind !== "person";
  byId("aliases-part").hidden = !card.has_aliases;
  fill(byId("name-doubts"), card.name_doubts.length > 0 && notice("close",
    card.name_doubts.map((doubt) => element("p", {}, doubt)),
    confirmButton(byId("label"), "The label is right"),
    confirmButton(byId("aliases"), "The aliases are right")));
}
