#!/usr/bin/env bash
# Usage: build.sh FOLDER
# Builds the gate alone into FOLDER, an absolute path. It works outside the checkout under review,
# whose .npmrc the pull request controls.
set -euo pipefail
cd "$(dirname "$0")/../../.."

# The build's settings are TypeScript. Where Node cannot run that, an install script fetches one that can.
builder=node scripts=--ignore-scripts
if ! node --eval 'process.exit(process.features.typescript ? 0 : 1)'; then
  builder=node_modules/.bin/node scripts=--no-ignore-scripts
fi

# The lockfile was checked when it was committed. Checking again asks the registry about every package.
npx --yes "$(node --print 'require("./package.json").packageManager')" install \
  --frozen-lockfile --trust-lockfile --loglevel error "$scripts" \
  --filter @pugi/plugin-quad-review --filter-prod @pugi/harness... --filter-prod @pugi/packaging...

cd packages/quad-review
"$builder" node_modules/rolldown/bin/cli.mjs --config --silent
mkdir -p "$1"
cp -R dist package.json "$1"
