import { pluginBundle } from "@pugi/host/packaging/bundle";

export default pluginBundle();
