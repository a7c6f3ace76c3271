import * as z from "zod";
import { gh, type GhContext } from "../../helpers/github/gh.ts";

/** One repository on one GitHub. */
export interface GitHub extends GhContext {
  host: string;
  owner: string;
  name: string;
}

/** The whole reply, with its `data`. */
export async function graphql(
  github: GitHub,
  query: string,
  variables: object,
  timeoutMs?: number,
): Promise<unknown> {
  const input = JSON.stringify({ query, variables });
  return JSON.parse(await gh(github, ["api", "graphql", "--input", "-"], { input, timeoutMs }));
}

export async function rest(
  github: GitHub,
  method: "GET" | "POST" | "PATCH",
  path: string,
  body?: object,
): Promise<unknown> {
  const args = ["api", "--method", method, restPath(github, path)];
  if (body) args.push("--input", "-");
  return JSON.parse(await gh(github, args, { input: JSON.stringify(body) }));
}

export function restPath({ owner, name }: GitHub, path: string): string {
  return `repos/${owner}/${name}/${path}`;
}

/** The items of a connection. Those that the token may not see are null. */
export function nodesOf<Node extends z.ZodType>(node: Node): z.ZodType<z.output<Node>[]> {
  return z
    .object({ nodes: z.array(node.nullable()) })
    .transform(({ nodes }) => nodes.filter((item) => item !== null));
}
