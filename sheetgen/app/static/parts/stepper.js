// A count between a minus and a plus.

import { h, iconButton, useStyles } from "./dom.js";

await useStyles(import.meta.url);

/** `onCount` is given each whole number from 0 to `most`. Anything else is marked, and stays in the field. */
export function stepper({ name, count, most, onCount }) {
  const field = h("input", { inputmode: "numeric" });
  const mistake = h("span.stepper-mistake", { role: "status" });

  function mark(isWrong) {
    field.ariaInvalid = isWrong ? "true" : null;
    mistake.textContent = isWrong ? `From 0 to ${most}` : "";
  }

  function show(next) {
    count = next;
    if (document.activeElement === field) return;
    field.value = count;
    mark(false);
  }

  const step = (by) => () => {
    show(Math.min(Math.max(count + by, 0), most));
    onCount(count);
  };
  field.addEventListener("input", () => {
    const isCount = /^\d+$/.test(field.value.trim()) && Number(field.value) <= most;
    mark(!isCount);
    if (isCount) onCount((count = Number(field.value)));
  });
  show(count);
  const fewer = iconButton("minus", "", step(-1));
  const more = iconButton("plus", "", step(+1));

  function setName(next) {
    field.ariaLabel = `Copies of ${next}`;
    fewer.ariaLabel = fewer.title = `One ${next} fewer`;
    more.ariaLabel = more.title = `One ${next} more`;
  }

  setName(name);
  return { element: h("span.stepper", h("span", fewer, field, more), mistake), show, setName };
}
