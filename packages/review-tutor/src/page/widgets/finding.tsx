import { Sparkles } from "lucide-preact";
import type { JSX } from "preact";
import type { Finding } from "../../view/findings.ts";
import { explainFinding } from "../state/actions.ts";
import { Literal, Markdown } from "../text/markdown.tsx";

export function FindingCard({ finding }: { finding: Finding }): JSX.Element {
  const { detail, fix, backing, dismissal, isOutdated } = finding;
  return (
    <div class="stack finding">
      <FindingTitle finding={finding} />
      {isOutdated && <p class="caption">Its line has changed since the gate ran.</p>}
      {dismissal ? (
        <p class="caption">
          Dismissed by {dismissal.who}: {dismissal.reason}
        </p>
      ) : (
        <Markdown text={[detail, fix && `**Fix:** ${fix}`].filter(Boolean).join("\n\n")} />
      )}
      <div class="inline">
        <span class="caption clipped">quad-review · {backing}</span>
        <button class="button" onClick={() => explainFinding(finding)}>
          <Sparkles /> Explain this finding
        </button>
      </div>
    </div>
  );
}

export function FindingTitle({
  finding: { severity, title, state },
}: {
  finding: Finding;
}): JSX.Element {
  const isDismissed = state === "dismissed";
  return (
    <p class="finding-title">
      <span class={`severity ${isDismissed ? "" : severity}`}>
        {severity}
        {isDismissed && ", dismissed"}
      </span>{" "}
      <Literal text={title} />
    </p>
  );
}
