package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeepDeskCommandsTest {
  @TempDir
  static Path desk;

  @BeforeAll
  static void generate() {
    assertThat(berth("deepdesk", "generate", "--seed", 7, "-o", desk).status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"01.json", "02.json", "03.xlsx", "04.xlsx"})
  void eachGeneratedOracleEarnsFullPoints(String file) {
    Shell.Outcome outcome = berth(
        "deepdesk",
        "score",
        "--seed",
        7,
        "--task",
        file.substring(0, 2),
        desk.resolve("oracle").resolve(file),
        "--json");

    assertThat(outcome.status()).isZero();
    assertThat(outcome.out())
        .contains("\"reward\": 1.0", "\"points\": 100.0", "\"findings\": []", "not comparable");
  }

  @Test
  void anUnreadableFileGetsPointsAndSoExitsWithZero(@TempDir Path folder) throws IOException {
    Path broken = Files.writeString(folder.resolve("updated.xlsx"), "no workbook");

    Shell.Outcome outcome = berth("deepdesk", "score", "--seed", 7, "--task", 4, broken);

    assertThat(outcome.status()).isZero();
    assertThat(outcome.out())
        .contains(
            "seed7-04-full-update: 0 of 100 points",
            "-100.00  UNREADABLE at ",
            "is not an .xlsx workbook");
  }

  @Test
  void aFolderBecomesARun(@TempDir Path run) {
    Shell.Outcome outcome = berth(
        "deepdesk",
        "score",
        "--seed",
        7,
        "--task",
        "03",
        desk.resolve("oracle"),
        "-o",
        run,
        "--json");

    assertThat(outcome.json().count("passed")).isEqualTo(2);
    assertThat(Run.open(run).trials())
        .extracting(Trial::taskId)
        .containsExactly("03.xlsx", "04.xlsx");
  }

  @Test
  void seedsChooseTheTasks() {
    assertThat(berth("list", "deepdesk", "--seed", "3,-9", "-i", "*-04-*").out())
        .isEqualTo("seed3-04-full-update\nseed-9-04-full-update\n");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      deepdesk score --task 04 DESK/start.xlsx            | is the workbook of seed 7, not of seed 1
      deepdesk score --task 02 DESK/oracle/02.json        | is an answer to seed 7, not to seed 1
      deepdesk score --seed 7 --task 02 DESK/oracle/01.json | is an answer to task 01, not to task 02
      deepdesk score --seed 7 --task 04 DESK/oracle/01.json | is an answer to task 01, not to task 04
      deepdesk score --seed 7 --task 01 DESK/oracle/04.xlsx | is a workbook or zip archive, but this task takes JSON
      deepdesk score --seed 7 --task 01 DESK/tasks/01-vessel-recon/instruction.md | task 01 takes a file like answer.json
      deepdesk score --task 04 DESK/absent.xlsx           | absent.xlsx: cannot be read: no such file
      deepdesk score --task 05 DESK/start.xlsx            | no task "05"; expected 01, 02, 03 or 04
      deepdesk score --task 04 DESK/start.xlsx -o DESK/r  | -o stores the run of a folder
      deepdesk generate --task 04 -o DESK                 | --handout and --task go together
      deepdesk generate --seed 8 -o DESK                  | exists with other content
      deepdesk generate --seed 7 --handout --task 4 -o DESK | is no part of this handout
      deepdesk generate --seed 7.5 -o DESK                | Invalid value for option '--seed'
      deepdesk portal --port 70000                        | port 70000: expected 1 to 65535
      run deepdesk --seed 2,2                             | seed 2 is given twice
      run deepdesk --tasks DESK                           | holds no package from berth harbor export deepdesk
      """)
  void badInputGetsOneMessage(String command, String message) {
    Shell.Outcome outcome = berth(Splitter.on(' ')
        .splitToStream(command)
        .map(word -> word.replace("DESK", desk.toString()))
        .toArray());

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message).hasLineCount(1);
  }

  @Test
  void theJShellExampleShowsAPastedValueBeingCaught() {
    Shell.Outcome outcome = berth("jshell", "examples/deepdesk.jsh");

    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out())
        .containsSubsequence(
            "100 of 100 points", "30 of 100 points", "-70.00  HARDCODED_OUTPUT at Balance!E2");
  }
}
