# Generated from packages/packaging/src/manifests/templates/hook.sh. Do not edit.
# Starts Node for the hook named in $1, unless the plugin has marked it idle in this session.
# The marks are written by packages/toolkit/src/storage/idle-hooks.ts.
plugin="plan-mode"
event=$(cat)
session=${event#*\"session_id\":\"}
session=${session%%\"*}
if [ -e "${PUGI_HOME:-$HOME/.pugi}/hooks/v1/$plugin/$session.$1.idle" ]; then exit 0; fi

exec node "${0%/*}/skills/$plugin/run.mjs" --from-host hook <<EVENT
$event
EVENT
