/** A question that was answered, with what the child looked at on the way. */
export interface Exchange {
  question: string;
  calls: { name: string; input: unknown; result: string }[];
  answer: string;
}

/** Beyond this, the oldest tool results are left out. The child can call for them again. */
const MAX_RESULTS_LENGTH = 200_000;

/** The prompt for a question. No program keeps a session, so it carries all that went before. */
export function composePrompt(history: Exchange[], question: string): string {
  if (history.length === 0) {
    // The programs take a prompt that starts like this for one of their own commands.
    return /^\s*[/!@]/.test(question) ? `The user writes:\n\n${question}` : question;
  }

  let length = 0;
  const newestFirst = history.flatMap(({ calls }) => calls).toReversed();
  const kept = new Set(
    newestFirst.filter(({ result }) => (length += result.length) <= MAX_RESULTS_LENGTH),
  );
  // As JSON, no file's text can pass for a turn of the conversation.
  const turns = history.flatMap((exchange) => [
    { user: exchange.question },
    ...exchange.calls.map((call) => {
      return { tool: call.name, input: call.input, result: kept.has(call) ? call.result : null };
    }),
    { you: exchange.answer },
  ]);
  return [
    "This is your conversation so far, one turn to a line. A null result was left out to save room.",
    turns.map((turn) => JSON.stringify(turn)).join("\n"),
    "Reply in plain form, not as such a line, to the user's next message:",
    question,
  ].join("\n\n");
}
