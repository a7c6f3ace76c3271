import { useEffect, useState } from "preact/hooks";
import { attempt } from "../state/problem.ts";

/** What the server answers, asked again whenever `trigger` changes. */
export function useReply<Reply>(
  request: () => Promise<Reply>,
  trigger?: unknown,
): Reply | undefined {
  const [reply, setReply] = useState<Reply>();
  useEffect(() => attempt(request().then(setReply)), [trigger]);
  return reply;
}
