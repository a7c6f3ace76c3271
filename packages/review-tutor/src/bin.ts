#!/usr/bin/env node
import { launch } from "@pugi/host/launch";

launch(() => import("./plugin.ts"));
