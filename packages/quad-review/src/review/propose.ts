import type { SeatName } from "../record/seats.ts";

/** A model that the user can run. */
export interface Candidate {
  /** `PROVIDER:ID` */
  model: string;
  /** Who trained it. Models of one maker tend to miss the same faults. */
  maker: string;
}

const MAKERS: [maker: string, pattern: RegExp][] = [
  ["anthropic", /claude|sonnet|opus|haiku|fable/i],
  ["google", /gemini|gemma/i],
  ["openai", /gpt|^codex:/i],
  ["qwen", /qwen/i],
  ["moonshot", /kimi/i],
  ["deepseek", /deepseek/i],
];

const OPEN_WEIGHT = new Set(["qwen", "moonshot", "deepseek"]);

export function toCandidate(model: string): Candidate {
  return { model, maker: MAKERS.find(([, pattern]) => pattern.test(model))?.[0] ?? "other" };
}

/** Four seats that are as different as the candidates allow. Earlier candidates win a tie. */
export function proposeSeats(candidates: [Candidate, ...Candidate[]]): Record<SeatName, string[]> {
  const taken: Candidate[] = [];

  function take(): Candidate {
    const overlap = ({ maker, model }: Candidate) => {
      return (
        taken.filter((other) => other.maker === maker).length +
        2 * taken.filter((other) => other.model === model).length
      );
    };
    const best = candidates.reduce((least, candidate) =>
      overlap(candidate) < overlap(least) ? candidate : least,
    );
    taken.push(best);
    return best;
  }

  const firstOf = (maker: string) => candidates.find((candidate) => candidate.maker === maker);
  const open = [...OPEN_WEIGHT].flatMap((maker) => firstOf(maker) ?? []);
  // An ensemble of two would fail whenever either of them did.
  const natural = {
    claude: firstOf("anthropic"),
    gemini: firstOf("google"),
    ensemble: open.length === OPEN_WEIGHT.size ? open : undefined,
  };
  taken.push(...[natural.claude ?? [], natural.gemini ?? [], natural.ensemble ?? []].flat());

  const claude = natural.claude ?? take();
  const gemini = natural.gemini ?? take();
  const ensemble = natural.ensemble ?? [take()];
  return {
    ensemble: ensemble.map(({ model }) => model),
    gemini: [gemini.model],
    claude: [claude.model],
    lens: [take().model],
  };
}
