// The grid of characters. Its last row is always empty, and becomes a character when it is given a name.

import { fill, h, iconButton, newId } from "../parts/dom.js";
import { keepDraft, readDraft } from "../parts/drafts.js";
import { renameEntry, watchProblems } from "../parts/form.js";
import { sentence } from "../parts/problems.js";
import { addEntry, freeName } from "../parts/project.js";
import { goTo } from "../parts/routes.js";
import { saveAll, Section } from "../parts/section.js";
import { isAt, pathOf, textOf, valueAt, withText } from "./party_cells.js";

export function partyGrid({ system, columns, sections, onRemove, signal }) {
  const body = h("tbody", { onkeydown: (event) => moveFocus(event) });
  const problems = h("div", { "aria-live": "polite" });
  const help = h("p.hint.column-help");
  const onFocus = ({ label, help: words }) => fill(help, words && [h("b", `${label}: `), words]);
  const addRow = (section) => {
    const row = new Row({ system, columns, onRemove, onFocus, signal, onNamed: () => addRow(null) }, section);
    body.append(row.element);
    problems.append(row.problems);
  };
  [...sections, null].forEach(addRow);
  return [h(".grid", h("table", { "aria-label": "Characters" }, head(columns), body)), help, problems];
}

function head(columns) {
  const groups = columns.map((column, index) => {
    if (!column.group) return h("td");
    if (columns[index - 1]?.group === column.group) return null;
    return h("th.group", { colspan: columns.filter(({ group }) => group === column.group).length }, column.group);
  });
  const labels = columns.map(({ label, help }) => h("th", { scope: "col", title: help }, label));
  return h(
    "thead",
    columns.some(({ group }) => group) && h("tr", h("td"), groups, h("td")),
    h("tr", h("th.name", { scope: "col" }, "Name"), labels, h("th", h("span.unseen", "Actions"))),
  );
}

/** Enter and the arrows go up and down a column, and Enter at the end of a row goes to the start of the next. */
function moveFocus(event) {
  const { key, target } = event;
  if (!target.matches("input") || !["Enter", "ArrowDown", "ArrowUp"].includes(key) || event.isComposing) return;
  event.preventDefault();
  const row = target.closest("tr");
  const inputs = [...row.querySelectorAll("input")];
  // A new name makes its row a character, and the next row, only once it has been left.
  target.blur();
  const goesUp = key === "ArrowUp" || (key === "Enter" && event.shiftKey);
  const next = [...((goesUp ? row.previousSibling : row.nextSibling) ?? row).querySelectorAll("input")];
  const position = key === "Enter" && !goesUp && target === inputs.at(-1) ? 0 : inputs.indexOf(target);
  const input = next[position] ?? next.at(-1);
  input.focus();
  input.select();
}

class Row {
  element = h("tr");
  problems = h("ul.problems", { id: newId() });
  #actions = h("td.actions");
  #name = h("input.name", { placeholder: "Add a character", autocomplete: "off" });
  #cells = [];
  #isAdding = false;
  #grid;
  #section;
  /** What is typed in the row before it is a character. */
  #draft;

  constructor(grid, section) {
    this.#grid = grid;
    this.#section = section;
    this.#draft = (!section && readDraft(this.#draftKey)) || {};
    this.#name.value = (section && readDraft(this.#nameKey)) ?? this.#values.name ?? "";
    this.#name.addEventListener("input", ({ target }) => {
      // A name is saved when it is finished, since encounters are changed with it.
      if (this.#section) keepDraft(this.#nameKey, target.value);
      else this.#type({ name: target.value });
    });
    this.#name.addEventListener("focus", () => grid.onFocus({}));
    this.#name.addEventListener("blur", () => this.#saveName());
    fill(this.element, h("td", this.#name), this.#columns().map((column) => this.#cell(column)), this.#actions);
    this.#label();
    if (section) this.#follow();
  }

  get #values() {
    return this.#section?.values ?? this.#draft;
  }

  get #draftKey() {
    return `new character ${this.#grid.system}`;
  }

  get #nameKey() {
    return `name\n${this.#section.file}\npc\n${this.#section.name}`;
  }

  /** A key that a file has as one line, such as "Str +1, Dex +7", is one cell across all its columns. */
  #columns() {
    return this.#grid.columns.flatMap((column, index, all) => {
      const [key, ...inner] = column.path;
      if (!inner.length || ["undefined", "object"].includes(typeof this.#values[key])) return column;
      if (all[index - 1]?.path[0] === key) return [];
      const span = all.filter(({ path }) => path[0] === key).length;
      return { ...column, label: column.group || column.label, group: "", path: [key], span };
    });
  }

  #cell(column) {
    const value = textOf(valueAt(this.#values, pathOf(this.#values, column)));
    const input = h("input", { value, placeholder: column.example || null, autocomplete: "off" });
    const label = [column.group, column.label].filter(Boolean).join(" ");
    input.style.setProperty("--digits", column.width);
    input.addEventListener("input", () => this.#type(withText(this.#values, column, input.value), label));
    input.addEventListener("focus", () => this.#grid.onFocus({ label, help: column.help }));
    this.#cells.push({ column, input, label });
    return h("td", { colspan: column.span }, input);
  }

  #label() {
    const whose = this.#section?.name ?? "a new character";
    this.#name.ariaLabel = `Name of ${whose}`;
    for (const { input, label } of this.#cells) input.ariaLabel = `${label} of ${whose}`;
    const [more, remove] = this.#actions.children;
    if (!more) return;
    more.ariaLabel = `More about ${whose}`;
    remove.ariaLabel = remove.title = `Remove ${whose}`;
  }

  #type(values, label) {
    if (this.#section) return this.#section.type(values, `${label} of ${this.#section.name}`);
    Object.assign(this.#draft, values);
    if (!this.#isAdding) keepDraft(this.#draftKey, this.#draft);
  }

  async #saveName() {
    const section = this.#section;
    const typed = this.#name.value.trim().replace(/\s+/g, " ");
    if (!section) return typed && !this.#isAdding && this.#add(freeName(typed, "pc"));
    const draftKey = this.#nameKey;
    if (typed && typed !== section.name) {
      await renameEntry(section, typed.toLowerCase() === section.name.toLowerCase() ? typed : freeName(typed, "pc"));
    }
    keepDraft(draftKey, null);
    this.#name.value = section.name;
    this.#label();
  }

  /** The user types on while it is being added, so what has changed by then is saved afterwards. */
  async #add(name) {
    const { system, onNamed } = this.#grid;
    const typed = Object.entries({ ...this.#draft, name }).filter(([, value]) => value !== null);
    const sent = { name, ...Object.fromEntries(typed) };
    this.#isAdding = true;
    this.#name.value = name;
    keepDraft(this.#draftKey, null);
    if (!this.element.nextSibling) onNamed();
    try {
      this.#section = await Section.open(await addEntry("pc", sent, system));
    } catch (error) {
      keepDraft(this.#draftKey, this.#draft);
      throw error;
    } finally {
      this.#isAdding = false;
    }
    const later = Object.entries(this.#draft).filter(([key, value]) => key !== "name" && value !== (sent[key] ?? null));
    if (later.length) this.#type(Object.fromEntries(later), "Numbers");
    this.#follow();
  }

  #follow() {
    const section = this.#section;
    const open = () => saveAll().then(() => goTo("party", { name: section.name }));
    const more = h("button.quiet", { type: "button", onclick: open }, "More");
    fill(this.#actions, more, iconButton("x", "Remove", () => this.#grid.onRemove(section)));
    this.#label();
    watchProblems(section, this.#grid.signal, (problems) => this.#mark(problems));
  }

  #mark(problems) {
    const marked = new Map();
    const lines = problems.map(({ field, message, severity }) => {
      const cells = this.#cells.filter(({ column }) => isAt(pathOf(this.#values, column), field));
      const inputs = cells.length ? cells.map(({ input }) => input) : [this.#name];
      for (const input of inputs) if (marked.get(input) !== "error") marked.set(input, severity);
      const where = cells.length === 1 ? `, ${cells[0].label}` : "";
      // The cell is named already in: "Level" must be a whole number
      const words = where ? message.replace(/^"[^"]+" (?=must )/, "") : message;
      return h(`li.problem.${severity}`, h("b", `${this.#section.name}${where}: `), sentence(words));
    });
    for (const input of this.element.querySelectorAll("input")) {
      input.ariaInvalid = marked.get(input) === "error" ? "true" : null;
      input.classList.toggle("doubtful", marked.get(input) === "warning");
      input.setAttribute("aria-describedby", marked.has(input) ? this.problems.id : "");
    }
    fill(this.problems, lines);
  }
}
