package dev.berth.eval.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import com.sun.net.httpserver.HttpServer;
import dev.berth.eval.FakeTasks;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Verifier;
import dev.berth.eval.task.Task;
import dev.berth.eval.tool.Parameter;
import dev.berth.eval.tool.Tool;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.eval.tool.ValueType;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The core must also carry tasks with files and a server, and tasks with a judge and clusters. */
class OtherBenchmarkShapesTest {
  private final AtomicInteger stopped = new AtomicInteger();

  private Environment desk() {
    try {
      HttpServer portal =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      portal.createContext("/", exchange -> {
        try (exchange) {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write("160000".getBytes(UTF_8));
        }
      });
      portal.start();
      URI address = new URI(
          "http",
          null,
          portal.getAddress().getHostString(),
          portal.getAddress().getPort(),
          "/",
          null,
          null);

      ToolSpec append = ToolSpec.of(
          "append",
          "Adds a volume.",
          ValueType.BOOLEAN,
          Parameter.required("volume", ValueType.STRING, "m3"));
      return Environment.builder("Update the model.")
          .service("portal", address)
          .onClose(() -> {
            portal.stop(0);
            stopped.incrementAndGet();
          })
          .input("start.csv", "volume,".getBytes(UTF_8))
          .output("updated.csv")
          .workspaceTools(workspace -> List.of(Tool.of(append, args -> {
            Files.writeString(
                workspace.get().resolve("updated.csv"),
                Files.readString(workspace.get().resolve("start.csv")) + args.string("volume"));
            return true;
          })))
          .build();
    } catch (Exception e) {
      throw new InfrastructureException("no portal", e);
    }
  }

  @Test
  void aTaskWithFilesAndAServerEarnsPointsWithFindings(@TempDir Path folder) {
    Verifier scorer = submission ->
        new String(submission.file("updated.csv").orElseThrow(), UTF_8).equals("volume,160000")
            ? Reward.of(0.9)
                .withPart("numbers", 90)
                .withFinding(Finding.of("WEAK_EVIDENCE", "row 1", "expected a citation", 10))
            : Reward.of(0);
    FakeTasks tasks =
        FakeTasks.numbered(2, n -> FakeTasks.yes("t" + n).openedBy(this::desk).verifiedBy(scorer));

    Runner.of(tasks, "analyst", environment -> {
          try (InputStream page = environment.services().get("portal").toURL().openStream()) {
            environment
                .tools()
                .call("append", Map.of("volume", new String(page.readAllBytes(), UTF_8)));
          }
          return null;
        })
        .run(folder);

    assertThat(Run.open(folder).summary().mean()).hasValue(0.9);
    assertThat(Run.open(folder).summary().findings()).containsOnly(entry("WEAK_EVIDENCE", 2));
    assertThat(stopped).hasValue(2);
  }

  @Test
  void judgedTasksKeepTheirLabelsAndAreClusteredByDeveloper() {
    // Jaccard rewards 1, 1 | 0.5, 0.5 | 0, 0: the three developers' means have the error 0.5 /
    // sqrt(3).
    FakeTasks tasks = FakeTasks.numbered(
        6,
        n -> FakeTasks.yes("t" + n)
            .tagged(Task.CLUSTER, "developer " + n / 2)
            .verifiedBy(submission -> Reward.of(List.of(1.0, 0.5, 0.0).get(n / 2))
                .withDetail("acts", List.of("approve"))));

    Run run = Runner.of(tasks, "yes-man", environment -> "looks good").run();

    assertThat(run.summary().overall().stderr().orElseThrow())
        .isCloseTo(0.5 / Math.sqrt(3), within(1e-12));
    assertThat(run.summary().byTag().get(Task.CLUSTER).get("developer 1").mean())
        .hasValue(0.5);
    assertThat(run.failures())
        .hasSize(4)
        .first()
        .satisfies(trial -> assertThat(trial.reward().orElseThrow().details())
            .containsEntry("acts", List.of("approve")));
  }
}
