import { citation } from "../context/history/describe.ts";
import type { PastChange } from "../record/past-change.ts";
import type { Role } from "../record/seats.ts";
import type { Vote } from "./finding.ts";

/** REGRESSED stands only if the lens cites something that it was shown. Otherwise it is a P1. */
export function checkCitation(vote: Vote, role: Role, shown: PastChange[]): Vote {
  if (vote.severity !== "REGRESSED") return vote;
  const cited = shown.filter((past) => isCited(past, vote.cites ?? ""));
  const proof = cited.find((past) => past.files.includes(vote.file ?? ""));
  if (role === "regression" && proof) {
    const remark = `Brings back what ${citation(proof)} fixed, "${proof.title}".`;
    return { ...vote, cites: citation(proof), remarks: [...vote.remarks, remark] };
  }
  const remark = `Reported as REGRESSED, and counted as P1 because ${flaw(vote, role, cited)}.`;
  return { ...vote, severity: "P1", remarks: [...vote.remarks, remark] };
}

function isCited({ pr, commit }: PastChange, cites: string): boolean {
  const numbers = [...cites.matchAll(/(?:#|\bPR[ -]?|\/pull\/)(\d+)\b/gi)].map((match) =>
    Number(match[1]),
  );
  const ids = cites.toLowerCase().match(/\b[0-9a-f]{7,64}\b/g) ?? [];
  return numbers.some((number) => number === pr) || ids.some((id) => commit.startsWith(id));
}

function flaw(vote: Vote, role: Role, [cited]: PastChange[]): string {
  if (role !== "regression") return "only the lens sees the history";
  if (cited) return `${citation(cited)} did not touch that file`;
  if (vote.cites === undefined) return "it cites no pull request or commit";
  return `what it cites (${vote.cites}) is not in the gathered history`;
}
