import { useEffect, useState } from "preact/hooks";
import { attempt } from "../state/problem.ts";

/** What the server answers, asked again whenever one of `triggers` changes. */
export function useReply<Reply>(
  request: () => Promise<Reply>,
  triggers: unknown[] = [],
): Reply | undefined {
  const [reply, setReply] = useState<Reply>();
  useEffect(() => attempt(request().then(setReply)), triggers);
  return reply;
}
