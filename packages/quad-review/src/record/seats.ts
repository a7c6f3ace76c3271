export const SEAT_NAMES = ["ensemble", "gemini", "claude", "lens"] as const;

/** The width of a column of their names. */
export const SEAT_WIDTH = 9;

export type SeatName = (typeof SEAT_NAMES)[number];

export function isSeatName(name: string): name is SeatName {
  return SEAT_NAMES.some((seat) => seat === name);
}
