import "./styles/all.css";
import { render } from "preact";
import { App } from "./frame/app.tsx";
import { ignoreSecondClicks, keepFocusInPlace } from "./frame/focus.ts";
import { listenForKeys } from "./frame/keys.ts";
import { token } from "./state/api.ts";
import { afterPaint, hasPainted } from "./state/deferred.ts";
import { followServer } from "./state/jobs.ts";
import { findHarnesses } from "./state/model-choice.ts";
import { guardUnsavedNotes } from "./state/notes.ts";
import { start } from "./state/session.ts";

await start();
render(<App />, document.body);
listenForKeys();
keepFocusInPlace();
ignoreSecondClicks();
guardUnsavedNotes();

await afterPaint();
hasPainted.value = true;
if (token !== "") {
  void followServer();
  findHarnesses();
}
