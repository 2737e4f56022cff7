package dev.berth.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.io.Json;
import dev.berth.eval.model.Reply;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Price;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import dev.berth.langchain4j.internal.http.Node;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What comes of each kind of reply, in each provider's format. */
class RepliesTest {
  private final Server server = new Server();

  @AfterEach
  void stop() {
    server.close();
  }

  private Runner runner(Format format) {
    return Runner.of(
        new Sums(1), "llm", ChatAgent.of(format.model(), server.options(format)).withRetries(0));
  }

  private Trial trial(Format format, Object... answers) {
    server.gives(answers);
    return runner(format).run().trials().get(0);
  }

  private Reply verdict(Format format, String answer) throws InterruptedException {
    server.gives(answer);
    return ChatJudge.of(format.model(), server.options(format)).complete("Верно? 🙂");
  }

  private static List<String> results(Trial trial) {
    return trial.steps().stream()
        .filter(Step.ToolCall.class::isInstance)
        .map(step -> ((Step.ToolCall) step).result().text())
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void aRequestIsPlainHttpInUtf8WithTheKeyInAHeader(Format format) throws Exception {
    assertThat(trial(format, format.says(" 42\n")).value()).hasValue(1);
    Server.Request agent = server.last();
    assertThat(verdict(format, format.says("да 🙂")).text()).isEqualTo("да 🙂");

    assertThat(agent.body())
        .contains(Sums.INSTRUCTION, "\"Adds.\"", "\"Numbers.\"")
        .doesNotContain("temperature");
    assertThat(server.last().body())
        .contains("Верно? 🙂", "\"temperature\":0.0")
        .doesNotContain("tools");
    assertThat(List.of(agent, server.last())).allSatisfy(request -> {
      assertThat(request.path()).isEqualTo(format.path);
      assertThat(request.headers().getFirst(format.keyHeader)).endsWith(Server.KEY);
      assertThat(request.headers().containsKey("Upgrade")).isFalse();
    });
  }

  @ParameterizedTest
  @EnumSource
  void inputIncludesCachedTokensAndMissingCountsAreUnknown(Format format) throws Exception {
    Usage reported = Usage.of(1000, 50)
        .withCachedTokens(800)
        .withCacheWriteTokens(format == Format.GEMINI ? 0 : 50);
    assertThat(trial(format, format.says("42")).usage()).contains(reported);
    assertThat(verdict(format, format.says("yes")).usage()).isEqualTo(reported);
    assertThat(verdict(format, format.reply("yes", format.stop, false)).usage())
        .isEqualTo(Usage.unknown());

    server.gives(format.calls("a", "sum", "{}"), format.reply("42", format.stop, false));
    assertThat(runner(format).price(Price.perMillion(1000, 2000)).run().toString())
        .contains("at least 10 tokens in (0 cached), 5 out; cost at least 0.0200");
  }

  @ParameterizedTest
  @EnumSource
  void aReplyThatIsCutShortIsNoAnswer(Format format) throws Exception {
    for (String reply : List.of(
        format.reply("42", format.length, true),
        format.reply(null, format.length, true),
        format.says("<think>maybe 42"))) {
      server.gives(reply);
      Run run = runner(format).run();

      assertThat(run.trials().get(0).status()).isEqualTo(Status.AGENT_FAILED);
      assertThat(run.summary().truncated()).isEqualTo(1);
      assertThat(run.toString()).contains("cut short, so it gave no answer: 1 trial");
      assertThat(verdict(format, reply).isTruncated()).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void callsThatAreCutShortAreNotRun(Format format) {
    String cut = format
        .calls("a", "sum", "{'of':[4]}")
        .replace("\"completed\"", Format.json("'incomplete','incomplete_details':{'reason':'max'}"))
        .replaceFirst("(eason\":\")\\w+", "$1" + format.length);

    Trial trial = trial(format, cut, format.says("42"));

    assertThat(trial.toolCalls()).isZero();
    assertThat(trial.truncatedReplies()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "<think>7?</think> 42, 42, 7?",
    "7?</think>42, 42, 7?",
    "<thought>a</thought><think>b</think>42, 42, ab",
    "<think>42</think>, '', 42",
    "it leaves </think> in, it leaves </think> in, ''",
    "drop the <think></think> tags, drop the <think></think> tags, ''"
  })
  void reasoningIsNeverTheAnswer(String text, String answer, String reasoning) {
    Trial trial = trial(Format.OPENAI, Format.OPENAI.says(text));

    assertThat(trial.submission().orElseThrow().answer()).isEqualTo(answer);
    assertThat(((Step.Turn) trial.steps().get(0)).reasoning()).isEqualTo(reasoning);
  }

  @Test
  void reasoningInAFieldOfItsOwnIsNotTheAnswerEither() {
    assertThat(
            List.of(
                trial(
                    Format.OPENAI,
                    Format.json(
                        "{'choices':[{'message':{'content':null,'reasoning_content':'42'},'finish_reason':'stop'}]}")),
                trial(
                    Format.ANTHROPIC,
                    Format.json(
                        "{'content':[{'type':'thinking','thinking':'42','signature':'s'}],'stop_reason':'end_turn'}")),
                trial(
                    Format.RESPONSES,
                    Format.json(
                        "{'status':'completed','output':[{'type':'reasoning','summary':[{'text':'42'}]}]}")),
                trial(
                    Format.GEMINI,
                    Format.json(
                        "{'candidates':[{'content':{'parts':[{'text':'42','thought':true}]},'finishReason':'STOP'}]}"))))
        .allMatch(trial -> trial.status() == Status.AGENT_FAILED
            && ((Step.Turn) trial.steps().get(0)).reasoning().equals("42"));
  }

  @ParameterizedTest
  @EnumSource
  void argumentsOfAnyShapeAreTakenIfNothingIsLost(Format format) {
    String once = Json.write("{\"of\":[1,2]}");
    String calls = format.calls(
        "a",
        "sum",
        "{'of':[1,2]}",
        once,
        Json.write(once),
        "{'of':'[1, 2]'}",
        "{'of':['1','2']}",
        "''",
        "null",
        Json.write("{\"of\":[1,2"),
        "[1,2]",
        "{'of':'1 and 2'}",
        "{'of':[1.5]}");

    Trial trial = trial(format, calls, format.says("42"));

    assertThat(results(trial).subList(0, 7)).containsExactly("3", "3", "3", "3", "3", "0", "0");
    assertThat(results(trial).subList(7, 11))
        .allMatch(result -> result.startsWith("error: invalid_argument"));
    assertThat(trial.value()).hasValue(1);
    // What goes back as a call must be an object, or the server refuses the history.
    assertThat(Json.write(afterThePrompt(server.last())))
        .doesNotContainPattern("\"(input|args)\":[^{]|\"arguments\":(?!\"\\{)");
  }

  @ParameterizedTest
  @EnumSource
  void parallelCallsGetDistinctIdsAndTheirResultsInOrder(Format format) {
    for (String id : Arrays.asList("same", null)) {
      String calls = format.calls(id, "sum", "{'of':[11]}", "{'of':[22]}", "{'of':[33]}");
      assertThat(results(trial(format, calls, calls, format.says("42"))))
          .containsExactly("11", "22", "33", "11", "22", "33");

      String body = server.last().body();
      List<String> ids = Pattern.compile("\"(?:id|call_id|tool_call_id|tool_use_id)\":\"(\\w+)\"")
          .matcher(body)
          .results()
          .map(found -> found.group(1))
          .toList();
      assertThat(body)
          .containsSubsequence("\"11\"", "\"22\"", "\"33\"", "\"11\"", "\"22\"", "\"33\"");
      if (format == Format.GEMINI && id == null) {
        assertThat(ids).isEmpty();
      } else {
        assertThat(new HashSet<>(ids)).hasSize(6);
        assertThat(ids.subList(0, 3)).isEqualTo(ids.subList(3, 6));
        assertThat(ids.subList(6, 9)).isEqualTo(ids.subList(9, 12));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void signedReasoningGoesBackInPlaceAlsoFromTheCache(Format format, @TempDir Path cache)
      throws Exception {
    String arguments = format == Format.OPENAI || format == Format.RESPONSES
        ? Json.write("{\"of\": [42]}")
        : "{'of':[42]}";
    String expected = Format.json(
        switch (format) {
          case OPENAI ->
            "{'role':'assistant','reasoning_content':'hm','tool_calls':[{'id':'a','type':'function','function':{'name':'sum','arguments':'{\\'of\\': [42]}'},"
                + "'extra_content':{'google':{'thought_signature':'sig'}}}],'content':null},{'role':'tool','tool_call_id':'a','content':'42'}";
          case RESPONSES ->
            "{'type':'reasoning','id':'rs.1','summary':[{'type':'summary_text','text':'hm'}],'encrypted_content':'sig'},"
                + "{'type':'function_call','id':'fc.1','call_id':'a','name':'sum','arguments':'{\\'of\\': [42]}'},{'type':'function_call_output','call_id':'a','output':'42'}";
          case ANTHROPIC ->
            "{'role':'assistant','content':[{'type':'thinking','thinking':'hm','signature':'sig'},{'type':'tool_use','id':'a','name':'sum','input':{'of':[42]}}]},"
                + "{'role':'user','content':[{'type':'tool_result','tool_use_id':'a','content':'42','is_error':false}]}";
          case GEMINI ->
            "{'role':'model','parts':[{'functionCall':{'id':'a','name':'sum','args':{'of':[42]}},'thoughtSignature':'sig'}]},"
                + "{'role':'user','parts':[{'functionResponse':{'id':'a','name':'sum','response':{'output':'42'}}}]}";
        });
    Runner cached = Runner.of(
        new Sums(1),
        "llm",
        ChatAgent.of(format.model(), server.options(format))
            .withRetries(0)
            .withReplyCache(cache, "m"));
    server.gives(format.calls("a", "sum", arguments), Server.status(500, ""));
    assertThat(cached.run().summary().mean()).isEmpty();
    assertThat(afterThePrompt(server.last())).isEqualTo(Json.parse("[" + expected + "]"));

    server.gives(format.says("42"));

    assertThat(cached.run().summary().mean()).hasValue(1);
    assertThat(server.requests)
        .singleElement()
        .satisfies(request ->
            assertThat(afterThePrompt(request)).isEqualTo(Json.parse("[" + expected + "]")));
  }

  private static Object afterThePrompt(Server.Request request) {
    Node body = Node.parse(request.body());
    return Stream.of("messages", "input", "contents")
        .flatMap(name -> body.get(name).items().stream())
        .skip(1)
        .map(Node::value)
        .toList();
  }

  static Stream<Object[]> unparsedCalls() {
    return Stream.of(
        new Object[] {
          Format.OPENAI,
          Server.status(
              500,
              Format.OPENAI.error(
                  "api_error",
                  "XML syntax error on line 8: element <function> closed by </parameter>"))
        },
        new Object[] {
          Format.OPENAI,
          Server.events(List.of(
              Streams.of(Format.OPENAI.says("So")).get(1),
              Streams.data("{'error':'XML syntax error on line 115: unexpected EOF'}")))
        },
        new Object[] {
          Format.OPENAI,
          Server.events(
              List.of("error: {\"code\":500,\"message\":\"Failed to parse input at pos 7\"}\n\n"))
        },
        new Object[] {
          Format.GEMINI, Format.json("{'candidates':[{'finishReason':'MALFORMED_FUNCTION_CALL'}]}")
        },
        new Object[] {
          Format.OPENAI,
          Format.json(
              "{'choices':[{'message':{'content':''},'finish_reason':'stop','native_finish_reason':'MALFORMED_FUNCTION_CALL'}]}")
        },
        new Object[] {
          Format.OPENAI,
          Server.status(
              500,
              Format.OPENAI.error(
                  "api_error", "error parsing tool call: raw='{', err=unexpected end"))
        },
        new Object[] {
          Format.OPENAI,
          Server.status(
              400,
              Format.json(
                  "{'error':{'message':'Failed','code':'tool_use_failed','failed_generation':'does not support'}}"))
        });
  }

  @ParameterizedTest
  @MethodSource("unparsedCalls")
  void aCallThatTheServerCouldNotParseCostsATurnAndGoesBackToTheModel(Format format, Object reply) {
    Trial trial = trial(format, reply, format.says("42"));

    assertThat(trial.value()).hasValue(1);
    assertThat(trial.steps()).filteredOn(Step.Turn.class::isInstance).hasSize(2);
    assertThat(server.last().body()).containsSubsequence("(a tool call)", "could not be parsed");
  }

  @Test
  void aNameThatNoToolCouldHaveIsRefusedAndNotSentBack() {
    Trial trial = trial(
        Format.OPENAI, Format.OPENAI.calls("a", "functions.sum {", "{}"), Format.OPENAI.says("42"));

    assertThat(results(trial).get(0)).startsWith("error: unknown_tool");
    assertThat(server.last().body()).contains("\"name\":\"functions_sum__\"");
  }

  @Test
  void aRunThatTwoModelsServedSaysSo(@TempDir Path folder) {
    UnaryOperator<String> from =
        name -> "{\"model\":\"" + name + "\"," + Format.OPENAI.says("42").substring(1);
    server.gives(from.apply("large"), from.apply("small"));

    Runner.of(new Sums(3), "llm", ChatAgent.of("openai/m", server.options())).run(folder);

    assertThat(Run.open(folder).toString())
        .contains(
            "MIXED: the server named more than one model: large in 1 trial, small in 2 trials.");
  }

  @Test
  void aRerunRunsOutOfTimeWhereTheFirstRunDid(@TempDir Path cache) {
    server.gives((Server.Answer) exchange -> {
      Thread.sleep(600);
      Server.status(200, Format.OPENAI.says("42")).give(exchange);
    });
    Runner runner = Runner.of(
            new Sums(1),
            "llm",
            ChatAgent.of("openai/m", server.options())
                .withRequestTimeout(Duration.ofMinutes(1))
                .withReplyCache(cache, "m"))
        .limits(Limits.defaults().withTimeout(Duration.ofMillis(500)));

    assertThat(List.of(runner.run(), runner.run()))
        .allSatisfy(run -> assertThat(run.trials().get(0).limit()).contains(Limit.TIME));
  }

  @Test
  void noRequestIsMadePastALimit() {
    server.gives(Format.OPENAI.calls("a", "sum", "{}"));
    Map<Limit, Limits> limits = Map.of(
        Limit.TURNS,
        Limits.defaults().withMaxTurns(3),
        Limit.TOKENS,
        Limits.defaults().withMaxTokens(44),
        Limit.TOOL_CALLS,
        Limits.defaults().withMaxToolCalls(2));

    limits.forEach((limit, set) -> {
      server.requests.clear();
      Trial trial = runner(Format.OPENAI).limits(set).run().trials().get(0);

      assertThat(trial.limit()).contains(limit);
      assertThat(trial.status()).isEqualTo(Status.AGENT_FAILED);
      assertThat(server.requests).hasSize(3);
    });
  }

  @Test
  void aRerunFromTheCacheCostsNothingAndNoTrialTakesAnothersReply(@TempDir Path cache) {
    Format format = Format.OPENAI;
    Options options = server.options().with(Options.REPLY_CACHE, cache.toString());
    Function<Options, Run> run = set -> Runner.of(new Sums(2), "llm", ChatAgent.of("openai/m", set))
        .attempts(2)
        .concurrency(1)
        .price(Price.perMillion(1000, 0, 1000, 1000))
        .run();
    server.gives(format.says("42"), format.says("1"), format.says("2"), format.says("42"));

    Run first = run.apply(options);
    Run second = run.apply(options);

    assertThat(server.requests).hasSize(4);
    assertThat(first.summary().mean()).hasValue(0.5);
    assertThat(second.trials()).isEqualTo(first.trials());
    assertThat(first.summary().cost()).hasValue(4);
    assertThat(second.summary().cost()).hasValue(0);
    assertThat(run.apply(options.with("temperature", "0.5")).summary().cost()).hasValue(4);
  }
}
