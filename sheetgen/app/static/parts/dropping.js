// Files that are dropped on the page. Left to itself, the browser would leave the app to show them.

import { toast } from "./dialogs.js";
import { project } from "./project.js";
import { goTo } from "./routes.js";

let taker = null;
let waiting = null;

/** Gives `take` the files that are dropped anywhere while `element` is on the page. */
export function takeDrops(element, take, signal) {
  taker = { element, take };
  signal.addEventListener("abort", () => taker?.element === element && (taker = null));
  if (waiting) take(waiting);
  waiting = null;
}

/** On a screen that takes no files, they are carried to Monsters. */
export function watchDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const showDragging = (isDragging) => document.body.classList.toggle("dragging", isDragging);
  window.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showDragging(true);
  });
  window.addEventListener("dragleave", (event) => event.relatedTarget || showDragging(false));
  window.addEventListener("drop", (event) => {
    showDragging(false);
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (taker?.element.isConnected) return taker.take(files);
    if (!project.root) return toast("Start a project first, and then drop your files.");
    waiting = files;
    goTo("monsters");
  });
}
