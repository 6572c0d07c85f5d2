// Asking the server, and knowing when it has stopped.

const OTHER_PROJECT = 410;

/** A request that failed. Its `status` is 0 if the server did not answer, and 409 for a conflict. */
export class ServerError extends Error {
  constructor(status, problems) {
    super(problems.map((problem) => problem.message).join(" "));
    this.status = status;
    this.problems = problems;
  }

  /** Whether the server has stopped, has been started again with a new address, or has left this project. */
  get isStopped() {
    return this.status === 0 || this.status === 403 || this.status === OTHER_PROJECT;
  }
}

/** Sends "stopped", "elsewhere" (it has another project open) and "answering", when one turns into another. */
export const connection = new EventTarget();
let state = "answering";
const projectHeader = {};

/** Ties this page to a project. While another is open, the server refuses all that the page asks. */
export function holdTo(root) {
  projectHeader["Sheetgen-Project"] = encodeURIComponent(root.toWellFormed());
}

export function get(path, query = {}, signal = undefined) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  return send(`/api/${path}?${new URLSearchParams(given)}`, { signal });
}

/** `body` is an object, or FormData for files. */
export function post(path, body = {}, signal = undefined) {
  if (body instanceof FormData) return send(`/api/${path}`, { method: "POST", body, signal });
  const headers = { "Content-Type": "application/json" };
  return send(`/api/${path}`, { method: "POST", headers, body: JSON.stringify(body), signal });
}

async function send(url, options) {
  const headers = { ...options.headers, ...projectHeader };
  const response = await fetch(url, { ...options, headers }).catch((error) => {
    if (error.name === "AbortError") throw error;
    return { status: 0 };
  });
  const failure = new ServerError(response.status, [{ severity: "error", message: "sheetgen has stopped." }]);
  const earlier = state;
  state = failure.isStopped ? "stopped" : "answering";
  if (response.status === OTHER_PROJECT) state = "elsewhere";
  if (state !== earlier) connection.dispatchEvent(new Event(state));
  if (failure.isStopped) throw failure;
  const answer = await response.json();
  if (!response.ok) throw new ServerError(response.status, answer.problems);
  return answer;
}
