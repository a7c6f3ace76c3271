import { pluginBundle } from "@pugi/packaging/bundle/plugin-bundle";

export default pluginBundle();
