#!/usr/bin/env bash
# Gives the action the key of its build and the folder of the gate's caches. The ref in `uses:` may
# be a branch that moves, so the key is a digest of the source.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

digest=$(
  find pnpm-lock.yaml packages/*/package.json packages/*/src packages/quad-review/action -type f |
    LC_ALL=C sort | xargs tail -n +1 | git hash-object --stdin
)
{
  echo "digest=$digest"
  echo "cache=${PUGI_HOME:-$HOME/.pugi}/quad-review"
} >>"$GITHUB_OUTPUT"
