import { catalogKey } from "../models/catalog.ts";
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

export type Proposal = Record<SeatName, string[]>;

/** Four seats that are as different as the models allow. Earlier models win a tie. */
export function proposeSeats(models: string[]): Proposal {
  const firstOf = (maker: string) => models.find((model) => makerOf(model) === maker);
  const open = OPEN_WEIGHT.flatMap((maker) => firstOf(maker) ?? []);
  const others = new Set(models.filter((model) => !open.includes(model)).map(identityOf));
  // An ensemble of two would fail whenever either of them did. And if the other two seats had to
  // repeat its models, one model's P1 would have two votes.
  const trio = open.length === OPEN_WEIGHT.length && others.size >= 2 ? open : undefined;
  const taken = [firstOf("anthropic") ?? [], firstOf("google") ?? [], trio ?? []].flat();

  function overlap(model: string): number {
    const sameMaker = taken.filter((other) => makerOf(other) === makerOf(model));
    const same = taken.filter((other) => identityOf(other) === identityOf(model));
    // Any other model is a better second opinion than the same one again.
    return sameMaker.length + 10 * same.length;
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

/** The models that more than one seat would pay for. */
export function sharedModels(proposal: Proposal): { model: string; seats: SeatName[] }[] {
  const shared = new Map<string, { model: string; seats: SeatName[] }>();
  for (const [seat, models] of Object.entries(proposal) as [SeatName, string[]][]) {
    for (const model of models) {
      const entry = shared.get(identityOf(model)) ?? { model, seats: [] };
      shared.set(identityOf(model), { ...entry, seats: [...entry.seats, seat] });
    }
  }
  return [...shared.values()].filter(({ seats }) => seats.length > 1);
}

function makerOf(model: string): string | undefined {
  return MAKERS.find(([, pattern]) => pattern.test(model))?.[0];
}

/** One model has many names: by key, through a gateway, and as an agent's alias such as `opus[1m]`. */
function identityOf(model: string): string {
  const family = /sonnet|opus|haiku|fable/i.exec(model)?.[0];
  return catalogKey(family ?? model.replace(/^\w+:(?:.*\/)?/, ""));
}
