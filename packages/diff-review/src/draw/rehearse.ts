import { FileDiff } from "../changes/file.ts";
import { bodyItems, type Item } from "../viewer/items.ts";
import { ItemPainter } from "./items.ts";
import { stylesFor } from "./theme.ts";

const PATCH = `diff --git a/a b/a
--- a/a
+++ b/a
@@ -9,2 +9,3 @@
 const price = 1;
-return price * count;
+const total = price * count;
+return price * total;
`;

/**
 * Draws a small change that nobody sees. Code is compiled when it first runs, which would
 * otherwise take a fifth of the time to the first frame.
 */
export function rehearse(): void {
  const sides = { oldMode: "100644", newMode: "100644", oldId: "", newId: "" };
  const file = new FileDiff(
    { ...sides, path: "a", status: "modified", patch: PATCH },
    async () => [],
  );
  const layout = { isSplit: false, ignoresWhiteSpace: false, showsResolved: false, cardWidth: 1 };
  const items: Item[] = [{ kind: "header" }, ...bodyItems(file, [], new Set(), layout)];
  const size = { width: 80, maxRows: 1, wraps: true, scrolled: 0 };
  const painter = new ItemPainter({ ...layout, ...size, styles: stylesFor("dark") });
  for (const item of items) painter.rows(file, item, { side: "new", mark: "cursor" });
}
