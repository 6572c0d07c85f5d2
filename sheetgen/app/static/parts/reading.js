// How a creature's text was read: each part marked, and the round that results.

import { h, useStyles } from "./dom.js";

await useStyles(import.meta.url);

// By the server's name for each: its class, its name here, and what it means.
const MARKS = {
  counted: ["counted", "Counted", "in the charts"],
  named: ["named", "Named", "on the card, but in no chart"],
  "not read": ["unread", "Not read", "printed, but not understood"],
};

/** `explanation` is the server's. */
export function readingView({ texts, results, not_charted: notCharted }) {
  if (!texts.length && !results.length) return h("p.empty", "It has no attacks or abilities yet.");
  const key = Object.values(MARKS).map(([style, name, meaning]) => h("li", h(`mark.${style}`, name), ` ${meaning}`));
  return h(
    ".reading",
    h("h2.heading", "Its round"),
    results.length ? results.map(resultView) : h("p.hint", "Nothing here can be charted."),
    notCharted.length > 0 && h("p.hint", `Can deal damage, but not charted: ${notCharted.join(", ")}.`),
    h("h2.heading", "Its text"),
    h("ul.key.hint", { "aria-label": "Key to the marks" }, key),
    texts.map((text, index) => [text.heading !== texts[index - 1]?.heading && h("h3", text.heading), textView(text)]),
  );
}

function resultView({ title, lines, not_included: notIncluded }) {
  return h(
    ".result",
    h("b", title),
    lines.map((line) => h("div", line)),
    notIncluded.length > 0 && h(".hint", `Not included: ${notIncluded.join(", ")}`),
  );
}

function textView({ name, stretches }) {
  const reasons = stretches.filter(({ status, note }) => status === "not read" && note).map(({ note }) => note);
  return [
    h("p", name && h("b", `${name.replace(/[.:]$/, "")}. `), joined(stretches).map(stretchView)),
    [...new Set(reasons)].map((reason) => h("p.problem.warning", `Not read: ${reason}`)),
  ];
}

/** Neighbors with one mark are one stretch, so that it is read aloud once. */
function joined(stretches) {
  const runs = [];
  for (const stretch of stretches) {
    if (runs.length && runs.at(-1).status === stretch.status) runs.at(-1).text += stretch.text;
    else runs.push({ ...stretch });
  }
  return runs;
}

function stretchView({ text, status, note }) {
  if (!MARKS[status]) return text;
  const [style, name] = MARKS[status];
  return h(`mark.${style}`, { title: note ? `${name}: ${note}` : name }, text, h("span.unseen", ` (${name}) `));
}
