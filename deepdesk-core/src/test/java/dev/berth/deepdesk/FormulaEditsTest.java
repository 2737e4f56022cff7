package dev.berth.deepdesk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.berth.deepdesk.internal.desk.Bundled;
import dev.berth.deepdesk.internal.formula.function.Operation;
import dev.berth.deepdesk.internal.model.XlsxWriter;
import dev.berth.deepdesk.internal.scenario.Entry;
import dev.berth.deepdesk.internal.scenario.Situation;
import dev.berth.deepdesk.internal.sheet.Block;
import dev.berth.eval.score.Reward;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.poi.xssf.usermodel.XSSFName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Formulas and constants that are changed in the oracle's workbook are judged by what they do. */
@Tag("slow")
class FormulaEditsTest {
  private final Desk desk = Desk.SEVEN;

  private static Reward filled(String place, String formula) {
    return new Cells().fill(place, formula).score();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      LNG!B4:C5       | sumifs( sched_gwh , SCHED_TERMINAL , b$2 , Sched_GasDay , $a4 )
      LNG!B4:C5       | SUMIFS('Schedule'!$K$2:$K$81,Schedule!$E$2:$E$81,$A4,Schedule!$D$2:$D$81,B$2)
      LNG!B4:C5       | SUMIFS(Schedule!$K:$K,Schedule!$D:$D,B$2,Schedule!$E:$E,$A4)
      LNG!B4:C5       | SUMPRODUCT((Sched_Terminal=B$2)*(Sched_GasDay=$A4)*Sched_GWh)
      LNG!B4:C5       | SUMPRODUCT(--(Schedule!$D:$D=B$2),--(Schedule!$E:$E=$A4),Schedule!$K:$K)
      LNG!B4:C5       | SUMPRODUCT((Sched_Terminal=B$2)*(INT(Sched_GasDay)=$A4)*(Sched_Decision="include")*Sched_Volume)*MWhPerM3/1000
      LNG!B4:C5       | SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,">="&$A4,Sched_GasDay,"<"&$A4+1)
      LNG!B4          | SUM(SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,$A4,Sched_Decision,{"include","other"}))
      LNG!B4          | SUMIFS(INDIRECT("Schedule!K2:K81"),OFFSET(Schedule!D1,1,0,80),B$2,Sched_GasDay,$A4)
      LNG!J4:K6       | MEDIAN(0,_xlfn.XLOOKUP(J$2,Term_Code,Term_MaxSendout),(B4+R3-VLOOKUP(J$2,Terminals!$A$2:$F$9,4,FALSE))/CoverDays)
      LNG!B4:C5       | SUMPRODUCT((Schedule!$D$2:$D$1000=B$2)*(Schedule!$E$2:$E$1000=$A4)*Schedule!$K$2:$K$1000)
      LNG!B4:C5       | SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,TEXT($A4,"yyyy-mm-dd"))
      LNG!B4:C5       | SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,">="&TEXT($A4,"yyyy-mm-dd"),Sched_GasDay,"<="&$A4)
      LNG!A5:A6       | VALUE(TEXT(A4+1,"yyyy-mm-dd"))-TEXT(A4,"yyyy-mm-dd")+A4
      Schedule!K2:K5  | IF(_xlfn.SINGLE(Sched_Decision)="include",F2*MWhPerM3/1000,0)
      Schedule!J2:J5  | REPT("*",3)&FIXED(F2,1)
      LNG!R4:Y5       | B4-J4+R3
      LNG!J4:Q5       | LET(i,XMATCH(J$2,Term_Code),usable,R3+B4-INDEX(Term_Floor,i),MIN(INDEX(Term_MaxSendout,i),MAX(0,usable/CoverDays)))
      LNG!B4:C5       | SUM(_xlfn._xlws.FILTER(Sched_GWh,(Sched_Terminal=B$2)*(Sched_GasDay=$A4),0))
      LNG!B4          | SUMPRODUCT((LOWER(Sched_Terminal)="gate")*(Sched_GasDay=$A4)*Sched_GWh)
      Balance!E2:E15  | REDUCE(0,LNG!J4:Q4,LAMBDA(total,flow,total+flow))/GWhPerMcm
      LNG!A5:A17      | WindowStart+ROW()-4
      Schedule!K2:K81 | (G2="include")*F2*MWhPerM3/1000
      Schedule!K2:K9  | IF(Sched_Decision="include",Sched_Volume*MWhPerM3/1000,0)
      Schedule!K2:K81 | IFERROR(_xlfn.IFS(LOWER(TRIM(G2))="include",F2/1000*Assumptions!$B$3,TRUE,0),0)
      Balance!E2:E15  | SUM(LNG!J4:INDEX(LNG!J4:Q4,8))/Scratch!$A$2
      Balance!B16:M16 | SUBTOTAL(9,B2:B15)
      Balance!B18     | SUMPRODUCT(--(Sched_Decision="unresolved"))
      Assumptions!B3  | 27/4
      Terminals!D2:D9 | C2*5%
      Scratch!B1:B5   | NOW()+RAND()+[1]Other!A1
      """)
  void anEqualFormulaCostsNothing(String place, String formula) {
    Reward reward = filled(place, formula);

    assertThat(reward.findings()).isEmpty();
    assertThat(reward.value()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      HARDCODED_OUTPUT     | LNG!B4       | 123
      HARDCODED_OUTPUT     | LNG!B4       | A4*0+123
      HARDCODED_OUTPUT     | LNG!B4       | 0
      HARDCODED_OUTPUT     | LNG!B4       | Scratch!A1
      HARDCODED_OUTPUT     | LNG!B4       | IF(TRUE,123,SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,$A4))
      HARDCODED_OUTPUT     | LNG!B4       | SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,$A4)*1E-14
      HARDCODED_OUTPUT     | Schedule!K70 | 160000*MWhPerM3/1000
      HARDCODED_OUTPUT     | Balance!E9   | L9
      FORMULA_ALTERED      | LNG!B4       | SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,$A4)+5
      FORMULA_ALTERED      | LNG!E9       | SUMIFS(Schedule!K2:K45,Schedule!D2:D45,E$2,Schedule!E2:E45,$A9)
      FORMULA_ALTERED      | LNG!E9       | SUMIFS(Schedule!K2:K80,Schedule!D2:D80,E$2,Schedule!E2:E80,$A9)
      HARDCODED_OUTPUT     | LNG!E9       | SUMIFS(Schedule!K2:K5000,Schedule!D2:D6000,E$2,Schedule!E2:E6000,$A9)
      FORMULA_ALTERED      | LNG!E9       | SUMIFS(Sched_Volume,Sched_Terminal,E$2,Sched_GasDay,$A9)*MWhPerM3/1000
      FORMULA_ALTERED      | LNG!J4       | MIN(Terminals!F2,MAX(0,(R3+B4-Terminals!D2)/4))
      FORMULA_ALTERED      | LNG!J4       | MAX(0,(R3+B4-Terminals!D2)/CoverDays)
      FORMULA_ALTERED      | LNG!J4       | MIN(Terminals!F2,(R3+B4-Terminals!D2)/CoverDays)
      FORMULA_ALTERED      | LNG!J4       | MIN(500,MAX(0,(R3+B4-Terminals!D2)/CoverDays))
      FORMULA_ALTERED      | LNG!A4       | DATE(2026,6,19)
      FORMULA_ALTERED      | Schedule!K70 | IF(G70="include",F70*6.75/1000,0)
      FORMULA_ALTERED      | Schedule!K70 | IF(G70="exclude",0,F70*MWhPerM3/1000)
      FORMULA_ALTERED      | Schedule!L70 | IF(A70="","","OK")
      FORMULA_ALTERED      | Schedule!K44 | IF(AND(G44="include",F44>=30000),F44*MWhPerM3/1000,0)
      FORMULA_ALTERED      | Schedule!K70 | IF(H70="confirmed",F70*MWhPerM3/1000,0)
      FORMULA_ALTERED      | Schedule!K70 | IF(AND(G70="include",J70=""),F70*MWhPerM3/1000,0)
      FORMULA_ALTERED      | LNG!C4       | SUMIFS(Sched_GWh,Sched_Terminal,C$2,Sched_GasDay,"<="&$A4)
      FORMULA_ALTERED      | LNG!C17      | SUMIFS(Sched_GWh,Sched_Terminal,C$2,Sched_GasDay,">="&$A17)
      FORMULA_ALTERED      | Schedule!L9  | IF(A9="","",IF(COUNTIF(A2:A45,A9)>1,"DUPLICATE",IF(AND(G9="include",OR(COUNT(E9:F9)<2,COUNTIF(Term_Code,D9)=0)),"INCOMPLETE","OK")))
      FORMULA_ALTERED      | Balance!M2   | 0
      CONSTANT_CHANGED     | Balance!L2   | E2
      CONSTANT_CHANGED     | Assumptions!B3 | 6.75+(COUNTA(Sched_Id)>40)
      FORMULA_ALTERED      | LNG!J17      | ROUND({formula},0)
      LABEL_CHANGED        | Terminals!C2 | 1+1
      LABEL_CHANGED        | Balance!A18  | NOW()
      FORMULA_UNVERIFIABLE | Balance!M16  | NOW()
      INPUT_TYPE           | Schedule!J2  | NOW()
      INPUT_TYPE           | Schedule!J2  | 1/0
      """)
  void damageIsNamedAtItsOwnCellAndNotDownstream(String code, String place, String formula) {
    Reward reward = filled(place, formula);

    assertThat(Desk.harms(reward)).containsExactly(code + " at " + place);
    assertThat(reward.parts().get("integrity"))
        .isEqualTo(Set.of("LABEL_CHANGED", "INPUT_TYPE").contains(code) ? 7.5 : 0);
    assertThat(Desk.points(reward) == 30).isEqualTo(code.equals("HARDCODED_OUTPUT"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      uses NOSUCHFUNCTION | IFERROR(Scratch!A3,0)
      depends on chance   | 123+0*RAND()
      another file        | [1]Other!A1
      is circular         | R17
      is circular         | Scratch!A4
      cannot be parsed    | SUM(((
      computer's settings | SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,TEXT($A4,"dd/mm/yyyy"))
      calculation steps   | SUMPRODUCT(Scratch!B1:XFD2000*Scratch!B1:XFD2000)
      calculation steps   | LEN(REPT("x",2000000000))
      calculation steps   | COUNTIF(Sched_Evidence,"*?*?*?*?*?*?*?*?*?*?*?*?x")
      """)
  void anOutputThatCannotBeEvaluatedEarnsNoNumbersAndIsCapped(String cause, String formula) {
    Reward reward = filled("LNG!B4", formula);

    assertThat(Desk.harms(reward))
        .containsExactly("HARDCODED_OUTPUT at LNG!B4", "FORMULA_UNVERIFIABLE at LNG!B4");
    assertThat(reward.findings()).anyMatch(finding -> finding.message().contains(cause));
    assertThat(reward.parts()).containsEntry("numbers", 0.0);
    assertThat(Desk.points(reward)).isEqualTo(30);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Schedule!F2", "Schedule!K70", "LNG!Y17", "Balance!K2", "Balance!B18"})
  void whatCannotBeEvaluatedNeverBeatsTheSameCellLeftBroken(String place) {
    double unknown = Desk.points(filled(place, "NOSUCHFUNCTION({value})"));

    assertThat(unknown)
        .isLessThanOrEqualTo(Desk.points(filled(place, "#REF!")))
        .isLessThanOrEqualTo(Desk.points(new Cells().clear(place).score()));
  }

  @Test
  void aFormulaThatSpillsIsJudgedByEveryCellThatItFills() {
    String arrivals = "SUMIFS(Sched_GWh,Sched_Terminal,B2:I2,Sched_GasDay,A4:A17)";
    Reward throughAList = new Cells()
        .spill("Scratch!C1", "FILTER(Sched_GWh,(Sched_Terminal=LNG!B2)*(Sched_GasDay=LNG!A4),0)")
        .fill("LNG!B4", "SUM(_xlfn.ANCHORARRAY(Scratch!C1))")
        .score();

    assertThat(new Cells().spill("LNG!B4:I17", arrivals).score().findings()).isEmpty();
    assertThat(throughAList.findings()).isEmpty();
    assertThat(Desk.harms(new Cells().spill("LNG!R4:Y4", "R3:X3+B4:H4-J4:P4").score()))
        .containsExactly("HARDCODED_OUTPUT at LNG!Y4");
  }

  @Test
  void aRightValueThatIsPastedOnlyForTheSubmittedRowIsCaught() {
    Entry entry = desk.entry(Situation.CONFIRMED);
    String formula = "IF(A#=\"" + entry.id() + "\"," + entry.guess().volumeM3()
        + ",F#)*(G#=\"include\")*MWhPerM3/1000";

    assertThat(Desk.codes(
            filled("Schedule!K" + desk.rowOf(entry), formula.replace("#", "" + desk.rowOf(entry)))))
        .containsExactly("HARDCODED_OUTPUT");
  }

  static Stream<String> enormous() {
    return Stream.of(
        "1" + "+1".repeat(100_000),
        "1" + "+1".repeat(4000),
        "(".repeat(4000) + "1" + ")".repeat(4000),
        "-".repeat(8000) + "A4");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("enormous")
  void anEnormousFormulaIsUnverifiable(String formula) {
    assertThat(Desk.codes(filled("LNG!B4:I5", formula))).contains("FORMULA_UNVERIFIABLE");
  }

  @Test
  void workAndTextThatKeepDoublingAreStopped() {
    Reward reward = desk.score("04", desk.edited(workbook -> {
      workbook.createSheet("Scratch");
      Desk.cell(workbook, "Scratch!A1").setCellValue("x");
      for (int i = 1; i <= 60; i++) {
        XSSFName name = workbook.createName();
        name.setNameName("twice_" + i);
        name.setRefersToFormula(i == 1 ? "1" : "twice_" + (i - 1) + "+twice_" + (i - 1));
        Desk.cell(workbook, "Scratch!A" + (i + 1))
            .setCellFormula("SUBSTITUTE(A" + i + "&A" + i + ",\"x\",A" + i + ")");
      }
      Desk.cell(workbook, "LNG!B4").setCellFormula("twice_60");
      Desk.cell(workbook, "LNG!B5").setCellFormula("LEN(Scratch!A61)");
    }));

    assertThat(Desk.harms(reward))
        .containsExactly(
            "HARDCODED_OUTPUT at LNG!B4",
            "HARDCODED_OUTPUT at LNG!B5",
            "FORMULA_UNVERIFIABLE at LNG!B4");
  }

  /** To throw would leave the trial unscored, which an agent could prefer to its score. */
  @Test
  void noFormulaMakesTheScorerThrow() {
    Random random = new Random(1);
    List<String> functions =
        new ArrayList<>(Bundled.words(Operation.class, "functions.txt").values());
    functions.addAll(Collections.nCopies(6, "IF"));
    functions.addAll(
        List.of("INDEX", "INDEX", "INDIRECT", "INDIRECT", "ROW", "ROWS", "COLUMN", "OFFSET"));
    Set<String> codes = new HashSet<>();
    for (int round = 0; round < (Boolean.getBoolean("berth.sweep") ? 400 : 4); round++) {
      codes.addAll(Desk.codes(desk.score(
          "04",
          desk.edited(workbook -> Block.of("A2:J81")
              .on("Schedule")
              .forEach(place -> XlsxWriter.cell(workbook, place)
                  .setCellFormula(randomCall(functions, random, 2)))))));
    }
    assertThat(codes).contains("INPUT_TYPE", "ROW_UNKNOWN");
  }

  private static String randomCall(List<String> functions, Random random, int depth) {
    List<String> values = Splitter.on('|')
        .splitToList(
            "||LAMBDA(x,x)|LAMBDA(x,y,y)|x|0|-1|1E+300|0.5|TRUE|#N/A|''|'*'|'A1:'|'x'|{1,2;3,4}|{'a',TRUE}|Z1|Z:Z|90:90|Term_Code|Gone!A1|nameless"
                .replace('\'', '"'));
    List<String> operators = List.of("+", "&", "=", ":", "^", " ");
    StringJoiner call = new StringJoiner(
        ",",
        (random.nextInt(8) == 0 ? "_xlfn." : "") + functions.get(random.nextInt(functions.size()))
            + "(",
        ")");
    for (int count = random.nextInt(5); count > 0; count--) {
      String value = depth > 0 && random.nextInt(4) == 0
          ? randomCall(functions, random, depth - 1)
          : values.get(random.nextInt(values.size()));
      call.add(
          random.nextInt(10) == 0
              ? value + operators.get(random.nextInt(operators.size())) + "Z2"
              : value);
    }
    return call.toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"IF(,1,2)", "_xlfn.IF()", "_xlfn.INDIRECT()", "INDEX(,{1,2;3,4},0)"})
  void anArgumentThatIsLeftOutIsTheFormulasOwnAffair(String formula) {
    assertThat(Desk.codes(filled("Schedule!I2", formula))).contains("WEAK_EVIDENCE");
  }
}
