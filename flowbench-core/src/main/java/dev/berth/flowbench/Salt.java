package dev.berth.flowbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.value.AutoValue;
import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.HostSecrets;
import dev.berth.eval.io.Text;
import dev.berth.eval.io.TextFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * The secret from which a world is made. It is any Unicode text, never trimmed or normalised. No
 * method returns or prints it: only {@link #save} lets it out.
 *
 * <p>It is the first key of every hash that fills the tables, so it gives a new company with the
 * same tools, sizes and rates. The empty salt gives upstream's.
 */
@AutoValue
public abstract class Salt {
  static final String PUBLIC_ID = "public";

  Salt() {}

  abstract String text();

  /**
   * Wraps a salt. The empty one gives upstream's public world.
   *
   * @throws InputException if the text has an unpaired surrogate, which UTF-8 cannot hold
   */
  public static Salt of(String text) {
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw new InputException("the salt is not Unicode text: it has an unpaired surrogate");
    }
    HostSecrets.addSalt(text);
    return new AutoValue_Salt(text);
  }

  /**
   * Wraps a key that was derived from a salt. There are too many to note among the host's secrets.
   */
  static Salt derived(String key) {
    return new AutoValue_Salt(key);
  }

  /** Makes a new salt of 128 random bits, as 32 hex digits. */
  public static Salt random() {
    byte[] bits = new byte[16];
    new SecureRandom().nextBytes(bits);
    return of(HexFormat.of().formatHex(bits));
  }

  /**
   * Reads a file of one line. Its byte-order mark and line end are not part of the salt; spaces
   * are.
   *
   * @throws InputException if the file is unreadable, empty or has more lines
   */
  public static Salt read(Path file) {
    return of(TextFile.readSecret(file));
  }

  /**
   * Saves the salt in a new file that only its owner can read.
   *
   * @throws InputException if the file exists, since a salt that is lost cannot be made again
   */
  public void save(Path file) {
    if (text().isBlank() || CharMatcher.anyOf("\r\n\0\ufeff").matchesAnyOf(text())) {
      throw new InputException(file + ": only a salt that is one line of plain text can be saved");
    }
    try {
      Disk.create(file, (text() + "\n").getBytes(UTF_8), Disk.Access.OWNER_ONLY);
    } catch (IOException e) {
      throw Disk.unwritable(file, e);
    }
  }

  /**
   * Returns the name of this salt's world, which is safe to publish if the salt is hard to guess.
   */
  public String worldId() {
    return isEmpty() ? PUBLIC_ID : Text.sha256("flowbench-world|" + text()).substring(0, 16);
  }

  boolean hasOuterSpace() {
    return !Text.strip(text()).equals(text());
  }

  boolean isEmpty() {
    return text().isEmpty();
  }

  /** Upstream's hash of the keys, with a salt that is not empty as the first of them. */
  int hash(Object... keys) {
    StringBuilder salted = new StringBuilder(text());
    for (Object key : keys) {
      salted.append(salted.isEmpty() ? "" : "|").append(key);
    }
    return ByteBuffer.wrap(Hashing.sha256().hashString(salted, UTF_8).asBytes()).getInt(4)
        & Integer.MAX_VALUE;
  }

  /** Hashes the world's name, since the text's own hash would tell something of it. */
  @Override
  public final int hashCode() {
    return worldId().hashCode();
  }

  @Override
  public final String toString() {
    return "salt of world " + worldId();
  }
}
