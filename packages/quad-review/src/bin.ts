#!/usr/bin/env node
import { launch } from "@pugi/host/cli/launch";

launch(() => import("./plugin.ts"));
