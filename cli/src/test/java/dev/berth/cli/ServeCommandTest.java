package dev.berth.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ServeCommandTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      flowbench -l 1 --host 0.0.0.0       | listening on 0.0.0.0 needs a token
      flowbench -l 1 --port 70000         | --port: the port must be from 0 to 65535
      flowbench -l 1 --max-sessions 0     | --max-sessions: the sessions must be from 1
      flowbench -l 1 --idle-timeout 0     | --idle-timeout: the idle time must be
      flowbench --split dev               | --split: expected
      flowbench --split train -l 1        | the client chooses them by seed
      deepdesk --split train --seed 1     | the client chooses them by seed
      userbench --split train             | userbench has no train split
      """)
  void badFlagsAreRefusedBeforeItListens(String flags, String cause) {
    Shell.Outcome outcome = Shell.berth((Object[]) ("serve " + flags).split(" "));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(cause);
  }

  @Test
  void aTokenMayHaveSpacesAroundItButNoSignThatAnAddressCannotHold(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("token"), " abcdefgh12345678 \r\n");
    // The token is checked before the sessions are.
    Object[] command = {"serve", "flowbench", "-l", 1, "--token-file", file, "--max-sessions", 0};

    assertThat(Shell.berth(command).err()).contains("--max-sessions: ");
    Files.writeString(file, "abcdefgh/12345678+==");
    assertThat(Shell.berth(command).err())
        .contains(file + ": a token must be")
        .doesNotContain("abcdefgh");
  }
}
