// A Pi extension that gives tests what `/tree` does, for which RPC has no command.
interface Pi {
  registerCommand(
    name: string,
    command: { handler(id: string, context: Context): Promise<unknown> },
  ): void;
}

interface Context {
  navigateTree(entryId: string): Promise<unknown>;
}

export default function navigation(pi: Pi): void {
  pi.registerCommand("go-to", { handler: (entryId, context) => context.navigateTree(entryId) });
}
