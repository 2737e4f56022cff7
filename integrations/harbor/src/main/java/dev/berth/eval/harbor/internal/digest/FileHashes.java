package dev.berth.eval.harbor.internal.digest;

import dev.berth.eval.io.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The hashes of a pack's files, which must not change while this is in use. An export has hundreds
 * of hard links to each jar, and this reads the jar once.
 */
public final class FileHashes {
  /** A smaller file is soon read again, and a pack can have millions. */
  private static final int KEPT_FROM_BYTES = 16 * 1024;

  private final Map<Object, String> byFileKey = new ConcurrentHashMap<>();

  String sha256(Path file) {
    return keep(file, () -> PackFiles.sha256(file));
  }

  /** Notes the hash of a file that was just written, so that it need not be read back. */
  public void note(Path file, String sha256) {
    String unused = keep(file, () -> sha256);
  }

  private String keep(Path file, Supplier<String> hash) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      if (found.fileKey() == null || found.size() < KEPT_FROM_BYTES) {
        return hash.get();
      }
      // Some network file systems give different files one key.
      return byFileKey.computeIfAbsent(
          List.of(found.fileKey(), found.size(), found.lastModifiedTime()), key -> hash.get());
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
  }
}
