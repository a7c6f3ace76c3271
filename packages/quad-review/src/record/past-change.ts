import * as z from "zod";

export const pastChangeSchema = z.object({
  commit: z.string(),
  pr: z.int().optional(),
  title: z.string(),
  date: z.string(),
  files: z.array(z.string()),
  /** The lines of its review comments that match `historicalKeywordRegex`. */
  comments: z.array(z.string()),
});

/** A pull request, or a commit without one, in the set that the lens is shown and may cite. */
export type PastChange = z.output<typeof pastChangeSchema>;
