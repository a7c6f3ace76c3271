import { beforeEach, describe, expect, test } from "vitest";
import { bySeat, finding } from "../test/replies.ts";
import { model, runJob } from "./cli.ts";
import {
  DOUBLE_CREDIT,
  filesWith,
  FORGES,
  openShop,
  seeing,
  source,
  summariesOf,
  summaryOf,
  threadsOn,
} from "./shop.ts";

describe.each(FORGES)("on %s, once a finding blocks", (_, host) => {
  let shop, forge, job, outage;

  beforeEach(async () => {
    shop = openShop();
    outage = undefined;
    forge = await host(shop, { intercept: (request) => outage?.(request) });
    shop.push("Add refunds", filesWith(DOUBLE_CREDIT));
    job = forge.trigger();
    model.play(seeing(DOUBLE_CREDIT));
    await runJob(job);
    // From here on, any run that forgets the finding passes.
    model.play(seeing());
    return () => forge[Symbol.asyncDispose]();
  });

  const pushAndRun = (files = { "NOTES.md": shop.head }) => {
    shop.push("More", files);
    return runJob(forge.trigger());
  };

  test("deleting the summary and the thread lifts nothing, and stays on record", async () => {
    for (const thread of [...summariesOf(shop), ...threadsOn(shop, "refund.js")]) {
      shop.delete(thread);
    }
    expect((await runJob(job)).verdict).toBe("BLOCK");
    expect(threadsOn(shop, "refund.js")).toHaveLength(1);
    await pushAndRun();
    expect(summaryOf(shop)).toContain("The summary was missing.");
  });

  test("a clean memory counts neither in an edited summary nor in someone else's comment", async () => {
    const [
      {
        comments: [summary],
      },
    ] = summariesOf(shop);
    const key = /job=\w+/.exec(summary.body)[0];
    await runJob(forge.trigger({ name: "other" }));
    const clean = summariesOf(shop)[1].comments[0].body.replace(/job=\w+/, key);

    shop.say("author", clean);
    shop.edit(summary, "maintainer", clean);
    expect((await runJob(job)).verdict).toBe("BLOCK");
    expect(summary.body).toMatch(/BLOCK[^]*The summary was edited by/);
  });

  test("with every copy of the memory erased, only break-glass lets it through", async () => {
    for (const { comments } of shop.threads) shop.edit(comments[0], "maintainer", "Nothing here.");
    expect(await runJob(job)).toMatchObject({ verdict: "INCOMPLETE", exitCode: 3 });
    expect((await pushAndRun()).exitCode).toBe(3);

    shop.say("maintainer", "/quad-review break-glass I read it all");
    expect((await runJob(forge.trigger())).exitCode).toBe(0);
    expect((await pushAndRun()).verdict).toBe("PASS");
    expect(summaryOf(shop)).toMatch(/could not be read back[^]*overridden by maintainer/);
  });

  test("a forge that cannot be read is no pass, and one that cannot be written changes nothing", async () => {
    outage = () => ({ status: 502, body: { message: "Bad gateway" } });
    expect(await runJob(job)).toMatchObject({
      verdict: "INCOMPLETE",
      gaps: [expect.stringContaining("502")],
    });

    outage = ({ method }) =>
      /PUT|PATCH/.test(method) ? { status: 403, body: { message: "No" } } : undefined;
    expect(await runJob(job)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("The summary was not posted"),
    });
  });

  test("break-glass needs a reason, names who, and covers one head commit", async () => {
    shop.say("maintainer", "/quad-review break-glass");
    expect((await runJob(job)).exitCode).toBe(1);
    expect(summaryOf(shop)).toContain("It needs a reason.");

    shop.say("maintainer", "/quad-review break-glass The shop is down");
    expect(await runJob(job)).toMatchObject({
      verdict: "BLOCK",
      overridden: true,
      exitCode: 0,
      asked: 0,
    });
    expect(summaryOf(shop)).toMatch(/Overridden\*\* by maintainer.*The shop is down/);
    expect((await runJob(forge.trigger({ kind: "queue" }))).exitCode).toBe(0);

    expect((await pushAndRun()).exitCode).toBe(1);
    expect((await runJob(forge.trigger())).exitCode).toBe(1);
  });

  test("break-glass does not pass to an earlier commit that a force-push brings back", async () => {
    const first = shop.head;
    await pushAndRun();
    shop.say("maintainer", "/quad-review break-glass The note explains it");
    shop.forcePush(first);
    expect((await runJob(job)).exitCode).toBe(1);
  });

  test("neither moving the base over the code and back, nor a job for the old base, lifts it", async () => {
    const { base, head, repository } = shop;
    repository.git("branch", "--force", "main", head);
    expect(await pushAndRun()).toMatchObject({ verdict: "PASS", fixed: [] });
    expect(threadsOn(shop, "refund.js")[0].comments[1].body).toContain("now on the base");

    shop.baseBranch = "release";
    expect((await runJob(forge.trigger())).gaps).toEqual([expect.stringContaining("another base")]);

    shop.baseBranch = "main";
    repository.git("branch", "--force", "main", base);
    expect((await runJob(forge.trigger())).verdict).toBe("BLOCK");
  });

  test("a dismissal can be undone, and lapses when a later push changes the code", async () => {
    const [thread] = threadsOn(shop, "refund.js");
    shop.reply(thread, "maintainer", "/quad-review dismiss It is a promotion");
    expect((await runJob(job)).verdict).toBe("PASS");
    shop.reply(thread, "maintainer", "/quad-review undo");
    expect((await runJob(job)).verdict).toBe("BLOCK");
    expect(thread.isResolved).toBe(false);

    shop.reply(thread, "maintainer", "/quad-review dismiss It is one after all");
    const worse = { ...DOUBLE_CREDIT, quote: "credit(order.customer, order.total * 20);" };
    model.play(seeing(worse));
    expect((await pushAndRun(filesWith(worse))).verdict).toBe("BLOCK");
  });

  test("neither an offline run, nor taking the code out and putting it back, lifts it", async () => {
    expect((await runJob(job, ["--offline"])).verdict).toBe("BLOCK");
    const without = { "refund.js": source("refund", "return order;"), "NOTES.md": "Later.\n" };
    expect((await pushAndRun(without)).verdict).toBe("PASS");
    expect((await pushAndRun(filesWith(DOUBLE_CREDIT))).verdict).toBe("BLOCK");

    const [{ isResolved, comments }] = threadsOn(shop, "refund.js");
    expect([isResolved, comments.at(-1).body]).toEqual([
      false,
      expect.stringContaining("**Open**"),
    ]);
  });

  test("each job keeps a summary of its own, and they share the thread", async () => {
    model.play(seeing(DOUBLE_CREDIT));
    await runJob(job, ["--job", "second"]);
    model.play(seeing());
    await runJob(forge.trigger({ name: "third" }));

    const verdicts = summariesOf(shop).map(
      ({ comments }) => /quad-review: (\w+)/.exec(comments[0].body)[1],
    );
    expect(verdicts).toEqual(["BLOCK", "BLOCK", "PASS"]);
    expect(threadsOn(shop, "refund.js")).toHaveLength(1);
  });

  test("the re-run of an older commit's job leaves the newer summary alone", async () => {
    await pushAndRun({ "refund.js": source("refund", "credit(order.customer, order.total);") });
    const newer = summaryOf(shop);
    expect((await runJob(job)).stderr).toContain("has a newer commit");
    expect(summaryOf(shop)).toBe(newer);
  });

  test("a finding outside the forge's diff goes in the review, and is dismissed by its id", async () => {
    const far = finding("P1", { file: "search.js", line: 8, title: "part7 is never used" });
    model.play(bySeat({ claude: far }));
    const { findings } = await pushAndRun({ "search.js": source("search", "return null;") });
    const { id } = findings.find(({ file }) => file === "search.js");
    const review = shop.threads.findLast(({ comments }) =>
      comments[0].body.includes("new problem"),
    );
    expect(review.comments[0].body).toMatch(
      new RegExp(`search.js#L8[^]*never used[^]*dismiss ${id}`),
    );

    shop.say("maintainer", `/quad-review dismiss ${id} It is imported for its effect`);
    expect((await runJob(forge.trigger())).findings).toContainEqual(
      expect.objectContaining({ id, state: "dismissed" }),
    );
    expect(forge.faults).toEqual([]);
  });
});
