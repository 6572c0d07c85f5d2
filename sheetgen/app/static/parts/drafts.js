// What has been typed and is not in a file yet. The browser keeps it, for each project, through a reload.

import { project } from "./project.js";

function prefix() {
  return `${project.root}\n`;
}

export function readDraft(key) {
  return JSON.parse(localStorage.getItem(prefix() + key));
}

/** A draft that is null or empty is dropped. */
export function keepDraft(key, value) {
  try {
    if (value === null || value === "") localStorage.removeItem(prefix() + key);
    else localStorage.setItem(prefix() + key, JSON.stringify(value));
  } catch (error) {
    // The browser's store is full. The text is still on the screen.
    if (error.name !== "QuotaExceededError") throw error;
  }
}

export function draftKeys() {
  const own = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  return own.map((key) => key.slice(prefix().length));
}

/** What the keys of the text editor's drafts start with. */
export const TEXT_DRAFT = "text\n";

export function hasTextDraft() {
  return draftKeys().some((key) => key.startsWith(TEXT_DRAFT));
}

/** Makes a field whose text is no part of a file, such as a box to paste into, survive a reload. */
export function withDraft(field, key) {
  field.value = readDraft(key) ?? field.value;
  field.addEventListener("input", () => keepDraft(key, field.value));
  return field;
}
