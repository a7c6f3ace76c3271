import type { ToolServer } from "../tool-server.ts";

interface ExtensionSetup {
  toolServer: ToolServer | undefined;
  /** Put before the name of each tool of ours, so that none can be taken for one of Pi's own. */
  prefix: string;
  /** Every tool that may be called, by its name in Pi. */
  allowed: string[];
}

/** The source of the one extension that a child loads. It is text, so it survives any bundler. */
export function extensionSource(setup: ExtensionSetup): string {
  return `const { toolServer, prefix, allowed } = ${JSON.stringify(setup)};

async function call(name, input, signal) {
  const params = { name, arguments: input };
  const response = await fetch(toolServer.url, {
    method: "POST",
    headers: { authorization: "Bearer " + toolServer.token },
    body: JSON.stringify({ id: 1, method: "tools/call", params }),
    signal,
  });
  const { content, isError } = (await response.json()).result;
  if (isError) throw new Error(content[0].text);
  return { content, details: {} };
}

export default function (pi) {
  for (const [name, { description, parameters }] of Object.entries(toolServer?.tools ?? {})) {
    const execute = (_id, input, signal) => call(name, input, signal);
    pi.registerTool({ name: prefix + name, label: name, description, parameters, execute });
  }

  pi.on("tool_call", ({ toolName }) => {
    if (!allowed.includes(toolName)) return { block: true, reason: toolName + " is not allowed." };
  });

  // MCP servers connect in the background, and Pi would begin without their tools.
  pi.on("before_agent_start", async () => {
    const isRegistered = (name) => pi.getAllTools().some((tool) => tool.name === name);
    const deadline = Date.now() + 30_000;
    while (!allowed.every(isRegistered) && Date.now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    pi.setActiveTools(allowed);
  });
}
`;
}
