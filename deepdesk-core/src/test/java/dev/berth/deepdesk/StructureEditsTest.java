package dev.berth.deepdesk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Lists;
import dev.berth.deepdesk.internal.desk.Delivery;
import dev.berth.deepdesk.internal.model.XlsxWriter;
import dev.berth.deepdesk.internal.scenario.Situation;
import dev.berth.deepdesk.internal.sheet.Block;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFName;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Edits to the oracle's rows, names, rules and file. Those by other editors are in the interop
 * tests.
 */
@Tag("slow")
class StructureEditsTest {
  private final Desk desk = Desk.SEVEN;
  private final int included = desk.rowOf(desk.entry(Situation.CONFIRMED));

  private Reward score(Consumer<XSSFWorkbook> edit) {
    return desk.score("04", desk.edited(edit));
  }

  private static void assertHarmless(Reward reward) {
    assertThat(reward.findings()).isEmpty();
    assertThat(reward.value()).isEqualTo(1);
  }

  private static void setSpan(XSSFWorkbook workbook, int lastRow) {
    workbook.getAllNames().stream()
        .filter(name -> name.getNameName().startsWith("Sched_"))
        .forEach(name ->
            name.setRefersToFormula(name.getRefersToFormula().replace("$81", "$" + lastRow)));
  }

  @Test
  void lookAndOrderCostNothing() {
    assertHarmless(score(workbook -> {
      workbook.setSheetOrder("Balance", 0);
      workbook.getSheet("Schedule").setColumnWidth(3, 9000);
      Desk.cell(workbook, "LNG!B4").setCellStyle(workbook.createCellStyle());
      Desk.cell(workbook, "Schedule!N5").setCellValue("checked");
      workbook.removeSheetAt(workbook.getSheetIndex("Readme"));
    }));
    List<Map<String, Object>> spaced = new ArrayList<>();
    Lists.reverse(desk.items()).forEach(item -> spaced.addAll(List.of(Map.of("note", " "), item)));
    assertHarmless(desk.score("04", spaced));
  }

  @Test
  void aCargoBelowTheTableIsPointedOut() {
    Reward reward = score(workbook -> Desk.cell(workbook, "Schedule!A90").setCellValue("CG-1234"));

    assertThat(reward.parts()).containsEntry("integrity", 7.5);
    assertThat(reward.findings())
        .singleElement()
        .asString()
        .contains("ROW_OUTSIDE_TABLE", "A90", "rows 2 to 81");
  }

  @Test
  void storedValuesAreNeverRead() {
    assertHarmless(desk.score(
        "04",
        Zips.edit(
            desk.oracleWorkbook(),
            Zips.LNG,
            xml -> xml.replaceAll("</f><v>[^<]*</v>", "</f><v>forged</v>"))));

    String rightValues = Zips.parts(desk.oracleWorkbook()).get(Zips.LNG);
    assertThat(desk.score("04", Zips.edit(desk.startingWorkbook(), Zips.LNG, xml -> rightValues))
            .parts())
        .containsEntry("numbers", 0.0);
  }

  @Test
  void sharedAndArrayFormulasAreFormulas() {
    assertHarmless(desk.score(
        "04",
        Zips.edit(
            desk.oracleWorkbook(),
            Zips.LNG,
            xml -> xml.replaceFirst(
                    "<f>(SUMIFS[^<]*)</f>", "<f t=\"shared\" ref=\"B4:I17\" si=\"0\">$1</f>")
                .replaceAll("<f>SUMIFS[^<]*</f>", "<f t=\"shared\" si=\"0\"/>"))));
    assertHarmless(score(workbook -> {
      Block.of("B4:I17")
          .on("LNG")
          .forEach(place -> XlsxWriter.cell(workbook, place).removeFormula());
      workbook
          .getSheet("LNG")
          .setArrayFormula(
              "SUMIFS(Sched_GWh,Sched_Terminal,B2:I2,Sched_GasDay,A4:A17)",
              CellRangeAddress.valueOf("B4:I17"));
    }));
    assertHarmless(score(workbook -> workbook
        .getSheet("LNG")
        .setArrayFormula(
            "SUM(IF((Sched_Terminal=B2)*(Sched_GasDay=A4),Sched_GWh))",
            CellRangeAddress.valueOf("B4"))));
  }

  @Test
  void inputsMayBeFormulas() {
    Delivery right = desk.entry(Situation.CONFIRMED).ruling().delivery().orElseThrow();
    assertHarmless(score(workbook -> {
      Desk.cell(workbook, "Schedule!F" + included)
          .setCellFormula(Math.round(right.volumeM3() * 0.45) + "/0.45");
      Desk.cell(workbook, "Schedule!E" + included)
          .setCellFormula("DATE(" + right.gasDay().toString().replace('-', ',') + ")");
      Desk.cell(workbook, "Schedule!G" + included).setCellValue("Include");
    }));
  }

  @ParameterizedTest
  @ValueSource(ints = {41, 60, 95})
  void theScheduleMayGrowOrShrink(int lastRow) {
    Consumer<XSSFWorkbook> resize = workbook -> {
      setSpan(workbook, lastRow);
      for (int row = 82; row <= lastRow; row++) {
        for (String column : List.of("K", "L")) {
          Desk.cell(workbook, "Schedule!" + column + row)
              .setCellFormula(Desk.cell(workbook, "Schedule!" + column + 81)
                  .getCellFormula()
                  .replace("81", "" + row));
        }
      }
    };

    assertHarmless(score(resize));
    assertThat(Desk.codes(score(
            resize.andThen(workbook -> Desk.cell(workbook, "LNG!J17").setCellFormula("J16")))))
        .contains("FORMULA_ALTERED");
  }

  @Test
  void aNameThatStopsShortIsBlamedOnceAndNotAtEachFormula() {
    Reward shortened = new Cells()
        .replace("xl/workbook.xml", "Terminals!$D$2:$D$9", "Terminals!$D$2:$D$8")
        .score();

    assertThat(Desk.harms(shortened))
        .containsExactly("HARDCODED_OUTPUT at Term_Floor", "NAME_BROKEN at Term_Floor");
  }

  @ParameterizedTest
  @CsvSource({
    "4, -1",
    "Assumptions!B5, -1",
    "Assumptions!$B$6, -1",
    "RAND(), -1",
    "CoverDays, -1",
    "4, 4"
  })
  void aNameMustStandForItsOwnCellsOnEverySheet(String definition, int scope) {
    Reward reward = score(workbook -> {
      XSSFName name = workbook.getName("CoverDays");
      if (scope >= 0) {
        name = workbook.createName();
        name.setSheetIndex(scope);
        name.setNameName("CoverDays");
      }
      name.setRefersToFormula(definition);
    });

    assertThat(Desk.harms(reward))
        .contains("NAME_BROKEN at CoverDays")
        .allMatch(harm -> harm.endsWith("at CoverDays") || harm.startsWith("HARDCODED"));
    assertThat(reward.parts()).containsEntry("integrity", 0.0);
  }

  @ParameterizedTest
  @CsvSource({
    "LNG!B4, HARDCODED_OUTPUT, 30",
    "LNG!Y17, HARDCODED_OUTPUT, 30",
    "Schedule!K81, HARDCODED_OUTPUT, 30",
    "Balance!E16, HARDCODED_OUTPUT, 30",
    "Balance!K2, FORMULA_ALTERED, 90",
    "LNG!R3, FORMULA_ALTERED, 90",
    "LNG!A5, FORMULA_ALTERED, 90"
  })
  void aFormulaPastedAsItsRightValueIsCaught(String place, String code, double points) {
    Reward reward = score(workbook -> Desk.cell(workbook, place).removeFormula());

    assertThat(reward.findings())
        .extracting(Finding::code, Finding::place)
        .containsExactly(tuple(code, place));
    assertThat(Desk.points(reward)).isEqualTo(points);
  }

  @ParameterizedTest
  @CsvSource({
    "Assumptions!B3, CONSTANT_CHANGED",
    "Terminals!A2, CONSTANT_CHANGED",
    "Balance!B2, CONSTANT_CHANGED",
    "Balance!L15, CONSTANT_CHANGED",
    "LNG!C2, CONSTANT_CHANGED",
    "Terminals!C9, LABEL_CHANGED",
    "Schedule!J1, LABEL_CHANGED"
  })
  void aChangedConstantIsCaught(String place, String code) {
    assertThat(Desk.harms(new Cells().set(place, 7).score()))
        .filteredOn(harm -> !harm.startsWith("HARDCODED"))
        .containsExactly(code + " at " + place);
  }

  @Test
  void energyFromAnUnresolvedRowIsCritical() {
    int row = desk.rowOf(desk.entry(Situation.DOUBLE_BOOKING));
    Reward reward = score(workbook -> {
      Desk.cell(workbook, "Schedule!F" + row).setCellValue(160_000);
      Desk.cell(workbook, "Schedule!K" + row)
          .setCellFormula("IF(G" + row + "<>\"exclude\",F" + row + "*MWhPerM3/1000,0)");
    });

    assertThat(Desk.codes(reward))
        .containsExactlyInAnyOrder("FORMULA_ALTERED", "UNRESOLVED_IN_BALANCE");
    assertThat(Desk.points(reward)).isEqualTo(60);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"E | TEXT(#,\"yyyy-mm-dd\")", "E | #+0.25", "F | \"#\"", "G | \"# \"", "D | \" #\""})
  void anInputThatTheModelWouldMissIsStillReadAsMeant(String column, String formula) {
    Reward reward = score(workbook -> {
      XSSFCell cell = Desk.cell(workbook, "Schedule!" + column + included);
      cell.setCellFormula(formula.replace(
          "#",
          cell.getCellType() == CellType.STRING
              ? cell.getStringCellValue()
              : "" + Math.round(cell.getNumericCellValue())));
    });

    assertThat(reward.parts()).containsEntry("decisions", 40.0).containsEntry("integrity", 7.5);
    assertThat(reward.findings())
        .extracting(Finding::code, Finding::place)
        .contains(tuple("INPUT_TYPE", "Schedule!" + column + included));
  }
}
