// Makes board.png: the real CLI and two real Pi planners, on a scripted model.

import { join } from "node:path";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { createRepository } from "@pugi/testkit/repository";
import { screenshot } from "@pugi/testkit/screenshot";
import { openTerminal } from "@pugi/testkit/terminal";

const PLAN_A = `## Goal
A route can set \`maxConcurrent\`. Requests past it get a 503 before their body is read.

## Steps
1. Validate the option in \`lib/route.js\`.
2. Count requests on the route's \`Context\`, and release in \`onResponse\`.
3. Add the error \`FST_ERR_ROUTE_BUSY\`.

## Files
- \`lib/route.js\` (edit): the option and the check
- \`lib/context.js\` (edit): the counter
- \`lib/errors.js\` (edit): the error
- \`test/route-limit.test.js\` (new): tests

## Risks
An aborted request must release its slot too.

## How to verify
\`npm run unit\`

## Open questions
Queue or refuse? I assumed refuse.`;

const PLAN_B = `## Goal
Limit concurrency with a small semaphore that is installed as an \`onRequest\` hook, so routes without it pay nothing.

## Steps
1. Write the semaphore in \`lib/limiter.js\`.
2. Install its hooks from \`lib/route.js\`.
3. Declare the option in the types.

## Files
- \`lib/limiter.js\` (new): the semaphore
- \`lib/route.js\` (edit): install the hooks
- \`types/routes.d.ts\` (edit): the option
- \`test/route-limit.test.js\` (new): tests

## Risks
Hook order changes for limited routes.

## How to verify
\`npm test\`

## Open questions
None.`;

const model = await startModelServer((request) => ({
  text: request.model.endsWith("m1") ? PLAN_A : PLAN_B,
  usage: { input: 19_300, output: 1100 },
}));
const bin = join((await packPlugin("plan-mode")).folder, "dist", "bin.js");
const planners = ["--planner", "pi:mock/m1", "--planner", "pi:mock/m2"];
const { root } = createRepository({
  "lib/route.js": "",
  "lib/context.js": "",
  "lib/errors.js": "",
});

const terminal = await openTerminal(
  [process.execPath, bin, ...planners, "Let a route limit its concurrent requests"],
  { cwd: root, env: await harnessEnvironment(model.url, ["pi"]), width: 120, height: 42 },
);
try {
  await terminal.waitFor(/bubblewrap[^]*ready │.*ready/);
  await terminal.type("/Count requests\r");
  await terminal.press("Escape");
  await terminal.type(
    "cA client that hangs up never reaches onResponse.\r}}}}jcRefuse, and send Retry-After.\r",
  );
  await terminal.waitFor("Answer (draft)");
  await screenshot(await terminal.styled(), join(import.meta.dirname, "board.png"));
} finally {
  await terminal.close();
  await model.close();
}
