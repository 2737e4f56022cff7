# Starts the JVM, for the berth script of a checkout and that of the archive.

fail() {
  echo "berth: $1" >&2
  exit 2
}

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || fail "needs a JDK, 17 or later, in JAVA_HOME or on PATH"

# The JVM passes over a missing entry in silence.
IFS=: read -r -a entries <<<"${BERTH_CLASSPATH:-.}"
for entry in "${entries[@]}"; do
  entry=${entry%\*}
  [ -e "${entry:-.}" ] || fail "BERTH_CLASSPATH: $entry: no such file or folder"
done

# In the C locale the JVM loses every character outside ASCII in arguments and file names.
case $(locale charmap 2>/dev/null || true) in
  ANSI_X3.4-1968 | US-ASCII | ASCII)
    utf8=$(locale -a 2>/dev/null | grep -iE '^(C|en_US)\.utf-?8$' | head -n 1 || true)
    [ -z "$utf8" ] || export LC_ALL=$utf8
    ;;
esac

# Sets jars to the class path, given the folder that holds lib and then the arguments of the command.
# Opening the vendors' SDKs takes a twentieth of a second, so they come last, and only if a model may
# need them. The archive of classes holds for any class path that starts as its own did.
set_jars() {
  local home=$1 jar sdks='' LC_COLLATE=C
  shift
  jars=''
  for jar in "$home"/lib/*.jar; do
    case ${jar##*/} in
      anthropic-* | kotlin-* | openai-* | opentelemetry-*) sdks+=:$jar ;;
      *) jars+=${jars:+:}$jar ;;
    esac
  done
  if [ -n "${BERTH_CLASSPATH:-}" ] || [[ " $*" =~ \ (jshell|-m|--model|llm)|=llm|-allm ]]; then
    jars+=$sdks
  fi
}

# Takes the folder that holds lib, and then the arguments of the command.
start() {
  local home=$1 stdin=other stderr=other tuning
  set_jars "$@"
  shift
  [ ! -t 0 ] || stdin=terminal
  [ ! -t 2 ] || stderr=terminal

  # The JVM's own warnings would go to standard output, among the results.
  tuning=(-Xlog:disable -Xlog:all=error:stderr '-Xlog:cds*=off:stderr')
  [ ! -f "$home/classes.jsa" ] || tuning+=(-XX:SharedArchiveFile="$home/classes.jsa")
  # The JVM refuses two collectors.
  [[ "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" =~ \+Use[A-Za-z0-9]*GC ]] || tuning+=(-XX:+UseSerialGC)
  # The optimizing compiler repays its cost only in long computations, and sooner with less inlining.
  case "${1:-} ${2:-}" in
    "deepdesk score" | "userbench build" | "serve "*) tuning+=(-XX:MaxInlineLevel=6 -XX:FreqInlineSize=100 -XX:InlineSmallCode=800) ;;
    *) tuning+=(-XX:TieredStopAtLevel=1) ;;
  esac

  # shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
  exec "$java" "${tuning[@]}" -Dfile.encoding=UTF-8 -Dberth.stdin=$stdin -Dberth.stderr=$stderr ${JAVA_OPTS:-} \
    -cp "$jars${BERTH_CLASSPATH:+:$BERTH_CLASSPATH}" dev.berth.cli.Main "$@"
}
