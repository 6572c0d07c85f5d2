// Between a cell's text and a character's values. A path leads to the value: ["saves", "dex"], ["attack", 0, "dc"].

/** The column's usual path, unless this character has the value in its other place. */
export function pathOf(values, column) {
  const isOther = column.other_path.length > 0 && valueAt(values, column.other_path) !== undefined;
  return isOther ? column.other_path : column.path;
}

/** A file may have one table where a list of them is meant. */
export function valueAt(values, path) {
  return path.reduce((value, step) => (typeof step === "number" ? [value].flat()[step] : value?.[step]), values);
}

/** Whether a problem's field is the value at this path, or holds it, or is a part of it. */
export function isAt(path, field) {
  const [own, its] = [path, field ?? []].map((steps) => steps.filter((step) => step !== 0));
  return its.length > 0 && own.slice(0, its.length).every((step, index) => step === its[index]);
}

export function textOf(value) {
  if (value?.constructor === Object) return Object.entries(value).map((pair) => pair.join(" ")).join(", ");
  return [value ?? []].flat().join(", ");
}

/** The one key to save, as { key: value }, when this text is typed in the column. */
export function withText(values, column, text) {
  const [key, ...inner] = pathOf(values, column);
  return { [key]: put(values[key], inner, valueOf(text.trim(), column), column.starts_with) };
}

function valueOf(text, column) {
  if (!text) return null;
  if (column.is_list) return text.split(",").map((part) => part.trim()).filter(Boolean);
  // "+3" or "-1"
  return /^[+-]?\d{1,9}$/.test(text) ? Number(text) : text;
}

/** A copy of the container with the value at the path, or null if nothing that the user typed is left in it. */
function put(container, [step, ...rest], value, startsWith) {
  if (step === undefined) return value;
  if (typeof step === "number") {
    const list = [container ?? []].flat();
    const item = put(list[step], rest, value, startsWith);
    list.splice(step, 1, ...(item === null ? [] : [item]));
    return list.length ? list : null;
  }
  const table = { ...(container ?? startsWith) };
  table[step] = put(table[step], rest, value, startsWith);
  if (table[step] === null) delete table[step];
  return Object.entries(table).every(([key, each]) => startsWith[key] === each) ? null : table;
}
