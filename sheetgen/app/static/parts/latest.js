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
    while (waiting && !signal.aborted) {
      const asked = waiting.question;
      waiting = null;
      const show = await ask(asked).then(
        (answer) => () => onAnswer(answer, asked),
        (error) => () => onFailure(error, asked),
      );
      isAsking = Boolean(waiting);
      if (!waiting && !signal.aborted) return show();
    }
  };
}
