// oxlint-disable-next-line typescript/triple-slash-reference -- An ambient module cannot be imported.
/// <reference path="./opentui.d.ts" />
import type { Plugin } from "../contract/plugin.ts";
import { type Link, openLink, type PromptKey, type Request, type Response } from "./link.ts";

/** The part of OpenCode's TUI API that the adapter uses. */
interface TuiApi {
  renderer: {
    suspend(): void;
    resume(): void;
    currentFocusedEditor: { plainText: string } | null;
    keyInput: Record<"prependListener" | "off", (event: "keypress", listener: KeyListener) => void>;
  };
  ui: {
    dialog: {
      open: boolean;
      replace(render: () => unknown, onClose: () => void): void;
      setSize(size: "large"): void;
      clear(): void;
    };
    DialogAlert(props: { title: string; message: string }): unknown;
    DialogSelect(props: {
      title: string;
      options: { title: string; description?: string; value: number }[];
      onSelect(option: { value: number }): void;
    }): unknown;
  };
  route: { navigate(name: "session", params: { sessionID: string }): void };
  slots: { register(plugin: { slots: { app_bottom(): unknown } }): void };
  theme: { current: Record<"textMuted" | "warning", unknown> };
  lifecycle: { onDispose(cleanUp: () => void): void };
}

type KeyListener = (key: { name: string }) => void;
type TuiLink = Link<Response, Request>;
type Footer = Omit<Extract<Request, { type: "footer" }>, "type">;

/**
 * The default export of a plugin's `./tui`. It holds none of the plugin's logic: it lends dialogs,
 * a footer and the whole terminal to the server half.
 */
export function openCodeTui({ name }: Plugin): { id: string; tui(api: never): Promise<void> } {
  return { id: name, tui: async (api: TuiApi) => attach(api, name) };
}

function attach(api: TuiApi, plugin: string): void {
  const link: TuiLink = openLink(plugin);
  let footer: Promise<(footer: Footer) => void> | undefined;
  const show = screenLender(api, link);

  link.listen((request) => {
    if (request.type === "hello") link.send({ type: "ready" });
    if (request.type === "footer") {
      footer ??= addFooter(api);
      void footer.then((setFooter) => setFooter(request));
    }
    if (request.type === "show") void show(request.id);
    if (request.type === "alert" || request.type === "select") {
      openDialog(api, link, plugin, request);
    }
    if (request.type === "openSession") {
      api.route.navigate("session", { sessionID: request.sessionId });
    }
  });
  const onKey: KeyListener = ({ name }) => {
    const key = promptKey(api, name);
    if (key) link.send({ type: "key", key });
  };
  // Ahead of OpenCode, so that an Esc which closes a dialog still finds it open.
  api.renderer.keyInput.prependListener("keypress", onKey);
  api.lifecycle.onDispose(() => {
    api.renderer.keyInput.off("keypress", onKey);
    link.close();
  });
  link.send({ type: "ready" });
}

function promptKey({ ui, renderer }: TuiApi, name: string): PromptKey | undefined {
  if (ui.dialog.open) return undefined;
  if (name === "escape") return "escape";
  const prompt = renderer.currentFocusedEditor;
  if (name !== "return" || !prompt) return undefined;
  return prompt.plainText === "" ? "enter" : "submit";
}

function openDialog(
  { ui }: TuiApi,
  link: TuiLink,
  plugin: string,
  request: Extract<Request, { type: "alert" | "select" }>,
): void {
  let index: number | undefined;
  function render(): unknown {
    if (request.type === "alert") return ui.DialogAlert({ title: plugin, message: request.text });
    return ui.DialogSelect({
      title: request.title,
      options: request.choices.map(({ label, detail }, value) => {
        return { title: label, description: detail, value };
      }),
      onSelect({ value }) {
        index = value;
        ui.dialog.clear();
      },
    });
  }
  ui.dialog.replace(render, () => link.send({ type: "done", id: request.id, index }));
  ui.dialog.setSize("large");
}

/** OpenCode's renderer rests while any screen is open. */
function screenLender({ renderer }: TuiApi, link: TuiLink): (id: string) => Promise<void> {
  let openScreens = 0;
  return async (id) => {
    const { proxyScreen } = await import("./screen-proxy.ts");
    if (openScreens++ === 0) renderer.suspend();
    try {
      await proxyScreen(link, id);
    } catch {
      // The server half reports it: Ctrl-C reaches it as input, and any other fault as "done".
    } finally {
      if (--openScreens === 0) renderer.resume();
      link.send({ type: "done", id });
    }
  };
}

async function addFooter(api: TuiApi): Promise<(footer: Footer) => void> {
  const solid = await import("@opentui/solid");
  let text = {};
  let shown: Footer = { lines: [], isAsking: false };

  function setFooter(footer: Footer): void {
    shown = footer;
    const { lines, isAsking } = footer;
    const fg = api.theme.current[isAsking ? "warning" : "textMuted"];
    Object.assign(text, { content: lines.join("\n"), visible: lines.length > 0, fg });
  }
  api.slots.register({
    slots: {
      app_bottom() {
        text = Object.assign(solid.createElement("text"), { marginLeft: 2, wrapMode: "none" });
        setFooter(shown);
        return text;
      },
    },
  });
  return setFooter;
}
