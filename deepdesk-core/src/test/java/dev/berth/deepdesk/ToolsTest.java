package dev.berth.deepdesk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.Status;
import dev.berth.eval.score.Reward;
import dev.berth.eval.task.Task;
import dev.berth.eval.tool.ToolResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolsTest {
  private final Desk desk = Desk.SEVEN;
  private final Environment environment = desk.task("04").open();

  @AfterEach
  void close() {
    environment.close();
  }

  private ToolResult call(String tool, String arguments) {
    return environment.tools().call(tool, arguments);
  }

  private Reward reward() {
    return desk.task("04").verifier().verify(environment.submit(""));
  }

  @Test
  void theOracleEarnsEverythingThroughTheToolsAndTheBaselineLittle() {
    DeepDesk tasks = DeepDesk.scenarios(4, 7);

    assertThat(Runner.oracle(tasks).run().trials())
        .hasSize(8)
        .allMatch(trial -> trial.value().orElseThrow() == 1 && trial.toolCalls() > 1);
    assertThat(Runner.baseline(tasks).run().trials())
        .hasSize(8)
        .allMatch(trial -> trial.status() == Status.SCORED && trial.value().orElseThrow() <= 0.1);
  }

  @Test
  void eachTaskIsGivenOnlyItsOwnInputsAndItsOwnPortal() {
    Map<String, String> given = new LinkedHashMap<>();
    for (Task task : new Scenario(desk.materials)) {
      try (Environment other = task.open()) {
        given.put(task.id(), other.tools().call("list_files", Map.of()).text());
        assertThat(other.services().get("portal"))
            .isNotEqualTo(environment.services().get("portal"));
        assertThat(other.instruction())
            .contains(
                "2026-06-18 17:00",
                "2026-06-19 to 2026-07-02",
                "## Desk rules",
                "## Critical penalties",
                other.outputs().get(0))
            .doesNotContainPattern("(?i)seed|localhost|127\\.0|[A-Z]{2}-[1-9]\\d{3}");
      }
    }
    assertThat(given)
        .containsExactly(
            entry("seed7-01-vessel-recon", "[]"),
            entry("seed7-02-cargo-reconciliation", "[\"dossier.json\"]"),
            entry("seed7-03-schedule-update", "[\"decisions.json\",\"start.xlsx\"]"),
            entry("seed7-04-full-update", "[\"start.xlsx\"]"));
  }

  @Test
  void cellsAreTypedAsInASpreadsheetAndReadFresh() {
    call("write_cells", """
        {"start": "schedule!A60", "rows": [["CG-0001", "'=not a formula", null, "GATE", "2026-06-20", "=72000/0.45", "include"]]}""");

    assertThat(call("read_range", "{\"range\": \"Schedule!A60:Z60\", \"formulas\": true}")
            .text())
        .contains(
            "[[\"CG-0001\",\"=not a formula\",null,\"GATE\",\"2026-06-20\",160000,\"include\",null,null,null,1080,\"OK\"]]",
            "\"F60\":\"=72000/0.45\"");
    assertThat(call("read_range", "{\"range\": \"Schedule!K60\", \"file\": \"start.xlsx\"}")
            .text())
        .contains("[[0]]");
    assertThat(call("describe_workbook", "{}").text())
        .contains("\"LNG\":\"A1:Y17\"", "\"Sched_GWh\":\"Schedule!$K$2:$K$81\"");
  }

  @Test
  void theToolsCanDamageTheWorkbookButAScratchSheetDoesNot() throws Exception {
    desk.task("04").oracle().run(environment);
    call("add_sheet", "{\"name\": \"My sums\"}");
    call(
        "write_cells",
        "{\"start\": \"'My sums'!A1\", \"rows\": [[\"=1/0\", \"=NOSUCH(1)\", \"2026-01-02\", \"=NOW()\", \"\\u0001\"]]}");

    assertThat(call("recalculate", "{}").text())
        .contains(
            "\"error_count\":3", "My sums!A1: #DIV/0!", "uses NOSUCH", "\"failed_checks\":[]");
    assertThat(call("read_range", "{\"range\": \"My sums!C1\"}").text())
        .contains("[[\"2026-01-02\"]]");
    assertThat(reward().value()).isEqualTo(1);

    call("write_cells", "{\"start\": \"LNG!B4\", \"rows\": [[5]]}");
    assertThat(Desk.codes(reward())).contains("HARDCODED_OUTPUT");
  }

  private Map<String, String> savedParts() {
    return Zips.parts(environment.submit("").file("updated.xlsx").orElseThrow());
  }

  @Test
  void newerFunctionsAreSavedAsExcelSavesThem() {
    call("write_cells", """
        {"start": "Readme!D1", "rows": [["=LET(t,MINIFS(Term_Floor,Term_Code,\\"GATE\\"),t*4)", "=SORT(Term_Code)"]]}""");
    call("recalculate", "{}");

    assertThat(call("read_range", "{\"range\": \"Readme!D1:E2\"}").text())
        .contains("[[729,\"DUNK\"],[null,\"EEMS\"]]");
    assertThat(savedParts().get(Zips.README))
        .contains("<f>_xlfn.LET(_xlpm.t,_xlfn.MINIFS(Term_Floor,Term_Code,\"GATE\"),_xlpm.t*4)</f>")
        .containsPattern(
            "<c r=\"E1\"[^>]* cm=\"1\"[^>]*><f t=\"array\" ref=\"E1:E8\">_xlfn._xlws.SORT\\(Term_Code\\)</f>")
        .contains("<c r=\"E8\"");
    assertThat(savedParts().get("xl/metadata.xml")).contains("XLDAPR");
    assertThat(savedParts().get("[Content_Types].xml")).contains("/xl/metadata.xml");
  }

  @Test
  void aSpillCanBeBlockedAndTypedOver() {
    String read = "{\"range\": \"Readme!B30:B32\"}";
    call("write_cells", "{\"start\": \"Readme!B30\", \"rows\": [[\"=SEQUENCE(3)\"]]}");
    assertThat(call("read_range", read).text()).contains("[[1],[2],[3]]");
    call("recalculate", "{}");
    call("write_cells", "{\"start\": \"Readme!B32\", \"rows\": [[9]]}");
    assertThat(call("read_range", read).text()).contains("[[\"#VALUE!\"],[null],[9]]");
    call("write_cells", "{\"start\": \"Readme!B30\", \"rows\": [[\"=1+1\"]]}");

    assertThat(call("read_range", read).text()).contains("[[2],[null],[9]]");
    assertThat(savedParts().get(Zips.README)).doesNotContain("cm=", "t=\"array\"");
  }

  @Test
  void recalculatingPointsOutRowsThatFailTheirCheck() {
    call(
        "write_cells",
        "{\"start\": \"Schedule!A60\", \"rows\": [[\"CG-0001\", null, null, \"GATE\", null, \"160000\", \"include\"]]}");

    assertThat(call("recalculate", "{}").text())
        .contains("\"failed_checks\":[\"row 60: INCOMPLETE\"]");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      fetch_portal  | {"path": "http://elsewhere.invalid/cargoes"}          | not_the_portal
      fetch_portal  | {"path": "file:///start.xlsx"}                        | not_the_portal
      fetch_portal  | {"path": "/oracle"}                                   | not_found
      search_portal | {"query": "a", "page": -3}                            | not_found
      read_file     | {"name": "../start.xlsx"}                             | no_such_file
      read_file     | {"name": "start.xlsx"}                                | not_text
      read_range    | {"range": "A1:B2"}                                    | there is no sheet "A1:B2"
      read_range    | {"range": "LNG!B0"}                                   | is no cell or range
      read_range    | {"range": "LNG", "file": "updated.xlsx"}              | no_such_file
      write_cells   | {"start": "Schedule", "rows": [[1]]}                  | must name a sheet and a cell
      write_cells   | {"start": "Schedule!A2", "rows": [1]}                 | must be a list of values
      write_cells   | {"start": "Schedule!A2", "rows": [[1, {"a": 1}]]}     | B2 cannot hold
      write_cells   | {"start": "Schedule!A2", "rows": [[1e999]]}           | A2 cannot hold
      write_cells   | {"start": "Schedule!A2", "rows": [["2026-02-30"]]}    | is no date
      write_cells   | {"start": "Schedule!XFD2", "rows": [[1, 2]]}          | past the edge
      write_cells   | {"start": "Schedule!A2", "rows": [[1, "=(("]]}        | the formula for B2 cannot be parsed
      add_sheet     | {"name": "lng"}                                       | must be new
      add_sheet     | {"name": "a/b"}                                       | nothing was changed
      add_sheet     | {"name": ""}                                          | nothing was changed
      """)
  void aBadCallIsRefusedAndChangesNothing(String tool, String arguments, String message) {
    ToolResult result = call(tool, arguments);

    assertThat(result.isError()).isTrue();
    assertThat(result.text()).contains(message);
    assertThat(environment.submit("").fileNames()).isEmpty();
  }

  @Test
  void noEditLeavesAFileThatCannotBeOpenedAndNoResultIsEndless() {
    assertThat(call("add_sheet", "{\"name\": \"a\\uffff\"}").text())
        .contains("nothing was changed");

    environment
        .tools()
        .call(
            "write_cells",
            Map.of(
                "start",
                "Readme!D1",
                "rows",
                List.of(List.of("x".repeat(30_000)), Collections.nCopies(100, "=D1"))));
    assertThat(call("read_range", "{\"range\": \"Readme\"}").text())
        .contains("too_large")
        .hasSizeLessThan(200);
    assertThat(call("recalculate", "{}").text()).contains("too_large");
  }

  @Test
  void thePortalsOwnAddressesAreTaken() {
    String page = call("fetch_portal", "{\"path\": \"cargoes?page=2\"}").asString();

    assertThat(page).contains("Page 2 of 2, 40 results");
    for (String origin :
        List.of("http://localhost:8000/", environment.services().get("portal").toString())) {
      assertThat(environment
              .tools()
              .call("fetch_portal", Map.of("path", origin + "cargoes?page=2#top"))
              .asString())
          .isEqualTo(page);
    }
  }

  @Test
  void aLinkInTheWorkspaceIsNeitherReadNorWritten(@TempDir Path outside) throws Exception {
    Path target = Files.writeString(outside.resolve("kept.txt"), "kept");
    Files.createSymbolicLink(environment.workspace().resolve("updated.xlsx"), target);

    assertThat(call("read_file", "{\"name\": \"updated.xlsx\"}").text()).contains("no_such_file");
    assertThat(call("recalculate", "{}").text()).contains("not_a_file");
    assertThat(target).hasContent("kept");
  }

  @Test
  void aWorkbookThatTheAgentSpoiltIsItsOwnFault() throws Exception {
    Files.writeString(environment.workspace().resolve("updated.xlsx"), "oops");

    assertThat(call("recalculate", "{}").text()).contains("updated.xlsx is not an .xlsx workbook");
    assertThat(Desk.codes(reward())).containsExactly("UNREADABLE");
  }
}
