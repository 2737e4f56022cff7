package dev.berth.eval.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.berth.eval.fault.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A text file as people save it: UTF-8, or UTF-16 with a byte-order mark.
 *
 * @param text the content, without the mark
 * @param guessed whether the bytes were neither, and were read as Windows-1252. Then only the ASCII
 *     characters are certain.
 */
public record TextFile(String text, boolean guessed) {
  public static final int MAX_MEGABYTES = 64;

  private static final Map<String, String> OTHER_FORMATS = ImmutableMap.of(
      "PK\3\4", "a workbook or zip archive; save the sheet as CSV, or unpack it",
      "\320\317\21\340", "an .xls or encrypted workbook; save the sheet as CSV",
      "\37\213", "compressed with gzip; unpack it",
      "PAR1", "Parquet; export it as JSONL or CSV",
      "version https://git-lfs", "a Git LFS pointer; fetch its content with git lfs pull");

  /** Reads a file or pipe. */
  public static TextFile read(Path file) {
    return of(file, bytes(file));
  }

  /** Decodes what was read from a file. */
  public static TextFile of(Path file, byte[] bytes) {
    String head = new String(bytes, 0, Math.min(bytes.length, 32), ISO_8859_1);
    refuseOtherFormats(file, head);
    Charset charset =
        head.startsWith("\377\376") ? UTF_16LE : head.startsWith("\376\377") ? UTF_16BE : UTF_8;
    TextFile read;
    try {
      read = new TextFile(withoutMark(decode(bytes, charset)), false);
    } catch (CharacterCodingException e) {
      if (!charset.equals(UTF_8)) {
        throw new InputException(file + ": broken UTF-16 text; save it as UTF-8", e);
      }
      int mark = head.startsWith("\357\273\277") ? 3 : 0;
      Charset windows = Charset.forName("windows-1252");
      read = new TextFile(new String(bytes, mark, bytes.length - mark, windows), true);
    }
    if (read.text.indexOf('\0') >= 0) {
      throw new InputException(file + ": holds NUL bytes, so it is not text; save it as UTF-8");
    }
    return read;
  }

  /** Names a format that is not text, given a file's first 32 bytes as ISO 8859-1. */
  public static void refuseOtherFormats(Path file, String head) {
    OTHER_FORMATS.forEach((magic, what) -> {
      if (head.startsWith(magic)) {
        throw new InputException(file + ": this is " + what);
      }
    });
  }

  /** Reads a file in which every character matters, so that no encoding may be guessed. */
  public static String readExact(Path file) {
    return exact(file, read(file));
  }

  static String readExactOfAnySize(Path file) {
    try {
      return exact(file, of(file, Files.readAllBytes(file)));
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
  }

  private static String exact(Path file, TextFile read) {
    if (read.guessed) {
      throw new InputException(file + ": not UTF-8 text; save it as UTF-8");
    }
    return read.text;
  }

  /** Reads a secret of one line, without its line end. No error shows any of it. */
  public static String readSecret(Path file) {
    List<String> lines =
        readExact(HostSecrets.add(file)).lines().filter(line -> !line.isBlank()).toList();
    if (lines.size() != 1) {
      throw new InputException(file + ": expected one line of text, found " + lines.size());
    }
    return lines.get(0);
  }

  /** Decodes bytes, refusing any that the charset does not allow. */
  public static String decode(byte[] bytes, Charset charset) throws CharacterCodingException {
    // The lenient decoder is much faster, and marks whatever the strict one would refuse.
    String text = new String(bytes, charset);
    return text.indexOf('\ufffd') < 0
        ? text
        : charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
  }

  public static String withoutMark(String text) {
    return CharMatcher.is('\ufeff').trimLeadingFrom(text);
  }

  /** Reads the bytes of a file or pipe, up to the limit. */
  public static byte[] bytes(Path file) {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": is a folder; name a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return bytes(file, in);
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
  }

  /** Reads a stream that goes by a file's name in messages, up to the limit. */
  public static byte[] bytes(Path file, InputStream in) {
    int limit = MAX_MEGABYTES << 20;
    try {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new InputException(file + ": larger than the limit of " + MAX_MEGABYTES + " MB");
      }
      return bytes;
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
  }
}
