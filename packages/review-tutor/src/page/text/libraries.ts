import { deferred } from "../state/deferred.ts";

export const lexer = deferred(async () => (await import("./lexer.ts")).loadLexer());
export const markdown = deferred(async () => (await import("./markdown-parser.ts")).parser);
