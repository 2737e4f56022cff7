package dev.berth.openenv;

import static dev.berth.openenv.Client.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Ticker;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.agent.Toolbox;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Json;
import dev.berth.eval.run.OpenRun;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import dev.berth.eval.score.Verifier;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import dev.berth.eval.task.Traits;
import dev.berth.eval.tool.Parameter;
import dev.berth.eval.tool.Tool;
import dev.berth.eval.tool.ToolResult;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.eval.tool.ValueType;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OpenEnvServerTest {
  private static final String GOLD = "gold-4217";
  private static final String ASKS_FOR_SUBMIT =
      "\n\nHand in your work by calling the tool `submit`. A reply in text is not seen.";
  private static final String TOKEN = "a-token-of-some-length";

  private final BlockingQueue<Trial> ended = new LinkedBlockingQueue<>();
  private final AtomicLong now = new AtomicLong();
  private final CountDownLatch judging = new CountDownLatch(1);
  private final CountDownLatch judged = new CountDownLatch(1);
  private final List<AutoCloseable> open = new ArrayList<>();
  private Limits limits = Limits.defaults();
  private Path folder;
  private OpenEnvServer server;

  private record Sample(String id, Verifier verifier) implements Task {
    @Override
    public Map<String, String> tags() {
      return Map.of("label", GOLD);
    }

    @Override
    public Environment open() {
      return Environment.builder("Do " + id + ".")
          .tools(List.of(
              Tool.of(
                  ToolSpec.of(
                      "echo",
                      "Echoes.",
                      ValueType.STRING,
                      Parameter.required("text", ValueType.STRING, "Any.")),
                  given -> given.asMap().get("text")),
              Tool.of(ToolSpec.of("broken", "Fails.", ValueType.STRING), given -> {
                throw new InfrastructureException("lost " + GOLD);
              }),
              Tool.of(ToolSpec.of("stuck", "Waits.", ValueType.STRING), given -> {
                while (!Thread.currentThread().isInterrupted()) {
                  LockSupport.park();
                }
                return "";
              })))
          .build();
    }
  }

  private static Reward exact(Submission submission) {
    return submission.answer().equals(GOLD)
        ? Reward.of(1)
        : Reward.of(0.25)
            .withPart("form", 25)
            .withDetail("gold", GOLD)
            .withFinding(Finding.of("WRONG", GOLD, "expected " + GOLD, 1));
  }

  private OpenEnvServer.Builder builder() {
    TaskSet tasks = TaskSet.of(
        "samples",
        List.of(
            new Sample("plain", OpenEnvServerTest::exact),
            new Sample("unjudged", submission -> {
              throw new IllegalStateException("the judge choked on " + GOLD);
            }),
            new Sample("slow", submission -> {
              judging.countDown();
              Uninterruptibles.awaitUninterruptibly(judged);
              return Reward.of(1);
            })));
    TrainSplit train = TrainSplit.of(
        "samples",
        null,
        Map.of(),
        Traits.builder().build(),
        (seed, key) -> new Sample(key, OpenEnvServerTest::exact));
    return OpenEnvServer.builder(run(tasks, folder), run(train, null))
        .onTrial(ended::add)
        .ticker(new Ticker() {
          @Override
          public long read() {
            return now.get();
          }
        });
  }

  private OpenRun run(TaskSet tasks, Path directory) {
    OpenRun run = OpenRun.of(
        tasks, RunSpec.of(tasks, "client").withLimits(limits), Substrate.named("tools"), directory);
    open.add(run);
    return run;
  }

  private void start(OpenEnvServer.Builder builder) {
    server = builder.start();
    open.add(server);
  }

  private Client playing(String taskId) {
    if (server == null) {
      start(builder());
    }
    Client client = new Client(server);
    open.add(client);
    assertThat(at(client.reset("{\"task_id\":\"" + taskId + "\"}"), "data.observation.instruction"))
        .isEqualTo("Do " + taskId + "." + ASKS_FOR_SUBMIT);
    return client;
  }

  private HttpResponse<String> http(String path, String body, String... headers) throws Exception {
    HttpRequest.Builder request = HttpRequest.newBuilder(server.address().resolve(path));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return Client.HTTP.send(
        (body == null ? request : request.POST(HttpRequest.BodyPublishers.ofString(body))).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private String rpc(String method, Map<String, ?> params) throws Exception {
    return http(
            "/mcp",
            Json.write(Map.of("jsonrpc", "2.0", "id", 7, "method", method, "params", params)))
        .body();
  }

  @AfterEach
  void closeAll() throws Exception {
    judged.countDown();
    for (AutoCloseable one : Lists.reverse(open)) {
      one.close();
    }
  }

  @Test
  void anEpisodeEndsWithItsRewardPartsAndCodesOnce() {
    Client client = playing("plain");

    assertThat(client.call("echo", Map.of("text", "hi"))).isEqualTo("""
            {"type":"observation","data":{"observation":{"tool_name":"echo","result":"hi","error":null},\
            "reward":null,"done":false}}""");
    assertThat(client.submit(12)).isEqualTo("""
            {"type":"observation","data":{"observation":{"tool_name":"submit","result":{"reward":0.25,\
            "status":"scored","parts":{"form":25.0},"findings":["WRONG"]},"error":null},"reward":0.25,"done":true}}""");
    String again = client.submit(GOLD);
    assertThat(at(again, "data.reward")).isNull();
    assertThat(at(again, "data.done")).isEqualTo(true);
    assertThat(ended)
        .singleElement()
        .satisfies(trial -> assertThat(trial.answer()).contains("12"));
  }

  @Test
  void noEndpointTellsTheGold() throws Exception {
    Client wrong = playing("plain");
    Client unjudged = playing("unjudged");
    Client broken = playing("plain");
    List<String> seen = new ArrayList<>(List.of(
        wrong.reset("{}"),
        wrong.state(),
        wrong.submit("no"),
        wrong.state(),
        unjudged.submit("no"),
        unjudged.state(),
        broken.call("broken", Map.of()),
        broken.state()));
    for (String path :
        List.of("/metadata", "/schema", "/state", "/openapi.json", "/samples/splits")) {
      seen.add(http(path, null).body());
    }
    seen.add(http("/samples/tasks", "{\"split\":\"test\"}").body());
    seen.add(rpc("tools/list", Map.of()));

    assertThat(seen).noneMatch(reply -> reply.contains(GOLD));
    assertThat(ended.stream().filter(trial -> trial.toString().contains(GOLD))).hasSize(3);
  }

  @Test
  void anUnscoredEpisodeIsAnErrorThatSaysWhyAndNeverAReward() {
    Client unjudged = playing("unjudged");
    Client broken = playing("plain");

    String reply = unjudged.submit("no");

    assertThat(at(reply, "type")).isEqualTo("error");
    assertThat(at(reply, "data.unscored")).isEqualTo("its verifier gave no verdict");
    assertThat(unjudged.state()).contains("unscored").doesNotContain("reward");
    assertThat(at(broken.call("broken", Map.of()), "data.unscored")).isEqualTo("the host failed");
    assertThat(at(broken.submit(GOLD), "data.unscored")).isEqualTo("the host failed");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      {"type"                                       | INVALID_JSON     | invalid JSON
      [1]                                           | VALIDATION_ERROR | expected a JSON object
      {}                                            | VALIDATION_ERROR | "type" is missing
      {"type":"jump"}                               | UNKNOWN_TYPE     | unknown type "jump"
      {"type":"step","data":3}                      | VALIDATION_ERROR | "data" must be an object
      {"type":"reset","data":{"task":"plain"}}      | VALIDATION_ERROR | reset takes no "task"
      {"type":"reset","data":{"task_id":"other"}}   | VALIDATION_ERROR | no task has the id "other"
      {"type":"reset","data":{"seed":-1}}           | VALIDATION_ERROR | no task at -1
      {"type":"reset","data":{"seed":1.5}}          | VALIDATION_ERROR | must be a whole number
      {"type":"reset","data":{"index":3}}           | VALIDATION_ERROR | end at 2
      {"type":"reset","data":{"split":"dev"}}       | VALIDATION_ERROR | only [test, train]
      {"type":"reset","data":{"seed":1,"index":1}}  | VALIDATION_ERROR | only one of
      """)
  void aBadMessageIsRefusedAndTheEpisodeGoesOn(String message, String code, String says) {
    Client client = playing("plain");

    String reply = client.send(message);

    assertThat(at(reply, "data.code")).isEqualTo(code);
    assertThat((String) at(reply, "data.message")).contains(says);
    assertThat(client.submit(GOLD)).contains("\"reward\":1.0,\"done\":true");
  }

  @Test
  void soIsOneThatIsTooLargeOrBinary() throws Exception {
    Client client = playing("plain");
    String large = "x".repeat(3 << 20);

    assertThat(client.submit(large)).contains("larger than 1 MB");
    client.socket.sendBinary(ByteBuffer.allocate(1 << 20), true).join();
    assertThat(client.next()).contains("found a binary one");
    assertThat(http("/reset", large).body()).contains("larger than 1 MB");
    assertThat(client.submit(GOLD)).contains("\"reward\":1.0,\"done\":true");
  }

  @Test
  void anActionThatAModelGotWrongIsAResultThatItCanRead() {
    Client client = playing("plain");
    String type = "data.observation.error.error_type";

    assertThat(at(client.send("{\"type\":\"step\",\"data\":{\"type\":\"I think 4\"}}"), type))
        .isEqualTo("invalid_args");
    assertThat(at(client.send("{\"type\": \"step\", \"data\": {\"arguments\": NaN}}"), type))
        .isEqualTo("invalid_args");
    assertThat(at(client.call("other", Map.of()), type)).isEqualTo("tool_not_found");
    assertThat(at(client.call("submit", Map.of()), type)).isEqualTo("invalid_args");
    assertThat(at(client.submit(1.5), type)).isEqualTo("invalid_args");
    assertThat(ended).isEmpty();
  }

  @Test
  void submitTakesItsArgumentsAsJsonTextLikeAnyTool() {
    Client client = playing("plain");
    Function<String, String> submit = arguments -> client.send(Json.write(
        Map.of("type", "step", "data", Map.of("tool_name", "submit", "arguments", arguments))));

    assertThat(submit.apply("{\"answer\":"))
        .contains("nothing was submitted: the text ends in the middle of a value");
    assertThat(submit.apply("{\"answer\":\"" + GOLD + "\"}"))
        .contains("\"reward\":1.0,\"done\":true");
  }

  @Test
  void afterALimitOnlySubmitWorks() {
    limits = limits.withMaxToolCalls(10);
    Client counted = playing("plain");
    Client wordy = playing("plain");
    Map<String, String> words = Map.of("text", "x".repeat(1_000_000));

    for (int call = 0; call < 10; call++) {
      assertThat(counted.call("echo", Map.of("text", ""))).contains("\"error\":null");
      assertThat(wordy.call("echo", words).contains("may come to 8 MB")).isEqualTo(call >= 8);
    }

    assertThat(counted.call("echo", Map.of("text", ""))).contains("limit reached: tool_calls");
    assertThat(counted.submit(GOLD))
        .contains("\"limit\":\"tool_calls\"", "\"reward\":1.0,\"done\":true");
    assertThat(wordy.submit(GOLD)).contains("\"reward\":1.0,\"done\":true");
  }

  @Test
  void theTimeLimitEndsAnEpisodeEvenInACallThatHangs() throws Exception {
    limits = limits.withTimeout(Duration.ofMillis(200));
    Client silent = playing("plain");
    Client stuck = playing("plain");

    assertThat(stuck.call("stuck", Map.of()))
        .contains("\"limit\":\"time\"", "\"reward\":0.0,\"done\":true");
    assertThat(List.of(ended.take(), ended.take()))
        .allMatch(trial -> trial.status() == Status.AGENT_FAILED);
    // A list of tools has no reward, so it must not pass for the end.
    assertThat(silent.send("{\"type\":\"step\",\"data\":{\"type\":\"list_tools\"}}"))
        .endsWith("\"done\":false}}");
    assertThat(silent.submit(GOLD)).contains("\"reward\":0.0,\"done\":true");
  }

  @Test
  void everyWayOfWalkingAwayLeavesAGap(@TempDir Path temporary) throws Exception {
    folder = temporary;
    playing("plain").close();
    assertThat(ended.take().agentError().orElseThrow()).endsWith("it disconnected");
    Client client = playing("plain");
    client.reset("{\"task_id\":\"plain\"}");
    assertThat(ended.take().agentError().orElseThrow()).endsWith("it asked for another task");
    now.addAndGet(Duration.ofHours(1).toNanos());
    assertThat(client.next()).isEqualTo(Client.CLOSED);
    assertThat(ended.take().agentError().orElseThrow()).endsWith("it was idle");
    playing("plain").submit(GOLD);
    playing("slow");

    server.close();
    closeAll();

    Run run = Run.open(folder);
    assertThat(run.trials())
        .extracting(Trial::isCrash)
        .containsExactly(true, true, true, false, false);
    assertThat(run.trials().get(3).instruction()).hasValue("Do plain." + ASKS_FOR_SUBMIT);
    assertThat(run.trials().get(4).error()).contains("the server was stopped during it");
    assertThat(run.summary().toString())
        .contains("INCOMPLETE, between 0.0833 and 1.0000 with 11 of 12");
  }

  @Test
  void afterARestartTheNextTaskIsTheOneThatTheRunLacks(@TempDir Path temporary) throws Exception {
    folder = temporary;
    playing("plain").submit(GOLD);
    playing("slow").close();
    var unused = List.of(ended.take(), ended.take());
    playing("unjudged");
    server.close();
    closeAll();

    start(builder());
    Client client = new Client(server);
    open.add(client);

    assertThat(Stream.generate(() -> at(client.reset("{}"), "data.observation.task_id"))
            .limit(5))
        .containsExactly("unjudged", "plain", "unjudged", "slow", "plain");
  }

  @Test
  void theWrongMethodIsToldFromTheWrongPath() throws Exception {
    start(builder());

    assertThat(http("/samples/task_range", null).body()).contains("takes POST");
    assertThat(http("/samples/range", null).body()).contains("no such endpoint");
  }

  @Test
  void clientsThatLeaveAStoppingServerAreNotBlamed() throws Exception {
    Client waiting = playing("slow");
    waiting.post(Client.calling("submit", Map.of("answer", "any")));
    judging.await();
    List<Client> others = Stream.generate(() -> playing("plain")).limit(20).toList();
    Thread stopping = new Thread(server::close);
    stopping.start();
    while (!http("/reset", "{\"task_id\":\"none\"}").body().contains("the server is stopping")) {
      Thread.sleep(10);
    }

    others.forEach(Client::close);
    List<Trial> left = new ArrayList<>();
    while (left.size() < others.size()) {
      left.add(ended.take());
    }
    judged.countDown();
    stopping.join();

    assertThat(left).allSatisfy(trial -> {
      assertThat(trial.isCrash()).isFalse();
      assertThat(trial.error()).contains("the server was stopped during it");
    });
    assertThat(ended.take().value()).hasValue(1);
  }

  @Test
  void pingsAreAnsweredWhileAJudgeWorksAndItsVerdictOutlivesTheClient() throws Exception {
    Client client = playing("slow");

    client.post(Client.calling("submit", Map.of("answer", "any")));
    client.socket.sendPing(ByteBuffer.allocate(0)).join();

    assertThat(client.next()).isEqualTo(Client.PONG);
    assertThat(playing("plain").submit(GOLD)).contains("\"done\":true");
    ended.clear();
    client.close();
    judged.countDown();
    assertThat(ended.take().value()).hasValue(1);
  }

  @Test
  void messagesThatAreSentAtOnceAreAnsweredInOrder() {
    Client client = playing("plain");

    IntStream.range(0, 200)
        .forEach(n -> client.post(Client.calling("echo", Map.of("text", "n" + n))));

    for (int n = 0; n < 200; n++) {
      assertThat(at(client.next(), "data.observation.result")).isEqualTo("n" + n);
    }
  }

  @Test
  void aFullServerSaysSoUntilAClientLeaves() throws Exception {
    start(builder().maxSessions(1));
    Client first = playing("plain");

    try (Client second = new Client(server)) {
      String reply = second.next();
      assertThat(at(reply, "data.code")).isEqualTo("CAPACITY_REACHED");
      assertThat(at(reply, "data.max_sessions")).isEqualTo(1L);
      assertThat(second.next()).isEqualTo(Client.CLOSED);
    }
    assertThat(http("/reset", "").statusCode()).isEqualTo(503);
    assertThat(at(rpc("openenv/session/create", Map.of()), "error.code")).isEqualTo(-32000L);
    assertThat(first.send("{\"type\":\"close\"}")).isEqualTo(Client.CLOSED);
    assertThat(playing("plain").submit(GOLD)).contains("\"done\":true");
  }

  @Test
  void aClientThatTheSubstrateHasNoRoomForIsRefusedAndStallsNobody() throws Exception {
    Substrate roomForOne = new Substrate() {
      @Override
      public String name() {
        return "small";
      }

      @Override
      public int capacity() {
        return 1;
      }

      @Override
      public String exposure() {
        return "as they are";
      }

      @Override
      public Environment apply(Environment environment) {
        return environment;
      }

      @Override
      public ToolResult call(Toolbox applied, ToolSpec tool, Map<String, ?> arguments) {
        return applied.call(tool.name(), arguments);
      }
    };
    TaskSet tasks = TaskSet.of("samples", List.of(new Sample("plain", OpenEnvServerTest::exact)));
    start(OpenEnvServer.builder(OpenRun.of(tasks, RunSpec.of(tasks, "client"), roomForOne, null))
        .maxSessions(5));
    Client first = playing("plain");

    try (Client second = new Client(server)) {
      assertThat(at(second.next(), "data.code")).isEqualTo("CAPACITY_REACHED");
    }
    assertThat(first.submit(GOLD)).contains("\"reward\":1.0");
  }

  @Test
  void soIsOneThatTheHeapHasNoRoomFor() {
    Traits large =
        Traits.builder().trialBytes(Runtime.getRuntime().maxMemory() / 4).build();
    TrainSplit train = TrainSplit.of(
        "samples", null, Map.of(), large, (seed, key) -> new Sample(key, OpenEnvServerTest::exact));

    start(OpenEnvServer.builder(run(train, null)));

    assertThat(server.capacity()).isEqualTo(2);
  }

  @Test
  void aSeedIsAlwaysOneTrainTaskWhichTheTaskApiLists() throws Exception {
    Client client = playing("plain");
    String instruction = "data.observation.instruction";

    Object ofSeed = at(client.reset("{\"seed\":5}"), instruction);

    assertThat(at(client.reset("{\"task_id\":\"train-5\"}"), instruction)).isEqualTo(ofSeed);
    assertThat(at(client.reset("{\"seed\":6}"), instruction)).isNotEqualTo(ofSeed);
    assertThat(at(client.reset("{\"seed\":5,\"split\":\"test\"}"), instruction))
        .isEqualTo("Do slow." + ASKS_FOR_SUBMIT);
    assertThat(at(
            http("/samples/task_range", "{\"split\":\"train\",\"start\":5,\"stop\":6}")
                .body(),
            "tasks"))
        .isEqualTo(List.of(
            Map.of("task_id", "train-5", "split", "train", "index", 5L, "instruction", ofSeed)));
    assertThat(at(
            http("/samples/task_range", "{\"split\":\"test\",\"start\":-1,\"stop\":9}")
                .body(),
            "tasks"))
        .isEqualTo(List.of(Map.of(
            "task_id",
            "slow",
            "split",
            "test",
            "index",
            2L,
            "instruction",
            "Do slow." + ASKS_FOR_SUBMIT)));
    assertThat(http("/samples/tasks", "{\"split\":\"train\"}").body()).contains("endless");
    assertThat(http("/samples/num_tasks", "{\"split\":\"test\"}").body())
        .isEqualTo("{\"num_tasks\":3}");
  }

  @Test
  void plainHttpPlaysAnEpisodeByItsSession() throws Exception {
    start(builder().maxSessions(1));

    for (int episode = 0; episode < 2; episode++) {
      Object id = at(http("/reset", "{\"index\":0}").body(), "metadata.session_id");
      assertThat(at(http("/state?session_id=" + id, null).body(), "task_id")).isEqualTo("plain");
      Object action = Map.of("tool_name", "submit", "arguments", Map.of("answer", GOLD));
      assertThat(http("/step", Json.write(Map.of("session_id", id, "action", action)))
              .body())
          .endsWith("\"reward\":1.0,\"done\":true}");
    }
  }

  @Test
  void anMcpSessionIsResetOverItsSocketAndCalledOverHttp() throws Exception {
    start(builder());
    Object id = at(rpc("openenv/session/create", Map.of()), "result.session_id");
    assertThat(rpc("tools/list", Map.of("session_id", id))).contains("echo", "submit");

    try (Client client =
        new Client(server, "/ws?session_id=" + id, Client.HTTP.newWebSocketBuilder())) {
      client.reset("{}");
      assertThat(at(rpc("tools/call", Map.of("session_id", id, "name", "other")), "error.message"))
          .asString()
          .startsWith("unknown_tool");
      String reply = rpc(
          "tools/call",
          Map.of("session_id", id, "name", "submit", "arguments", Map.of("answer", "1")));
      assertThat(at(reply, "result.data.reward")).isEqualTo(0.25);
      assertThat(at(rpc("openenv/session/close", Map.of("session_id", id)), "result.closed"))
          .isEqualTo(true);
      assertThat(client.next()).isEqualTo(Client.CLOSED);
    }
  }

  @Test
  void anotherSitesPageIsRefused() throws Exception {
    start(builder());

    assertThat(http("/health", null, "Origin", "http://site.example").statusCode())
        .isEqualTo(403);
    assertThat(http("/health", null, "Origin", server.address().toString()).statusCode())
        .isEqualTo(200);
    assertThatThrownBy(() -> new Client(
            server,
            "/ws",
            Client.HTTP.newWebSocketBuilder().header("Origin", "http://site.example")))
        .hasCauseInstanceOf(WebSocketHandshakeException.class);
    try (Socket socket = new Socket(server.address().getHost(), server.address().getPort())) {
      socket
          .getOutputStream()
          .write("GET /health HTTP/1.1\r\nHost: site.example\r\n\r\n".getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 403");
    }
  }

  @Test
  void anotherAddressNeedsATokenWhichEveryRequestMustThenCarry() throws Exception {
    assertThatThrownBy(builder().host("0.0.0.0")::start).hasMessageContaining("needs a token");
    start(builder().token(TOKEN));
    String basic = Base64.getEncoder().encodeToString(("berth:" + TOKEN).getBytes(UTF_8));

    assertThat(http("/health", null).statusCode()).isEqualTo(401);
    assertThat(http("/health", null, "Authorization", "Bearer " + TOKEN + "x").statusCode())
        .isEqualTo(401);
    assertThat(http("/health", null, "Authorization", "Bearer " + TOKEN).statusCode())
        .isEqualTo(200);
    assertThat(http("/health", null, "Authorization", "Basic " + basic).statusCode())
        .isEqualTo(200);
    assertThatThrownBy(() -> new Client(server))
        .hasCauseInstanceOf(WebSocketHandshakeException.class);
  }

  @Test
  void aPortThatIsTakenIsBadInput() {
    start(builder());

    assertThatThrownBy(builder().port(server.address().getPort())::start)
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("cannot listen on 127.0.0.1:");
  }
}
