package dev.berth.eval.task;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.FakeTasks;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.fault.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PromptTemplateTest {
  @TempDir
  Path folder;

  private static String filled(String template, String instruction) {
    Task task = FakeTasks.yes(instruction);
    try (Environment environment = PromptTemplate.of(template).apply(task, task.open())) {
      return environment.instruction();
    }
  }

  private Path file(byte[] content) throws IOException {
    return Files.write(folder.resolve("mine.txt"), content);
  }

  /** The expected texts are those of Python's {@code str.format}. */
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      {instruction} {instruction}                 | Q Q
      {{{instruction}}}                           | {Q}
      {{instruction}} ${instruction}              | {instruction} $Q
      {instruction} {{"a": {{"b": 1}}}}           | Q {"a": {"b": 1}}
      """)
  void bracesFollowPython(String template, String expected) {
    assertThat(filled(template, "Q")).isEqualTo(expected);
  }

  @Test
  void theTextOfAFieldIsNeverExpanded() {
    String question = "{default_prompt} {{x}} $1 \\ }";

    assertThat(filled("<{instruction}>", question)).isEqualTo("<" + question + ">");
  }

  @Test
  void toolsAreListedWithAllTheirDescriptions() {
    assertThat(filled("{default_prompt}\n{tool_signatures_and_descriptions}", "Q"))
        .isEqualTo("Q\necho(text: string) -> string\n  Echoes.\n  text: any");
  }

  @ParameterizedTest
  @ValueSource(strings = {"instructoin", "Instruction", " instruction ", "instruction!r", "", "0"})
  void anUnknownFieldIsRefusedWithItsLineAndTheFieldsThatExist(String name) throws IOException {
    Path file = file(("\r\n{instruction}\r\n{" + name + "}").getBytes(UTF_8));

    assertThatThrownBy(() -> PromptTemplate.read(file).requireFits(FakeTasks.numbered(1)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file + ":3: unknown field {" + name + "}; the fields of fake are"
            + " {instruction}, {default_prompt}, {tool_signatures_and_descriptions};");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"a\": {\"b\": 1}}", "{instruction", "instruction}", "{\n}"})
  void aLoneBraceIsRefusedWithItsLine(String line) {
    assertThatThrownBy(() -> PromptTemplate.of("{instruction}\n" + line))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("the prompt template:2: this ")
        .hasMessageEndingWith("double it: {{ and }}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Do it.", "{tool_signatures_and_descriptions}", "{{instruction}}"})
  void aTemplateWithoutTheTaskIsRefused(String text) {
    assertThatThrownBy(() -> PromptTemplate.of(text).requireFits(FakeTasks.numbered(1)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("leaves out the task itself; add one of {instruction}, {default_");
  }

  @Test
  void aFileIsTheSameHoweverItWasSaved() throws IOException {
    for (byte[] saved : List.of(
        "\ufeff  Caf\u00e9\r\n\r\n{instruction}\r\n".getBytes(UTF_8),
        "\ufeff  Caf\u00e9\r\n\r\n{instruction}".getBytes(UTF_16LE),
        " \r  Caf\u00e9 \t\r \r{instruction} \r\r".getBytes(UTF_8))) {
      assertThat(PromptTemplate.read(file(saved)).text()).isEqualTo("  Caf\u00e9\n\n{instruction}");
    }
  }

  @Test
  void anEmptyHugeOrWronglyEncodedFileIsRefused() throws IOException {
    Path latin = file("Caf\u00e9 {instruction}".getBytes(ISO_8859_1));

    assertThatThrownBy(() -> PromptTemplate.read(latin)).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> PromptTemplate.of(" \n")).hasMessageContaining("is empty");
    assertThatThrownBy(() -> PromptTemplate.of("x".repeat(100_001)))
        .hasMessageContaining("limit of 100000 characters");
  }
}
