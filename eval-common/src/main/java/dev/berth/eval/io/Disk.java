package dev.berth.eval.io;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.berth.eval.fault.InputException;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Writes files whole or not at all, and words their failures. */
public final class Disk {
  /** Who may read a file, where the file system has POSIX permissions. */
  public enum Access {
    USUAL,
    OWNER_ONLY
  }

  /** Content that may be too large to hold in memory. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private Disk() {}

  /** Replaces a file in one step, making its folder if need be. */
  public static void replace(Path file, byte[] content) throws IOException {
    replace(file, content, Access.USUAL);
  }

  public static void replace(Path file, byte[] content, Access access) throws IOException {
    replace(file, out -> out.write(content), access, false);
  }

  /** Leaves the file as it was if the content throws. */
  public static void replace(Path file, Content content, Access access) throws IOException {
    replace(file, content, access, false);
  }

  /** Replaces a file so that even a loss of power leaves the old content or the new. */
  public static void replaceDurably(Path file, byte[] content) throws IOException {
    replace(file, out -> out.write(content), Access.USUAL, true);
  }

  private static void replace(Path file, Content content, Access access, boolean durably)
      throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      // A pipe or a device is written to, never moved over.
      write(file, content);
      return;
    }
    Path target = exists ? file.toRealPath() : file;
    Path draft = draftFor(target);
    try {
      create(draft, content, access);
      if (durably) {
        try (FileOutputStream written = new FileOutputStream(draft.toFile(), true)) {
          written.getFD().sync();
        }
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      deleteDraft(draft);
    }
  }

  /**
   * Replaces whatever has this name in a folder that an agent can change meanwhile. No link is ever
   * followed, so the write cannot be led out of the agent's sandbox.
   */
  public static void replaceEntry(Path file, byte[] content) throws IOException {
    Path draft = draftFor(file);
    try {
      Files.write(draft, content, StandardOpenOption.CREATE_NEW);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /**
   * Deletes a folder that no process is using, also where an agent has made a part of it read-only.
   */
  public static void deleteTree(Path folder) throws IOException {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException denied) {
      unlock(folder);
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static void unlock(Path folder) {
    if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      File file = folder.toFile();
      if (file.setReadable(true) && file.setWritable(true) && file.setExecutable(true)) {
        list(folder).forEach(Disk::unlock);
      }
    }
  }

  /** Writes a file in one step, unless it exists or another process writes it first. */
  public static void createWholeIfAbsent(Path file, byte[] content) throws IOException {
    Path draft = draftFor(file);
    try {
      create(draft, content, Access.USUAL);
      try {
        // Unlike a move, a link fails at once if the name is taken.
        Files.createLink(file, draft);
      } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
        Files.move(draft, file);
      }
    } catch (FileAlreadyExistsException e) {
      if (!Files.exists(file)) {
        throw e;
      }
    } finally {
      deleteDraft(draft);
    }
  }

  private static Path draftFor(Path file) {
    return file.resolveSibling("." + UUID.randomUUID() + ".tmp");
  }

  /** Removes the drafts that killed writers left in a folder. No one may be writing there. */
  public static void removeDrafts(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> drafts =
          Files.newDirectoryStream(folder, ".????????-????-????-????-????????????.tmp")) {
        for (Path draft : drafts) {
          Files.deleteIfExists(draft);
        }
      }
    }
  }

  private static void deleteDraft(Path draft) throws IOException {
    if (Files.exists(draft)) {
      Files.delete(draft);
    }
  }

  /** Writes a file that must not exist yet, making its folder if need be. */
  public static void create(Path file, byte[] content, Access access) throws IOException {
    create(file, out -> out.write(content), access);
  }

  private static void create(Path file, Content content, Access access) throws IOException {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (access == Access.OWNER_ONLY
        && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      Files.createFile(file);
    }
    write(file, content);
  }

  // Not Files.write, which fails in a thread that has been interrupted.
  private static void write(Path file, Content content) throws IOException {
    try (OutputStream out = new FileOutputStream(file.toFile())) {
      content.writeTo(out);
    }
  }

  /** Returns whether two paths lead to one file or folder that exists. */
  public static boolean isSame(Path one, Path other) {
    try {
      return Files.exists(one) && Files.isSameFile(one, other);
    } catch (IOException missingOrUnreadable) {
      return false;
    }
  }

  /** Returns whether a name is that of a file below a folder, on any system. */
  public static boolean isInside(String name) {
    return CharMatcher.anyOf("\\:\0").matchesNoneOf(name)
        && Splitter.on('/').splitToStream(name).noneMatch(Set.of("", ".", "..")::contains);
  }

  /** Returns what a folder holds, sorted by name. */
  public static List<Path> list(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .sorted(Comparator.comparing(child -> child.getFileName().toString()))
          .toList();
    } catch (IOException e) {
      throw unreadable(folder, e);
    } catch (UncheckedIOException e) {
      throw unreadable(folder, requireNonNull(e.getCause()));
    }
  }

  public static InputException unreadable(Path file, IOException failure) {
    return new InputException(file + ": cannot be read: " + reason(failure), failure);
  }

  public static InputException unwritable(Path file, IOException failure) {
    return new InputException(file + ": cannot be written: " + reason(failure), failure);
  }

  /** Says in plain words why a file operation failed. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file";
    } else if (failure instanceof NotDirectoryException) {
      return "not a folder";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    } else if (failure instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return String.valueOf(failure.getMessage());
  }
}
