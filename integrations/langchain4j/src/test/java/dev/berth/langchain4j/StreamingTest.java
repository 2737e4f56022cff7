package dev.berth.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Price;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import dev.berth.langchain4j.internal.http.Node;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What only a stream can show: a model at work, a server gone silent, and replies in odd pieces.
 */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class StreamingTest {
  private final Server server = new Server();

  @BeforeAll
  static void warmUp() {
    WarmUp.everyFormat();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Runner runner(Format format, Options options, int tasks) {
    return Runner.of(
            new Sums(tasks),
            "llm",
            ChatAgent.of(format.model(), options.with(Options.MAX_RETRIES, "0")))
        .concurrency(1);
  }

  private Trial trial(Format format, Object... answers) {
    server.gives(answers);
    return runner(format, server.options(format), 1).run().trials().get(0);
  }

  /**
   * Sends the stream of "on and" as far as its last words, and then something else again and again.
   */
  private static Server.Answer goesOn(Format format, String again) {
    List<String> events = Streams.of(format.says("on and"));
    int last = Iterables.indexOf(events, event -> event.contains("\"nd\""));
    return exchange -> {
      Server.events(events.subList(0, last + 1)).give(exchange);
      while (true) {
        Thread.sleep(20);
        Server.send(exchange, again == null ? events.get(last) : again);
      }
    };
  }

  private Runner brief(Format format, Options options, int tasks) {
    return runner(format, options, tasks)
        .limits(Limits.defaults().withTimeout(Duration.ofSeconds(1)));
  }

  @ParameterizedTest
  @EnumSource
  void aModelStillAtWorkAtTheLimitHasReachedItInAReplayToo(Format format, @TempDir Path cache) {
    Runner runner = brief(
        format,
        server
            .options(format)
            .with(Options.REQUEST_TIMEOUT, "60")
            .with(Options.REPLY_CACHE, cache.toString()),
        1);
    server.gives(goesOn(format, null));

    assertThat(List.of(runner.run(), runner.run())).allSatisfy(run -> {
      Trial trial = run.trials().get(0);
      assertThat(trial.limit()).contains(Limit.TIME);
      assertThat(run.summary().mean()).hasValue(0);
      assertThat(((Step.Turn) trial.steps().get(0)).reasoning()).startsWith("on andnd");
      assertThat(trial.usage().orElseThrow().isPartial()).isTrue();
    });
    assertThat(server.requests).hasSize(1);

    server.gives(format.says("42"));
    assertThat(runner.limits(Limits.defaults()).run().summary().mean()).hasValue(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"RESPONSES", "ANTHROPIC"})
  void hiddenThoughtThatShowsOnlyAsPingsIsWorkAndDoesNotEndACostCap(Format format) {
    Runner runner = brief(format, server.options(format).with(Options.REQUEST_TIMEOUT, "60"), 2)
        .price(Price.perMillion(1, 1));
    server.gives(goesOn(
        format, format == Format.ANTHROPIC ? Streams.data("{'type':'ping'}") : ": keep-alive\n\n"));

    assertThat(runner.maxCost(5).run().trials())
        .hasSize(2)
        .allMatch(trial -> trial.limit().equals(Optional.of(Limit.TIME)));
    // The prompt alone costs more than this.
    assertThat(runner.maxCost(0.00001).run().stopReason()).contains("the cost has reached the cap");
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENAI", "ANTHROPIC"})
  void aStreamThatFallsSilentIsAnOutageEvenPastTheLimit(Format format) {
    Runner runner = brief(format, server.options(format).with(Options.REQUEST_TIMEOUT, "2.5"), 1);
    server.gives(goesOn(format, ""));

    Trial trial = runner.run().trials().get(0);

    assertThat(trial.status()).isEqualTo(Status.UNSCORED);
    assertThat(trial.error().orElseThrow()).contains("fell silent for 2.5 s");
  }

  @Test
  void aRequestThatIsOnlyKeptAliveInAQueueIsNotTheModelsZero() {
    server.gives((Server.Answer) exchange -> {
      Server.events(List.of()).give(exchange);
      while (true) {
        Server.send(exchange, ": keep-alive\n\n");
        Thread.sleep(20);
      }
    });

    Run run = brief(Format.OPENAI, server.options(), 1).run();

    assertThat(run.trials().get(0).status()).isEqualTo(Status.UNSCORED);
  }

  @Test
  void aReplyMayTakeLongerThanTheLongestSilence() throws Exception {
    server.gives((Server.Answer) exchange -> {
      Server.events(List.of()).give(exchange);
      for (String event : Streams.of(Format.OPENAI.says("yes".repeat(20)))) {
        Server.send(exchange, event);
        Thread.sleep(100);
      }
    });

    assertThat(ChatJudge.of(
                "openai/m",
                server.options().with(Options.REQUEST_TIMEOUT, "2").with(Options.MAX_RETRIES, "0"))
            .complete("?")
            .text())
        .isEqualTo("yes".repeat(20));
  }

  @Tag("exhaustive")
  @ParameterizedTest
  @EnumSource
  void anEndlessStreamIsCutOff(Format format) {
    String big = "x".repeat(1 << 20);
    String again = format == Format.RESPONSES
        ? Streams.data(
            "{'type':'response.output_item.done','item':{'type':'reasoning','encrypted_content':%s}}",
            big)
        : Streams.of(format.says("nd")).stream()
            .filter(event -> event.contains("\"nd\""))
            .findFirst()
            .orElseThrow()
            .replace("\"nd\"", '"' + big + '"');

    assertThat(trial(format, goesOn(format, again)).error().orElseThrow())
        .contains("larger than 16 MB");
  }

  @ParameterizedTest
  @EnumSource
  void aReplyIsTheSameWholeAndInAnyPiecesOfBytes(Format format) {
    String reply = format.says("да 🙂 " + Server.KEY);
    Server.Answer byteByByte = exchange -> {
      exchange.sendResponseHeaders(200, 0);
      for (byte one :
          String.join(": ping\n\n", Streams.of(reply)).replace("\n", "\r\n").getBytes(UTF_8)) {
        exchange.getResponseBody().write(one);
        exchange.getResponseBody().flush();
      }
    };

    Trial whole = trial(format, Server.status(200, "\n" + reply));

    assertThat(whole.submission().orElseThrow().answer()).isEqualTo("да 🙂 [hidden]");
    assertThat(trial(format, byteByByte).steps()).isEqualTo(whole.steps());
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      RESPONSES | {'type':'error','code':'rate_limit_exceeded','message':'no'}                                | HTTP 429: no
      RESPONSES | {'type':'error','error':{'code':'bio_policy','message':'no'}}                               | HTTP 400: no
      RESPONSES | {'type':'response.failed','response':{'error':{'code':'server_error','message':'no'}}}      | HTTP 502: no
      ANTHROPIC | {'type':'error','error':{'type':'rate_limit_error','message':'no'}}                         | HTTP 429: no
      GEMINI    | {'error':{'code':503,'message':'no'}}                                                       | HTTP 503: no
      OPENAI    | {'choices':[{'delta':{},'finish_reason':'error','error':{'code':429,'message':'no'}}]}      | HTTP 429: no
      """)
  void anErrorEventIsSortedAsItsStatusWouldBe(Format format, String event, String error) {
    Trial trial = trial(
        format, Server.events(List.of(Streams.of(format.says("42")).get(0), Streams.data(event))));

    assertThat(trial.status()).isEqualTo(Status.UNSCORED);
    assertThat(trial.error().orElseThrow()).contains(error);
  }

  private static Server.Answer deltas(String... deltas) {
    List<String> events = new ArrayList<>();
    for (String delta : deltas) {
      // With counts in every chunk, as vLLM can send them.
      events.add(Streams.data("{'choices':[{'delta':" + delta
          + "}],'usage':{'prompt_tokens':9,'completion_tokens':1}}"));
    }
    events.add("data: [DONE]");
    return Server.events(events);
  }

  static Stream<List<String>> twoCalls() {
    String one = "'function':{'name':'sum','arguments':'{\\'of\\':[1]}'}";
    String two = one.replace("1", "2");
    return Stream.of(
        List.of("{'index':0,'id':'a'," + one + "}", "{'index':0,'id':'b'," + two + "}"),
        List.of("{" + one + "}", "{" + two + "}"),
        List.of("{'index':0,'id':'a'," + one + "},{'index':0,'id':'a'," + two + "}"),
        List.of(
            "{'index':0,'id':'a','function':{'name':'sum','arguments':'{\\'of\\':'}}",
            "{'index':1,'id':'b','function':{'name':'sum'}}",
            "{'index':0,'id':'a','function':{'name':'sum','arguments':'[1]}'}}",
            "{'index':1,'id':'c','function':{'name':'','arguments':'{\\'of\\':[2]}'}}",
            "{'index':0,'id':'a','function':{'name':'sum','arguments':''}}"));
  }

  @ParameterizedTest
  @MethodSource("twoCalls")
  void callsAreToldApartHoweverAServerNumbersThem(List<String> pieces) {
    Trial trial = trial(
        Format.OPENAI,
        deltas(
            pieces.stream().map(piece -> "{'tool_calls':[" + piece + "]}").toArray(String[]::new)),
        Format.OPENAI.says("42"));

    assertThat(trial.steps())
        .filteredOn(Step.ToolCall.class::isInstance)
        .map(step -> ((Step.ToolCall) step).result().text())
        .containsExactly("1", "2");
  }

  @Test
  void reasoningInPiecesGoesBackWhole() {
    Trial trial = trial(
        Format.OPENAI,
        deltas(
            "{'reasoning':'A','reasoning_details':[{'type':'reasoning.text','index':0,'text':'A'}]}",
            "{'reasoning':'B','reasoning_details':[{'type':'reasoning.text','index':0,'text':'B'}]}",
            "{'reasoning_details':[{'type':'reasoning.text','index':0,'signature':'s'}]}",
            "{'reasoning_details':[{'type':'reasoning.encrypted','index':0,'data':'d'},{'type':'reasoning.encrypted','index':0,'data':'e'}]}",
            "{'tool_calls':[{'id':'a','function':{'name':'sum','arguments':'{}'}}]}"),
        deltas(
            "{'content':[{'type':'thinking','thinking':[{'type':'text','text':'7'}]}]}",
            "{'content':'4'}",
            "{'content':'2'}"));

    assertThat(trial.value()).hasValue(1);
    assertThat(server.last().body())
        .contains(
            Format.json(
                "'reasoning':'AB','reasoning_details':[{'type':'reasoning.text','index':0,'text':'AB','signature':'s'},"
                    + "{'type':'reasoning.encrypted','index':0,'data':'d'},{'type':'reasoning.encrypted','index':0,'data':'e'}]"));
  }

  @Test
  void anErrorThatOllamaHidesInAStreamIsAskedForWithoutOne() {
    Server.Answer hidden = Server.events(
        List.of(
            Streams.data(
                "{'model':'m','system_fingerprint':'fp_ollama','choices':[{'delta':{'content':'42'},'finish_reason':null}]}"),
            Streams.data(
                "{'model':'','system_fingerprint':'fp_ollama','choices':[{'delta':{'content':''},'finish_reason':null}]}")));
    Format format = Format.OPENAI;

    assertThat(trial(
                format,
                hidden,
                Server.status(500, format.error("api_error", "XML syntax error on line 8")),
                format.says("7"))
            .value())
        .hasValue(0);
    assertThat(server.requests)
        .extracting(request -> request.json().has("stream"))
        .containsExactly(true, false, true);
    assertThat(trial(
                format,
                hidden,
                Server.status(
                    500, format.error("api_error", "model runner has unexpectedly stopped")))
            .status())
        .isEqualTo(Status.UNSCORED);
  }

  @Test
  void geminiIsContinuedWithItsTokenInOneTurn() throws Exception {
    Format format = Format.GEMINI;
    Function<String, String> paused = text -> format
        .reply(text, "CONTINUATION", true)
        .replace(
            "\"finishReason", "\"continuationToken\":\"to" + text.length() + "\",\"finishReason");

    Trial trial = trial(format, paused.apply(""), paused.apply("4"), format.says("2"));

    assertThat(trial.value()).hasValue(1);
    assertThat(trial.steps()).hasSize(1);
    assertThat(trial.usage()).contains(Usage.of(3000, 150).withCachedTokens(2400));
    assertThat(server.requests)
        .extracting(
            request -> Node.parse(request.body()).get("continuationToken").text())
        .containsExactly("", "to0", "to1");
    server.gives(paused.apply("y"), format.says("es"));
    assertThat(ChatJudge.of(format.model(), server.options()).complete("?").text())
        .isEqualTo("yes");
    for (String stuck : List.of(paused.apply("42"), format.reply("42", "CONTINUATION", true))) {
      assertThat(trial(format, stuck).status()).isEqualTo(Status.UNSCORED);
    }
  }

  @Test
  void aMalformedResponseIsTheModelsOwnMistakeAndNoVerdict() throws Exception {
    String malformed = Format.GEMINI.reply("42", "MALFORMED_RESPONSE", true);
    server.gives(malformed);

    Run run = runner(Format.GEMINI, server.options(), 1)
        .limits(Limits.defaults().withMaxTurns(2))
        .run();

    assertThat(run.summary().mean()).hasValue(0);
    assertThat(server.last().body()).contains("your reply could not be parsed");
    assertThat(ChatJudge.of("gemini/m", server.options()).complete("?").isTruncated())
        .isTrue();
  }

  @Test
  void remarksOnTheWayAreNoPartOfTheAnswerAndKeepTheirPhase() {
    String remark =
        "{'type':'message','id':'msg','role':'assistant','phase':'commentary','content':[{'type':'output_text','text':'So.'}]}";

    Trial trial = trial(
        Format.RESPONSES,
        Format.json(
            "{'status':'completed','output':[{'type':'reasoning','id':'rs','summary':[]}," + remark
                + ",{'type':'function_call','id':'fc','call_id':'a','name':'sum','arguments':'{}'}]}"),
        Format.json("{'status':'completed','output':[" + remark + ","
            + remark.replace("commentary", "final_answer").replace("So.", "42") + "]}"));

    assertThat(trial.value()).hasValue(1);
    // With no encrypted content, the API could only look the thought up by its id, and it stored
    // none.
    assertThat(server.last().body()).contains("\"phase\":\"commentary\"").doesNotContain("\"id\"");
  }
}
