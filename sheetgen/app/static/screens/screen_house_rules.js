// House rules: those that are written out for the screen, and those that change the numbers everywhere.

import { button, h } from "../parts/dom.js";
import { entryForm } from "../parts/form.js";
import { change, offerUndo } from "../parts/project.js";
import { redraw } from "../parts/routes.js";
import { saveAll, Section } from "../parts/section.js";
import { isSame } from "./screen_items.js";

export async function houseRules(screen, { edit, write, signal }) {
  const tables = await Promise.all(screen.game.rules.map((table, index) => rulesTable(table, index === 0, signal)));
  return [
    writtenRules(screen, edit, write),
    h("h2", "Rules that change the numbers"),
    h("p.hint", "Your sheets, cards and screen follow these. Leave one empty to play it the usual way."),
    tables,
  ];
}

function writtenRules(screen, edit, write) {
  const { written_rules: written, written_topic: topic } = screen.game;
  const item = { reference: topic };
  // The standard panels have this topic already.
  const putTopic = async () => {
    const panels = screen.panels;
    if (!screen.values.panels || panels.flat().some((each) => isSame(each, item))) return;
    panels.at(-1).push(item);
    await screen.set({ panels }, "Put house rules on the screen");
  };
  const rows = written.map((entry) => h("li", button(entry.name, () => edit(entry), "item")));
  return h(
    ".written",
    h("h2", "In your own words"),
    h("p.hint", "These print together on your screen, under “House rules”."),
    h("ul.list", rows),
    button("Write a house rule", () => write("note", "New house rule", { tags: [topic] }, putTopic)),
  );
}

async function rulesTable({ title, file, kind, overrides }, isOpen, signal) {
  const shared = await Section.open({ file, kind });
  const own = await Promise.all(overrides.map((override) => ownRules(override, kind, signal)));
  // A rule that only one file sets is shown once, where it is set.
  const without = overrides.length === 1 ? overrides[0].keys.filter((key) => !(key in shared.values)) : [];
  const form = await entryForm(shared, { signal, without });
  const heading = own.length > 0 && h("h3", "For the whole project");
  return h("details.rules", { open: isOpen || own.length > 0 }, h("summary", title), own, heading, form);
}

/** The rules that one file sets for itself, which win over the project's. */
async function ownRules({ file, keys }, kind, signal) {
  const section = await Section.open({ file, kind });
  const share = async () => {
    await saveAll();
    await change("rules/share", { file, kind });
    offerUndo("The whole project now follows these rules.");
    redraw();
  };
  const words = `These hold only for what is in the file ${file}, where they win over the project’s rules.`;
  const notice = h(".row", h("span.grow.hint", words), button("Use them everywhere", share));
  return h(".override", notice, await entryForm(section, { signal, only: keys }));
}
