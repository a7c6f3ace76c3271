#!/usr/bin/env bash
# Fetches what the checkout lacks, as data and without checking it out, and runs the gate.
set -euo pipefail

fetch() {
  # shellcheck disable=SC2016 # git's shell expands the token, so that it is on no command line.
  local helper='!f() { echo username=x-access-token; echo "password=$GH_TOKEN"; }; f'
  git -c "credential.$GITHUB_SERVER_URL.helper=$helper" \
    fetch --quiet --no-tags --no-recurse-submodules "$@"
}

if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
  fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*' "$(git rev-parse HEAD)"
fi
if [ -n "$COMMENTED_ON" ]; then
  fetch origin "refs/pull/$COMMENTED_ON/head"
elif [ -n "$HEAD_COMMIT" ] && ! git cat-file -e "$HEAD_COMMIT" 2>/dev/null; then
  fetch origin "$HEAD_COMMIT"
fi

flags=()
if [ "$GATE_COMMENT" = true ]; then flags+=(--comment); fi
if [ -n "$MATRIX_INDEX" ]; then flags+=(--job "$GITHUB_WORKFLOW / $GITHUB_JOB $MATRIX_INDEX"); fi
# xargs splits at spaces and respects quotes, but expands nothing.
words=$(xargs printf '%s\n' <<<"$GATE_ARGS")
while IFS= read -r word; do
  if [ -n "$word" ]; then flags+=("$word"); fi
done <<<"$words"

exec node "$RUNNER_TEMP/quad-review/dist/bin.js" ${flags[@]+"${flags[@]}"}
