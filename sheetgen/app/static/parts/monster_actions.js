// What can be done with a monster as a whole. Each gives what to open next, or nothing if the user backs out.

import { ask, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { someOf } from "./import_summary.js";
import { sentence } from "./problems.js";
import { change, entriesOf, gameOf, offerUndo } from "./project.js";
import { linkTo } from "./routes.js";
import { saveAll } from "./section.js";
import { get } from "./server.js";

export async function addToEncounter(name, system) {
  await saveAll();
  const encounters = entriesOf("encounter").filter((entry) => [null, system].includes(entry.system));
  const options = [...encounters.map((entry) => [entry.name]), ["A new encounter"]];
  const chosen = encounters.length ? await choose(`Add ${name} to`, null, options, "Add") : 0;
  if (chosen === null) return;
  const answer = await change("creature/join", { name, system, encounter: encounters[chosen] ?? null });
  if (!answer) return;
  const link = h("a.button", { href: linkTo("tonight", { name: answer.encounter }) }, "Open it");
  toast(`Added ${name} to ${answer.encounter}.`, link);
}

/** Gives the copy's name. */
export async function makeCopy(section) {
  await saveAll();
  return (await change("creature/copy", { ...section.address, version: null }))?.name;
}

/** Gives the variant's name. */
export async function makeVariant(name, system) {
  await saveAll();
  const { presets } = gameOf(system);
  const about = h("p", `A variant follows ${name} in all that you do not change.`);
  const options = [...presets.map((preset) => [sentence(preset.name), preset.about]), ["With changes of my own"]];
  const chosen = await choose(`A variant of ${name}`, about, options, "Make it");
  if (chosen === null) return null;
  return (await change("creature/variant", { name, system, preset: presets[chosen]?.name ?? "" }))?.name;
}

/** Gives whether it was removed. The user is asked only if something else would change. */
export async function removeMonster(section) {
  await saveAll();
  const { name } = section;
  const { book, encounters, screens, variants } = await get("creature/uses", section.address);
  const places = [...encounters, ...screens];
  if (places.length || variants.length) {
    const text = [
      places.length > 0 && h("p", "It is used in ", h("b", someOf(places)), "."),
      variants.length > 0 && h("p", "Based on it: ", h("b", someOf(variants)), "."),
      h("p", book ? `The book’s ${name} will take its place.` : consequences(encounters, screens, variants)),
    ];
    if (!(await ask(`Remove ${name}?`, text, { "": "Keep it", remove: "Remove" }))) return false;
  }
  const answer = await change("creature/remove", { ...section.address, version: null });
  if (answer) offerUndo(`Removed ${name}.`);
  return Boolean(answer);
}

function consequences(encounters, screens, variants) {
  const sentences = [
    variants.length > 0 && "What is based on it goes too.",
    encounters.length > 0 && "It will be taken out, and an encounter that is left empty goes too.",
    screens.length > 0 && "It comes off your GM screens.",
    "You can undo this.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Each option is a label, and perhaps a hint. Gives the number of the chosen one, or null. */
async function choose(title, about, options, verb) {
  const radios = options.map((_, index) => h("input", { type: "radio", name: "option", checked: index === 0 }));
  const rows = options.map(([label, hint], index) => h("label.choice", radios[index], label, h("span.hint", hint)));
  const content = [about, options.length > 1 && h("div", { role: "radiogroup", "aria-label": title }, rows)];
  const choice = await ask(title, content, { "": "Cancel", go: verb });
  return choice ? radios.findIndex((radio) => radio.checked) : null;
}
