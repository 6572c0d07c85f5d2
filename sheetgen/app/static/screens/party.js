// Party: type the characters into a small grid, or open one whole beside its card.

import { button, fill, h, useStyles } from "../parts/dom.js";
import { entryEditor } from "../parts/form.js";
import { importSummary } from "../parts/import_summary.js";
import { importBox } from "../parts/importing.js";
import { latestOnly } from "../parts/latest.js";
import { previewPane } from "../parts/preview.js";
import { change, entriesOf, gameOf, offerUndo, onChange, project } from "../parts/project.js";
import { goTo, linkTo, redraw, remember } from "../parts/routes.js";
import { saveAll, Section } from "../parts/section.js";
import { get } from "../parts/server.js";
import { partyGrid } from "./party_grid.js";

await useStyles(import.meta.url);

const names = new Intl.ListFormat("en");
const READY = "That is enough for a verdict on how hard a fight is. You will find it in Tonight.";
// An import draws the screen again, and what was read must still be told.
let lastImport = null;

export async function show(place, parameters, signal) {
  const chosen = entriesOf("pc").find(({ name }) => name === parameters.name);
  if (chosen) return showCharacter(place, await Section.open(chosen), signal);
  const systems = [...new Set([project.system, ...entriesOf("pc").map(systemOf)])].filter(gameOf);
  const parties = await Promise.all(systems.map((system) => party(system, systems.length > 1, signal)));
  const onImported = (added, answer) => {
    lastImport = answer;
    redraw();
  };
  const label = "Or bring in a character exported from D&D Beyond, Pathbuilder or Foundry";
  const importer = importBox({ label, signal, onImported });
  fill(
    place,
    h(
      ".page",
      h("h1", "The party"),
      h("p.hint", "Only a name is needed. Each number that you add gives your sheets more to say."),
      parties,
      h(".import", lastImport && h("div", { role: "status" }, importSummary(lastImport)), importer),
    ),
  );
  lastImport = null;
  if (!entriesOf("pc").length || "add" in parameters) place.querySelector("tbody tr:last-child input").focus();
  remember({});
}

function systemOf(character) {
  return character.system ?? project.system;
}

async function party(system, hasTitle, signal) {
  const entries = entriesOf("pc").filter((entry) => systemOf(entry) === system);
  const [told, ...sections] = await Promise.all([get("party", { system }), ...entries.map(Section.open)]);
  const examples = h(".row.examples");
  const spare = h(".row.examples");
  const lacking = h("p.lacking", { role: "status" });
  const onRemove = async (section) => (await remove([section], section.name)) && redraw();
  const grid = partyGrid({ system, columns: told.columns, sections, onRemove, signal });

  function tell(answer) {
    const shown = sections.filter(({ name }) => answer.examples.includes(name));
    const clear = async () => (await remove(shown, "the example characters")) && goTo("party", { add: "" });
    const words = `${names.format(answer.examples)} ${shown.length === 1 ? "is an example" : "are examples"}.`;
    examples.hidden = shown.length === 0;
    fill(examples, h("span.grow", words), button("Clear the examples and type my own", clear, "primary"));
    spare.hidden = answer.spare_examples.length === 0;
    const spareWords = `Now that you have a fight, these examples can go: ${names.format(answer.spare_examples)}.`;
    fill(spare, h("span.grow", spareWords), button("Clear them", () => clearSpareExamples(system)));
    const hasParty = entriesOf("pc").some((entry) => systemOf(entry) === system);
    const complete = hasParty ? READY : "Type a name to begin.";
    lacking.classList.toggle("complete", !answer.lacking);
    lacking.textContent = answer.lacking || complete;
  }

  tell(told);
  // A failure here is told by the save that it follows.
  onChange(latestOnly({ ask: () => get("party", { system }), onAnswer: tell, onFailure() {}, signal }), signal);
  return h("div", hasTitle && h("h2", gameOf(system).title), examples, grid, lacking, spare);
}

async function clearSpareExamples(system) {
  if (await change("examples/clear", { system })) offerUndo("Removed the example monsters and fight.");
}

/** Removes characters in one step, from their encounters too, and gives whether it did. */
async function remove(sections, called) {
  await saveAll();
  const body = () => ({ characters: sections.map(({ address }) => address), label: `Remove ${called}` });
  const answer = await change("party/remove", body);
  if (answer) offerUndo(`Removed ${called}.`);
  return Boolean(answer);
}

async function showCharacter(place, section, signal) {
  const preview = previewPane(signal);
  const title = h("h1.grow", section.name);
  const back = h("a.button", { href: linkTo("party") }, "Back to the party");
  const form = await entryEditor(section, { signal });
  const work = h("section.pane.work", { "aria-label": "The character" }, h(".row", title, back), form);
  fill(place, h(".panes.two", work, preview.element));
  const follow = () => {
    title.textContent = section.name;
    remember({ name: section.name });
  };
  section.addEventListener("saved", follow, { signal });
  preview.show(() => ({ command: "cards", picks: [{ kind: "pc", name: section.name, system: section.system }] }));
}
