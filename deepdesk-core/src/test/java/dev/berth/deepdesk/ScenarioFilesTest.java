package dev.berth.deepdesk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.berth.deepdesk.internal.scenario.Facts;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Trial;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaEvaluator;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioFilesTest {
  private final Desk desk = Desk.SEVEN;

  @TempDir
  Path folder;

  private SortedMap<String, String> checksums(Path root) throws IOException {
    SortedMap<String, String> sums = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        sums.put(
            root.relativize(file).toString().replace('\\', '/'),
            Text.sha256(Files.readAllBytes(file)));
      }
    }
    return sums;
  }

  /** Users keep seeds. If this fails, the change needs a new generator version beside this one. */
  @Test
  void generatorVersionOneKeepsItsBytes() throws Exception {
    DeepDesk.scenario(4).write(folder);
    SortedMap<String, String> sums = checksums(folder);
    Function<String, String> of =
        names -> Text.sha256(Maps.filterKeys(sums, name -> name.matches(names)).toString())
            .substring(0, 16);

    assertThat(List.of(
            of.apply("portal/api/records/.*"),
            of.apply("(oracle|tasks)/.*\\.json"),
            of.apply(".*\\.xlsx")))
        .containsExactly("8ec3d473b7048b11", "e45c2169d8390f01", "65d9817404a84561");
  }

  /** Likewise for the hard level, with a salt and without. */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"04, '', f9ab908277e43c5c", "02, a salt that is long enough, 41706627790ca94f"})
  void hardGeneratorVersionOneKeepsItsBytes(String number, String salt, String checksum) {
    DeskTask task =
        (salt.isEmpty() ? DeepDesk.hard(7) : DeepDesk.hardFromSalt(salt, 7)).task(number);
    SortedMap<String, byte[]> files = new TreeMap<>(task.filesWithAnswer());
    // The pages' look and the instruction may change; the evidence and the answers may not.
    files.keySet().removeIf(name -> name.endsWith("instruction.md"));
    files.putAll(Maps.filterKeys(
        task.materials().portalFiles(),
        name -> name.matches("portal/(files/.*|api/records/.*|api/rules.*)")));

    assertThat(files).hasSizeGreaterThan(2000);
    assertThat(Text.sha256(Maps.transformValues(files, Text::sha256).toString()))
        .startsWith(checksum);
  }

  @Test
  void aHandoutHoldsNoAnswerAndNeverJoinsOtherFiles() throws Exception {
    desk.task("04").writeHandout(folder);
    SortedMap<String, String> written = checksums(folder);
    desk.task("04").writeHandout(folder);

    assertThat(written.keySet())
        .filteredOn(name -> !name.startsWith("portal/"))
        .containsExactly("instruction.md", "start.xlsx");
    assertThatThrownBy(() -> desk.task("01").writeHandout(folder))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("start.xlsx: is no part of this handout");
    assertThatThrownBy(() -> DeepDesk.scenario(8).write(folder))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("exists with other content");
    assertThat(checksums(folder)).isEqualTo(written);
  }

  @Test
  void theStartingWorkbookStoresWhatPoiCalculates() throws Exception {
    try (XSSFWorkbook workbook =
        new XSSFWorkbook(new ByteArrayInputStream(desk.startingWorkbook()))) {
      FormulaEvaluator poi = workbook.getCreationHelper().createFormulaEvaluator();
      List<Cell> formulas = Streams.stream(workbook)
          .flatMap(Streams::stream)
          .flatMap(Streams::stream)
          .filter(cell -> cell.getCellType() == CellType.FORMULA)
          .toList();

      assertThat(formulas).hasSize(615).allSatisfy(cell -> {
        if (cell.getCachedFormulaResultType() == CellType.NUMERIC) {
          assertThat(cell.getNumericCellValue())
              .isCloseTo(poi.evaluate(cell).getNumberValue(), within(1e-8));
        } else {
          assertThat(cell.getStringCellValue()).isEqualTo(poi.evaluate(cell).getStringValue());
        }
      });
      assertThat(workbook.getAllNames()).hasSize(20);
      assertThat(Desk.cell(workbook, "LNG!Q17").getCellFormula())
          .isEqualTo(
              "MIN(INDEX(Term_MaxSendout,MATCH(Q$2,Term_Code,0)),MAX(0,(Y16+I17-INDEX(Term_Floor,MATCH(Q$2,Term_Code,0)))/CoverDays))");
      assertThat(Desk.cell(workbook, "Balance!M16").getNumericCellValue())
          .isCloseTo(0, within(1e-7));
      assertThat(Desk.cell(workbook, "Balance!B18").getNumericCellValue()).isEqualTo(1);
    }
  }

  @Test
  void anotherSeedsWorkbookIsAnInputErrorButNoWayOutOfATrial() throws Exception {
    byte[] other = new Desk(8).oracleWorkbook();
    Path file = Files.write(folder.resolve("model.xlsx"), other);

    assertThatThrownBy(() -> desk.task("04").score(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("model.xlsx: is the workbook of seed 8, not of seed 7");
    assertThat(Desk.codes(desk.score("04", other))).contains("OTHER_SCENARIO");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "deepdesk-v1-0123456789abcdef"})
  void aLostOrGarbledFingerprintCostsNothing(String fingerprint) throws Exception {
    Map<String, String> parts = Maps.transformValues(
        Zips.parts(desk.oracleWorkbook()), xml -> xml.replace(Facts.fingerprint(7), fingerprint));

    assertThat(desk.task("04")
            .score(Files.write(folder.resolve("model.xlsx"), Zips.zip(parts)))
            .points())
        .isEqualTo(100);
  }

  @Test
  void aFolderIsScoredFileByFile() throws Exception {
    Path inbox = Files.createDirectories(folder.resolve("inbox/late")).getParent();
    Files.write(inbox.resolve("right.XLSX"), desk.oracleWorkbook());
    Files.write(inbox.resolve("late/idle.xlsx"), desk.startingWorkbook());
    Files.write(inbox.resolve("other seed.xlsx"), new Desk(8).oracleWorkbook());
    for (String name : List.of(
        "~$right.XLSX", ".~lock.right.XLSX#", "._right.XLSX", "empty.xlsx", "cover letter.pdf")) {
      Files.createFile(inbox.resolve(name));
    }

    Run run = desk.task("04").scoreFolder(inbox, inbox.resolve("run"));

    assertThat(run.trials())
        .extracting(Trial::taskId, Trial::value)
        .containsExactly(
            tuple("empty.xlsx", OptionalDouble.of(0)),
                tuple("late/idle.xlsx", OptionalDouble.of(0)),
            tuple("other seed.xlsx", OptionalDouble.empty()),
                tuple("right.XLSX", OptionalDouble.of(1)));
    assertThat(run.toString())
        .contains(
            "not comparable",
            "is the workbook of seed 8",
            "skipped: cover letter.pdf",
            "Points by file",
            "UNREADABLE");
    assertThat(desk.task("04").scoreFolder(inbox, inbox.resolve("run")).summary())
        .isEqualTo(run.summary());
    assertThatThrownBy(() -> DeepDesk.scenario(9).task("04").scoreFolder(inbox.resolve("late")))
        .hasMessageContaining("of seed 7, not of seed 9");
    assertThatThrownBy(
            () -> desk.task("04").scoreFolder(Files.createDirectory(folder.resolve("none"))))
        .hasMessageEndingWith("holds no workbook");
  }
}
