// What all the controls of a form share.
//
// A control is made by `(field, value, onChange)`, and calls `onChange` with its whole value, or with undefined
// when it is empty. It has an `element`, `find(path)`, which gives the control that a problem belongs to, and
// `inherit(value)`, which shows what an empty field would mean.

import { h, newId } from "./dom.js";
import { sentence } from "./problems.js";

/** A control for one input, with its label, its help and a place for its problems. `beside` follows the input. */
export function frame(field, input, beside = null) {
  input.id = newId();
  const label = h("label", { for: input.id }, field.label);
  const line = beside ? h(".row", input, beside) : input;
  const body = input.type === "checkbox" ? h(".choice", input, label) : [label, line];
  const control = withMessages(field, input, (notes) => h(".field", body, notes));
  control.element.classList.toggle("short", Boolean(field.is_short));
  control.element.classList.toggle("number", field.type === "number");
  return control;
}

/** A control for several inputs under one heading. */
export function groupFrame(field, ...content) {
  const element = h("fieldset.field.several");
  return withMessages(field, element, ([help, messages]) => {
    element.append(...[h("legend", field.label), help, messages, ...content].filter(Boolean));
    return element;
  });
}

/** A control whose problems are those of `input`. `build` is given its help and its messages, to place. */
export function withMessages(field, input, build) {
  const help = field.help ? h(".hint.help", { id: newId() }, field.help) : null;
  const messages = h(".messages", { id: newId(), "aria-live": "polite" });
  input?.setAttribute("aria-describedby", [messages.id, help?.id].join(" ").trim());
  const control = { element: build([help, messages]), input, messages, find: () => control, inherit: () => {} };
  return control;
}

/** Shows a problem at a control, and unfolds whatever hides it. */
export function mark(control, problem) {
  control.messages.append(h(`.problem.${problem.severity}`, sentence(problem.message)));
  if (control.input?.matches("input, select, textarea")) {
    control.input.dataset.marked = problem.severity;
    if (problem.severity === "error") control.input.ariaInvalid = "true";
  }
  for (let above = control.element; above; above = above.parentElement) {
    if (above.matches("details")) above.open = true;
  }
}

export function unmarkAll(form) {
  for (const messages of form.querySelectorAll(".messages")) messages.replaceChildren();
  for (const input of form.querySelectorAll("[data-marked]")) {
    input.ariaInvalid = null;
    delete input.dataset.marked;
  }
}

/** What to save for some typing: a number if the field takes one and it is written as one, and otherwise the text. */
export function typedValue(field, text) {
  const trimmed = text.trim();
  if (!trimmed) return undefined;
  // "12" or "-0.5", but not "+4" or "007", which would not be shown as they were typed.
  const isNumber = /^-?\d{1,9}(\.\d{1,6})?$/.test(trimmed) && String(Number(trimmed)) === trimmed;
  return field.takes_numbers && isNumber ? Number(trimmed) : text;
}

/** Any value, to be read. */
export function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join(", ");
  if (isTable(value)) return Object.entries(value).map(([key, inner]) => `${key}: ${asText(inner)}`).join("; ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "");
}

export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isPlain(value) {
  return typeof value !== "object";
}

/** Whether two values are equal, whatever the order of their keys. */
export function isSame(one, other) {
  if (isPlain(one) || isPlain(other)) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}
