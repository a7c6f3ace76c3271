import { expect, test } from "vitest";
import { newNote, newThread, threadsOf } from "../../src/comments/thread.ts";

test("threads that are begun within one millisecond keep their order", () => {
  const threads = [];
  while (threads.length < 50) {
    threads.push(newThread({ path: "a", side: "new", text: [] }, threads));
  }
  const notes = threads.map((thread) => newNote(thread, "comment"));
  expect(threadsOf(notes.toReversed()).map(({ id }) => id)).toEqual(threads.map(({ id }) => id));
});
