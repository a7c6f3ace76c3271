import type { CiJob, JobChange } from "../contract/forge.ts";

export function isGitLabJob(): boolean {
  const { GITLAB_CI, CI_MERGE_REQUEST_IID, CI_MERGE_REQUEST_DIFF_BASE_SHA } = process.env;
  return Boolean(GITLAB_CI || CI_MERGE_REQUEST_IID || CI_MERGE_REQUEST_DIFF_BASE_SHA);
}

export function readJob(): CiJob {
  const { CI_JOB_NAME = "", CI_JOB_URL, CI_PROJECT_ID, CI_COMMIT_SHA } = process.env;
  const title = ofMergeRequest("TITLE");
  const description = ofMergeRequest("DESCRIPTION") ?? "";
  return {
    name: CI_JOB_NAME,
    url: CI_JOB_URL,
    commit: ofMergeRequest("SOURCE_BRANCH_SHA") ?? CI_COMMIT_SHA,
    baseBranch: ofMergeRequest("TARGET_BRANCH_NAME"),
    pullRequest: title === undefined ? undefined : { title, description },
    // A fork's pipeline runs in the fork, with the fork's variables.
    lacksSecrets: (ofMergeRequest("PROJECT_ID") ?? CI_PROJECT_ID) !== CI_PROJECT_ID,
    // In a merge train too, the merge request's own head is reviewed.
    isMergeQueue: false,
    change: () => Promise.resolve(readChange()),
  };
}

/** In a pipeline for merged results or a train, HEAD also holds other people's newer commits. */
function readChange(): JobChange {
  const { CI_COMMIT_BRANCH, CI_DEFAULT_BRANCH, CI_COMMIT_BEFORE_SHA } = process.env;
  const isPushToDefault = CI_COMMIT_BRANCH !== undefined && CI_COMMIT_BRANCH === CI_DEFAULT_BRANCH;
  const bases = [
    ofMergeRequest("TARGET_BRANCH_SHA"),
    ofMergeRequest("DIFF_BASE_SHA"),
    isPushToDefault && CI_COMMIT_BEFORE_SHA?.replace(/^0+$/, ""),
  ];
  const commit = ofMergeRequest("SOURCE_BRANCH_SHA");
  return {
    bases: bases.flatMap((name) => name || []),
    head: commit === undefined ? undefined : { commit, name: "merge request", ref: commit },
  };
}

/** GitLab sets those that do not apply to an empty string. */
export function ofMergeRequest(name: string): string | undefined {
  return process.env[`CI_MERGE_REQUEST_${name}`] || undefined;
}
