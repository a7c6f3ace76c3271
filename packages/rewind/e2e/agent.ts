import { type Script, steps, type ToolCall } from "@pugi/testkit/model/script";
import { Project } from "../test/project.ts";

interface Driver {
  shellCall(command: string): ToolCall;
  writeCall(path: string, content: string): ToolCall;
}

export function createProject(): Project {
  return Project.create({ "app.txt": "one\n", "dropped.txt": "bye\n" });
}

/** The prompt "turn N" makes the agent write a file with its tool, and change others by shell. */
export function editingAgent(driver: Driver, project: Project): Script {
  return (request) => {
    const turn = /turn (\d)/.exec(request.user)?.[1];
    if (!turn) return "Nothing to do.";
    return steps(
      { toolCalls: [driver.writeCall(project.path(`tool-${turn}.txt`), "by tool\n")] },
      {
        toolCalls: [
          driver.shellCall(
            `echo ${turn} >> app.txt; chmod +x app.txt; mkdir -p made/${turn}/empty; mv dropped.txt made`,
          ),
        ],
      },
      `Finished ${turn}.`,
    )(request);
  };
}

/** The checkpoint before a prompt, from the text of `list`. */
export function idBefore(prompt: string, list: string | undefined): string {
  const id = new RegExp(`(\\w{12}) .*before "${prompt}"`).exec(list ?? "")?.[1];
  if (!id) throw new Error(`No checkpoint before "${prompt}" in:\n${list}`);
  return id;
}
