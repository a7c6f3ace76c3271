import type { Workflow, WorkflowPlan } from "../contract/forge.ts";

export function actionsWorkflow({ source, flags, secrets, variables }: WorkflowPlan): Workflow {
  const env = [
    ...secrets.map((name) => `${name}: \${{ secrets.${name} }}`),
    ...variables.map((name) => `${name}: \${{ vars.${name} }}`),
  ];
  const args =
    flags.length === 0 ? [] : ["with:", "  args: >-", ...flags.map((flag) => `    ${flag}`)];
  const step = ["env:", ...env.map((line) => `  ${line}`), ...args];
  return {
    path: ".github/workflows/quad-review.yml",
    steps: [
      ...secrets.map((name) => `Add the secret: gh secret set ${name}`),
      ...variables.map((name) => `Add the variable: gh variable set ${name}`),
      "Commit the file. Once you trust the gate, make `gate` a required check.",
    ],
    text: `name: quad-review
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: quad-review-\${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ${source.repository.replace(/^https:\/\/[^/]+\//, "")}@${source.ref}
${step.map((line) => `        ${line}\n`).join("")}`,
  };
}
