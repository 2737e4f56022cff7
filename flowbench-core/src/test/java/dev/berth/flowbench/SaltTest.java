package dev.berth.flowbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.eval.fault.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaltTest {
  @TempDir
  Path folder;

  @Test
  void aSaltIsNeverTrimmedOrNormalised() {
    assertThat(Stream.of("é", "e\u0301", " é", "É").map(text -> Salt.of(text).worldId()))
        .doesNotHaveDuplicates();
    assertThatThrownBy(() -> Salt.of("a\ud83e"))
        .hasMessage("the salt is not Unicode text: it has an unpaired surrogate");
  }

  @ParameterizedTest
  @ValueSource(strings = {" sél", " sél\n", " sél\r\n\r\n", "\ufeff sél\r\n"})
  void aFilesMarkAndLineEndsAreNotPartOfIt(String content) throws IOException {
    assertThat(Salt.read(Files.writeString(folder.resolve("salt"), content)))
        .isEqualTo(Salt.of(" sél"));
  }

  @Test
  void aFileOfSeveralLinesIsRefusedWithoutShowingThem() throws IOException {
    Path file = Files.writeString(folder.resolve("salt"), "one\ntwo\n");

    assertThatThrownBy(() -> Salt.read(file))
        .hasMessage(file + ": expected one line of text, found 2");
  }

  @Test
  void aNewSaltIsSavedPrivatelyAndNeverReplaced() throws IOException {
    Path file = folder.resolve("new.salt");
    Salt salt = Salt.random();
    salt.save(file);

    assertThatThrownBy(() -> Salt.random().save(file)).isInstanceOf(InputException.class);
    assertThat(Salt.read(file)).isEqualTo(salt).isNotEqualTo(Salt.random());
    assertThat(Files.readString(file)).matches("[0-9a-f]{32}\n");
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }
}
