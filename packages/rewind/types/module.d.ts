/** For OpenCode's loader alone. */
declare const pluginModule: { id: string };
export default pluginModule;
