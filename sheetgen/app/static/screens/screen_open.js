// The screen that is being edited. It may be the standard one, which is in no file until its first change.

import { change, freeName, project } from "../parts/project.js";
import { Section } from "../parts/section.js";

const FIRST_NAME = "Our screen";

/** Sends "saved" after each save. `game` is what the server offers for this game's screens. */
export class OpenScreen extends EventTarget {
  /** The number, from 0, of the panel that was last worked on, until the preview has turned to it. */
  panelInHand = null;
  #adding = null;

  constructor(section, system, game) {
    super();
    Object.assign(this, { system, game });
    if (section) this.#follow(section);
  }

  /** Its name in its file. The standard one has none. */
  get name() {
    return this.section?.name;
  }

  get title() {
    return this.values.name ?? "Standard screen";
  }

  get values() {
    return this.section?.values ?? {};
  }

  /** A copy of its panels, each a list of items. In a file, an item alone is a panel of one. */
  get panels() {
    const typed = this.values.panels ?? this.game.standard;
    return structuredClone([typed].flat().map((panel) => [panel].flat()));
  }

  async set(values, label) {
    if (await this.#isAddedWith(values, label)) return;
    await this.section.set(values, label);
  }

  async rename(typed) {
    const label = "Rename the screen";
    const name = () => (typed.toLowerCase() === this.name?.toLowerCase() ? typed : freeName(typed, "screen"));
    if (await this.#isAddedWith({ name: name() }, label)) return;
    this.section.type({ name: name() }, label);
  }

  /** Adds a screen with the standard panels, and gives its address. */
  addAnother() {
    return this.#add({}, "Add a screen");
  }

  toPreview() {
    if (!this.section) return { command: "screen", system: this.system };
    // Without settings, one file alone would not find what the project's other files hold.
    const file = project.files.includes("sheetgen.toml") ? this.section.file : null;
    return { command: "screen", file, only: [this.name], system: this.system };
  }

  /** Makes the standard screen the user's own with its first change, as one step. Later changes wait for that. */
  async #isAddedWith(values, label) {
    if (this.#adding) await this.#adding;
    if (this.section) return false;
    this.#adding = this.#add(values, label).then(async (address) => this.#follow(await Section.open(address)));
    await this.#adding.finally(() => (this.#adding = null));
    this.dispatchEvent(new Event("saved"));
    return true;
  }

  async #add(values, label) {
    const body = { system: this.system, values: { name: freeName(FIRST_NAME, "screen"), ...values }, label };
    return (await change("screen/add", body)).address;
  }

  #follow(section) {
    this.section = section;
    section.addEventListener("saved", () => this.dispatchEvent(new Event("saved")));
  }
}
