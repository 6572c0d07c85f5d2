// Slow questions whose answers follow the user's edits.

/**
 * Gives a function to call with each new question. One is asked at a time, and of those that wait only the
 * newest. An answer is shown only if no newer question has come, so a stale one never replaces a newer.
 */
export function latestOnly({ ask, onAnswer, onFailure, signal }) {
  let waiting = null;
  let isAsking = false;
  return async (question) => {
    waiting = { question };
    if (isAsking) return;
    isAsking = true;
    let asked, outcome;
    while (waiting && !signal.aborted) {
      asked = waiting.question;
      waiting = null;
      [outcome] = await Promise.allSettled([ask(asked)]);
    }
    isAsking = false;
    if (signal.aborted) return;
    if (outcome.status === "fulfilled") return onAnswer(outcome.value, asked);
    return onFailure(outcome.reason, asked);
  };
}
