import { resolve } from "node:path";
import { explain } from "@pugi/toolkit/errors";
import { openBranch } from "../helpers/findings/branch.ts";
import { dismissalsPath } from "../helpers/findings/dismissals.ts";
import { latestFindingsPath } from "../helpers/findings/latest.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import { once, projectPath, type Project, readLinesOrNone } from "../project.ts";
import type { Finding, ReadLines } from "./finding.ts";
import { readGateFindings } from "./gate.ts";
import { readSarif } from "./sarif.ts";

/** The gate's latest findings, and those of the SARIF files that the user named. */
export class FindingsReader {
  readonly #project: Project;
  readonly #files: string[];
  readonly #warn: (text: string) => void;
  #last?: { version: string; findings: Finding[] };

  constructor(project: Project, files: string[], warn: (text: string) => void) {
    this.#project = project;
    this.#files = files.map((file) => resolve(project.cwd, file));
    this.#warn = warn;
  }

  /** The same array for as long as no report changes. A report's lines are found once, as it is read. */
  async read(): Promise<Finding[]> {
    const project = this.#project;
    const repository = await project.repository().catch(() => undefined);
    const branch = repository && (await openBranch(repository));
    const reports = [
      ...this.#files,
      ...(branch ? [latestFindingsPath(branch), dismissalsPath(branch)] : []),
    ];
    const version = JSON.stringify(
      reports.map((path) => [path, tryLstat(path)?.ctimeMs, tryLstat(path)?.size]),
    );
    if (version === this.#last?.version) return this.#last.findings;

    const readLines = linesReader(project);
    const lists = this.#files.map((file) => readSarif(project, file, readLines));
    const fromGate =
      branch &&
      readGateFindings(branch, readLines).catch((error: unknown) => {
        this.#warn(`The gate's findings are not shown. ${explain(error)}`);
        return [];
      });
    const findings = (await Promise.all([fromGate ?? [], ...lists])).flat();
    this.#last = { version, findings };
    return findings;
  }
}

/** Reads each file once. A report is untrusted, so a path that leaves the project has no lines. */
function linesReader(project: Project): ReadLines {
  return once(async (path) => {
    const inside = await projectPath({ ...project, cwd: project.root }, path).catch(
      () => undefined,
    );
    return inside === path ? readLinesOrNone(project, path) : undefined;
  });
}
