import type { HostsConfig } from "@pugi/packaging/manifests/config";

export default {
  skill: `Pass the task as one quoted argument, with \`--planner\` twice if the user wants a second opinion. With no \`--planner\`, it uses the last choice made from here, or else you. The planners only read, and their plans are printed.

From then on you are M. Change no file until the user says to implement, export or stop; then run \`implement\`, \`export\` or \`stop\`, which gives you your edit tools back, and follow what \`implement\` prints. Meanwhile \`plan_read\` shows the plans, \`plan_ask\` questions a planner, and \`plan_save\` keeps a version of the merged plan M. After saving, show the user the plan, and say that they can comment on it or have it implemented. To pass a comment to a planner, run \`revise A "COMMENT"\`.`,
  // No planner outlives its command here.
  skipHooks: ["sessionStart", "shutdown"],
  idleHooks: ["beforePrompt", "beforeTool"],
  editToolsOnly: true,
} satisfies HostsConfig;
