#!/usr/bin/env bash
# Usage: build.sh FOLDER
# Builds the gate alone into FOLDER, an absolute path. It works outside the checkout under review,
# whose .npmrc the pull request controls.
set -euo pipefail
cd "$(dirname "$0")/../../.."

# The lockfile was checked when it was committed. Checking again asks the registry about every package.
# The filters leave out the workspace's own tools, which are larger than all that the gate needs.
npx --yes --no-update-notifier "$(node --print 'require("./package.json").packageManager')" install \
  --frozen-lockfile --trust-lockfile --ignore-scripts --loglevel error \
  --filter @pugi/plugin-quad-review \
  --filter '@pugi/harness>:prod' --filter '@pugi/host>:prod' --filter '@pugi/toolkit>:prod'

cd packages/quad-review
node node_modules/rolldown/bin/cli.mjs --config action/rolldown.config.ts --silent
mkdir -p "$1"
cp -R dist package.json "$1"
