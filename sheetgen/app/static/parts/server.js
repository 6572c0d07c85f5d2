// Asking the server, and knowing when it has stopped.

/** A request that failed. Its `status` is 0 if the server did not answer, and 409 for a conflict. */
export class ServerError extends Error {
  constructor(status, problems) {
    super(problems.map((problem) => problem.message).join(" "));
    this.status = status;
    this.problems = problems;
  }

  /** Whether the server has stopped, or has been started again with a new address. */
  get isStopped() {
    return this.status === 0 || this.status === 403;
  }
}

/** Sends "stopped" and "answering", when the one turns into the other. */
export const connection = new EventTarget();
let isStopped = false;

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
  const response = await fetch(url, options).catch((error) => {
    if (error.name === "AbortError") throw error;
    return { status: 0 };
  });
  const failure = new ServerError(response.status, [{ severity: "error", message: "sheetgen has stopped." }]);
  if (failure.isStopped !== isStopped) {
    isStopped = failure.isStopped;
    connection.dispatchEvent(new Event(isStopped ? "stopped" : "answering"));
  }
  if (failure.isStopped) throw failure;
  const answer = await response.json();
  if (!response.ok) throw new ServerError(response.status, answer.problems);
  return answer;
}
