package dev.berth.deepdesk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.collect.Maps;
import dev.berth.deepdesk.internal.scenario.Facts;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.JsonSyntaxException;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.Trial;
import dev.berth.eval.task.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A file of another seed, task or format gets no score, unless an agent hands it in. */
@Tag("slow")
class OperatorSlipsTest {
  private static final Desk DESK = Desk.SEVEN;

  @TempDir
  Path folder;

  private static byte[] right(Desk desk, String task) {
    return desk.materials.rightAnswer(desk.task(task).kind());
  }

  private static byte[] json(Object value) {
    return Json.write(value).getBytes(UTF_8);
  }

  private static byte[] bare(String task, String key) throws JsonSyntaxException {
    return json(((Map<?, ?>) Json.parse(new String(right(DESK, task), UTF_8))).get(key));
  }

  private static byte[] oldWorkbook() throws IOException {
    try (HSSFWorkbook old = new HSSFWorkbook()) {
      ByteArrayOutputStream saved = new ByteArrayOutputStream();
      old.write(saved);
      return saved.toByteArray();
    }
  }

  static Stream<Arguments> slips() throws Exception {
    Desk eight = new Desk(8);
    byte[] unmarked = Zips.zip(Maps.transformValues(
        Zips.parts(eight.oracleWorkbook()), xml -> xml.replace(Facts.fingerprint(8), "")));
    List<Map<String, Object>> poor = eight.items();
    poor.forEach(item -> item.putAll(Map.of("decision", "exclude", "evidence", List.of())));
    poor.subList(0, 30).forEach(item -> item.put("cargo_id", "unknown"));
    byte[] ods = Zips.zip(Map.of("mimetype", "application/vnd.oasis.opendocument.spreadsheet"));
    String ofEight = "is an answer to seed 8, not to seed 7";
    String ofAnother = "seems to be an answer to another scenario, not to seed 7";
    return Stream.of(
        arguments("01", "a.json", right(eight, "01"), ofEight),
        arguments("02", "a.json", right(eight, "02"), ofEight),
        arguments("02", "a.json", json(poor), ofEight),
        arguments("02", "a.json", json(eight.items().subList(0, 2)), ofAnother),
        arguments("02", "a.json", right(new Desk(-123_456_789), "02"), ofAnother),
        arguments("04", "a.xlsx", unmarked, ofEight),
        arguments("04", "a.xlsx", DESK.workbookOf(eight.items()), ofEight),
        arguments("03", "a.xlsx", eight.oracleWorkbook(), "is the workbook of seed 8"),
        arguments("02", "a.json", right(DESK, "01"), "is an answer to task 01, not to task 02"),
        arguments("02", "a.json", bare("01", "cargoes"), "is an answer to task 01, not to task 02"),
        arguments("01", "a.json", right(DESK, "02"), "is an answer to task 02, not to task 01"),
        arguments(
            "01", "a.json", bare("02", "decisions"), "is an answer to task 02, not to task 01"),
        arguments("04", "a.xlsx", right(DESK, "02"), "is an answer to task 02, not to task 04"),
        arguments("01", "a.json", DESK.oracleWorkbook(), "is a workbook or zip archive"),
        arguments("04", "a.xls", oldWorkbook(), "is in the old .xls format"),
        arguments("04", "a.xlsx", oldWorkbook(), "is in the old .xls format"),
        arguments("04", "a.ods", ods, "is in the OpenDocument format"),
        arguments(
            "04",
            "a.numbers",
            Zips.zip(Map.of("Index/Document.iwa", "")),
            "is a zip archive, but not an .xlsx workbook; task 04 takes"));
  }

  @ParameterizedTest(name = "{0} {1} {3}")
  @MethodSource("slips")
  void aSlipIsRefusedAloneUnscoredInAFolderAndCountedInATrial(
      String number, String name, byte[] content, String cause) throws IOException {
    DeskTask task = DESK.task(number);
    Path file = Files.write(folder.resolve(name), content);

    assertThatThrownBy(() -> task.score(file))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file + ": " + cause);
    assertThatThrownBy(() -> task.scoreFolder(folder)).hasMessageStartingWith(name + ": " + cause);

    Files.write(folder.resolve(task.kind().outputFile()), right(DESK, number));
    List<Trial> trials = task.scoreFolder(folder).trials();
    assertThat(trials)
        .extracting(Trial::value)
        .containsExactly(OptionalDouble.empty(), OptionalDouble.of(1));
    assertThat(trials.get(0).error().orElseThrow()).contains(cause);

    Run forged = Runner.of(
            new Scenario(DESK.materials).select(Selection.all().include(task.id())),
            "forger",
            environment -> {
              Files.write(environment.workspace().resolve(task.kind().outputFile()), content);
              return "";
            })
        .run();
    assertThat(forged.summary().overall().scored()).isEqualTo(1);
    assertThat(forged.summary().overall().passed()).isZero();
  }

  static Stream<Arguments> badAnswers() {
    List<Map<String, Object>> padded = DESK.items();
    IntStream.range(1000, 1400).forEach(n -> padded.add(Map.of("cargo_id", "CG-" + n)));
    return Stream.of(
        arguments("01", json(List.of())),
        arguments("01", "{\"cargoes\": [".getBytes(UTF_8)),
        arguments("01", json(List.of(Map.of("cargo_id", "CG-0001"), Map.of("cargo_id", "Aurora")))),
        arguments("01", json(Map.of("cargoes", padded))),
        arguments("02", json(padded)),
        arguments("02", json(Map.of("cargoes", DESK.items()))),
        arguments("04", "not a workbook".getBytes(UTF_8)));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("badAnswers")
  void aBadAnswerToTheRightTaskIsStillScored(String number, byte[] content) throws IOException {
    DeskTask task = DESK.task(number);
    Path file = Files.write(folder.resolve(task.kind().outputFile()), content);

    assertThat(task.score(file).points()).isLessThanOrEqualTo(20);
  }

  @Test
  void aFewRightRowsAreNoSlip() throws IOException {
    Path file = Files.write(folder.resolve("a.json"), json(DESK.items().subList(0, 1)));

    // One entry in 40 of the 20 points for evidence.
    assertThat(DESK.task("02").score(file).points()).isEqualTo(0.5);
  }

  @Test
  void whatWasHandedOutIsNoAnswerUnlessNothingElseCameBack() throws IOException {
    for (String number : List.of("02", "04")) {
      DeskTask task = DESK.task(number);
      Path inbox = folder.resolve(number);
      task.writeHandout(inbox.resolve("done"));
      task.writeHandout(inbox.resolve("idle"));
      Files.write(inbox.resolve("done").resolve(task.kind().outputFile()), right(DESK, number));

      assertThat(task.scoreFolder(inbox).trials())
          .extracting(trial -> trial.taskId().substring(0, 4), Trial::value)
          .containsExactly(
              tuple("done", OptionalDouble.of(1)), tuple("idle", OptionalDouble.of(0)));
    }
  }
}
