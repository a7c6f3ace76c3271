import type { SeatName } from "../record/seats.ts";

/** Models of one maker tend to miss the same faults. */
const MAKERS: [maker: string, pattern: RegExp][] = [
  ["anthropic", /claude|sonnet|opus|haiku|fable/i],
  ["google", /gemini|gemma/i],
  ["openai", /gpt|^codex:/i],
  ["qwen", /qwen/i],
  ["moonshot", /kimi/i],
  ["deepseek", /deepseek/i],
];

const OPEN_WEIGHT = ["qwen", "moonshot", "deepseek"];

/** Four seats that are as different as the models allow. Earlier models win a tie. */
export function proposeSeats(models: string[]): Record<SeatName, string[]> {
  const firstOf = (maker: string) => models.find((model) => makerOf(model) === maker);
  const open = OPEN_WEIGHT.flatMap((maker) => firstOf(maker) ?? []);
  // An ensemble of two would fail whenever either of them did.
  const trio = open.length === OPEN_WEIGHT.length ? open : undefined;
  const taken = [firstOf("anthropic") ?? [], firstOf("google") ?? [], trio ?? []].flat();

  function overlap(model: string): number {
    const sameMaker = taken.filter((other) => makerOf(other) === makerOf(model));
    return sameMaker.length + 2 * taken.filter((other) => other === model).length;
  }

  function take(): string {
    const best = models.reduce((least, model) => (overlap(model) < overlap(least) ? model : least));
    taken.push(best);
    return best;
  }

  const claude = [firstOf("anthropic") ?? take()];
  const gemini = [firstOf("google") ?? take()];
  return { ensemble: trio ?? [take()], gemini, claude, lens: [take()] };
}

function makerOf(model: string): string | undefined {
  return MAKERS.find(([, pattern]) => pattern.test(model))?.[0];
}
