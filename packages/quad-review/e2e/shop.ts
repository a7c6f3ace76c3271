// A pull request on a small shop, and reviewers who see the bugs that are really in it.

import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { hostOnGitLab } from "@pugi/testkit/forge/gitlab";
import { FakePullRequest } from "@pugi/testkit/forge/pull-request";
import { createRepository } from "@pugi/testkit/repository";
import { bySeat } from "../test/replies.ts";

export const FORGES = [
  ["GitHub", hostOnGitHub],
  ["GitLab", hostOnGitLab],
];

const HEADER = Array.from({ length: 12 }, (_, at) => `import { part${at} } from "./parts.js";\n`);

export function source(name, ...body) {
  const lines = body.map((line) => `  ${line}\n`).join("");
  return `${HEADER.join("")}\nexport function ${name}(order) {\n${lines}}\n`;
}

export const DOUBLE_CREDIT = {
  severity: "P0",
  file: "refund.js",
  line: 15,
  quote: "credit(order.customer, order.total * 2);",
  title: "The customer is credited twice the total",
  detail: "`credit` gets `order.total * 2`, so every refund pays out double.",
  suggestion: "  credit(order.customer, order.total);",
};

export const RAW_QUERY = {
  severity: "P0",
  file: "search.js",
  line: 15,
  quote: "return db.query(`SELECT * FROM orders WHERE id = ${order.id}`);",
  title: "SQL injection through `order.id`",
  detail: "The id is put into the query as it is.",
  fix: 'Pass it as a parameter:\n```js\ndb.query("SELECT * FROM orders WHERE id = ?", [order.id]);\n```',
};

export function openShop() {
  return new FakePullRequest(
    createRepository({
      "refund.js": source("refund", "return order;"),
      "search.js": source("search", "return order;"),
      "README.md": "A shop.\n",
    }),
  );
}

/** The files in which these bugs are. */
export function filesWith(...bugs) {
  return Object.fromEntries(
    bugs.map(({ file, quote }) => [file, source(file.replace(".js", ""), quote)]),
  );
}

/** Two seats report each of these whose code they are sent as an added line. */
export function seeing(...bugs) {
  const reply = ({ user }) => {
    const added = user.split("\n").filter((row) => /^ *\d+ \+ /.test(row));
    const findings = bugs.filter(({ quote }) => added.some((row) => row.includes(quote)));
    return JSON.stringify({ findings });
  };
  return bySeat({ claude: reply, gemini: reply });
}

export function summariesOf({ threads }) {
  return threads.filter(({ comments }) => comments[0].body.includes("## quad-review:"));
}

/** What people see of the job's one summary. */
export function summaryOf(pullRequest) {
  const [only, ...others] = summariesOf(pullRequest);
  if (others.length > 0) throw new Error("There is more than one summary.");
  return only.comments[0].body.replace(/<!--.*-->/g, "");
}

export function threadsOn({ threads }, path) {
  return threads.filter(({ anchor }) => anchor?.path === path);
}
