import type { Workflow, WorkflowPlan } from "../contract/forge.ts";

const PATH = ".gitlab/quad-review.yml";

export function pipelineJob({ source, flags, secrets, variables }: WorkflowPlan): Workflow {
  const command = [
    "node /tmp/gate/dist/bin.js --comment --format codequality",
    ...flags,
    "> gl-code-quality-report.json",
  ];
  return {
    path: PATH,
    steps: [
      `Add masked CI/CD variables, not protected ones: ${[...secrets, ...variables].join(", ")}.`,
      "Add GITLAB_TOKEN too: a project access token with the scope `api` and the role Developer.",
      `Add \`include: ${PATH}\` to .gitlab-ci.yml, and commit both files.`,
    ],
    text: `quad-review:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: quad-review-$CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: 0
  script:
    - git clone --quiet --filter=blob:none ${source.repository} /tmp/plugins
    - git -C /tmp/plugins checkout --quiet ${source.ref}
    - /tmp/plugins/packages/quad-review/action/build.sh /tmp/gate
    - >-
${command.map((line) => `      ${line}\n`).join("")}  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
`,
  };
}
