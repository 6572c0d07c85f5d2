// The controls with rows that can be added, removed and moved: lists of tables, pairs, and a roll table's rows.

import { button, fill, h, icon, iconButton } from "./dom.js";
import { suggestions } from "./form_inputs.js";
import { asText, groupFrame, isPlain, typedValue, withMessages } from "./form_parts.js";

/** A list of tables, such as actions. `groupOf(fields, values, onChange)` makes the form of one. */
export function listControl(field, value, onChange, groupOf) {
  const isFilled = (row) => row.wasThere || Object.keys(row.values).length > 0;
  const save = () => {
    const items = list.rows.filter(isFilled).map((row) => row.values);
    onChange(items.length ? items : undefined);
    offerInherited();
  };
  const makeRow = (values) => {
    const row = { values: { ...values }, wasThere: Boolean(values) };
    row.control = groupOf(field.fields, row.values, (inner, typed) => {
      if (typed === undefined) delete row.values[inner.key];
      else row.values[inner.key] = typed;
      save();
    });
    row.name = () => row.values.name;
    return row;
  };
  const list = rowList(field, (value ?? []).map(makeRow), () => makeRow(), save, "boxed");
  let inherited = [];
  // One of its own takes the place of the inherited one that has its name.
  const offerInherited = () => {
    const others = inherited.filter((item) => !list.rows.some((row) => row.values.name === item.name));
    list.offer(others.map((item) => [item.name ?? "", item.text ?? "", item.name && (() => makeRow(item))]));
  };
  list.control.find = ([index, ...rest]) => list.rows.filter(isFilled)[index]?.control.find(rest) ?? list.control;
  list.control.inherit = (items) => {
    inherited = items ?? [];
    offerInherited();
  };
  return list.control;
}

/** A table whose keys the user chooses, such as other lines of a stat block or the counts of a deck. */
export function pairsControl(field, value, onChange) {
  const heading = field.takes_list ? "Label" : "Name";
  const save = () => {
    const filled = list.rows.filter((row) => row.key.value.trim() || row.value !== undefined);
    const pairs = keyed(filled, (row) => row.value ?? "");
    onChange(Object.keys(pairs).length ? pairs : undefined);
    offerInherited();
  };
  const makeRow = (key = "", typed = undefined) => {
    const row = { value: typed, key: keyInput("key", heading, key, save) };
    const input = h(field.takes_list ? "textarea.lines" : "input.amount", { value: asText(typed) });
    input.ariaLabel = field.takes_list ? "Text" : "Number";
    input.addEventListener("input", () => {
      row.value = typedValue(field, input.value);
      save();
    });
    row.control = withMessages({}, input, (notes) => h(".pair", row.key, suggestions(field, row.key), input, notes));
    row.name = () => row.key.value;
    return row;
  };
  const rows = Object.entries(value ?? {}).map(([key, typed]) => Object.assign(makeRow(key, typed), { savedAs: key }));
  const list = rowList(field, rows, makeRow, save);
  let inherited = {};
  const offerInherited = () => {
    const others = Object.entries(inherited).filter(([key]) => !list.rows.some((row) => row.key.value === key));
    list.offer(others.map(([key, typed]) => [key, asText(typed), () => makeRow(key, typed)]));
  };
  list.control.find = ([key]) => list.rows.find((row) => row.savedAs === key)?.control ?? list.control;
  list.control.inherit = (pairs) => {
    inherited = pairs ?? {};
    offerInherited();
  };
  return list.control;
}

/** The rows of a roll table: a list while no row has a roll, and otherwise results by their rolls. */
export function rowsControl(field, value, onChange) {
  const filled = () => list.rows.filter((row) => row.key.value.trim() || asText(row.value).replaceAll(", ", ""));
  const save = () => {
    const rows = filled();
    if (rows.some((row) => row.key.value.trim())) return onChange(keyed(rows, (row) => row.value));
    rows.forEach((row, index) => (row.savedAs = index));
    onChange(rows.length ? rows.map((row) => row.value) : undefined);
  };
  const typedRows = Object.entries(value ?? {});
  // A browser puts keys that are whole numbers before all others.
  if (typedRows.every(([key]) => /^\d/.test(key))) typedRows.sort(([a], [b]) => lowestRoll(a) - lowestRoll(b));
  let width = Math.max(1, ...typedRows.map(([, cells]) => [cells].flat().length));
  const makeRow = (key = "", typed = "") => {
    const row = { value: typed, key: keyInput("amount", "Roll", key, save) };
    const cells = h(".cells");
    const readCells = () => {
      const texts = [...cells.children].map((cell) => cell.value);
      while (texts.length > 1 && !texts.at(-1) && texts.length > [typed].flat().length) texts.pop();
      row.value = texts.length > 1 ? texts : texts[0];
      save();
    };
    const toNextRow = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      if (row === list.rows.at(-1)) list.add.click();
      row.item.nextElementSibling.querySelector("textarea").focus();
    };
    row.widen = () => {
      for (let column = cells.children.length; column < width; column++) {
        const text = asText([typed].flat()[column]);
        const events = { oninput: readCells, onkeydown: toNextRow };
        cells.append(h("textarea.lines", { value: text, "aria-label": `Column ${column + 1}`, ...events }));
      }
    };
    row.widen();
    row.control = withMessages({}, cells.firstChild, (notes) => h(".pair", row.key, cells, notes));
    row.name = () => row.key.value || asText(row.value);
    return row;
  };
  const isList = Array.isArray(value);
  const rows = typedRows.map(([key, typed]) => Object.assign(makeRow(isList ? "" : key, typed), { savedAs: key }));
  const list = rowList(field, rows, makeRow, save);
  const addColumn = () => {
    width++;
    for (const row of list.rows) row.widen();
  };
  list.add.after(button("Add a column", addColumn, "quiet"));
  list.control.find = ([key]) => list.rows.find((row) => String(row.savedAs) === String(key))?.control ?? list.control;
  return list.control;
}

/** Whether each value of a table, or each item of a list, is plain or is a list of plain values. */
export function hasPlainCells(value) {
  return Object.values(value).flat().every(isPlain);
}

function keyInput(style, label, value, oninput) {
  return h(`input.${style}`, { value, "aria-label": label, placeholder: label, oninput });
}

/** On a d100, "00" is the highest. */
function lowestRoll(key) {
  return key === "00" ? 100 : parseInt(key, 10);
}

/** The rows as a table. A key that is empty or is used twice is numbered, so that no row is lost. */
function keyed(rows, valueOf) {
  const pairs = new Map();
  for (const row of rows) {
    const key = row.key.value.trim() || "?";
    row.savedAs = key;
    for (let number = 2; pairs.has(row.savedAs); number++) row.savedAs = `${key} (${number})`;
    pairs.set(row.savedAs, valueOf(row));
  }
  return Object.fromEntries(pairs);
}

/** Rows, each with a `control` and a `name()`, with buttons to add, move and remove them. */
function rowList(field, rows, makeRow, save, style = "plain") {
  const items = h(`ol.form-rows.${style}`);
  const offers = h("ul.inherited");

  function attach(row) {
    const tools = [
      iconButton("chevron-up", "Move up", () => move(row, -1)),
      iconButton("chevron-down", "Move down", () => move(row, +1)),
      iconButton("x", "Remove", () => remove(row)),
    ];
    row.item = h("li", row.control.element, h(".row-tools", tools));
    const nameTools = () => {
      for (const tool of tools) tool.ariaLabel = `${tool.title}: ${row.name() || "this row"}`;
    };
    nameTools();
    row.item.addEventListener("input", nameTools);
    items.append(row.item);
  }

  function move(row, by) {
    const index = rows.indexOf(row);
    const other = rows[index + by];
    if (!other) return;
    [rows[index], rows[index + by]] = [other, row];
    // The other one is moved, so that the button keeps the focus.
    if (by < 0) row.item.after(other.item);
    else row.item.before(other.item);
    save();
  }

  function remove(row) {
    rows.splice(rows.indexOf(row), 1);
    row.item.remove();
    add.focus();
    save();
  }

  function append(row) {
    rows.push(row);
    attach(row);
    row.item.querySelector("input, textarea, select").focus();
  }

  /** Lists what is inherited, as [name, text, a function that makes a row of it]. */
  function offer(inherited) {
    const lines = inherited.map(([name, text, copy]) => {
      const take = () => {
        append(copy());
        save();
      };
      const change = h("button.quiet", { type: "button", "aria-label": `Change ${name}`, onclick: take }, "Change");
      return h("li.row", h("span.grow", h("b", name), " ", text), copy && change);
    });
    fill(offers, lines);
  }

  const add = h("button.quiet", { type: "button", "aria-label": `Add to ${field.label}` }, icon("plus"), "Add");
  add.addEventListener("click", () => append(makeRow()));
  rows.forEach(attach);
  return { rows, add, offer, control: groupFrame(field, offers, items, h(".row.adding", add)) };
}
