import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { withMarker } from "../../src/publish/markers.ts";
import { encodeState, readState } from "../../src/publish/state.ts";

const EMPTY = readState({ head: "abc", headSince: 1, threads: [] }, "job");

const noise = (seed, length) => hash("sha512", String(seed), "base64url").slice(0, length);
const many = (length, make) => Array.from({ length }, (_, at) => make(at));

function finding(at, severity) {
  const text = { title: noise(`t${at}`, 80), detail: noise(`d${at}`, 80) };
  return { id: `id${at}`, severity, ...text, code: [], codeDigest: "", remarks: [], reports: [] };
}

function conversationWith(state) {
  const body = withMarker({ kind: "summary", job: "job", ids: [], state }, "Text");
  return { head: "abc", headSince: 1, threads: [{ comments: [{ body, isOurs: true }] }] };
}

function throughComment(memory) {
  const encoded = encodeState({ ...EMPTY, memory: { ...EMPTY.memory, ...memory } });
  expect(encoded.length).toBeLessThanOrEqual(40_000);
  return readState(conversationWith(encoded), "job").memory;
}

test("a large change keeps what spares it a second reading", () => {
  const files = many(200, (at) => ({ path: `src/file${at}.ts`, digest: noise(at, 16) }));
  const readings = [{ seat: "claude", files, lookups: [] }];
  const oldRows = many(50_000, (at) => noise(at, 4));
  expect(throughComment({ readings, oldRows })).toMatchObject({ readings });
});

test("of too many findings, the worst that stands is kept", () => {
  const dismissed = many(1000, (at) => finding(at, "P0"));
  const dismissals = dismissed.map(({ id }) => {
    return { finding: id, severity: "P0", codeDigest: "", who: "ann", reason: noise(id, 80) };
  });
  const { findings } = throughComment({ findings: [...dismissed, finding("x", "P0")], dismissals });
  expect(findings[0].id).toBe("idx");
});

test("a state of a newer version is refused, and not taken for none", () => {
  const newer = conversationWith(encodeState({ ...EMPTY, version: 2 }));
  expect(() => readState(newer, "job")).toThrow("newer quad-review");
});
