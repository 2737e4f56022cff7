package dev.berth.mcp;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets a command begin with a relative path, as in {@code ./agent.sh} or {@code python3 agent.py},
 * though it runs in the workspace. Only the program and an interpreter's script are looked up where
 * Berth was started: a later word may well name a file of the workspace.
 */
final class ScriptPaths {
  private static final Pattern NEXT_WORD = Pattern.compile(
      "\\G\\s*(?<word>(?:[^\\s'\"\\\\`;&|<>()]++|'[^']*+'|\"[^\"\\\\`]*+\")++)(?=$|[\\s;&|<>])");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)[A-Za-z_]\\w*=.*");
  private static final Pattern INTERPRETER = Pattern.compile(
      "(.*/)?((ba|da|z)?sh|python[0-9.]*|node|deno|bun|tsx|npx|uv|ruby|perl|java|Rscript|env|exec|timeout)");
  // What may stand between an interpreter and its script.
  private static final Pattern SETTING = Pattern.compile("-(?!c$).*|run|[0-9.]+[smh]?");

  private record Word(String text, int start, boolean mayBeAFile) {}

  private ScriptPaths() {}

  /** Puts {@code $BERTH_CWD} before each such path that is a file there and not the task's. */
  static String resolve(String command, Path startedIn, Set<String> taskFiles) {
    StringBuilder resolved = new StringBuilder();
    int copied = 0;
    for (Word word : leadingWords(command)) {
      if (word.mayBeAFile
          && !word.text.startsWith("/")
          && !taskFiles.contains(word.text.replaceFirst("^\\./", ""))
          && new File(startedIn.toString(), word.text).isFile()) {
        resolved.append(command, copied, word.start).append("\"$BERTH_CWD\"/");
        copied = word.start;
      }
    }
    return resolved.append(command, copied, command.length()).toString();
  }

  /** Returns the words that may be the path of the program, or of an interpreter's script. */
  static List<String> scripts(String command) {
    return leadingWords(command).stream()
        .filter(word -> word.mayBeAFile)
        .map(word -> word.text.replaceFirst("^\\$\\{?BERTH_CWD}?/", ""))
        .toList();
  }

  /** Returns the program's name, if it is no interpreter and may be on the {@code PATH}. */
  static Optional<String> program(String command) {
    return leadingWords(command).stream()
        .map(Word::text)
        .filter(word -> !word.contains("/") && !isInterpreter(word))
        .findFirst();
  }

  static boolean isInterpreter(String path) {
    return INTERPRETER.matcher(path).matches();
  }

  /** Returns any interpreters, and then the program or script. */
  private static List<Word> leadingWords(String command) {
    List<Word> words = new ArrayList<>();
    boolean wantsScript = false;
    for (Matcher next = NEXT_WORD.matcher(command); next.find(); ) {
      String word = next.group("word").replaceAll("['\"]", "");
      if (ASSIGNMENT.matcher(word).matches()
          || (wantsScript && SETTING.matcher(word).matches())) {
        continue;
      }
      words.add(new Word(word, next.start("word"), wantsScript || word.contains("/")));
      wantsScript = isInterpreter(word);
      if (!wantsScript) {
        break;
      }
    }
    return words;
  }
}
