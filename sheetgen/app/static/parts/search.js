// A search of the project and its books, with the results as you type.

import { fill, h, newId } from "./dom.js";
import { withDraft } from "./drafts.js";
import { latestOnly } from "./latest.js";
import { problemList } from "./problems.js";
import { entriesOf, gameOf, onChange, project } from "./project.js";
import { linkTo } from "./routes.js";
import { get } from "./server.js";

/**
 * `row(found)` gives the children of each result's line. `found` has `name`, `kind`, `cr`, `about`, and `book`,
 * which is null for the project's own. Enter in the box presses the first result's first button or link.
 */
export function searchPane({ label, kinds, system = project.system, row, showsNew = false, signal }) {
  const id = newId();
  const draft = `search ${label}`;
  const words = withDraft(h("input", { id, type: "search", placeholder: "Name or type", autocomplete: "off" }), draft);
  const rating = withDraft(h("input", { id: `${id}-cr`, placeholder: "3-7", size: 4, autocomplete: "off" }), `${draft} cr`);
  const ratingField = h(".field", { hidden: !rating.value }, h("label", { for: rating.id }, ratingName(system)), rating);
  const list = h("ul.list");
  const foot = h("div", { role: "status" });

  const update = latestOnly({
    ask: (query) => get("search", query),
    onAnswer({ found, total, has_books: hasBooks }) {
      rating.ariaInvalid = null;
      if (found.some((entry) => entry.cr)) ratingField.hidden = false;
      const focused = [...list.querySelectorAll("button, a, input")].indexOf(document.activeElement);
      fill(list, found.map((entry) => h("li", row(entry))));
      list.querySelectorAll("button, a, input")[focused]?.focus();
      fill(foot, h("p.hint", footText(found.length, total)), !hasBooks && noBooks());
    },
    onFailure(error) {
      if (error.isStopped) return;
      rating.ariaInvalid = "true";
      fill(list);
      fill(foot, problemList(error.problems));
    },
    signal,
  });
  const search = () => update({ words: words.value, cr: rating.value, kinds: kinds.join(","), system });

  words.addEventListener("input", search);
  rating.addEventListener("input", search);
  words.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter") return;
    await search();
    list.querySelector("button, a, input")?.click();
    words.select();
  });
  // Words left from an earlier search would hide what has just been added.
  let known = entriesOf(...kinds).length;
  onChange(() => {
    const count = entriesOf(...kinds).length;
    if (showsNew && count > known) {
      for (const box of [words, rating]) {
        box.value = "";
        box.dispatchEvent(new Event("input"));
      }
    }
    known = count;
    search();
  }, signal);
  search();
  const fields = h(".row", h(".field.grow", h("label", { for: id }, label), words), ratingField);
  return h("div", { role: "search" }, fields, list, foot);
}

/** What a game calls a creature's rating. */
function ratingName(system) {
  return gameOf(system).rating_name;
}

/** A result's rating as its card prints it, if it has one. */
export function ratingBadge(found, system) {
  return found.cr && h("span.badge", `${ratingName(system)} ${found.cr.replace(/^-/, "−")}`);
}

/** The second line of a result: where it is from, and what it is. */
export function aboutLine(found) {
  return h("span.hint", [found.origin, found.about].filter(Boolean).join(" · "));
}

function footText(shown, total) {
  if (total === 0) return "Nothing matches.";
  return total > shown ? `${total - shown} more. Type to narrow the list.` : "";
}

function noBooks() {
  const link = (screen, text) => h("a", { href: linkTo(screen) }, text);
  return h("p.hint", "For more, ", link("start", "add a book"), " or ", link("monsters", "make your own"), ".");
}
