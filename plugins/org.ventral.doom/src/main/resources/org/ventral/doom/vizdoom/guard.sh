# Runs ViZDoom's engine from the first line of standard input until its end, which comes however the
# JVM stops. Otherwise an engine outlives its client, ignores SIGTERM and leaks its shared memory.
# Usage: sh guard.sh TEMP_DIRECTORY INSTANCE ENGINE ARGUMENT...
temp_directory=${1:?}
instance=${2:?}
shift 2
trap '' HUP INT QUIT TERM PIPE
trap 'rm -rf "$temp_directory" /dev/shm/ViZDoom*"$instance"' EXIT

read -r _ || exit
exec 3<&0 1>&2
"$@" 3<&- &
engine=$!
{
  read -r _ <&3
  kill -9 "$engine"
} &
watcher=$!
wait "$engine"
{
  kill -9 "$watcher"
  wait "$watcher"
} 2>/dev/null
