package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.berth.cli.terminal.Terminal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/**
 * Goes once through the common commands, in the folder that it is given. The launcher has the JVM
 * archive the classes that this loads, which later commands then start from.
 */
final class Rehearsal {
  private static final String CALL = """
      data: {"choices": [{"finish_reason": "tool_calls", "delta": {"tool_calls": [{"id": "a",
      data: "function": {"name": "count_items", "arguments": "{\\"values\\": [1]}"}}]}}]}
      """;
  private static final String ANSWER = """
      data: {"choices": [{"finish_reason": "stop", "delta": {"content": "It is 1."}}],
      data: "usage": {"prompt_tokens": 1, "completion_tokens": 1}}
      """;

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    String run = folder.resolve("model").toString();
    HttpServer model = HttpServer.create(
        new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    model.createContext("/", Rehearsal::reply);
    model.start();
    try {
      String address = "http://127.0.0.1:" + model.getAddress().getPort();
      berth(
          "run",
          "flowbench",
          "-l",
          "2",
          "-k",
          "2",
          "-m",
          "openai/m",
          "--base-url",
          address,
          "--max-retries",
          "0",
          "-o",
          run,
          "--json");
    } finally {
      model.stop(0);
    }
    berth("report", run);
    // Some right and some wrong, so that the statistics have work to do.
    String guesses = folder.resolve("guesses").toString();
    berth("run", "flowbench", "-a", "baseline", "-l", "40", "-o", guesses);
    berth(
        "score",
        "flowbench",
        "-l",
        "40",
        "--predictions",
        Path.of(guesses, "predictions.jsonl").toString());
    berth("compare", run, guesses);
    String split = folder.resolve("split.jsonl").toString();
    berth(
        "flowbench",
        "generate",
        "--count",
        "12",
        "--salt",
        "only for a rehearsal of the start",
        "-o",
        split);
    berth("list", "flowbench", "--tasks", split);
    berth("run", "all", "--sample", "4", "-o", folder.resolve("all").toString());
    System.exit(0);
  }

  private static void berth(String... args) {
    int unusedStatus = Main.run(Terminal.system(), args);
  }

  private static void reply(HttpExchange exchange) throws IOException {
    try (exchange) {
      String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      byte[] body = (request.contains("tool_call_id") ? ANSWER : CALL).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
