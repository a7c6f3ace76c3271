// Written by hand: types inferred from the schema would make every user install zod.

/** The plugin for Pugi and OpenCode, which call it with their plugin input and your options. */
export default function reviewTutor(input: object, options?: ReviewTutorOptions): Promise<object>;

export interface ReviewTutorOptions {
  /** The deadline for one answer, tour, quiz or grade. Default: 10. */
  answerMinutes?: number;
  /** How long a background server waits with no open page before it stops. Default: 30. */
  idleMinutes?: number;
}
