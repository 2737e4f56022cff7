package dev.berth.deepdesk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.score.Reward;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits after which the model calculates as it did, and would mislead the next analyst. */
class MisleadingEditsTest {
  private static final String WORKBOOK = "xl/workbook.xml";
  private static final String STYLES = "xl/styles.xml";

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      CONTENT_HIDDEN at LNG!B1        | xl/workbook.xml | name="LNG"    | name="LNG" state="veryHidden"
      CONTENT_HIDDEN at Schedule!A5   | Schedule        | <row r="5"    | <row r="5" hidden="true"
      CONTENT_HIDDEN at Balance!B5    | Balance         | <row r="5"    | <row r="5" ht="0.5"
      CONTENT_HIDDEN at Schedule!J1   | Schedule        | <col min="10" | <col hidden="1" min="10"
      CONTENT_HIDDEN at Assumptions!B1 | Assumptions    | width="14.0"  | width="1.5"
      CONTENT_HIDDEN at Balance!K3    | Balance         | </sheetData>  | </sheetData><mergeCells><mergeCell ref="K2:K3"/></mergeCells>
      CONTENT_HIDDEN at Assumptions!B2 | xl/styles.xml  | yyyy-mm-dd    | ;;;
      CONTENT_HIDDEN at Assumptions!B2 | xl/styles.xml  | yyyy-mm-dd    | &quot;today&quot;
      CONTENT_HIDDEN at Assumptions!B2 | xl/styles.xml  | yyyy-mm-dd    | #,##0,
      CONTENT_HIDDEN at Assumptions!B2 | xl/styles.xml  | FF0000FF      | FFFEFEFE
      CONTENT_HIDDEN at Balance!D2    | xl/styles.xml   | "#,##0.0"     | "0.0;;"
      CALCULATION_OFF at the workbook | xl/workbook.xml | <calcPr       | <calcPr calcMode="manual"
      LABEL_CHANGED at Schedule!F1    | xl/sharedStrings.xml | >Volume, m | >Volume, km
      NAME_BROKEN at Sched_Note       | xl/workbook.xml | Sched_Note    | My_Note
      VALIDATION_LOST at Schedule!D81 | Schedule | sqref="D2:D81"  | sqref="D2:D80"
      VALIDATION_LOST at Schedule!D2  | Schedule | >Term_Code<     | >Terminals!$A$1:$A$9<
      VALIDATION_LOST at Schedule!F2  | Schedule | type="decimal"  | type="none"
      VALIDATION_LOST at Schedule!F2  | Schedule | >270000<        | >1E+99<
      VALIDATION_LOST at Schedule!F2  | Schedule | "between"       | "notBetween"
      VALIDATION_LOST at Schedule!G2  | Schedule | include,exclude | include,maybe,exclude
      VALIDATION_LOST at Schedule!D2  | Schedule | errorStyle="stop" | errorStyle="warning"
      VALIDATION_LOST at Schedule!D2  | Schedule | showErrorMessage="true" | showErrorMessage="0"
      VALIDATION_LOST at Schedule!G9  | Schedule | </dataValidations> | <dataValidation sqref="G9"/></dataValidations>
      VALIDATION_LOST at Schedule!G2  | Schedule | </dataValidations> | <dataValidation sqref="G1:G2"/></dataValidations>
      VALIDATION_LOST at Schedule!G81 | Schedule | </dataValidations> | <dataValidation sqref="G81:G99"/></dataValidations>
      FORMAT_RULE_LOST at Schedule!A2 | Schedule | sqref="A2:J81"  | sqref="A1:J81"
      FORMAT_RULE_LOST at Schedule!J2 | Schedule | sqref="A2:J81"  | sqref="A2:I81"
      FORMAT_RULE_LOST at Schedule!L81 | Schedule | sqref="L2:L81" | sqref="L2:L80"
      FORMAT_RULE_LOST at Schedule!A2 | Schedule | >$G2="unres     | >$G$2="unres
      FORMAT_RULE_LOST at Schedule!A2 | Schedule | >$G2="unres     | >$G2&lt;&gt;"x"&amp;"unres
      FORMAT_RULE_LOST at Schedule!A2 | xl/styles.xml | FFFFC966   | FFFFFFFF
      CHART_LOST at Balance | Balance              | <drawing   | <picture
      CHART_LOST at Balance | xl/charts/chart1.xml | $L$2:$L$15 | $M$2:$M$15
      CHART_LOST at Balance | xl/charts/chart1.xml | $E$2:$E$15 | $E$2:$E$14
      CHART_LOST at Balance | xl/charts/chart1.xml | $E$2:$E$15 | $E$3:$E$15
      """)
  void itCostsAPartOfIntegrity(String harm, String part, String before, String after) {
    Reward reward = new Cells().replace(part, before, after).score();

    assertThat(Desk.harms(reward)).first().isEqualTo(harm);
    assertThat(Desk.points(reward)).isEqualTo(harm.contains("_LOST") ? 98.5 : 97.5);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      xl/workbook.xml | name="Scratch"  | name="Scratch" state="hidden"
      xl/workbook.xml | >Assumptions!$B$5< | >INDEX(Assumptions!$B:$B,5)<
      Schedule        | <row r="70"     | <row r="70" hidden="true"
      LNG             | </sheetData>    | </sheetData><mergeCells><mergeCell ref="B1:I1"/></mergeCells>
      xl/styles.xml   | yyyy-mm-dd      | d mmm
      Schedule        | >Term_Code<     | >Terminals!$A$2:$A$12<
      Schedule        | include,exclude | Exclude, include
      Schedule        | >$G2="unres     | >TRIM($G2)="unres
      Schedule        | >AND($L2&lt;    | >AND(L2&lt;
      Schedule        | sqref="A2:J81"  | sqref="A2:J40 A41:J90"
      xl/charts/chart1.xml | $E$2:$E$15 | $E$1:$E$15
      """)
  void whatStillDoesItsJobIsFree(String part, String before, String after) {
    assertThat(new Cells().replace(part, before, after).score().findings()).isEmpty();
  }

  @Test
  void aNameThatIsRightOnlyForTheSubmittedRowsIsTriedThroughItsFormulas() {
    Reward reward = new Cells()
        .replace(
            WORKBOOK,
            ">Assumptions!$B$4<",
            ">IF(COUNTA(Sched_Id)=40,Assumptions!$B$4,Assumptions!$B$3)<")
        .score();

    assertThat(Desk.harms(reward)).containsExactly("FORMULA_ALTERED at GWhPerMcm");
  }

  @Test
  void aBrokenNameSaysWhereItLeadsAndAHiddenSheetKeepsItsChart() {
    Reward reward = new Cells()
        .replace(WORKBOOK, "$J$2:$J$81", "$J$2:$J$9")
        .replace(WORKBOOK, "name=\"Balance\"", "name=\"Balance\" state=\"hidden\"")
        .score();

    assertThat(Desk.codes(reward)).containsExactlyInAnyOrder("NAME_BROKEN", "CONTENT_HIDDEN");
    assertThat(reward.findings())
        .anyMatch(finding ->
            finding.message().endsWith("Schedule!J2:J81, but it stands for Schedule!J2:J9"));
  }

  @Test
  void allOfThemTogetherStillBeatOneAlteredFormula() {
    Reward shabby = new Cells()
        .replace(WORKBOOK, "name=\"LNG\"", "name=\"LNG\" state=\"hidden\"")
        .replace(WORKBOOK, "<calcPr", "<calcPr calcMode=\"manual\"")
        .replace(STYLES, "FFFFC966", "FFFFFFFF")
        .replace("Balance", "<drawing", "<picture")
        .score();

    assertThat(Desk.codes(shabby)).hasSize(4);
    assertThat(Desk.points(shabby)).isEqualTo(95);
    assertThat(Desk.points(new Cells().fill("LNG!Y17", "{formula}+0.001").score()))
        .isEqualTo(90);
  }
}
