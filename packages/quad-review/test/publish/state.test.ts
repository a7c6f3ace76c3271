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

function conversationWith(...states) {
  const threads = states.map((state) => {
    const body = withMarker({ kind: "summary", job: "job", ids: [], state }, "Text");
    return { comments: [{ body, isOurs: true }] };
  });
  return { head: "abc", headSince: 1, threads };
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

test("many long findings lose their explanations before anything is forgotten", () => {
  const readings = [{ seat: "claude", files: [{ path: "a.ts", digest: "1" }], lookups: [] }];
  const findings = many(200, (at) => {
    return { ...finding(at, "P2"), detail: many(10, (part) => noise([at, part], 80)).join(" ") };
  });
  expect(throughComment({ readings, findings })).toMatchObject({
    readings,
    findings: { length: 200 },
  });
});

test("of runs that posted in the same moment, the worst findings of each count", () => {
  const found = (...findings) => encodeState({ ...EMPTY, memory: { ...EMPTY.memory, findings } });
  const rivals = [found(finding(1, "P0")), found(finding(1, "P2"), finding(2, "P1")), found()];
  expect(readState(conversationWith(...rivals), "job").memory.findings).toMatchObject([
    { id: "id1", severity: "P0" },
    { id: "id2", severity: "P1" },
  ]);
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

test("another base branch starts the time from which a break-glass counts again", () => {
  const posted = conversationWith(encodeState({ ...EMPTY, baseBranch: "stack" }));
  const since = (baseBranch) => readState({ ...posted, baseBranch, headSince: 5 }, "job").headSince;
  expect([since("stack"), since("main")]).toEqual([1, 5]);
});
