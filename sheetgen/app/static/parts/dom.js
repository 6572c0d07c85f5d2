// Making elements. Text is only ever added as text, so nothing that a user types becomes markup.

/**
 * h("a.button.primary", { href: "#/print", onclick }, "Print"). The attributes may be left out.
 * An attribute or a child that is null, undefined or false is skipped, and lists of children are flattened.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.classList.add(...classes);
  const hasAttributes = children[0]?.constructor === Object;
  const attributes = hasAttributes ? children.shift() : {};
  fill(element, ...children);
  for (const [name, value] of Object.entries(attributes)) {
    if (isNothing(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value" || name === "checked") element[name] = value;
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** Replaces an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => !isNothing(child)));
}

/** A Lucide icon, in the color of the text. */
export function icon(name) {
  const element = h("span.icon", { "aria-hidden": "true" });
  element.style.setProperty("--icon", `url("/icons/${name}.svg")`);
  return element;
}

/** A button with words. `style` is a class such as "primary" or "quiet". */
export function button(label, onclick, style = "") {
  return h(style ? `button.${style}` : "button", { type: "button", onclick }, label);
}

/** A button with only an icon. Its label is read aloud, and shows under the pointer. */
export function iconButton(name, label, onclick) {
  return h("button.quiet.icon-only", { type: "button", "aria-label": label, title: label, onclick }, icon(name));
}

let lastId = 0;

/** An id that no other element has, to join a label or a message to its field. */
export function newId() {
  return `id-${++lastId}`;
}

/** Loads the stylesheet that lies beside a module: `await useStyles(import.meta.url)`. */
export function useStyles(moduleUrl) {
  return new Promise((resolve) => {
    const href = moduleUrl.replace(/\.js$/, ".css");
    document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
  });
}

function isNothing(value) {
  return value === null || value === undefined || value === false;
}
