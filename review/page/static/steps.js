// The bar of steps at the top of every page.

import { byId, element, fill } from "./dom.js";

const STEPS = [["table", "Table"], ["columns", "Columns"], ["link", "Link"], ["./", "Review"], ["edits", "Edits"], ["results", "Results"]];

export function showSteps(current) {
  const mark = (address) => address === current && "page";
  const step = ([address, name], place) => element("li", {},
    element("a", { href: address, "aria-current": mark(address) }, element("b", {}, String(place + 1)), element("span", {}, name)));
  fill(byId("steps"),
    element("p", { class: "brand" }, element("img", { src: "static/icon.svg", alt: "", width: 20, height: 20 }), element("span", {}, "MinorityBot")),
    element("ol", {}, STEPS.map(step)),
    ["./", "bulk"].includes(current) && element("a", { class: "aside", href: "bulk", "aria-current": mark("bulk") }, "In bulk", element("span", {}, " and with volunteers")));
}
