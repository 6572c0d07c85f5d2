// One entry, or one table of settings, that saves itself as it is edited.

import { draftKeys, keepDraft, readDraft } from "./drafts.js";
import { change, changesDone, events, offerUndo, project } from "./project.js";
import { get } from "./server.js";

const TYPING_PAUSE_MILLISECONDS = 400;
const DRAFT = "unsaved\n";

const opened = new Set();

/** Sends "saved" after each save. `values` has the keys as typed, with those that are not saved yet. */
export class Section extends EventTarget {
  #unsaved = {};
  #step = {};
  #timer;

  /**
   * The address is an entry of `project.entries`, or settings such as { file: "sheetgen.toml", kind: "print" }.
   * All who open one section on a screen share it.
   */
  static async open({ file, kind, index = 0, name = "" }) {
    const stored = await get("section", { file, kind, index, name });
    for (const section of opened) {
      if (section.file === file && section.kind === kind && section.version === stored.version) return section;
    }
    const section = Object.assign(new Section(), stored);
    opened.add(section);
    return section;
  }

  get address() {
    return { file: this.file, kind: this.kind, index: this.index, name: this.name, version: this.version };
  }

  get hasUnsaved() {
    return Object.keys(this.#unsaved).length > 0;
  }

  /** Sets whole keys, and saves at once. A value of null removes its key. Undo calls the step `label`. */
  set(values, label) {
    this.#hold(values, { label, group: "" });
    return this.save();
  }

  /** As `set`, for each keystroke in a field: it saves after a pause, and Undo takes it all back at once. */
  type(values, label) {
    this.#hold(values, { label, group: JSON.stringify([this.file, this.kind, this.index, label]) });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), TYPING_PAUSE_MILLISECONDS);
  }

  /** Saves what is waiting. If that fails it goes on waiting, and is kept as a draft. */
  async save() {
    clearTimeout(this.#timer);
    let sent = null;
    const body = () => {
      if (!this.hasUnsaved) return null;
      sent = { ...this.#unsaved };
      return { ...this.address, ...this.#step, values: sent };
    };
    await change("section", body, (answer) => {
      if (!sent) return;
      keepDraft(this.#draftKey, null);
      if (!answer) {
        this.#unsaved = {};
        return;
      }
      for (const [key, value] of Object.entries(sent)) {
        if (this.#unsaved[key] === value) delete this.#unsaved[key];
      }
      this.accept(answer.section);
    });
  }

  /** Reads it again, after a change that did not go through this object. */
  async reload(name = this.name) {
    this.accept(await get("section", { ...this.address, name, version: null }));
  }

  /** Takes the section as the server has it, with anything that has been typed since laid over it. */
  accept(stored) {
    Object.assign(this, stored);
    this.#hold({}, this.#step);
    this.dispatchEvent(new Event("saved"));
  }

  /** Removes the entry, and gives whether it did. */
  async remove() {
    await this.save();
    const answer = await change("section/remove", () => ({ ...this.address, label: `Remove ${this.name}` }));
    if (answer) offerUndo(`Removed ${this.name}.`);
    return Boolean(answer);
  }

  get #draftKey() {
    return DRAFT + JSON.stringify([this.file, this.kind, this.name]);
  }

  #hold(values, step) {
    Object.assign(this.#unsaved, structuredClone(values));
    this.#step = step;
    const merged = Object.entries({ ...this.values, ...this.#unsaved });
    this.values = structuredClone(Object.fromEntries(merged.filter(([, value]) => value !== null)));
    if (this.hasUnsaved) keepDraft(this.#draftKey, { ...this.address, ...step, values: this.#unsaved });
    events.dispatchEvent(new Event("saving"));
  }
}

export function hasUnsavedSections() {
  return [...opened].some((section) => section.hasUnsaved);
}

/** Saves whatever is waiting for a pause in the typing. Do this before any change of another kind. */
export async function saveAll() {
  await Promise.all([...opened].filter((section) => section.hasUnsaved).map((section) => section.save()));
  await changesDone();
}

/** Reads the open entries again, after a change that may have touched any of them. */
export async function reloadSections() {
  for (const section of opened) {
    const isIt = ({ file, kind }) => file === section.file && kind === section.kind;
    const alike = project.entries.filter(isIt);
    // One that was renamed is still in its place.
    const entry = alike.find(({ name }) => name === section.name) ?? alike[section.index];
    const isAnother = [...opened].some((other) => other !== section && isIt(other) && other.name === entry?.name);
    if (!section.name || (entry && !isAnother)) await section.reload(entry?.name);
  }
}

/** For a new screen, which reads its sections again. */
export function closeSections() {
  for (const section of opened) {
    if (!section.hasUnsaved) opened.delete(section);
  }
}

/** Saves what was typed just before a reload, or while the server was stopped. */
export async function saveDrafts() {
  for (const key of draftKeys().filter((each) => each.startsWith(DRAFT))) {
    const draft = readDraft(key);
    const { file, kind, index, name } = draft;
    // If its entry has gone, the draft is kept, in case the entry comes back.
    const stored = await get("section", { file, kind, index, name }).catch(() => null);
    if (!stored) continue;
    const isSaved = ([field, value]) => JSON.stringify(stored.values[field] ?? null) === JSON.stringify(value);
    if (!Object.entries(draft.values).every(isSaved)) await change("section", draft);
    keepDraft(key, null);
  }
}
