import { EVENTS, MARK, type Pi } from "./start.ts";

/** `/waited` posts the milliseconds that were counted since it last ran. */
export default function stop(pi: Pi): void {
  let totalMs = 0;
  for (const event of EVENTS) {
    pi.on(event, () => void (totalMs += performance.measure(MARK, MARK).duration));
  }
  pi.registerCommand("waited", {
    async handler() {
      pi.appendEntry("stopwatch", { kind: "note", text: String(totalMs) });
      totalMs = 0;
    },
  });
}
