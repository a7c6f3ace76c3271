import type { Runner } from "@pugi/host/contract/runner";
import type { Options } from "./config/options.ts";
import { findRepository } from "./helpers/git/repository.ts";
import { EventStream } from "./server/events.ts";
import { listen, type Server } from "./server/listen.ts";
import { apiRoutes } from "./server/routes.ts";
import { Contents } from "./source/contents.ts";
import { readSource, type SourceContext } from "./source/read.ts";
import { Project } from "./store/project.ts";
import { Harnesses } from "./teach/harnesses.ts";
import { type Dependencies, Tutor } from "./teach/tutor.ts";

export interface ServerSetup {
  cwd: string;
  home: string;
  /** Absent when the page is to choose. */
  source?: string;
  options: Options;
}

interface Caller {
  /** Cancels the start. Once started, a server ends only by `stop`. */
  signal: AbortSignal;
  /** The models of the host that we run in. */
  runner?: Runner;
}

/** The whole pipeline: pin a source, store it, and serve it with a tutor beside it. */
export async function serve(setup: ServerSetup, caller: Caller): Promise<Server> {
  const running = new AbortController();
  const { signal } = running;
  const cancel = (): void => running.abort();
  caller.signal.addEventListener("abort", cancel);

  const repository = await findRepository(setup.cwd, signal);
  const sources: SourceContext = { root: repository?.root ?? setup.cwd, repository, signal };
  const [project, change] = await Promise.all([
    Project.open(setup.home, sources.root),
    setup.source === undefined ? undefined : readSource(sources, setup.source),
  ]);
  const input = change && (await project.add(change));

  const events = new EventStream();
  const dependencies: Dependencies = {
    sources,
    project,
    contents: new Contents(sources),
    harnesses: new Harnesses(signal, caller.runner),
    send: (event) => events.send(event),
    options: setup.options,
  };
  const tutor = new Tutor(dependencies);
  caller.signal.removeEventListener("abort", cancel);
  signal.throwIfAborted();

  return listen({
    routes: apiRoutes(dependencies, tutor),
    events,
    greeting: () => ({ type: "hello", jobs: tutor.jobs.list() }),
    inputId: input?.id,
    async onStop() {
      running.abort();
      await tutor.jobs.stopAll();
      // A log that cannot be pruned now loses nothing by it, and the next server tries again.
      await project.log.pruneIfNeeded().catch(() => {});
    },
  });
}
