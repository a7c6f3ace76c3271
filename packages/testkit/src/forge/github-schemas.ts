// GitHub's published descriptions of its two APIs.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { schema as introspection } from "@octokit/graphql-schema";
import { Ajv } from "ajv";
import { buildClientSchema, graphql, type IntrospectionQuery } from "graphql";
import type { GitHubRequest } from "../github.ts";
import { installPackage } from "../programs.ts";

interface Operation {
  operationId: string;
  requestBody?: { content: { "application/json": { schema: object } } };
}

export interface RestCall {
  /** Such as `pulls/create-review`. */
  operation: string;
  parameters: Record<string, string | undefined>;
  /** How the body departs from the description. */
  fault?: string;
}

const OPENAPI = "@octokit/openapi@24.0.0";
const schema = buildClientSchema(introspection.json as IntrospectionQuery);

/** Validates the query, and answers it from `root`. */
export function runGraphql(request: GitHubRequest, root: object): ReturnType<typeof graphql> {
  const { query = "", variables } = request.graphql ?? {};
  return graphql({ schema, source: query, variableValues: variables, rootValue: root });
}

export async function loadRestDescription(): Promise<
  (request: GitHubRequest) => RestCall | undefined
> {
  const file = join(
    await installPackage(OPENAPI),
    "@octokit/openapi/generated/api.github.com.json",
  );
  // GitHub ignores a field that it does not know, which would hide a misspelt one.
  const { paths } = JSON.parse(await readFile(file, "utf8"), (_, value: unknown) => {
    const isObjectSchema = value instanceof Object && "properties" in value && "type" in value;
    return isObjectSchema ? Object.assign(value, { additionalProperties: false }) : value;
  }) as { paths: Record<string, Record<string, Operation | undefined>> };
  const routes = Object.entries(paths)
    .filter(([path]) => /^\/repos\/\{owner\}\/\{repo\}\/(pulls|issues|collaborators)/.test(path))
    .map(([path, methods]) => {
      return { methods, pattern: new RegExp(`^${path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`) };
    });
  const ajv = new Ajv({ strict: false });

  return ({ method, path, body }) => {
    for (const { methods, pattern } of routes) {
      const parameters = pattern.exec(path)?.groups;
      const operation = methods[method.toLowerCase()];
      if (!parameters || !operation) continue;
      const described = operation.requestBody?.content["application/json"].schema;
      const isValid = !described || ajv.validate(described, JSON.parse(body));
      const fault = isValid ? undefined : ajv.errorsText();
      return { operation: operation.operationId, parameters, fault };
    }
    return undefined;
  };
}
