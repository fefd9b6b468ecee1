// Draws the parts of one candidate: who it is, how likely, and how it compares with the row.

import { capital, element, isolated, link } from "./dom.js";

const SIGNS = { agrees: "✓", close: "≈", unknown: "?", conflicts: "✕" };

export const UNLIKELY = 0.01;

function percent(probability) {
  if (probability > 1 - UNLIKELY) return ">99%";
  return probability < UNLIKELY ? "<1%" : `${Math.round(probability * 100)}%`;
}

export function chance(probability) {
  return element("div", { class: "chance", title: "The linker's estimate that this is the right choice" },
    element("span", {}, element("span", { class: "unseen" }, "Probability "), percent(probability)),
    element("progress", { max: 1, value: probability, "aria-hidden": "true" }));
}

function values({ field, verdict, ours, theirs }, candidate) {
  // The row's name and the item's label are on show already; an alias that was compared is not.
  if (field.endsWith("name")) return theirs && theirs !== candidate.label ? [": item has ", isolated(theirs)] : [];
  if (verdict === "unknown") return theirs ? [": item has ", isolated(theirs)] : [];
  if (verdict === "agrees" || !ours || ours === theirs) return theirs || ours ? [": ", isolated(theirs || ours)] : [];
  return [": row ", isolated(ours), ...(theirs ? [", item ", isolated(theirs)] : [])];
}

export function evidence(candidate) {
  if (candidate.evidence.length === 0) return null;
  return element("ul", { class: "evidence", "aria-label": "Evidence" }, candidate.evidence.map((piece) =>
    element("li", { class: piece.verdict, title: `Row: ${piece.ours || "nothing"}\nItem: ${piece.theirs || "nothing"}` },
      element("b", {}, element("span", { "aria-hidden": "true" }, `${SIGNS[piece.verdict]} `),
        `${capital(piece.field)} ${piece.verdict}`),
      values(piece, candidate))));
}

export function summary(candidate) {
  const jobs = candidate.occupations.filter((job) => job !== candidate.description).join(", ");
  return element("div", { class: "about" },
    element("div", { class: "title" },
      element("h3", {}, isolated(candidate.label || candidate.qid)), " ",
      candidate.dates && element("span", { class: "dates" }, candidate.dates), " ",
      link(candidate.qid, candidate.url, { class: "qid" })),
    element("p", {},
      isolated(candidate.description),
      jobs && element("span", { class: "quiet" }, candidate.description && " · ", jobs)));
}
