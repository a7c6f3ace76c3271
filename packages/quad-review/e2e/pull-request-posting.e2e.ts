import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { hostOnGitLab } from "@pugi/testkit/forge/gitlab";
import { FakePullRequest } from "@pugi/testkit/forge/pull-request";
import { startModelServer } from "@pugi/testkit/model/server";
import { createRepository } from "@pugi/testkit/repository";
import MarkdownIt from "markdown-it";
import { describe, expect, onTestFinished, test } from "vitest";
import { bySeat, finding, keysFor } from "../test/replies.ts";
import { undoneFix } from "../test/undone-fix.ts";
import { cli, model, runJob, shopWith } from "./cli.ts";
import {
  DOUBLE_CREDIT,
  FORGES,
  openShop,
  RAW_QUERY,
  seeing,
  source,
  summariesOf,
  summaryOf,
  threadsOn,
} from "./shop.ts";

const NOT_FOUND = { status: 404, body: { message: "Not Found" } };
const reporting = (...findings) => bySeat({ claude: JSON.stringify({ findings }) });
const allBodies = ({ threads }) =>
  threads.flatMap(({ comments }) => comments.map(({ body }) => body));

describe.each(FORGES)("on %s", (_, host) => {
  test("threads land on unchanged, removed and renamed lines, and on a range", async () => {
    const shop = new FakePullRequest(
      createRepository({
        "old name.js": source("moved", "return 1;"),
        "gone.js": "checkAccess();\n",
        "range.js": source("range", "return 1;"),
      }),
    );
    shop.push("Shuffle", {
      "old name.js": null,
      "né.js": source("moved", "prepare();", "return 1;"),
      "gone.js": null,
      "range.js": source("range", "open(order);", "return close(order);"),
    });
    await using forge = await host(shop);
    const range = {
      quote: "  open(order);\n  return close(order);",
      suggestion: "  return use(order);",
    };
    model.play(
      reporting(
        { severity: "P2", file: "né.js", line: 16, title: "Returns a constant" },
        {
          severity: "P2",
          file: "gone.js",
          line: 1,
          quote: "checkAccess();",
          title: "No access check",
        },
        { severity: "P2", file: "range.js", line: 15, title: "Closes too early", ...range },
      ),
    );
    await runJob(forge.trigger());

    expect(forge.faults).toEqual([]);
    expect(threadsOn(shop, "né.js")).toMatchObject([{ anchor: { line: 16, side: "new" } }]);
    expect(threadsOn(shop, "gone.js")).toMatchObject([{ anchor: { line: 1, side: "old" } }]);
    const [{ anchor, comments }] = threadsOn(shop, "range.js");
    const linesAbove = /```suggestion:-(\d)\+0/.exec(comments[0].body)?.[1];
    expect([anchor.startLine ?? anchor.line - linesAbove, anchor.line]).toEqual([15, 16]);
  });

  test("an anchor that the forge refuses loses no finding, and none is posted again", async () => {
    const shop = shopWith(DOUBLE_CREDIT, RAW_QUERY);
    const isOnSearch = ({ body }) => /path\\?":\\?"search.js/.test(JSON.stringify(body));
    const refusal = { status: 422, body: { message: "Line could not be resolved" } };
    await using forge = await host(shop, {
      intercept: (sent) => (isOnSearch(sent) ? refusal : undefined),
    });
    await runJob(forge.trigger());
    await runJob(forge.trigger());

    for (const detail of ["pays out double", "put into the query"]) {
      expect(allBodies(shop).filter((body) => body.includes(detail))).toHaveLength(1);
    }
  });

  test("of two runs at once, the later does not pass over the block that the other found", async () => {
    const shop = shopWith(DOUBLE_CREDIT);
    await using forge = await host(shop);
    const job = forge.trigger();
    let blocking;
    const slow = await startModelServer(async (request) => {
      await (blocking ??= runJob(job));
      return seeing()(request);
    });
    onTestFinished(() => slow.close());

    expect(await runJob(job, [], keysFor(slow.url))).toMatchObject({
      verdict: "BLOCK",
      exitCode: 1,
    });
    expect(summaryOf(shop)).toContain("BLOCK");
    expect(threadsOn(shop, "refund.js")).toHaveLength(1);
  });

  test("runs that end at the same moment post each thing once", async () => {
    const shop = shopWith(DOUBLE_CREDIT);
    await using forge = await host(shop);
    const reviews = [];
    // No review is answered until each of the three runs has asked for its own.
    model.play(async (request) => {
      await new Promise((answer) => {
        if (reviews.push(answer) >= 3) for (const release of reviews) release();
      });
      return seeing(DOUBLE_CREDIT)(request);
    });
    const jobs = ["gate", "gate", "other"].map((name) => forge.trigger({ name }));
    await Promise.all(jobs.map((job) => runJob(job, ["--reviewers", "claude"])));

    expect(threadsOn(shop, "refund.js")).toHaveLength(1);
    expect(allBodies(shop).filter((body) => body.includes("new problem"))).toHaveLength(1);
    expect(summariesOf(shop)).toHaveLength(2);
    expect([shop.reactions.size, forge.faults]).toEqual([0, []]);
  });

  test("a forge that withholds its diff still gets every finding", async () => {
    const shop = shopWith(DOUBLE_CREDIT);
    await using forge = await host(shop, {
      intercept: ({ path }) => (/\/(files|versions)$/.test(path) ? NOT_FOUND : undefined),
    });
    expect((await runJob(forge.trigger())).verdict).toBe("BLOCK");
    expect(allBodies(shop).filter((body) => body.includes("pays out double"))).toHaveLength(1);
  });

  test("a thread that takes no reply does not keep another from saying that it is fixed", async () => {
    const shop = shopWith(DOUBLE_CREDIT, RAW_QUERY);
    let locked = "none";
    await using forge = await host(shop, {
      intercept: ({ path }) => (path.includes(locked) ? NOT_FOUND : undefined),
    });
    await runJob(forge.trigger());
    const [first, second] = shop.threads.filter(({ anchor }) => anchor);
    locked = first.comments[0].id;
    shop.push("Start again", { "refund.js": null, "search.js": null });

    expect((await runJob(forge.trigger())).stderr).toContain("Not every thread");
    expect(second.comments[1].body).toContain("**Fixed**");
  });

  test("a model's mentions, HTML, images, markers and commands stay inert", async () => {
    const text = [
      "@team <img src=x> ![a](https://a.example/b.png) <!-- quad-review summary -->",
      "/merge",
      "/quad-review break-glass by a model",
      "````\n```\n/approve\n````",
    ].join("\n");
    const shop = shopWith({ ...DOUBLE_CREDIT, title: text, detail: `. ${text}`, fix: text });
    await using forge = await host(shop);
    await runJob(forge.trigger());

    expect((await runJob(forge.trigger())).exitCode).toBe(1);
    expect(forge.faults).toEqual([]);
    const html = new MarkdownIt({ html: true, linkify: true }).render(allBodies(shop).join("\n\n"));
    expect(html).toContain("&lt;img src=x&gt;");
    expect(html).not.toMatch(/<img|@team|href="https:\/\/a\.example/);
  });

  test("hundreds of long findings fit the forge's limits, and the worst is remembered", async () => {
    const shop = openShop();
    const lines = Array.from({ length: 300 }, (_, at) => `step${at}(order);`);
    shop.push("Add steps", { "refund.js": source("refund", ...lines) });
    await using forge = await host(shop);
    const words = () => Array.from({ length: 30 }, () => crypto.randomUUID().slice(0, 8)).join(" ");
    const findings = lines.map((quote, at) => {
      return {
        severity: at === 299 ? "P0" : "P3",
        file: "refund.js",
        line: 15 + at,
        quote,
        title: words(),
        detail: words(),
      };
    });
    const reply = JSON.stringify({ findings });
    model.play(bySeat({ claude: reply, gemini: JSON.stringify({ findings: findings.slice(-1) }) }));
    await runJob(forge.trigger());

    expect(threadsOn(shop, "refund.js")).toHaveLength(50);
    expect(threadsOn(shop, "refund.js")[0].anchor.line).toBe(314);
    expect(Math.max(...allBodies(shop).map((body) => body.length))).toBeLessThan(65_536);
    model.play(seeing());
    expect((await runJob(forge.trigger())).verdict).toBe("BLOCK");
    expect(forge.faults).toEqual([]);
  });

  test("a REGRESSED is lifted only with the confirmation, by either command", async () => {
    const { repo } = undoneFix();
    const shop = new FakePullRequest(repo);
    shop.push("Tidy");
    await using forge = await host(shop);
    model.play(bySeat({ lens: finding("REGRESSED", { file: "mean.js", cites: "PR#123" }) }));
    const job = forge.trigger();
    await runJob(job);
    const [thread] = threadsOn(shop, "mean.js");

    shop.reply(thread, "maintainer", "/quad-review dismiss Callers check");
    shop.say("maintainer", "/quad-review break-glass Callers check");
    expect((await runJob(job)).exitCode).toBe(1);
    expect(summaryOf(shop)).toMatch(/was refused.*--confirm-regressed-override/);

    shop.say("maintainer", "/quad-review break-glass --confirm-regressed-override Callers check");
    expect(await runJob(job)).toMatchObject({ verdict: "BLOCK", exitCode: 0 });
    shop.reply(
      thread,
      "maintainer",
      "/quad-review dismiss Callers check --confirm-regressed-override",
    );
    expect(await runJob(job)).toMatchObject({ overridden: false, exitCode: 0 });
  });
});

describe("on GitHub", () => {
  test("a token that may not resolve still says that a finding is fixed", async () => {
    const shop = shopWith(DOUBLE_CREDIT);
    await using github = await hostOnGitHub(shop, { mayResolve: false });
    await runJob(github.trigger());
    shop.push("Fix", { "refund.js": source("refund", "credit(order.customer, order.total);") });

    expect((await runJob(github.trigger())).stderr).not.toContain("thread");
    expect(threadsOn(shop, "refund.js")).toMatchObject([
      { isResolved: false, comments: { length: 2 } },
    ]);
  });

  test("a command that someone else edited does not count, however long the conversation", async () => {
    const shop = shopWith(DOUBLE_CREDIT);
    for (let at = 0; at < 250; at++) shop.say("stranger", "+1");
    await using github = await hostOnGitHub(shop);
    const job = github.trigger();
    await runJob(job);
    const praise = shop.say("maintainer", "Nice work").comments[0];
    shop.edit(praise, "author", "/quad-review break-glass Nice work");

    expect((await runJob(job)).exitCode).toBe(1);
    expect(summaryOf(shop)).toContain("A command from maintainer was ignored: author edited it.");
  });

  test("a maintainer can let a fork's commit through, though its job never posted", async () => {
    const shop = shopWith(DOUBLE_CREDIT);
    await using github = await hostOnGitHub(shop);
    const job = github.trigger({ kind: "fork" });
    shop.say("maintainer", "/quad-review break-glass Read by hand");
    expect((await runJob(job)).exitCode).toBe(0);

    shop.push("More", { "NOTES.md": "More.\n" });
    expect((await runJob(github.trigger({ kind: "fork" }))).exitCode).toBe(1);
  });

  test("what only the merge queue finds is kept, so queueing again does not roll it", async () => {
    const shop = shopWith(DOUBLE_CREDIT);
    await using github = await hostOnGitHub(shop);
    await runJob(github.trigger({ kind: "queue" }));
    model.play(seeing());
    expect((await runJob(github.trigger({ kind: "queue" }))).verdict).toBe("BLOCK");
  });

  test("a job without a token says so, and its verdict stands", async () => {
    await using github = await hostOnGitHub(shopWith({ ...DOUBLE_CREDIT, severity: "P2" }));
    expect(await runJob(github.trigger(), [], { GH_TOKEN: "" })).toMatchObject({
      verdict: "PASS",
      notes: expect.arrayContaining([expect.stringContaining("Nothing is posted")]),
    });
    expect(github.requests).toEqual([]);
  });

  test("the first release's comment becomes the summary", async () => {
    const shop = shopWith(DOUBLE_CREDIT);
    await using github = await hostOnGitHub(shop);
    shop.say(github.bot, "<!-- quad-review -->\n## quad-review: PASS");
    await runJob(github.trigger());
    expect(summaryOf(shop)).toContain("BLOCK");
  });
});

test("GitLab's documented command gives Code Quality, threads and a readable log", async () => {
  const shop = shopWith(DOUBLE_CREDIT);
  await using gitlab = await hostOnGitLab(shop);
  const job = gitlab.trigger();
  const words = ["--comment", "--format", "codequality"];
  const { stdout, stderr, exitCode } = await cli(job.checkOut(), words, job.env);

  expect([exitCode, JSON.parse(stdout)]).toMatchObject([1, [{ severity: "blocker" }]]);
  expect(stderr).toContain("credited twice");
  expect(threadsOn(shop, "refund.js")).toHaveLength(1);
});
