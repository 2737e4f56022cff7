package dev.berth.flowbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Json;
import dev.berth.flowbench.internal.question.Cell;
import dev.berth.flowbench.internal.question.Contradictions;
import dev.berth.flowbench.internal.question.Family;
import dev.berth.flowbench.internal.question.Questions;
import dev.berth.flowbench.internal.question.TaskRecord;
import dev.berth.flowbench.internal.question.Vocabulary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rewordings and translations here are model-written. */
class ContradictionsTest {
  private static final Cell CELL = new Cell("EU", "B", 202601, 202603);

  // One for all of a test's records, as for a file's.
  private final Contradictions contradictions = new Contradictions();

  @TempDir
  Path folder;

  private FlowBench load(String id, Family family, String instruction) throws IOException {
    TaskRecord record = new TaskRecord(id, family, CELL, instruction);
    return FlowBench.load(
        Files.writeString(folder.resolve("t.jsonl"), Json.write(record.toJson("public"))));
  }

  @Test
  void everyEditOfOneFieldOfAPublicTaskIsFound() {
    assertEveryEditIsFound(SplitFile.read(UpstreamData.file("test.jsonl")));
  }

  @Test
  void everyEditOfOneFieldOfAGeneratedTaskIsFound() {
    Salt salt = Salt.of("demo");
    assertEveryEditIsFound(Generator.generate(salt, World.of(salt), 10));
  }

  private void assertEveryEditIsFound(Split split) {
    for (TaskRecord task : split.records()) {
      for (Family family : Family.values()) {
        assertFound(
            new TaskRecord("q", family, task.cell(), task.instruction()), family != task.family());
      }
      for (Cell cell : withOneFieldSet(task.cell())) {
        boolean changesTheQuestion = task.family() == Family.CURRENCY_LOOKUP
            ? !cell.region().equals(task.cell().region())
            : !cell.equals(task.cell());
        assertFound(
            new TaskRecord("q", task.family(), cell, task.instruction()), changesTheQuestion);
      }
    }
  }

  private void assertFound(TaskRecord record, boolean expected) {
    assertThat(contradictions.in(record).isPresent()).as("%s", record).isEqualTo(expected);
  }

  private static List<Cell> withOneFieldSet(Cell cell) {
    List<Cell> cells = new ArrayList<>();
    for (String region : Vocabulary.REGIONS) {
      cells.add(new Cell(region, cell.category(), cell.monthStart(), cell.monthEnd()));
    }
    for (String category : Vocabulary.CATEGORIES) {
      cells.add(new Cell(cell.region(), category, cell.monthStart(), cell.monthEnd()));
    }
    for (int month : Vocabulary.MONTHS) {
      cells.add(new Cell(cell.region(), cell.category(), month, cell.monthEnd()));
      cells.add(new Cell(cell.region(), cell.category(), cell.monthStart(), month));
    }
    return cells;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "How many?",
        "May I have the count for the first quarter of 2026?",
        "Wie viele im Januar, Feb. und März 2026?",
        "A manager wants the live orders of Europe in category B, January to March 2026. Count them.",
        "Count category B's orders in EU (not NA or APAC) during Q1 2026.",
        "Count EU orders of category B in 202601, 202602 and 202603.",
        "Count EU orders of category B in January, February and March 2026.",
        "Count EU orders of category B between January and March 2026.",
        "Count EU orders of category B after 2025-12 and before 2026-04.",
        "Count EU orders of category B from 202601 to 202604, exclusive.",
        "Count EU orders of category B from 2026-01-01 to 2026-03-31.",
        "Count EU orders of category B in the three months from 202601.",
        "The data cover 202601-202606. Count EU orders of category B in 202601-202603.",
        "In the category a clerk calls B, count the EU orders. Give the count.",
        "Wie viele Bestellungen gab es in der Region EU, Kategorie B, von 202601 bis 202603?",
        "Eu quero o total de pedidos na Europa, na categoria B, de janeiro a março de 2026.",
        "Combien de commandes en Europe pour la catégorie B ? C'est de 202601 à 202603.",
        "EU地区类别B在202601至202603期间有多少订单？"
      })
  void aRewordedOrTranslatedInstructionLoads(String instruction) throws IOException {
    assertThat(load("depth2_order_count_t0", Family.ORDER_COUNT, instruction)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      Count the orders of NA.                  | "region" is EU, but the instruction names NA; correct one of them
      Count the orders of Latin America.       | "region" is EU, but the instruction names LATAM
      APAC地区有多少订单？                     | "region" is EU, but the instruction names APAC
      Wie viele in Kategorie C?                | "category" is B, but the instruction names C
      类别D有多少订单？                        | "category" is B, but the instruction names D
      Count those of 2026-01 to 2026-04.       | are 202601 and 202603, but the instruction names 202601, 202604
      Count those of February to March 2026.   | are 202601 and 202603, but the instruction names 202602, 202603
      Wie viele von 202602 bis 202605?         | are 202601 and 202603, but the instruction names 202602, 202605
      Count those of month 202606.             | are 202601 and 202603, but the instruction names 202606
      How many? Give the three-letter code.    | is an exact integer, but the instruction asks for an exact code
      """)
  void anInstructionInOtherWordsIsHeldToWhatItStates(String instruction, String cause) {
    assertThatThrownBy(() -> load("q", Family.ORDER_COUNT, instruction))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(folder.resolve("t.jsonl") + ":1: ")
        .hasMessageContaining(cause);
  }

  @Test
  void theIdShowsTheFamilyOfATranslatedTask() {
    assertThatThrownBy(() ->
            load("depth2_order_count_t0", Family.UNIQUE_CUSTOMER_COUNT, "Wie viele Bestellungen?"))
        .hasMessageContaining("\"family\" is unique_customer_count, but the id names order_count");
  }

  @Test
  void aConstantThatThePlansDoNotFollowIsRefused() {
    String edited = Questions.of(Family.DELAY_SLA_BURDEN, CELL).replace("24 hours", "48 hours");

    assertThatThrownBy(() -> load("q", Family.DELAY_SLA_BURDEN, edited))
        .hasMessageContaining("with the numbers [24, 120], but the instruction states [48, 120]");
  }
}
