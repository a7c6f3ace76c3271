export const MAX_REPLY_LENGTH = 500_000;

/** The model answered, but not with a review. It gets one more try. */
export class UnusableReply extends Error {
  override name = "UnusableReply";
  /** What did arrive, for the log. */
  readonly text: string;

  constructor(reason: string, text = "") {
    super(reason);
    this.text = text;
  }
}
