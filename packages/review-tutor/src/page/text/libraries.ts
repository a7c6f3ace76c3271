import { deferred } from "../state/deferred.ts";

export const lexer = deferred(async () => (await import("./lexer.js")).loadLexer());
export const markdown = deferred(async () => (await import("./markdown-parser.js")).parser);
