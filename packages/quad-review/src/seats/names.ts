export const SEAT_NAMES = ["ensemble", "gemini", "claude", "lens"] as const;

export type SeatName = (typeof SEAT_NAMES)[number];

export function isSeatName(name: string): name is SeatName {
  return SEAT_NAMES.some((seat) => seat === name);
}
