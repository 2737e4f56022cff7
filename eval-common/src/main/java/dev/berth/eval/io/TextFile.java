package dev.berth.eval.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.berth.eval.fault.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads text files of up to 64 MB. They are UTF-8, unless a byte-order mark says UTF-16. Each
 * method throws {@link InputException} for a file that it cannot read.
 */
public final class TextFile {
  public static final int MAX_MEGABYTES = 64;

  /** Stands for bytes that are not text. It is no character, unlike U+FFFD, which models write. */
  static final String UNDECODABLE = "\uffff";

  static final String HOW_TO_SAVE = "save it as UTF-8 (in Excel, as \"CSV UTF-8\")";

  private static final Map<String, String> OTHER_FORMATS = ImmutableMap.of(
      "PK\3\4", "a workbook or zip archive; save the sheet as CSV, or unpack it",
      "\320\317\21\340", "an .xls or encrypted workbook; save the sheet as CSV",
      "\37\213", "compressed with gzip; unpack it",
      "PAR1", "Parquet; export it as JSONL or CSV",
      "version https://git-lfs", "a Git LFS pointer; fetch its content with git lfs pull");

  private TextFile() {}

  /** Reads a file or a pipe. */
  public static String read(Path file) {
    return read(file, bytes(file));
  }

  /** Reads bytes that go by a file's name in messages. */
  public static String read(Path file, byte[] bytes) {
    return requireNoNul(file, decode(file, bytes));
  }

  /** As {@link #read(Path, byte[])}, for recorded text, in which NUL is a character like others. */
  public static String decode(Path file, byte[] bytes) {
    Charset charset = charsetOf(file, bytes);
    String text = decode(bytes, charset, UNDECODABLE);
    int bad = text.indexOf(UNDECODABLE);
    if (bad >= 0 && !text.equals(decode(bytes))) {
      long line = text.substring(0, bad + 1).lines().count();
      throw new InputException(file + ":" + line + ": not UTF-8 text; save it as UTF-8");
    }
    return text;
  }

  /** For a table, in which bad bytes matter only if their cell is used. */
  static String marked(Path file, byte[] bytes) {
    return requireNoNul(file, decode(bytes, charsetOf(file, bytes), UNDECODABLE));
  }

  private static String requireNoNul(Path file, String text) {
    if (text.indexOf('\0') >= 0) {
      throw new InputException(file + ": holds NUL bytes, so it is not text; save it as UTF-8");
    }
    return text;
  }

  /** Turns any bytes into text, with U+FFFD for those that are none. It never throws. */
  public static String decode(byte[] bytes) {
    return decode(bytes, charsetByMark(bytes), "\ufffd");
  }

  private static String decode(byte[] bytes, Charset charset, String replacement) {
    // Left to size it, the decoder guesses short for a large file, and then takes three times as
    // much.
    CharBuffer text = CharBuffer.allocate(bytes.length);
    charset
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .replaceWith(replacement)
        .decode(ByteBuffer.wrap(bytes), text, /* endOfInput= */ true);
    return withoutMark(text.flip().toString());
  }

  private static Charset charsetByMark(byte[] start) {
    try (BOMInputStream in = BOMInputStream.builder()
        .setByteArray(start)
        .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get()) {
      return Charsets.toCharset(in.getBOMCharsetName(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the encoding of a file that is too large to read whole, given its first 32 bytes. It
   * refuses one that they show to be no text, and says what to do with it.
   */
  public static Charset charsetOf(Path file, byte[] start) {
    String head = new String(start, 0, Math.min(start.length, 32), ISO_8859_1);
    OTHER_FORMATS.forEach((magic, what) -> {
      if (head.startsWith(magic)) {
        throw new InputException(file + ": this is " + what);
      }
    });
    return charsetByMark(start);
  }

  /** Reads a secret of one line, and hides its file from sandboxes. No error shows any of it. */
  public static String readSecret(Path file) {
    List<String> lines =
        read(HostSecrets.add(file)).lines().filter(line -> !line.isBlank()).toList();
    if (lines.size() != 1) {
      throw new InputException(file + ": expected one line of text, found " + lines.size());
    }
    return lines.get(0);
  }

  /** Returns text without any byte-order mark at its start. */
  public static String withoutMark(String text) {
    return CharMatcher.is('\ufeff').trimLeadingFrom(text);
  }

  /** Reads the bytes of a file or a pipe. */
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

  /** Reads a stream that goes by a file's name in messages. */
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
