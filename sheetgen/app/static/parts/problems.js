// Errors and warnings, as the page shows them.

import { h } from "./dom.js";
import { linkTo } from "./routes.js";

const MOST_SHOWN = 20;

/** A message of the server's, which starts in lower case, as a sentence. */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/** A list of problems, errors first. Each that has a line in the project links to it. */
export function problemList(problems) {
  const ordered = problems.toSorted((a, b) => (b.severity === "error") - (a.severity === "error"));
  const items = ordered.slice(0, MOST_SHOWN).map((problem) => {
    return h(`li.problem.${problem.severity}`, sentence(problem.message), " ", placeOf(problem));
  });
  const more = ordered.length - items.length;
  return h("ul.problems", items, more > 0 && h("li.hint", `And ${more} more.`));
}

function placeOf({ file, line }) {
  if (!file) return null;
  const place = line ? `${file}, line ${line}` : file;
  if (!file.endsWith(".toml")) return `(${place})`;
  return h("a", { href: linkTo("file", { file, line }) }, place);
}
