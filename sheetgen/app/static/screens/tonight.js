// Tonight: put monsters in an encounter, and watch its verdict and its sheet follow.

import { button, fill, h, iconButton, newId, useStyles } from "../parts/dom.js";
import { previewPane } from "../parts/preview.js";
import { addEntry, change, entriesOf, freeName, gameOf, project } from "../parts/project.js";
import { keepDraft, readDraft } from "../parts/drafts.js";
import { goTo, linkTo, remember } from "../parts/routes.js";
import { aboutLine, ratingBadge, searchPane } from "../parts/search.js";
import { saveAll, Section } from "../parts/section.js";
import { verdictBox } from "../parts/verdict.js";

await useStyles(import.meta.url);

const LAST_OPEN = "encounter";
const NO_MONSTERS = "Add a monster, and its sheet appears here.";

export async function show(place, parameters, signal) {
  const encounters = entriesOf("encounter");
  const wanted = parameters.name ?? readDraft(LAST_OPEN);
  const entry = "new" in parameters ? null : (encounters.find(({ name }) => name === wanted) ?? encounters[0]);
  // An encounter with no monster is an error in a file, so a new one is saved with its first.
  const encounter = entry && (await Section.open(entry));
  const system = encounter?.system ?? project.system;
  const name = nameField(encounter);
  const monsters = h("ul.list.monsters");
  const verdict = verdictBox(signal);
  const preview = previewPane(signal);
  let adding = null;

  async function addMonster(monster) {
    if (encounter) return setCount(encounter, monster, (countsOf(encounter)[monster] ?? 0) + 1, drawMonsters);
    if (adding) return adding;
    const title = freeName(name.value.trim() || `Fight with ${monster}`, "encounter");
    adding = addEntry("encounter", { name: title, creatures: { [monster]: 1 } });
    await adding.finally(() => (adding = null));
    keepDraft("new encounter", null);
    goTo("tonight", { name: title });
  }

  function drawMonsters() {
    const focused = monsters.contains(document.activeElement) && document.activeElement.dataset.place;
    const rows = Object.keys(countsOf(encounter)).map((monster, index) => {
      return monsterRow(encounter, monster, index, drawMonsters);
    });
    fill(monsters, rows.length ? rows : h("li.empty", "Choose monsters from the list. Each click adds one."));
    if (focused) monsters.querySelector(`[data-place="${focused}"]`)?.focus();
  }

  const resultRow = (found) => [
    h(
      "button.item",
      { type: "button", "aria-label": `Add ${found.name}`, onclick: () => addMonster(found.name) },
      h("span.row", h("span.grow", found.name), ratingBadge(found, system), h("b.plus", "+")),
      aboutLine(found),
    ),
  ];
  fill(
    place,
    h(
      ".panes",
      h("section.pane", { "aria-label": "Monsters to add" }, searchPane({ label: "Find a monster", kinds: ["creature"], system, row: resultRow, signal })),
      h(
        "section.pane.work",
        { "aria-label": "The encounter" },
        h("h1.unseen", "Tonight"),
        encounterChooser(encounter, signal),
        name,
        verdict.element,
        h("h2.heading", "Monsters"),
        monsters,
        encounter && [partyChooser(encounter, system), notesField(encounter), encounterButtons(encounter)],
      ),
      preview.element,
    ),
  );
  drawMonsters();
  const chosen = () => encounter && { command: "sheet", picks: [{ kind: "encounter", name: encounter.name, system }] };
  const follow = () => {
    keepDraft(LAST_OPEN, encounter.name);
    remember({ name: encounter.name });
    verdict.show(chosen());
  };
  if (!encounter) return preview.show(() => NO_MONSTERS);
  encounter.addEventListener("saved", follow, { signal });
  follow();
  preview.show(chosen);
}

/** A file may also list names, with repeats. */
function countsOf(encounter) {
  const typed = encounter?.values.creatures ?? {};
  if (typed.constructor === Object) return typed;
  const counts = {};
  for (const name of [typed].flat()) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

async function setCount(encounter, monster, count, redrawRows) {
  const creatures = { ...countsOf(encounter), [monster]: count };
  if (count === 0) delete creatures[monster];
  if (Object.keys(creatures).length === 0) {
    // It goes back to being a new one, of the same name.
    keepDraft("new encounter", encounter.name);
    if (await encounter.remove()) goTo("tonight", { new: "" });
    return;
  }
  const saved = encounter.set({ creatures }, count ? `${monster} × ${count}` : `Take out ${monster}`);
  redrawRows();
  await saved;
}

function monsterRow(encounter, monster, index, redrawRows) {
  const count = countsOf(encounter)[monster];
  const presets = gameOf(encounter.system ?? project.system).presets;
  const preset = presets.find(({ name }) => monster.endsWith(` (${name})`));
  const base = preset ? monster.slice(0, -` (${preset.name})`.length) : monster;
  const step = (by) => () => {
    return setCount(encounter, monster, Math.max((parseInt(countsOf(encounter)[monster], 10) || 0) + by, 0), redrawRows);
  };
  const typeCount = ({ target }) => {
    const isNumber = /^\d{1,9}$/.test(target.value);
    target.ariaInvalid = isNumber ? null : "true";
    if (!isNumber || Number(target.value) === 0) return;
    encounter.type({ creatures: { ...countsOf(encounter), [monster]: Number(target.value) } }, `Count of ${monster}`);
  };
  const controls = {
    fewer: iconButton("minus", `One ${monster} fewer`, step(-1)),
    count: h("input.count", { value: count, inputmode: "numeric", "aria-label": `How many ${monster}`, oninput: typeCount }),
    more: iconButton("plus", `One ${monster} more`, step(+1)),
    remove: iconButton("x", `Take out ${monster}`, () => setCount(encounter, monster, 0, redrawRows)),
  };
  controls.count.addEventListener("change", ({ target }) => target.value === "0" && controls.remove.click());
  if (presets.length) {
    const setStrength = async ({ target }) => {
      await saveAll();
      const body = { system: encounter.system ?? project.system, creature: monster, base, preset: target.value };
      await change("strength", () => ({ ...encounter.address, ...body }), (answer) => answer && encounter.accept(answer.section));
      redrawRows();
    };
    const options = presets.map(({ name, about }) => h("option", { value: name, title: about }, name[0].toUpperCase() + name.slice(1)));
    controls.strength = h(
      "select",
      { "aria-label": `Strength of ${base}`, onchange: setStrength, value: preset?.name ?? "" },
      h("option", { value: "" }, "As printed"),
      options,
    );
  }
  for (const [part, control] of Object.entries(controls)) control.dataset.place = `${index}-${part}`;
  return h(
    "li",
    h(".row", h("b.grow", base), controls.fewer, controls.count, controls.more, controls.remove),
    h(
      ".row.hint",
      controls.strength,
      h("span.grow", preset?.about),
      h("a", { href: linkTo("monsters", { name: monster, view: "edit" }), "aria-label": `Edit ${monster}` }, "Edit"),
    ),
  );
}

function encounterChooser(encounter, signal) {
  const id = newId();
  const select = h("select.grow", { id, onchange: () => goTo("tonight", { name: select.value }) });
  const draw = () => {
    const options = entriesOf("encounter").map(({ name }) => h("option", { value: name, selected: name === encounter?.name }, name));
    fill(select, !encounter && h("option", { selected: true, disabled: true }, "A new encounter"), options);
  };
  draw();
  encounter?.addEventListener("saved", draw, { signal });
  const add = button("New", () => goTo("tonight", { new: "" }));
  add.ariaLabel = "New encounter";
  return h(".row", h("label", { for: id }, "Encounter"), select, add);
}

function nameField(encounter) {
  const value = encounter ? encounter.name : readDraft("new encounter");
  const field = h("input.title", { value, "aria-label": "Name of the encounter", placeholder: "Name this encounter" });
  field.addEventListener("input", () => {
    const name = field.value.trim().replace(/\s+/g, " ");
    if (!encounter) return keepDraft("new encounter", name);
    // The name is how the encounter is found, so one that is empty or taken is not saved as it is.
    const isOwn = name.toLowerCase() === encounter.name.toLowerCase();
    if (name) encounter.type({ name: isOwn ? name : freeName(name, "encounter") }, "Rename the encounter");
  });
  field.addEventListener("blur", () => encounter && (field.value = encounter.values.name));
  return field;
}

function partyChooser(encounter, system) {
  const everyone = entriesOf("pc").filter((pc) => [null, system].includes(pc.system));
  const inItsFile = everyone.filter((pc) => pc.file === encounter.file);
  const usual = (inItsFile.length ? inItsFile : everyone).map(({ name }) => name);
  const present = encounter.values.party ? [encounter.values.party].flat() : usual;
  const names = [...new Set([...everyone.map(({ name }) => name), ...present])];
  const save = () => {
    const party = boxes.filter((box) => box.checked).map((box) => box.value);
    encounter.set({ party: party.join("\n") === usual.join("\n") ? null : party }, "Who is there");
  };
  const boxes = names.map((name) => h("input", { type: "checkbox", value: name, checked: present.includes(name), onchange: save }));
  return h(
    "fieldset",
    h("legend.heading", "Who is there"),
    h(".row.present", boxes.map((box) => h("label.choice", box, box.value)), h("a", { href: linkTo("party") }, names.length ? "Edit the party" : "Add your party")),
  );
}

function notesField(encounter) {
  const id = newId();
  const save = ({ target }) => encounter.type({ notes: target.value || null }, "Notes of the encounter");
  const notes = h("textarea", { id, value: encounter.values.notes, placeholder: "Tactics, terrain, treasure", oninput: save });
  return h(".field", h("label.heading", { for: id }, "Notes on the sheet"), notes);
}

function encounterButtons(encounter) {
  const copy = async () => {
    await saveAll();
    const name = freeName(encounter.name, "encounter");
    await addEntry("encounter", { ...encounter.values, name }, encounter.system ?? project.system);
    goTo("tonight", { name });
  };
  const remove = async () => (await encounter.remove()) && goTo("tonight");
  return h(".row", button("Make a copy", copy, "quiet"), button("Remove this encounter", remove, "quiet"));
}
