package dev.berth.userbench.internal.task;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.Files;
import dev.berth.eval.internal.Disk;
import dev.berth.eval.internal.Text;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The scripts that a judge's command names by their paths. A change to one shows that the judge is
 * another. The converse does not hold, so no cache relies on this.
 */
final class JudgeScripts {
  private static final Pattern WORD = Pattern.compile("'[^']*+'|\"[^\"]*+\"|[^\\s;|&<>()'\"]++");
  private static final Set<String> EXTENSIONS =
      Set.of("sh", "bash", "py", "js", "mjs", "cjs", "ts", "rb", "pl", "java", "jar");

  private JudgeScripts() {}

  /** Returns a digest of them as they are now; empty if the command names none. */
  static Optional<String> digest(String command) {
    List<String> digests = WORD.matcher(command)
        .results()
        .map(word -> new File(withHome(CharMatcher.anyOf("'\"").trimFrom(word.group()))))
        .filter(file -> file.isFile() && file.canRead())
        .flatMap(file -> digestIfScript(file).stream())
        .toList();
    return digests.isEmpty()
        ? Optional.empty()
        : Optional.of(Text.sha256(String.join(" ", digests)).substring(0, 16));
  }

  private static String withHome(String word) {
    String home = System.getenv("HOME");
    return home != null && word.startsWith("~/") ? home + word.substring(1) : word;
  }

  /** Other files are passed over, since the judge may write to them, as to a log. */
  private static Optional<String> digestIfScript(File file) {
    ByteSource bytes = Files.asByteSource(file);
    try {
      return EXTENSIONS.contains(Files.getFileExtension(file.getName()))
              || bytes.slice(0, 2).asCharSource(ISO_8859_1).read().equals("#!")
          ? Optional.of(bytes.hash(Hashing.sha256()).toString())
          : Optional.empty();
    } catch (IOException e) {
      throw Disk.unreadable(file.toPath(), e);
    }
  }
}
