// Finds any property by its name.

import { ask } from "../../static/api.js";
import { afterTyping, byId, element, fill, notice } from "../../static/dom.js";
import { button, cancel, contactForm, field, modal, quiet, row } from "../parts.js";

export function findProperty(title, needsContact, choose) {
  const results = element("div", { class: "found", role: "status" });
  const offer = (property) => button(`${property[1]} (${property[0]})`, () => {
    results.closest("dialog").close();
    return choose(property);
  });
  const search = async () => {
    const text = byId("property")?.value ?? "";
    try {
      const { found } = await ask("columns/properties", { text });
      if (text === byId("property")?.value) fill(results, found.length ? found.map(offer) : quiet("No property has that name."));
    } catch (error) {
      fill(results, notice("conflicts", error.message));
    }
  };
  const contact = needsContact && element("details", {}, element("summary", {}, "Search all of Wikidata's properties"), contactForm(() => {
    contact.remove();
    return search();
  }));
  modal(title, field("Name of the property", { id: "property", type: "search", input: afterTyping(search) }), results, contact, row(cancel()));
}
