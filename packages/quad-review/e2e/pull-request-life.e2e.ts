import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { expect, test } from "vitest";
import { model, runJob } from "./cli.ts";
import {
  DOUBLE_CREDIT,
  filesWith,
  FORGES,
  openShop,
  RAW_QUERY,
  seeing,
  source,
  summaryOf,
  threadsOn,
} from "./shop.ts";

const NO_SECRETS = { ANTHROPIC_API_KEY: "", GEMINI_API_KEY: "", PUGI_API_KEY: "" };
const LIFE_TIMEOUT_MS = 240_000;

const onOldEnterprise = (shop) => hostOnGitHub(shop, { gh: "oldest", host: "github.example" });
const states = ({ findings }) => findings.map(({ file, state }) => `${file} ${state}`).toSorted();

test.each([...FORGES, ["GitHub Enterprise with Debian's gh", onOldEnterprise]])(
  "a pull request's whole life on %s",
  async (_, host) => {
    const shop = openShop();
    await using forge = await host(shop);
    const comments = () => shop.threads.flatMap((thread) => thread.comments).length;

    // The first push has a bug, which gets a thread on its line with the exact fix.
    model.play(seeing(DOUBLE_CREDIT, RAW_QUERY));
    shop.push("Add refunds", filesWith(DOUBLE_CREDIT));
    shop.advanceBase("Explain refunds", {
      "refund.js": `// Refunds.\n\n${source("refund", "return order;")}`,
    });
    const firstJob = forge.trigger();
    expect(await runJob(firstJob)).toMatchObject({ verdict: "BLOCK", exitCode: 1 });
    const [refundThread] = threadsOn(shop, "refund.js");
    expect(refundThread.anchor).toMatchObject({ line: 15, side: "new" });
    expect(refundThread.comments[0].body).toMatch(/```suggestion.*\n {2}credit\(.*total\);\n```/);
    expect(summaryOf(shop)).toMatch(/BLOCK[^]*New[^]*credited twice[^]*Next:[^]*\$0\.\d/);

    // A re-run asks nobody and posts nothing, though the reviewers would now miss the bug.
    model.play(seeing());
    const before = comments();
    shop.title = "Refunds, at last";
    for (const job of [firstJob, forge.trigger()]) {
      expect(await runJob(job)).toMatchObject({ verdict: "BLOCK", asked: 0 });
    }
    expect(comments()).toBe(before);

    // The second push adds a bug elsewhere. Only that file is sent, and the first bug stays.
    model.play(seeing(RAW_QUERY));
    shop.push("Add search", { ...filesWith(RAW_QUERY), "README.md": "A shop with search.\n" });
    expect(states(await runJob(forge.trigger()))).toEqual(["refund.js open", "search.js new"]);
    expect(model.requests.filter(({ user }) => user.includes("=== refund.js"))).toEqual([]);
    const [searchThread] = threadsOn(shop, "search.js");

    // The third push takes the suggestion.
    shop.push("Credit once", { "refund.js": source("refund", DOUBLE_CREDIT.suggestion.trim()) });
    const thirdJob = forge.trigger();
    expect(await runJob(thirdJob)).toMatchObject({
      verdict: "BLOCK",
      fixed: [{ file: "refund.js" }],
    });
    expect(refundThread).toMatchObject({ isResolved: true, comments: { length: 2 } });
    expect(refundThread.comments[1].body).toContain(`**Fixed** in ${shop.head.slice(0, 7)}`);

    // Neither a stranger nor a reader can dismiss the other finding. A maintainer can.
    shop.reply(searchThread, "stranger", "/quad-review dismiss Looks fine to me");
    shop.say("reader", "/quad-review break-glass Ship it");
    expect(await runJob(thirdJob)).toMatchObject({ verdict: "BLOCK", exitCode: 1, asked: 0 });
    expect(summaryOf(shop)).toContain("A command from stranger was ignored");

    shop.reply(searchThread, "maintainer", "/quad-review dismiss The router only admits numbers");
    expect(await runJob(thirdJob)).toMatchObject({ verdict: "PASS", exitCode: 0, asked: 0 });
    expect(summaryOf(shop)).toMatch(/By maintainer: The router only admits numbers[^]*Fixed/);
    expect(searchThread.isResolved).toBe(true);

    // After a rebase that moves lines, and then in the queue, all of that still holds.
    const settled = comments();
    shop.advanceBase("Explain search", {
      "search.js": `// Search.\n\n${source("search", "return order;")}`,
    });
    shop.rebase();
    const rebased = await runJob(forge.trigger());
    expect(rebased).toMatchObject({ verdict: "PASS", asked: 0, findings: [{ line: 17 }] });
    shop.advanceBase("Add a licence", { LICENSE: "MIT\n" });
    expect(await runJob(forge.trigger({ kind: "queue" }))).toMatchObject({
      verdict: "PASS",
      asked: 0,
    });
    expect(comments()).toBe(settled);
    expect([shop.reactions.size, forge.faults]).toEqual([0, []]);

    // From a fork, a job has no keys and cannot post. It is no pass, and says what to do.
    shop.push("Add a note", { "NOTES.md": "Refunds take a day.\n" });
    const forkJob = forge.trigger({ kind: "fork" });
    const forked = await runJob(forkJob, [], NO_SECRETS);
    expect(forked).toMatchObject({ verdict: "INCOMPLETE", exitCode: 3 });
    expect(forked.notes.join()).toContain("fork");
    expect(forked.stderr).not.toContain("gh auth");
    expect([...forked.gaps, ...forked.notes].join()).not.toContain("init");
    expect(await runJob(forkJob, ["--offline"], NO_SECRETS)).toMatchObject({ exitCode: 0 });
    expect(comments()).toBe(settled);
  },
  LIFE_TIMEOUT_MS,
);
