const CANNOT = String.raw`(?:can(?:not|['’]t)|could(?: not|n['’]t)|did(?: not|n['’]t)|have(?: not|n['’]t)|won['’]t|will not|unable to|not able to|failed to)`;
/** "The job cannot complete" is about the code. Only these subjects, or none, mean the model. */
const SPEAKER = String.raw`(?:\b(?:I|we|review(?:er)?|analysis)(?: was| were| am| is|['’]m)? |(?:^|["(]|[.,:;!] )[*_]*)`;
const THE_CHANGE = String.raw`(?:all of )?(?:the|this|your|any) (?:entire |full |whole |complete )?(?:diff|change|patch|files?\b(?! (?:that|where|which)))`;

const ADMISSIONS = [
  String.raw`${SPEAKER}${CANNOT}(?: be| fully)? (?:complete|finish|examine|analy[sz]e|help with|assist)`,
  String.raw`${SPEAKER}${CANNOT} (?:see|read|access|open) ${THE_CHANGE}`,
  String.raw`${CANNOT} (?:be )?(?:fully )?(?:review|examined|analy[sz]ed)`,
  String.raw`${CANNOT} (?:complete|finish) (?:the|this|my|a) (?:\w+ )?(?:review|analysis)`,
  String.raw`${CANNOT} (?:see|read|access|open|examine|analy[sz]e) (?:\w+ ){1,4}diff\b`,
  String.raw`\bI(?: have)? only (?:reviewed|examined|read) (?:the first|part|some|half)\b`,
  String.raw`\b(?:review|analysis) (?:\w+ ){0,2}(?:incomplete|not (?:complete|finished|done|performed))`,
  String.raw`"(?:error|refusal)":"[^"]|complete\w*":false|"status":"(?:incomplete|partial|failed|error)"`,
];
const ADMISSION = new RegExp(ADMISSIONS.join("|"), "im");

/** Whether the text around a model's findings says that it left part of the change unread. */
export function admitsUnfinished(text: string): boolean {
  return ADMISSION.test(text);
}
