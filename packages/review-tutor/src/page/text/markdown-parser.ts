import MarkdownIt from "markdown-it";

// Raw HTML is off by default. Without the image rule, nothing here can make the browser fetch.
export const parser = new MarkdownIt().disable("image");
parser.validateLink = (url) => /^https?:\/\//i.test(url);

export type Parser = typeof parser;
