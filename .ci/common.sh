# What the checks that play the tutorial share. Sourcing it sets $checkout, $jdk, and $work, a folder that is removed at exit.
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jdk=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server" 2> /dev/null; rm -rf "$work"' EXIT

# Types the tutorial into the folder given, and puts its module-info.java aside in $work.
# In the tutorial, a line that ends in `path`: introduces that file's whole text.
type_tutorial() (
  mkdir "$1" && cd "$1"
  awk '
    /^```/ { if (inside) { inside = 0; file = "" } else inside = 1; next }
    inside { if (file != "") print > file; next }
    match($0, /`[A-Za-z\/.-]+\.(java|xml)`:$/) {
      file = substr($0, RSTART + 1, RLENGTH - 3)
      system("mkdir -p $(dirname " file ")")
    }' "$checkout/docs/tutorial.md"
  mv src/main/java/module-info.java "$work"
)

# Runs the command in the background, with a port as its last argument, and sets $port. It logs to $work/server.log.
# On Linux this waits for the port to be bound, because a busy machine may take longer than a client waits.
start_server() {
  local deadline=$((SECONDS + 60))
  port=$((20000 + RANDOM % 10000))
  "$@" $port > "$work/server.log" 2>&1 &
  server=$!
  while [ -r /proc/net/udp ] && ! grep -qs "$(printf ':%04X ' $port)" /proc/net/udp /proc/net/udp6; do
    kill -0 "$server" && [ $SECONDS -lt $deadline ] || { echo "The server did not start:"; cat "$work/server.log"; exit 1; }
    sleep 0.2
  done
}

stop_server() {
  kill "$server"
  wait "$server" || true
  server=
}
