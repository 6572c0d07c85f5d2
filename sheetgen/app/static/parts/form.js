// A form for any entry or table of settings. The server tells its fields, so no game is named here.

import { button, fill, h, useStyles } from "./dom.js";
import { keepDraft, readDraft } from "./drafts.js";
import { controlFor, fieldGroup } from "./form_groups.js";
import { frame, isSame, mark, unmarkAll } from "./form_parts.js";
import { latestOnly } from "./latest.js";
import { change } from "./project.js";
import { reloadSections, saveAll } from "./section.js";
import { get, post, ServerError } from "./server.js";
import { textEditor } from "./text_editor.js";

await useStyles(import.meta.url);

const ADJUSTED =
  "This one is adjusted. Attacks that you type, and any number that a template changes, are adjusted in turn. " +
  "The preview shows what prints.";
const knownFields = new Map();

/** The fields of a kind of entry, of "print", or of house rules such as "rules.5e". */
async function fieldsOf(kind, system) {
  const key = `${kind} ${system}`;
  if (!knownFields.has(key)) knownFields.set(key, (await get("form", { kind, system })).fields);
  return knownFields.get(key);
}

/** Gives a section's problems now and after each save. Each has `field`: its path, such as ["action", 0, "text"]. */
export function watchProblems(section, signal, onProblems) {
  const check = latestOnly({
    ask: () => post("section/problems", section.address),
    onAnswer: ({ problems }) => onProblems(problems),
    onFailure: (error) => {
      if (!(error instanceof ServerError)) throw error;
      if (!error.isStopped) onProblems(error.problems.map((problem) => ({ ...problem, field: [] })));
    },
    signal,
  });
  section.addEventListener("saved", () => check(), { signal });
  check();
}

/** Renames an entry wherever the project names it, and gives whether it did. It throws if the name is taken. */
export async function renameEntry(section, name) {
  await saveAll();
  const body = () => ({ ...section.address, new_name: name });
  const answer = await change("section/rename", body, (saved) => saved && section.accept(saved.section));
  if (answer) await reloadSections();
  return Boolean(answer);
}

/** An element that edits a section. `only` and `without` are lists of keys. */
export async function entryForm(section, { signal, only = null, without = [] }) {
  const element = h(".form");
  const isWanted = (key) => (only?.includes(key) ?? true) && !without.includes(key);
  let group, shown, system, origin;
  const adjusted = h("p.hint", { hidden: true }, ADJUSTED);
  let problems = [];
  let inherited = {};

  function save(field, value) {
    shown[field.key] = structuredClone(value);
    const changes = { [field.key]: value ?? null };
    // What is typed is what prints, so it is no longer adjusted as well.
    if (value !== undefined && Object.hasOwn(section.values.adjust ?? {}, field.key)) {
      const { [field.key]: _, ...rest } = section.values.adjust;
      changes.adjust = Object.keys(rest).length ? rest : null;
    }
    section.type(changes, section.name ? `${field.label} of ${section.name}` : field.label);
  }

  function makeControl(field, ...rest) {
    return field.key === "name" ? nameControl(field, section) : controlFor(field, ...rest);
  }

  async function draw() {
    system = section.system;
    const fields = await fieldsOf(section.kind, system);
    const hadFocus = element.contains(document.activeElement);
    shown = structuredClone(section.values);
    const unfolded = only ? fields.map((field) => ({ ...field, is_main: true })) : fields;
    group = fieldGroup(unfolded, section.values, save, { isWanted, makeControl });
    fill(element, adjusted, group.element);
    group.inherit(inherited);
    showProblems(problems);
    if (hadFocus) element.querySelector("input, select, textarea")?.focus();
  }

  function showProblems(found) {
    problems = found;
    unmarkAll(element);
    for (const problem of problems) {
      if (!problem.field.length || isWanted(problem.field[0])) mark(group.find(problem.field), problem);
    }
  }

  /** Shows what another part of the screen has saved. */
  async function follow() {
    if (section.system !== system) await draw();
    for (const key of Object.keys({ ...shown, ...section.values })) {
      if (!isSame(shown[key], section.values[key]) && group.replace(key, section.values[key])) {
        shown[key] = structuredClone(section.values[key]);
      }
    }
    const { extends: name, adjust, template } = section.values;
    adjusted.hidden = !(adjust || template);
    if (!isSame(origin, [name, adjust, template])) askInherited(name);
    origin = structuredClone([name, adjust, template]);
  }

  const askInherited = latestOnly({
    ask: async (name) => (name === undefined ? {} : (await post("section/inherited", section.address)).values),
    onAnswer: (values) => group.inherit((inherited = values)),
    // The check tells what is wrong with its parent.
    onFailure: () => group.inherit((inherited = {})),
    signal,
  });
  await draw();
  await follow();
  section.addEventListener("saved", follow, { signal });
  watchProblems(section, signal, showProblems);
  return element;
}

/** As `entryForm`, with a switch to the text of its file. */
export async function entryEditor(section, { signal, ...keys }) {
  const body = h("div");
  let closing = new AbortController();
  signal.addEventListener("abort", () => closing.abort());

  async function open(mode) {
    closing.abort();
    const own = (closing = new AbortController()).signal;
    for (const each of buttons) each.ariaPressed = String(each.textContent === mode);
    await saveAll();
    let editor;
    if (mode === "Form") {
      editor = await entryForm(section, { signal: own, ...keys });
    } else {
      const { line } = await get("section/line", section.address);
      editor = await textEditor(section.file, { signal: own, line });
    }
    if (!own.aborted) fill(body, editor);
  }

  const buttons = ["Form", "Text"].map((mode) => button(mode, () => open(mode), "quiet"));
  await open("Form");
  return h(".editor", h(".row.editor-switch", { role: "group", "aria-label": "How to edit" }, buttons), body);
}

/** A name is saved when it is finished, since others are changed with it. */
function nameControl(field, section) {
  const draft = () => `name\n${section.file}\n${section.kind}\n${section.name}`;
  const input = h("input", { value: readDraft(draft()) ?? section.name, autocomplete: "off" });
  const control = frame(field, input);
  const refusal = h(".problem.error", { id: `${input.id}-refusal`, role: "alert", hidden: true });
  const commit = async () => {
    const key = draft();
    refusal.hidden = true;
    try {
      if (input.value.trim() !== section.name) await renameEntry(section, input.value);
      keepDraft(key, null);
    } catch (error) {
      if (error.status !== 422) throw error;
      refusal.textContent = `It is not renamed, as ${error.message}`;
      refusal.hidden = false;
    }
    input.ariaInvalid = refusal.hidden ? null : "true";
    input.setAttribute("aria-describedby", `${refusal.id} ${control.messages.id}`);
  };
  input.addEventListener("input", () => keepDraft(draft(), input.value));
  input.addEventListener("blur", commit);
  input.addEventListener("keydown", ({ key }) => key === "Enter" && commit());
  control.element.append(refusal);
  return control;
}
