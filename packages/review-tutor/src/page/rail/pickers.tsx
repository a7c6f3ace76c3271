import type { Model } from "@pugi/host/contract/runner";
import type { JSX } from "preact";
import type { Level } from "../../store/preferences.ts";
import {
  findHarnesses,
  harnesses,
  isLooking,
  picked,
  reader,
  substitution,
  usable,
} from "../state/model-choice.ts";
import { prefer } from "../state/session.ts";
import { Markdown } from "../text/markdown.tsx";

interface PickerProps<Value> {
  label: string;
  value: Value;
  options: [value: Value, text: string][];
  onChange: (value: Value) => void;
}

const LEVELS: [Level, string][] = [
  ["beginner", "Beginner"],
  ["intermediate", "Intermediate"],
  ["expert", "Expert"],
];

export function Pickers(): JSX.Element {
  return (
    <footer class="stack pickers">
      {substitution.value && <p class="warning">{substitution.value}</p>}
      <div class="inline">
        <ModelPickers />
        <Picker
          label="Level"
          value={reader.value.level}
          options={LEVELS}
          onChange={(level) => prefer({ level })}
        />
        <label class="inline picker">
          <span>Language</span>
          <input
            defaultValue={reader.value.language}
            maxLength={40}
            size={8}
            onChange={({ currentTarget }) =>
              prefer({ language: currentTarget.value.trim() || "English" })
            }
          />
        </label>
      </div>
      <HarnessStatus />
    </footer>
  );
}

function ModelPickers(): JSX.Element | null {
  if (!picked.value) return null;
  const { harness, model, effort } = picked.value;
  const efforts = model.efforts.map((name): [string, string] => [name, name]);

  function choose(id: string, level: string | undefined): void {
    prefer({ harness: harness.name, models: { [harness.name]: { model: id, effort: level } } });
  }

  return (
    <>
      <Picker
        label="Harness"
        value={harness.name}
        options={usable.value.map(({ name, label }) => [name, label])}
        onChange={(name) => prefer({ harness: name })}
      />
      <Picker
        label="Model"
        value={model.id}
        options={modelOptions(harness.models)}
        onChange={(id) => choose(id, effort)}
      />
      {efforts.length > 0 && (
        <Picker
          label="Thinking"
          value={effort ?? ""}
          options={efforts.length === 1 ? efforts : [["", "default"], ...efforts]}
          onChange={(level) => choose(model.id, level || undefined)}
        />
      )}
    </>
  );
}

/** Two providers can offer a model under one name. */
function modelOptions(models: Model[]): [string, string][] {
  const byLabel = Map.groupBy(models, ({ label }) => label);
  return models.map(({ id, label }) => [
    id,
    byLabel.get(label)?.length === 1 ? label : `${label} (${id})`,
  ]);
}

function Picker<Value extends string>({
  label,
  value,
  options,
  onChange,
}: PickerProps<Value>): JSX.Element {
  return (
    <label class="inline picker">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function HarnessStatus(): JSX.Element {
  const all = harnesses.value;
  if (!all) return <p class="harness-status">Looking for harnesses</p>;
  const ready = usable.value.length;
  const status = `${ready} of ${all.length} harnesses usable`;
  const problems = all.flatMap(({ problem }) => problem ?? []);
  if (problems.length === 0) return <p class="harness-status">{status}</p>;
  const missing = all.filter(({ problem }) => problem).map(({ label }) => label);
  return (
    <details class="harness-status" open={ready === 0}>
      <summary class={ready === 0 ? "status-modified" : undefined}>
        {status}. Not usable: {missing.join(", ")}
      </summary>
      <Markdown text={problems.map(({ reason, next }) => `- ${reason} ${next}`).join("\n")} />
      <button class="link" onClick={findHarnesses}>
        {isLooking.value ? "Looking" : "Look again"}
      </button>
    </details>
  );
}
