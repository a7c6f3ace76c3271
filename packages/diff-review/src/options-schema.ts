import * as z from "zod";

export function optionsSchema(defaults: { layout: "auto"; wrap: boolean; fold: string[] }) {
  return z.strictObject({
    layout: z.enum(["auto", "unified", "split"]).default(defaults.layout),
    wrap: z.boolean().default(defaults.wrap),
    fold: z.array(z.string().min(1)).default(defaults.fold),
  });
}
