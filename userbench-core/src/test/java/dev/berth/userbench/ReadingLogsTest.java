package dev.berth.userbench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.userbench.internal.transcript.Role;
import dev.berth.userbench.internal.transcript.Transcript;
import dev.berth.userbench.internal.transcript.Turn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingLogsTest {
  @TempDir
  Path folder;

  private int builds;

  private Built build(Path logs, boolean upstream) {
    CohortBuilder builder = new CohortBuilder().add("gh:x", logs).allPoints();
    return Built.by(
        upstream ? builder.upstreamReading() : builder, folder.resolve("out" + builds++));
  }

  private Path logs() {
    return folder.resolve("logs");
  }

  private static List<String> typed(String history) {
    return Transcript.parse(history).stream()
        .filter(turn -> turn.role() == Role.DEVELOPER)
        .map(Turn::text)
        .toList();
  }

  @Test
  void theFixtureUnderUpstreamsReading() {
    Built built = build(Fixtures.path("sessions"), true);

    assertThat(built.pointIds())
        .containsExactlyElementsOf(Stream.of(5, 11, 23, 25, 27)
            .map(index -> Fixtures.SESSION_ID + "#" + index)
            .toList());
    assertThat(typed(built.lastHistory()).get(0)).startsWith("Implement the following plan:");
    assertThat(built.messages())
        .containsExactly(
            "yes plz",
            "only run the fmt tests",
            "Unknown skill: reveiw",
            "el gráfico sigue mal 🌊 mira el eje Y",
            "Stop hook printed a warning, is that ours?");
    assertThat(Built.history(built.tasks().get(0))).isEqualTo("""
        > DEVELOPER

        Implement the following plan:

        # Round tide heights

        1. Round to one decimal.

        > AGENT

        I will look at the formatter.

        > TOOL

        tool_use Read
        id: toolu_01
        ```json
        {
          "file_path": "/home/<USER>/tidepool/fmt.py"
        }
        ```

        > TOOL

        tool_result
        id: toolu_01
        ```
        def height(m):
            return str(m)
        ```

        > AGENT

        Heights now have one decimal. Shall I add a test?""");
    assertThat(built.report().leftOut()).isEqualTo(Map.of("broken lines", 1));
    assertThat(built.report().toString()).contains(".jsonl:56)", "no guarantee");
  }

  @Test
  void theFixtureUnderTheCorrectedReading() {
    Built built = build(Fixtures.path("sessions"), false);

    assertThat(built.messages())
        .containsExactly(
            "yes plz",
            "only run the fmt tests",
            "no, those fixtures are still needed",
            "why is -0.04 shown as -0.0?",
            "el gráfico sigue mal 🌊 mira el eje Y",
            "Stop hook printed a warning, is that ours?");
    assertThat(typed(built.lastHistory())).hasSize(6).contains("also check the csv export");
    assertThat(built.lastHistory())
        .doesNotContain("No response requested", "API Error", "ide_opened_file");
    assertThat(built.tasks())
        .allSatisfy(task ->
            assertThat(Built.history(task)).doesNotContain(Built.gold(task).text("real")));
    assertThat(UserBench.load(built.folder()).warnings()).isEmpty();
  }

  @Test
  void theWordsOfARejectionAreTakenOnceAndOnlyFromARejection() {
    String rejection =
        "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. an edit). To tell you how to proceed, the user said:\nuse tabs";
    Map<String, Object> result =
        Map.of("type", "tool_result", "is_error", true, "content", rejection);
    new ClaudeLog("s", 0)
        .user("go")
        .agent("Editing.")
        .user(List.of(result))
        .user(List.of(result))
        .agent("Reading.")
        .user(List.of(Map.of(
            "type",
            "tool_result",
            "is_error",
            true,
            "content",
            "grep:\n" + rejection.replace("tabs", "x"))))
        .user("<system-reminder>note</system-reminder>\n<ide_selection>a</ide_selection> thanks")
        .writeIn(logs());

    assertThat(build(logs(), false).messages()).containsExactly("use tabs", "thanks");
  }

  @Test
  void theReasonForARejectionIsThePersonsUnlessAButtonGaveIt() {
    String opening =
        "The tool use was rejected. The user provided the following reason for the rejection:";
    ClaudeLog log = new ClaudeLog("s", 0).agent("Installing.");
    for (String reason :
        List.of("User chose to stay in plan mode and continue planning", " use pnpm,\nnot npm")) {
      log.user(List.of(
          Map.of("type", "tool_result", "is_error", true, "content", opening + " " + reason)));
    }

    Built built = build(log.writeIn(logs()), false);

    assertThat(built.messages()).containsExactly("use pnpm,\nnot npm");
    assertThat(built.lastHistory()).endsWith(opening + "\n```");
  }

  @Test
  void upstreamRelabelsAnAgentsTurnThatStartsLikeTheHarness() {
    new ClaudeLog("s", 0)
        .agent("Tool loaded, now searching.")
        .user("too early")
        .agent("<task-notification>")
        .agent("Caveat: a")
        .agent("test")
        .user("go on")
        .writeIn(logs());

    Built upstream = build(logs(), true);

    assertThat(upstream.pointIds()).containsExactly("s#5");
    assertThat(Transcript.parse(upstream.lastHistory()))
        .extracting(Turn::role)
        .containsExactly(Role.SYSTEM, Role.DEVELOPER, Role.METADATA, Role.AGENT, Role.AGENT);
    assertThat(build(logs(), false).pointIds()).containsExactly("s#1", "s#5");
  }

  // The expected text is that of Python's bytes.decode("utf-8", "replace").
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void badBytesAreReplacedAndTheirLineIsKept(boolean upstream) throws IOException {
    String log = new ClaudeLog("s", 0).agent("BAD").user("kept").text();
    Path file = Files.write(
        folder.resolve("log"),
        log.replace("BAD", "a\351b\355\240\200c\300\200d\346\227e").getBytes(ISO_8859_1));

    assertThat(build(file, upstream).lastHistory())
        .isEqualTo("> AGENT\n\na?b???c??d?e".replace('?', '\ufffd'));
  }

  // The expected text is that of Python's json.dumps(json.loads(arguments), indent=2).
  @Test
  void aToolsInputIsReadAsPythonReadsIt() {
    String arguments = "{'a':1,'b':[-0.0,-0,5e-324,1e-323,1e400,NaN,-Infinity],'a':3}";
    Packs.write(
        logs().resolve("a"),
        codex("\"cli\"").replaceFirst("\\{..cmd.*env..:\\{}}", arguments.replace("'", "\\\\\"")));

    assertThat(build(logs(), true).lastHistory()).contains("""
        {
          "a": 3,
          "b": [
            -0.0,
            0,
            5e-324,
            1e-323,
            Infinity,
            NaN,
            -Infinity
          ]
        }
        """);
  }

  @Test
  void aDenseFieldCostsItsLineOnlyIfItIsNeeded() {
    String dense = "[" + "{},".repeat(1_000_000) + "{}]";
    new ClaudeLog("s", 0)
        .agent("a")
        .line("{\"type\":\"user\",\"toolUseResult\":" + dense
            + ",\"message\":{\"content\":\"kept\"}}")
        .line("{\"type\":\"user\",\"message\":{\"content\":" + dense + "}}")
        .writeIn(logs());

    Built built = build(logs(), false);

    assertThat(built.messages()).containsExactly("kept");
    assertThat(built.report().leftOut()).isEqualTo(Map.of("broken lines", 1));
  }

  @Test
  void dataClawLosesGeneratedPromptsAndAnEditorsContext() {
    Packs.write(logs().resolve("conversations.jsonl"), """
        {"session_id":"a","messages":[{"role":"assistant","content":"Hi."},{"role":"user","content":"Implement the following plan: a"},{"role":"user","content":"Unknown skill: b"},{"role":"user","content":"<ide_selection>c</ide_selection>"},{"role":"user","content":"<ide_opened_file>d</ide_opened_file>\\nfix this\\n<system-reminder>e</system-reminder>"}]}
        """);

    assertThat(build(logs(), false).messages()).containsExactly("fix this");
    assertThat(build(logs(), true).pointIds()).containsExactly("a#1", "a#2");
  }

  @ParameterizedTest
  @CsvSource({"messages, content", "turns, text"})
  void anExportsRolesAreReadInAnyCaseAndAnUnknownOneIsReported(String list, String text) {
    Packs.write(logs().resolve("export.jsonl"), """
        {"session_id":"a","LIST":[{"role":"Assistant","TEXT":"Hi."},{"role":" USER ","TEXT":"fix this"},{"role":"human","TEXT":"and this"}]}
        """.replace("LIST", list).replace("TEXT", text));

    assertThat(build(logs(), false).messages()).containsExactly("fix this");
    assertThat(new CohortBuilder()
            .add(logs())
            .allPoints()
            .build(logs().resolveSibling("out"))
            .warnings())
        .singleElement()
        .asString()
        .contains("the unknown role \"human\"");
  }

  @Test
  void aRecordThatIsWrittenAgainIsOneTurn() {
    Map<String, Object> prompt =
        Map.of("type", "user", "uuid", "u1", "message", Map.of("content", "go on"));
    new ClaudeLog("s", 0)
        .agent("a")
        .record(prompt)
        .record(prompt)
        .agent("b")
        .user("go on")
        .writeIn(logs());

    assertThat(build(logs(), false).pointIds()).containsExactly("s#1", "s#3");
    assertThat(build(logs(), true).pointIds()).containsExactly("s#1", "s#2", "s#4");
  }

  private static String codex(String source) {
    return """
        {"timestamp":"2026-03-01T00:00:00Z","type":"session_meta","payload":{"id":"C0DEC0DE-0000-4000-8000-000000000000","source":%s}}
        {"type":"response_item","payload":{"type":"message","role":"developer","content":[{"type":"input_text","text":"rules"}]}}
        {"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"# AGENTS.md instructions for /a"}]}}
        {"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"<environment_context>a"}]}}
        {"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"list"}]}}
        {"type":"event_msg","payload":{"type":"user_message","message":"list"}}
        {"type":"response_item","payload":{"type":"function_call","name":"sh","call_id":"c1","arguments":"{\\"cmd\\":[\\"ls\\"],\\"wait\\":1e-7,\\"env\\":{}}"}}
        {"type":"response_item","payload":{"type":"function_call_output","call_id":"c1","output":"a"}}
        {"type":"response_item","payload":{"type":"custom_tool_call","name":"patch","call_id":"c2","input":"*** Begin"}}
        {"type":"event_msg","payload":{"type":"agent_message","message":"One file."}}
        {"type":"response_item","payload":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"One file."}]}}
        {"type":"compacted","payload":{"replacement_history":[{"type":"message","role":"user","content":"list"}]}}
        {"type":"session_meta","payload":{"id":"parent"}}
        {"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"# Files mentioned by the user:\\n## a\\n## My request for Codex:\\nopen it"}]}}
        {"type":"event_msg","payload":{"type":"user_message","message":"# Files mentioned by the user:\\n## a\\n## My request for Codex:\\nopen it"}}
        """.formatted(source);
  }

  @Test
  void codexUnderBothReadings() {
    Packs.write(logs().resolve("any-name.txt"), codex("\"cli\""));
    String call = """
        > DEVELOPER

        list

        > TOOL

        tool_use sh
        id: c1
        ```json
        {
          "cmd": [
            "ls"
          ],
          "wait": 1e-07,
          "env": {}
        }
        ```

        > TOOL

        tool_result
        id: c1
        ```
        a
        ```

        """;

    Built upstream = build(logs(), true);
    Built corrected = build(logs(), false);

    assertThat(upstream.pointIds()).containsExactly("c0dec0de-0000-4000-8000-000000000000#5");
    assertThat(upstream.lastHistory())
        .isEqualTo(
            "> SYSTEM\n\n# AGENTS.md instructions for /a\n\n" + call + "> AGENT\n\nOne file.");
    assertThat(corrected.messages()).containsExactly("open it");
    assertThat(corrected.lastHistory())
        .isEqualTo(call
            + "> TOOL\n\ntool_use patch\nid: c2\n```json\n*** Begin\n```\n\n> AGENT\n\nOne file.");
  }

  @Test
  void codexWithoutEventsFallsBackOnItsMessages() {
    Packs.write(logs().resolve("a.jsonl"), codex("\"vscode\"").replaceAll(".*event_msg.*\n", ""));

    assertThat(build(logs(), false).messages()).containsExactly("open it");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"exec\"", "{\"subagent\": \"review\"}"})
  void codexRunByAMachineIsNotAPersons(String source) {
    Packs.write(logs().resolve("a.jsonl"), codex(source));

    assertThatThrownBy(() -> build(logs(), false))
        .hasMessageContaining("1  sessions run by a script or by another agent");
    assertThat(build(logs(), true).tasks()).hasSize(1);
  }

  @Test
  void dataClawWithAnExpansionThatAnotherSessionGivesAway() {
    Packs.write(logs().resolve("conversations.jsonl"), """
        {"session_id":"a","messages":[{"role":"user","content":" hi "},{"role":"assistant","content":"Looking.","tool_uses":[{"tool":"Read","input":{"p":"é"},"output":{"text":"x"}},{"tool":"Bash","input":"ls"}]},{"role":"user","content":"Review  the diff."},{"role":"user","content":"<user_query> ok </user_query><rules>r</rules>"}]}
        {"session_id":"b","messages":[{"role":"user","content":"<command-name>/review</command-name>"},{"role":"user","content":"Review the\\ndiff."},{"role":"assistant","content":"Fine."}]}
        {"session_id":"a:subagents","messages":[{"role":"assistant","content":"x"},{"role":"user","content":"not a person"}]}
        """);

    Built built = build(logs(), false);

    assertThat(built.messages()).containsExactly("ok");
    assertThat(built.lastHistory())
        .isEqualTo(String.join(
            "\n\n",
            "> DEVELOPER",
            "hi",
            "> AGENT",
            "Looking.",
            "> TOOL",
            "tool_use Read\n```json\n{\n  \"p\": \"é\"\n}\n```",
            "> TOOL",
            "tool_result Read\n```\nx\n```",
            "> TOOL",
            "tool_use Bash\n```json\nls\n```",
            "> SYSTEM",
            "Review  the diff."));
  }

  @Test
  void upstreamsCleanSessionsNameTheirDevelopers() {
    Packs.write(logs().resolve("clean_sessions.jsonl"), """
        {"session_id":"repo|2026-01-21-CAEE2B80-2ac4-4a86-a98a-71a2ecaa6303","user":"dc:dc_000","turns":[{"role":"user","text":"a"},{"role":"assistant","text":"b"},{"role":"user","text":"c"}]}
        """);

    Built built = Built.by(new CohortBuilder().add(logs()).allPoints(), folder.resolve("out"));

    assertThat(built.tasks()).containsExactly(folder.resolve("out/dc_000__4b92ddba"));
  }

  @Test
  void entireCheckpointsGiveEachSessionOnceWithAllItsParts() {
    String whole = ClaudeLog.chat("REDACTED", 0, 4).text();
    int secondLine = whole.indexOf('\n') + 1;
    checkpoint("aa/1/0", "one", ClaudeLog.chat("REDACTED", 0, 2).text());
    Path split = checkpoint("aa/2/0", "one", whole.substring(0, secondLine - 1));
    Packs.write(split.resolve("full.jsonl.001"), whole.substring(secondLine, secondLine + 30));
    Packs.write(split.resolve("full.jsonl.002"), whole.substring(secondLine + 30));
    Packs.write(
        split.resolve("transcript.jsonl"), ClaudeLog.chat("derived", 0, 3).text());
    checkpoint(
        "bb/1/0", "two", new ClaudeLog("REDACTED", 99).agent("a").user("b").text());
    checkpoint("cc/1/0", "three", "{\n  \"sessionId\": \"gemini\",\n  \"messages\": []\n}\n");

    Built built = build(logs(), false);

    assertThat(built.pointIds()).containsExactly("one#2", "one#4", "one#6", "two#1");
    assertThat(built.report().leftOut())
        .isEqualTo(Map.of(
            "copies of a session, with the same id",
            1,
            "files that are not Claude Code, Codex or DataClaw logs",
            1));
  }

  private Path checkpoint(String place, String sessionId, String log) {
    Packs.write(
        logs().resolve(place).resolve("metadata.json"), "{\"session_id\": \"" + sessionId + "\"}");
    return Packs.write(logs().resolve(place).resolve("full.jsonl"), log).getParent();
  }

  @Test
  void brokenLinesAreCountedAndSpoilNoOther() throws IOException {
    ClaudeLog log = new ClaudeLog("s", 0)
        .line("\0\0\0")
        .agent("a")
        .line("")
        .line("{\"type\":\"user\",\"message\":{\"content\":\"lost\"}}}extra")
        .line("[".repeat(10_000))
        .line("{\"type\":\"user\",\"message\":7,\"timestamp\":[]}")
        .line("BAD")
        .user("kept");
    Files.createDirectories(logs());
    Files.write(logs().resolve("s.jsonl"), log.text().replace("BAD", "\377").getBytes(ISO_8859_1));

    Built built = build(logs(), false);

    assertThat(built.messages()).containsExactly("kept");
    assertThat(built.report().leftOut()).isEqualTo(Map.of("broken lines", 4));
  }

  @Test
  void aLogOfManyBatchesKeepsItsOrderAndADamagedEndLosesOnlyItself() throws IOException {
    ClaudeLog log = new ClaudeLog("s", 0).agent("a");
    List<String> prompts = IntStream.range(0, 20).mapToObj(n -> "prompt " + n).toList();
    prompts.forEach(prompt -> log.line("x".repeat(100_000)).user(prompt));
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(log.text().getBytes(UTF_8));
    }
    Files.write(
        Files.createDirectories(logs()).resolve("s.gz"),
        Arrays.copyOf(packed.toByteArray(), packed.size() - 4));

    Built built = build(logs(), false);

    assertThat(built.messages()).isEqualTo(prompts);
    assertThat(built.report().leftOut())
        .isEqualTo(Map.of("broken lines", 20, "ends of damaged gzip files", 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "gzip"})
  void aLogAsWindowsOrAnArchiveKeepsIt(String form) throws IOException {
    String text =
        "\ufeff" + new ClaudeLog("s", 0).agent("é").user("語").text().replace("\n", "\r\n");
    Path file = Files.createDirectories(logs()).resolve("s");
    try (OutputStream raw = Files.newOutputStream(file);
        OutputStream out = form.equals("gzip") ? new GZIPOutputStream(raw) : raw) {
      out.write(text.getBytes(form.equals("gzip") ? UTF_8 : Charset.forName(form)));
    }

    Built built = build(file, false);

    assertThat(built.messages()).containsExactly("語");
    assertThat(built.lastHistory()).isEqualTo("> AGENT\n\né");
    assertThat(built.report().leftOut()).isEmpty();
  }
}
