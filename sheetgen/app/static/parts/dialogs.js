// Questions that must be answered, and news that need not be.

import { button, fill, h, newId } from "./dom.js";

const TOAST_MILLISECONDS = 7000;
let toastTimer;

/**
 * Shows a dialog, and gives the key of the chosen button, or "" for Escape.
 * `choices` is { key: label }, and the last is the main one. `style` may be "wide".
 */
export function ask(title, content, choices, style = "") {
  const id = newId();
  const dialog = h(style ? `dialog.${style}` : "dialog", { "aria-labelledby": id });
  const buttons = Object.entries(choices).map(([key, label]) => button(label, () => dialog.close(key)));
  buttons.at(-1).classList.add("primary");
  fill(dialog, h("h2", { id }, title), content, h(".dialog-buttons", buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** Says for a few seconds what has just happened. `action` is a button or a link to show beside it. */
export function toast(text, action = null) {
  const place = document.getElementById("toast");
  fill(place, h("div", h("span", text), action));
  action?.addEventListener("click", () => fill(place));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(place), TOAST_MILLISECONDS);
}
