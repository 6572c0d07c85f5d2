// Several fields together, and the choice of a control for each.

import { h } from "./dom.js";
import { choiceControl, flagControl, keptControl, pictureControl, textControl, wordsControl } from "./form_inputs.js";
import { groupFrame, isPlain, isTable, withMessages } from "./form_parts.js";
import { hasPlainCells, listControl, pairsControl, rowsControl } from "./form_rows.js";

// The app and the importers fill these in, so they are no reason to unfold "More".
const QUIET_KEYS = ["tags", "source", "license", "system"];

const isWords = (value) => [value].flat().every((item) => isPlain(item) && !String(item).includes("\n"));

// By the type of a field: its control, and whether that can show a value.
const CONTROLS = {
  text: [textControl, isPlain],
  long: [textControl, isPlain],
  number: [textControl, isPlain],
  picture: [pictureControl, isPlain],
  choice: [choiceControl, isPlain],
  flag: [flagControl, isPlain],
  words: [wordsControl, isWords],
  lines: [wordsControl, isWords],
  table: [tableControl, isTable],
  pairs: [pairsControl, (value) => isTable(value) && hasPlainCells(value)],
  rows: [rowsControl, (value) => !isPlain(value) && hasPlainCells(value)],
  list: [(...given) => listControl(...given, fieldGroup), (value) => Array.isArray(value) && value.every(isTable)],
};

/** The control that suits a field and the value that it has. `onReset` is called if that value is removed. */
export function controlFor(field, value, onChange, onReset) {
  const [make, canShow] = CONTROLS[field.type] ?? [];
  if (make && (value === undefined || canShow(value))) return make(field, value, onChange);
  // Such as saves that are typed as one line, or a list of bonuses.
  if (isPlain(value) && field.type !== "other") {
    return textControl({ ...field, is_short: false, takes_numbers: typeof value === "number" }, value, onChange);
  }
  if (field.takes_list && make === textControl && isWords(value)) return wordsControl(field, value, onChange);
  return keptControl(field, value, () => {
    onChange(undefined);
    onReset();
  });
}

/**
 * The fields of one table, with the rare ones folded under "More", and any key that is none of them.
 * `onChange` is given a field and its new value.
 */
export function fieldGroup(fields, values, onChange, { isWanted = () => true, makeControl = controlFor } = {}) {
  const controls = new Map();
  const main = h(".fields");
  const folded = h(".fields");
  const more = h("details.more", h("summary", "More"), folded);
  let inherited = {};

  function draw(key, value) {
    const field = fields.find((each) => each.key === key) ?? { key, label: key, is_main: true, type: "text" };
    const reset = () => draw(key, undefined).element.querySelector("input, textarea, select, button")?.focus();
    const control = makeControl(field, value, (typed) => onChange(field, typed), reset);
    if (controls.has(key)) controls.get(key).element.replaceWith(control.element);
    else (field.is_main ? main : folded).append(control.element);
    if (!field.is_main && value !== undefined && !QUIET_KEYS.includes(key)) more.open = true;
    if (Object.hasOwn(inherited, key)) control.inherit(inherited[key]);
    controls.set(key, control);
    return control;
  }

  const keys = new Set([...fields.map((field) => field.key), ...Object.keys(values)]);
  for (const key of [...keys].filter(isWanted)) draw(key, values[key]);
  const group = withMessages({}, null, (notes) => h(".group", notes, main, folded.children.length > 0 && more));
  group.find = ([key, ...rest]) => controls.get(key)?.find(rest) ?? group;
  group.inherit = (given) => {
    inherited = given ?? {};
    for (const [key, control] of controls) control.inherit(inherited[key]);
  };
  /** Shows a new value, unless the user is in its field. Gives whether it is dealt with. */
  group.replace = (key, value) => {
    if (controls.get(key)?.element.contains(document.activeElement)) return false;
    if (isWanted(key)) draw(key, value);
    return true;
  };
  return group;
}

/** A few numbers in one compact row, such as abilities. One that its game seldom has is shown if it is given. */
function tableControl(field, value, onChange) {
  const values = { ...value };
  const usual = field.fields.filter((inner) => inner.is_main || inner.key in values);
  const compact = usual.map((inner) => ({ ...inner, is_main: true }));
  const group = fieldGroup(compact, values, (inner, typed) => {
    if (typed === undefined) delete values[inner.key];
    else values[inner.key] = typed;
    onChange(Object.keys(values).length ? values : undefined);
  });
  group.element.classList.add("compact");
  const control = groupFrame(field, group.element);
  // A narrow field has no room for a message, so they all go above the row.
  control.find = (path) => ({ ...group.find(path), messages: control.messages });
  control.inherit = (inherited) => group.inherit(isTable(inherited) ? inherited : {});
  return control;
}
