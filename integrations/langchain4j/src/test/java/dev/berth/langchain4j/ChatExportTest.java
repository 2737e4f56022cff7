package dev.berth.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.agent.Substrate;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import dev.berth.eval.report.ChatExport;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An exported transcript is the last request that the server got, and its reply. */
class ChatExportTest {
  private final Server server = new Server();

  @TempDir
  Path folder;

  @AfterEach
  void stop() {
    server.close();
  }

  private Run run(String substrate) {
    ChatAgent agent = ChatAgent.of("openai/m", server.options()).withSystemPrompt("Be brief.");
    Runner.of(new Sums(1), "llm", agent).substrate(Substrate.named(substrate)).run(folder);
    return Run.open(folder);
  }

  private static Fields exported(ChatExport export) throws IOException {
    StringWriter out = new StringWriter();
    export.writeTo(out);
    return Fields.parse("the export", out.toString());
  }

  /** Calls with no ids, so that Berth numbers them. */
  private static String calls(String text, String tool, String... arguments) {
    return Format.json(
        "{'choices':[{'message':{'role':'assistant','content':%s,'tool_calls':[%s]},'finish_reason':'tool_calls'}]}",
        text,
        Format.each(
            arguments,
            one -> Format.json(
                    "{'type':'function','function':{'name':%s,'arguments':%s}}",
                    tool, one.replace('\'', '"'))
                .replace("\\\"", "\\u0022")));
  }

  private void assertIsWhatTheServerGot(Run run) throws IOException {
    Fields sent = server.last().json();
    List<Object> expected = new ArrayList<>((List<?>) sent.value("messages"));
    expected.add(Map.of("role", "assistant", "content", "42"));

    assertThat(exported(ChatExport.of(run).forOpenAi(true)).asMap())
        .isEqualTo(Map.of("messages", expected, "tools", sent.value("tools")));
  }

  @Test
  void withParallelCallsErrorsAndANudge() throws IOException {
    server.gives(
        Server.status(200, calls("Оба 🙂", "sum", "{'of':[40,2]}", "{'of':true}", "{}")),
        Format.OPENAI.reply("", "malformed_function_call", true),
        Server.status(200, calls("Another.", "product", "{}")),
        Format.OPENAI.says("42"));

    assertIsWhatTheServerGot(run("tools"));
    assertThat(server.last().json().objects("messages"))
        .extracting(message -> message.text("role"))
        .containsExactly(
            "system",
            "user",
            "assistant",
            "tool",
            "tool",
            "tool",
            "assistant",
            "user",
            "assistant",
            "tool");
  }

  @Test
  void onASubstrateWithoutTheCallsBelowIt() throws IOException {
    server.gives(
        Server.status(
            200, calls("So.", "run_command", "{'command':'sum --of=[40,2]'}", "{'command':'ls'}")),
        Format.OPENAI.says("42"));
    Run run = run("command");

    assertIsWhatTheServerGot(run);
    assertThat(run.trials().get(0).toolCalls()).isPositive();
  }

  @Test
  void chatTemplatesGetReasoningAndArgumentsAsObjects() throws IOException {
    server.gives(Format.OPENAI.calls("a", "sum", "{'of':[40,2]}"), Format.OPENAI.says("42"));

    assertThat(Json.write(
            exported(ChatExport.of(run("tools"))).objects("messages").get(2).asMap()))
        .isEqualTo(
            Format.json(
                "{'role':'assistant','content':'','reasoning_content':'hm','tool_calls':"
                    + "[{'id':'call00001','type':'function','function':{'name':'sum','arguments':{'of':[40,2]}}}]}"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      sum     | {'of':'[40,2]'} | stop   | Berth repaired a call
      the sum | {}              | stop   | Berth repaired a call
      sum     | {}              | length | a reply was cut short
      """)
  void whatTheStoreDoesNotHoldAsItWasIsLeftOut(
      String tool, String arguments, String finish, String reason) {
    server.gives(
        Format.OPENAI.calls("a", tool, arguments), Format.OPENAI.reply("42", finish, true));

    assertThatThrownBy(() -> exported(ChatExport.of(run("tools"))))
        .hasMessageContaining("left out 1: " + reason);
  }
}
