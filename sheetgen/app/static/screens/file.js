// File: any of the project's files as text. Links from problems lead here.

import { fill, h, useStyles } from "../parts/dom.js";
import { problemList } from "../parts/problems.js";
import { project } from "../parts/project.js";
import { linkTo } from "../parts/routes.js";
import { textEditor } from "../parts/text_editor.js";

await useStyles(import.meta.url);

export async function show(place, parameters, signal) {
  const file = parameters.file ?? project.files[0];
  const work = h("section.pane.work", { "aria-label": "The file" }, h("h1", file ?? "Files"));
  const items = project.files.map((name) => fileItem(name, name === file));
  fill(place, h(".panes", h("nav.pane", { "aria-label": "Files" }, h("h2", "Your files"), h("ul.list", items)), work));
  work.append(await editorOf(file, parameters.line, signal));
}

async function editorOf(file, line, signal) {
  if (!file) return h(".empty", "There are no files yet. One is made when you add a monster or a character.");
  if (!project.files.includes(file)) {
    const problems = project.problems.filter((problem) => problem.file === file);
    if (problems.length) return problemList(problems);
    return h(".empty", "This is not one of your project's files. It may have been removed, or be part of a book.");
  }
  return textEditor(file, { signal, line });
}

function fileItem(file, isOpen) {
  const names = project.entries.filter((entry) => entry.file === file).map((entry) => entry.name);
  const hasProblem = project.problems.some((problem) => problem.file === file);
  const about = hasProblem ? h("span.hint.needs-mending", "Needs mending") : h("span.hint", names.join(", "));
  return h("li", h("a.item", { href: linkTo("file", { file }), "aria-current": isOpen && "page" }, file, about));
}
