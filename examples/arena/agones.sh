#!/bin/sh
# A container's entry point under Agones. It runs one round, and relays the server's health to the sidecar.
set -u
sidecar="http://localhost:${AGONES_SDK_HTTP_PORT:?is not set. Agones sets it inside its pods.}"
metrics_port=${METRICS_PORT:-9464}

tell() {
  curl -fsS -m 2 -o /dev/null -H 'Content-Type: application/json' -d '{}' "$sidecar/$1"
}

java -jar "${ARENA_JAR:-arena.jar}" serve --once --grace 200 --metrics "localhost:$metrics_port" "$@" &
server=$!
trap 'kill -TERM "$server"' TERM INT

ready=
while kill -0 "$server" 2>/dev/null; do
  if curl -fs -m 2 -o /dev/null "http://localhost:$metrics_port/health"; then
    tell health
    # The sidecar may start after the server, so this is repeated until it succeeds.
    [ -n "$ready" ] || { tell ready && ready=yes; }
  fi
  sleep 2
done

wait "$server"
status=$?
tell shutdown
exit "$status"
