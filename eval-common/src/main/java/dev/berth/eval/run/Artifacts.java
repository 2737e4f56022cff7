package dev.berth.eval.run;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.Disk;
import dev.berth.eval.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Large parts of trials, each in a file named for its SHA-256, so no agent ever chooses a path. */
final class Artifacts {
  private static final Pattern EXTENSION = Pattern.compile("\\.[a-z0-9]{1,8}\\z");
  private static final Pattern NAME = Pattern.compile("[0-9a-f]{64}(\\.[a-z0-9]{1,8})?");

  private final Path folder;

  Artifacts(Path folder) {
    this.folder = folder;
  }

  /**
   * Stores bytes and returns their name, which keeps a plain extension so that it opens by a click.
   */
  String put(String originalName, byte[] content) {
    Matcher extension = EXTENSION.matcher(originalName);
    String name = Text.sha256(content) + (extension.find() ? extension.group() : "");
    Path file = folder.resolve(name);
    try {
      if (!Files.exists(file)
          || Files.size(file) != content.length
          || !MoreFiles.asByteSource(file).contentEquals(ByteSource.wrap(content))) {
        Disk.replace(file, content);
      }
    } catch (IOException e) {
      throw RunDirectory.cannotWrite(file, e);
    }
    return name;
  }

  byte[] get(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new InputException(
          folder + ": " + Text.quote(name) + " is not the name of an artifact");
    }
    Path file = folder.resolve(name);
    try {
      byte[] content = Files.readAllBytes(file);
      if (!name.startsWith(Text.sha256(content))) {
        throw new InputException(file + ": has changed since it was stored");
      }
      return content;
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
  }
}
