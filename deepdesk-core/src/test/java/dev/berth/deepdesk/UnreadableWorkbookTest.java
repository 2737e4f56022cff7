package dev.berth.deepdesk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.score.Reward;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A file that is no workbook earns 0, with the cause. The interop tests repeat this in a small
 * heap.
 */
class UnreadableWorkbookTest {
  private static final Desk DESK = Desk.SEVEN;

  private static byte[] withSchedule(UnaryOperator<String> edit) {
    return Zips.edit(DESK.oracleWorkbook(), Zips.SCHEDULE, edit);
  }

  private static Object[] row(String cause, Callable<byte[]> file) {
    return new Object[] {cause, file};
  }

  static Stream<Object[]> files() {
    byte[] good = DESK.oracleWorkbook();
    return Stream.of(
        row("is empty", () -> new byte[0]),
        row("it is no zip archive", () -> "cargo_id,decision\n".getBytes(UTF_8)),
        row("the file is cut short", () -> Arrays.copyOf(good, good.length / 2)),
        row(
            "does not match its checksum",
            () -> new String(good, ISO_8859_1)
                .replace("Zeebrugge", "Zeebrugga")
                .getBytes(ISO_8859_1)),
        row("old .xls format", () -> {
          try (HSSFWorkbook old = new HSSFWorkbook()) {
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            old.write(saved);
            return saved.toByteArray();
          }
        }),
        row(
            "OpenDocument",
            () -> Zips.zip(Map.of("mimetype", "application/vnd.oasis.opendocument.spreadsheet"))),
        row("a zip archive, but not an .xlsx", () -> Zips.zip(Map.of("notes.txt", "hello"))),
        row("larger than the limit of 10 MB", () -> Arrays.copyOf(good, (10 << 20) + 1)),
        row("100 MB when unzipped", () -> withSchedule(xml -> xml + " ".repeat(100 << 20))),
        row(
            "nested deeper than the limit of 64",
            () -> withSchedule(xml -> xml.replace("<sheetData>", "<a>".repeat(100_000)))),
        row(
            "nested deeper than the limit of 64 in xl/styles.xml",
            () -> Zips.edit(good, "xl/styles.xml", xml -> "<a>".repeat(100))),
        row(
            "larger than the limit of 1 MB",
            () -> withSchedule(xml -> xml + "<!--" + "x".repeat(3 << 20) + "-->")),
        row(
            "declares a document type",
            () -> withSchedule(xml -> "<!DOCTYPE a [<!ENTITY b \"c\">]><a>&b;</a>")),
        row("not well-formed", () -> withSchedule(xml -> xml.substring(0, 5000))),
        row(
            "Schedule!C2 holds \"many\"",
            () -> withSchedule(xml -> xml.replaceFirst("<v>3\\d{6}.0</v>", "<v>many</v>"))),
        row(
            "there is no cell \"A0\"",
            () -> withSchedule(xml -> xml.replace("r=\"A2\"", "r=\"A0\""))),
        row(
            "a string that the file lacks",
            () -> Zips.edit(good, "xl/sharedStrings.xml", xml -> "<sst/>")),
        row(
            "250,000 cells",
            () -> withSchedule(xml -> xml.replace(
                "</sheetData>",
                "<row><c><f t=\"array\" ref=\"A82:XFD999999\">1</f></c></row></sheetData>"))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void theFindingNamesTheCause(String cause, Callable<byte[]> file) throws Exception {
    Reward reward = DESK.score("04", file.call());

    assertThat(reward.value()).isZero();
    assertThat(reward.findings())
        .singleElement()
        .asString()
        .startsWith("UNREADABLE at updated.xlsx")
        .contains(cause);
  }

  @Test
  void aScratchSheetThatIsTooLargeToKeepIsHarmless() {
    String rows = ("<row>" + "<c><v>1</v></c>".repeat(100) + "</row>").repeat(3000);

    assertThat(DESK.score(
                "04",
                Zips.edit(
                    DESK.oracleWorkbook(),
                    Zips.README,
                    xml -> xml.replace("</sheetData>", rows + "</sheetData>")))
            .value())
        .isEqualTo(1);
  }

  /** Whatever is in a file, the scorer gives a reward: to throw would leave the trial unscored. */
  @Test
  void randomDamageNeverMakesTheScorerThrow() {
    Random random = new Random(1);
    List<String> junk = List.of(
        "",
        "-1",
        "0",
        "99999999999",
        "1e999",
        "NaN",
        "A1:XFD1048576",
        "XFE1",
        "shared",
        "array",
        "d",
        "s",
        "e",
        "#REF!",
        "../..",
        "rId1",
        "[",
        "Sched_Id");
    Pattern value = Pattern.compile("(?<=\\w=\")[^\"]*(?=\")|(?<=>)[^<>]+(?=</)");
    Map<String, String> good = Zips.parts(DESK.oracleWorkbook());
    List<String> names = List.copyOf(good.keySet());
    Set<Boolean> unreadable = new HashSet<>();
    for (int i = 0; i < (Boolean.getBoolean("berth.sweep") ? 3000 : 50); i++) {
      Map<String, String> parts = new LinkedHashMap<>(good);
      parts.compute(names.get(random.nextInt(names.size())), (name, xml) -> {
        int rarity = 1 + xml.length() / 100;
        return value
            .matcher(xml)
            .replaceAll(found -> Matcher.quoteReplacement(
                random.nextInt(rarity) == 0
                    ? junk.get(random.nextInt(junk.size()))
                    : found.group()));
      });
      unreadable.add(Desk.codes(DESK.score("04", Zips.zip(parts))).contains("UNREADABLE"));
    }
    assertThat(unreadable).containsExactlyInAnyOrder(true, false);
  }
}
