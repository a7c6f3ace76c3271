/** Unlike `Promise.all`, it leaves nothing running after a failure. */
export async function settleAll<const Work extends Promise<unknown>[]>(work: Work) {
  await Promise.allSettled(work);
  return Promise.all(work);
}
