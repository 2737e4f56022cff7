package dev.berth.cli.jshell;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import dev.berth.cli.terminal.Subcommand;
import dev.berth.eval.io.TextFile;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jshell.tool.JavaShellToolBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "jshell",
    description = "Start JShell with Berth's class path and imports set.",
    footer = {
      "",
      "A script, or piped input, is run to its end or its first error. The value of each bare",
      "expression is printed. At the prompt, try:",
      "  DeepDesk.scenario(7).task(\"04\").score(Path.of(\"updated.xlsx\"))",
      "  var flow = FlowBench.load(Path.of(\"test.jsonl\"))",
      "  flow.score(Path.of(\"predictions.jsonl\"))"
    })
public final class JShellCommand extends Subcommand {
  private static final ImmutableList<String> IMPORTS = Stream.concat(
          Stream.of(
                  "io",
                  "math",
                  "net",
                  "nio.file",
                  "time",
                  "util",
                  "util.concurrent",
                  "util.function",
                  "util.regex",
                  "util.stream")
              .map(name -> "java." + name),
          Stream.of(
                  "eval.agent",
                  "eval.fault",
                  "eval.harbor",
                  "eval.harbor.export",
                  "eval.io",
                  "eval.model",
                  "eval.pack",
                  "eval.plugin",
                  "eval.predictions",
                  "eval.report",
                  "eval.table",
                  "eval.run",
                  "eval.score",
                  "eval.task",
                  "langchain4j",
                  "mcp",
                  "openenv",
                  "sandbox",
                  "eval.tool",
                  "deepdesk",
                  "flowbench",
                  "userbench")
              .map(name -> "dev.berth." + name))
      .map(name -> "import " + name + ".*;")
      .collect(toImmutableList());

  // JShell's own modes cut a value at 1,000 characters, in the middle of a summary.
  private static final String FEEDBACK_MODE = """
      /set mode berth normal -command
      /set truncation berth 20000 expression,varvalue
      /set prompt berth "%nberth> " "  ...> "
      /set mode berth -retain
      /set feedback berth -retain
      /exit
      """;

  @Parameters(
      arity = "0..1",
      paramLabel = "SCRIPT",
      description = "A script to run in place of the prompt.")
  @Nullable
  Path script;

  @Override
  public Integer call() throws Exception {
    PrintStream before = System.out;
    try {
      System.setOut(terminal.out());
      if (script != null) {
        return Script.run(script.toString(), TextFile.read(script), IMPORTS, terminal);
      }
      if (!terminal.typed()) {
        Path input = Path.of("standard input");
        String piped = TextFile.read(input, TextFile.bytes(input, terminal.in()));
        return Script.run(input.toString(), piped, IMPORTS, terminal);
      }
      return prompt();
    } finally {
      System.setOut(before);
    }
  }

  private static int prompt() throws Exception {
    Path startup = Files.write(Files.createTempFile("berth-", ".jsh"), IMPORTS);
    try {
      return JavaShellToolBuilder.builder()
          .persistence(settingsWithFeedbackMode())
          .start(
              "--execution",
              "local",
              "--class-path",
              System.getProperty("java.class.path"),
              "--startup",
              startup.toString());
    } finally {
      Files.delete(startup);
    }
  }

  /** A start-up file runs before JShell has modes to copy, so a silent session must save ours. */
  private static Map<String, String> settingsWithFeedbackMode() throws Exception {
    Map<String, String> settings = new HashMap<>();
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    JavaShellToolBuilder.builder()
        .persistence(settings)
        .in(new ByteArrayInputStream(FEEDBACK_MODE.getBytes(UTF_8)), null)
        .out(nowhere)
        .start("--execution", "local", "--no-startup");
    return settings;
  }
}
