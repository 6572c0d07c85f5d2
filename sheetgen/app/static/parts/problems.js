// Errors and warnings, as the page shows them.

import { h } from "./dom.js";
import { currentRoute, linkTo } from "./routes.js";

const MOST_SHOWN = 20;
const SCREEN_OF_KIND = { creature: "monsters", pc: "party", encounter: "tonight", screen: "screen" };

/** A message of the server's, which starts in lower case, as a sentence. */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/** A list of problems, errors first. Each links to the form of its entry, or else to its line. */
export function problemList(problems) {
  const ordered = problems.toSorted((a, b) => (b.severity === "error") - (a.severity === "error"));
  const items = ordered.slice(0, MOST_SHOWN).map((problem) => {
    return h(`li.problem.${problem.severity}`, sentence(problem.message), " ", placeOf(problem));
  });
  const more = ordered.length - items.length;
  return h("ul.problems", items, more > 0 && h("li.hint", `And ${more} more.`));
}

function placeOf({ file, line, entry }) {
  // Where its form is open already, the link is to its text, which can mend what no field shows.
  if (entry && !isFormOpen(entry)) {
    return h("a", { href: linkTo(screenOf(entry), { ...entry, view: "edit" }) }, `Edit ${entry.name}`);
  }
  if (!file) return null;
  const place = line ? `${file}, line ${line}` : file;
  if (!file.endsWith(".toml")) return `(${place})`;
  return h("a", { href: linkTo("file", { file, line }) }, place);
}

function screenOf(entry) {
  return SCREEN_OF_KIND[entry.kind] ?? "cards";
}

function isFormOpen(entry) {
  const { screen, parameters } = currentRoute();
  // Monsters may be showing how the text was read, and not the form.
  if (screen === "monsters") return false;
  return screen === screenOf(entry) && parameters.name === entry.name;
}
