// The controls that hold one value: text, numbers, lists of words, choices, flags and pictures.

import { button, fill, h, newId } from "./dom.js";
import { asText, frame, groupFrame, mark, typedValue } from "./form_parts.js";
import { change, entriesOf } from "./project.js";

const YES_AND_NO = [{ value: true, label: "Yes" }, { value: false, label: "No" }];

export function textControl(field, value, onChange) {
  const text = asText(value);
  // An input would drop the line breaks of a text that has some.
  const isLong = field.type === "long" || text.includes("\n");
  const input = h(isLong ? "textarea" : "input", { value: text, autocomplete: "off" });
  input.addEventListener("input", () => onChange(typedValue(field, input.value)));
  const control = withPlaceholder(field, frame(field, input));
  if (!isLong) control.element.append(...suggestions(field, input));
  if (text.length > 16) control.element.classList.remove("short");
  return control;
}

/** Items with commas between; or one on each line, where an item may have commas of its own. */
export function wordsControl(field, value, onChange) {
  const items = value === undefined ? [] : [value].flat().map(asText);
  const isByLine = field.type === "lines" || (Array.isArray(value) && items.some((item) => /[,\n]/.test(item)));
  const input = isByLine ? h("textarea.lines", { value: items.join("\n") }) : h("input", { value: items.join(", ") });
  input.addEventListener("input", () => {
    const typed = input.value.split(isByLine ? "\n" : ",").map((item) => typedValue(field, item.trim()));
    const kept = typed.filter((item) => item !== undefined);
    onChange(kept.length ? kept : undefined);
  });
  const help = `${field.help} ${isByLine ? "One on each line." : "Put commas between them."}`.trim();
  const add = field.names?.length && isByLine ? nameAdder(field, input) : null;
  return withPlaceholder(field, frame({ ...field, help }, input, add));
}

export function choiceControl(field, value, onChange) {
  const choices = field.type === "flag" ? [...YES_AND_NO] : [...field.choices];
  if (value !== undefined && !choices.some((choice) => choice.value === value)) {
    choices.push({ value, label: asText(value) });
  }
  const usual = h("option", { value: "" });
  const options = choices.map((choice, index) => {
    return h("option", { value: index, selected: choice.value === value }, choice.label);
  });
  const select = h("select", { onchange: () => onChange(choices[select.value]?.value) }, usual, options);
  const inherit = (inherited) => {
    const meant = choices.find((choice) => choice.value === (inherited ?? field.default));
    usual.textContent = meant ? `${meant.label} (${inherited === undefined ? "usual" : "inherited"})` : "—";
    // The first option stands for the usual choice, which is listed again only while it is the one given.
    options.forEach((option, index) => (option.hidden = choices[index] === meant && !option.selected));
  };
  inherit(undefined);
  return Object.assign(frame(field, select), { inherit });
}

export function flagControl(field, value, onChange) {
  // With no default, leaving it unsaid is a third choice.
  const isYesOrNo = typeof field.default === "boolean" && typeof (value ?? true) === "boolean";
  if (!isYesOrNo) return choiceControl(field, value, onChange);
  let own = value;
  let usual = field.default;
  const box = h("input", { type: "checkbox", checked: own ?? usual });
  box.addEventListener("change", () => onChange((own = box.checked === usual ? undefined : box.checked)));
  const inherit = (inherited) => {
    usual = inherited ?? field.default;
    box.checked = own ?? usual;
  };
  return Object.assign(frame(field, box), { inherit });
}

export function pictureControl(field, value, onChange) {
  const input = h("input.grow", { value: asText(value), oninput: () => onChange(typedValue(field, input.value)) });
  const chooser = h("input", { type: "file", accept: ".png,.jpg,.jpeg,.svg", hidden: true });
  const control = frame(field, input, [button("Choose a picture…", () => chooser.click()), chooser]);
  chooser.addEventListener("change", async () => {
    if (!chooser.files.length) return;
    const body = new FormData();
    body.append("picture", chooser.files[0]);
    chooser.value = "";
    fill(control.messages);
    try {
      input.value = (await change("picture", body)).picture;
      onChange(input.value);
    } catch (error) {
      if (!error.problems) throw error;
      for (const problem of error.problems) mark(control, problem);
    }
  });
  return withPlaceholder(field, control);
}

/** A value that no control can show. It stays in the file as it is, unless the user removes it. */
export function keptControl(field, value, onRemove) {
  const help = field.type === "other" ? field.help : "This is kept as it was typed. You can change it as text.";
  const remove = button("Remove", onRemove, "quiet");
  remove.ariaLabel = `Remove ${field.label}`;
  return groupFrame({ ...field, help }, value !== undefined && h(".row.kept", h("span.grow", asText(value)), remove));
}

/** Offers the names of the project's entries as one types, and gives the elements that this needs. */
export function suggestions(field, input) {
  if (!field.names?.length) return [];
  const options = entriesOf(...field.names).map(({ name }) => h("option", { value: name }));
  const list = h("datalist", { id: newId() }, options);
  input.setAttribute("list", list.id);
  return [list];
}

function nameAdder(field, lines) {
  const options = entriesOf(...field.names).map(({ name }) => h("option", { value: name }, name));
  const select = h("select", { "aria-label": `Add to ${field.label}` }, h("option", { value: "" }, "Add…"), options);
  select.addEventListener("change", () => {
    lines.value = `${lines.value.trim()}\n${select.value}`.trim();
    select.value = "";
    lines.dispatchEvent(new Event("input"));
  });
  return options.length ? select : null;
}

function withPlaceholder(field, control) {
  control.inherit = (inherited) => (control.input.placeholder = asText(inherited ?? field.default));
  control.inherit(undefined);
  return control;
}
