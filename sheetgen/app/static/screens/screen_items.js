// What a panel can hold: what each item is called, and the dialog that offers them.

import { ask } from "../parts/dialogs.js";
import { button, h } from "../parts/dom.js";
import { sentence } from "../parts/problems.js";
import { aboutLine, searchPane } from "../parts/search.js";

/** An item is a name, { reference: topic } or { rules: game }. */
export function titleOf(item, game) {
  if (item.constructor !== Object) return String(item);
  const offer = [...game.offers, ...game.rules_pages].find((each) => isSame(each.item, item));
  return offer?.title ?? sentence(Object.values(item).join(" "));
}

export function isSame(item, other) {
  return JSON.stringify(item).toLowerCase() === JSON.stringify(other).toLowerCase();
}

/** Gives { item }, or { write: kind } for a new note or table, or null if nothing was chosen. */
export async function chooseItem({ game, system }, index, panels) {
  const closing = new AbortController();
  let chosen = null;
  const choose = (choice) => () => {
    chosen = choice;
    content.closest("dialog").close();
  };
  const placeOf = (item) => panels.findIndex((panel) => panel.some((each) => isSame(each, item))) + 1;
  const itemButton = (title, item, about) => {
    const badge = placeOf(item) > 0 && h("span.badge", `On panel ${placeOf(item)}`);
    const attributes = { type: "button", "aria-label": `Add ${title}`, onclick: choose({ item }) };
    return h("button.item", attributes, h("span.row", h("span.grow", title), badge), about);
  };
  const listOf = (offers) => {
    const unusedFirst = offers.toSorted((a, b) => Math.sign(placeOf(a.item)) - Math.sign(placeOf(b.item)));
    return h("ul.list", unusedFirst.map(({ title, item }) => h("li", itemButton(title, item))));
  };
  const row = (found) => itemButton(found.name, found.name, aboutLine({ ...found, about: found.kind }));
  const label = "Your notes, tables, monsters and more";
  const content = h(
    "div",
    h(".row", ["note", "table"].map((kind) => button(`Write a new ${kind}`, choose({ write: kind })))),
    h(
      ".screen-offers",
      h(
        "div",
        h(".field", h("b", "From the rules")),
        listOf(game.offers),
        h("details", h("summary", "The rules page of any game"), listOf(game.rules_pages)),
      ),
      searchPane({ label, kinds: game.kinds, system, row, signal: closing.signal }),
    ),
  );
  await ask(`Add to panel ${index + 1}`, content, { close: "Cancel" }, "wide");
  closing.abort();
  return chosen;
}
