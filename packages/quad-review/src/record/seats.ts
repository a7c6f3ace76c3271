export const SEAT_NAMES = ["ensemble", "gemini", "claude", "lens"] as const;

/** The width of a column of their names. */
export const SEAT_WIDTH = 9;

export type SeatName = (typeof SEAT_NAMES)[number];

/** A general reviewer looks for any fault. Only a regression reviewer may report REGRESSED. */
export const ROLES = ["general", "regression"] as const;

export type Role = (typeof ROLES)[number];

export function isSeatName(name: string): name is SeatName {
  return SEAT_NAMES.some((seat) => seat === name);
}
