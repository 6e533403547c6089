# shellcheck shell=bash
# Runs scripts two at a time at the lowest priority, so that they take only what the caller leaves
# idle. Each one's output waits in a log until finish_background.

# Usage: start_background FOLDER SCRIPT... The logs go in the folder.
start_background() {
    background_logs=$1
    rm -rf "$background_logs"
    mkdir -p "$background_logs"
    set -m # for a process group of their own, which can be ended as one
    # shellcheck disable=SC2016 # the inner shell expands these
    printf '%s\0' "${@:2}" | nice -n 19 xargs -0 -n1 -P2 bash -c '
        log=$0/$(basename "$1" .sh)
        bash "$1" >"$log.running" 2>&1 </dev/null && result=passed || result=failed
        mv "$log.running" "$log.$result"' "$background_logs" &
    background_job=$!
    set +m
    background_group=$(jobs -p %+)
    trap 'kill -- "-$background_group" 2>/dev/null || true' EXIT
}

# Usage: show_background passed|failed. Returns whether there was any such log.
show_background() {
    local log status=1
    for log in "${background_logs:-/nonexistent}"/*."$1"; do
        [[ -f $log ]] || continue
        echo "== $(basename "$log" ".$1") $1, in the background"
        cat "$log"
        status=0
    done
    return "$status"
}

exit_if_background_failed() {
    if show_background failed >&2; then exit 1; fi
}

finish_background() {
    wait "$background_job"
    trap - EXIT
    show_background passed || true
    exit_if_background_failed
}
