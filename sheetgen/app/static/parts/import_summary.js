// What an import did, in plain words.

import { h } from "./dom.js";
import { problemList } from "./problems.js";
import { gameOf, project } from "./project.js";
import { linkTo } from "./routes.js";

const MOST_NAMED = 12;
const NOUNS = { creature: "monster", pc: "character" };
const SCREENS = { creature: "monsters", pc: "party", encounter: "tonight", screen: "screen" };

/** `answer` is the server's, to "import/add" or "import/book". */
export function importSummary({ book, added = [], skipped = [], renamed = [], replaced = [], ...rest }) {
  const errors = rest.problems.filter(({ severity }) => severity === "error");
  const warnings = rest.problems.filter(({ severity }) => severity !== "error");
  const kinds = [...new Set(added.map(({ kind }) => kind))];
  const otherGames = new Set(added.map(({ system }) => system).filter((system) => system && system !== project.system));
  const folded = (title, content, open = false) => h("details", { open }, h("summary", title), content);
  return h(
    ".import-summary",
    book ? bookLine(book) : !added.length && h("p", h("b", "Nothing was added.")),
    kinds.map((kind) => addedLine(kind, added.filter((entry) => entry.kind === kind))),
    [...otherGames].map((system) => otherGameLine(system, added)),
    skipped.length > 0 && h("p.hint", `Left out, as you have your own: ${someOf(skipped)}.`),
    replaced.length > 0 && h("p.hint", `Replaced yours: ${someOf(replaced)}. Undo brings them back.`),
    renamed.length > 0 && h("p.hint", `Given a number, as the name was taken: ${someOf(renamed)}.`),
    errors.length > 0 && [h("p", h("b", "Could not be read")), problemList(errors)],
    warnings.length > 0 && folded(`${warnings.length} to check`, problemList(warnings), warnings.length <= 3),
    rest.dropped.length > 0 && folded("Fields not carried over", h("p.hint", rest.dropped.join(", "))),
  );
}

/** The first few names, and how many more there are. */
export function someOf(names) {
  return names.slice(0, MOST_NAMED).join(", ") + andMore(names);
}

function addedLine(kind, entries) {
  const noun = (NOUNS[kind] ?? kind) + (entries.length === 1 ? "" : "s");
  const links = entries.slice(0, MOST_NAMED).map(({ name, system }, index) => {
    const href = linkTo(SCREENS[kind] ?? "cards", kind in SCREENS ? { name } : { kind, name, system });
    return [index > 0 && ", ", h("a", { href }, name)];
  });
  return h("p", h("b", `Added ${entries.length.toLocaleString()} ${noun}: `), links, andMore(entries));
}

function otherGameLine(system, added) {
  const names = added.filter((entry) => entry.system === system).map(({ name }) => name);
  return h("p.hint", `For ${gameOf(system).title}, and so not for this project’s usual game: ${someOf(names)}.`);
}

function bookLine({ name, count }) {
  return h(
    "p",
    h("b", `The book “${name}” is on your shelf, with ${count.toLocaleString()} to search. `),
    "To remove it, go to ",
    h("a", { href: linkTo("start") }, "your books"),
    ".",
  );
}

function andMore(items) {
  return items.length > MOST_NAMED ? ` and ${(items.length - MOST_NAMED).toLocaleString()} more` : "";
}
