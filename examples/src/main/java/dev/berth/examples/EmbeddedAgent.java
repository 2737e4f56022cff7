package dev.berth.examples;

import dev.berth.eval.agent.Limits;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.flowbench.FlowBench;
import java.nio.file.Path;
import java.time.Duration;

/** Lets Berth run your agent. The argument, if any, is a folder to store the run in or resume. */
public final class EmbeddedAgent {
  private EmbeddedAgent() {}

  public static void main(String[] args) {
    Runner runner = Runner.of(FlowBench.builtIn(), "rules-v1", new RuleAgent())
        .concurrency(8)
        .limits(Limits.defaults().withTimeout(Duration.ofMinutes(1)))
        .setup("framework", "regular expressions");

    Run run = args.length == 0 ? runner.run() : runner.run(Path.of(args[0]));

    System.out.println(run);
    System.out.println("\nThe first failure: " + run.failures().get(0));
  }
}
