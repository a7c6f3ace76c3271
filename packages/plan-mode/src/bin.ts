#!/usr/bin/env node
import { launch } from "@pugi/host/cli/launch";

await launch(() => import("./plugin.ts"));
