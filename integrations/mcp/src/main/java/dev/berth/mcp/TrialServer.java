package dev.berth.mcp;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import dev.berth.eval.agent.ClientLeftException;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.mcp.internal.server.HttpEndpoint;
import dev.berth.mcp.internal.server.Protocol;
import dev.berth.mcp.internal.server.StdioTransport;
import dev.berth.mcp.internal.server.TrialTools;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/**
 * Serves one trial over MCP: the environment's tools, {@code get_instruction} and {@code submit}.
 * If the task has a tool of either name, the server's own gets the prefix {@code berth_}.
 *
 * <p>Calls are checked, counted and traced by the environment's toolbox. A spent limit is an error
 * result, after which {@code submit} still works. A fault of the host leaves the trial unscored.
 * The server closes with its environment. Safe for use from many threads.
 *
 * <pre>{@code
 * Agent remote = environment -> {
 *   TrialServer server = TrialServer.of(environment);
 *   startMyClient(server.serveHttp(0));
 *   return server.awaitAnswer();
 * };
 * }</pre>
 *
 * <p>The task is also the server's {@code instructions}. Results are text, so 64-bit integers keep
 * their digits. Calls after {@code submit} are refused. HTTP is served under a random path that
 * ends with the trial, and a request with another site's {@code Host} or {@code Origin} is refused.
 * The MCP SDK and Jetty log through SLF4J, which warns once if the application has no provider.
 */
public final class TrialServer implements AutoCloseable {
  private static final int MAX_PORT = 65_535;

  private final TrialTools tools;
  private final List<HttpEndpoint> endpoints = new ArrayList<>();
  private boolean closed;

  private TrialServer(TrialTools tools) {
    this.tools = tools;
  }

  /** Serves an environment under the limits that it has, such as a runner's. */
  public static TrialServer of(Environment environment) {
    return start(environment, () -> {});
  }

  /**
   * Serves an environment that has no limits yet. The clock starts with the first tool call, so a
   * client may connect long before it is set to work.
   */
  public static TrialServer of(Environment environment, Limits limits) {
    checkArgument(environment.limits().isEmpty(), "this environment's limits are already set");
    return start(environment, () -> environment.enforce(limits));
  }

  private static TrialServer start(Environment environment, Runnable onFirstCall) {
    TrialServer server = new TrialServer(new TrialTools(environment, onFirstCall));
    environment.onClose(server);
    return server;
  }

  /**
   * Starts to serve streamable HTTP on 127.0.0.1, and returns an address that cannot be guessed.
   * Trials that ask for the same port share one server.
   *
   * @param port 0 for any free one
   * @throws InputException if the port cannot be used
   * @throws IllegalStateException if the server is closed
   */
  public synchronized URI serveHttp(int port) {
    checkState(!closed, "the server is closed");
    if (port < 0 || port > MAX_PORT) {
      throw new InputException("the port must be from 0 to " + MAX_PORT + ", got " + port);
    }
    HttpEndpoint endpoint = new HttpEndpoint(tools, port);
    endpoints.add(endpoint);
    return endpoint.mcpAddress();
  }

  /**
   * Serves MCP's stdio transport on this thread until the client leaves, and then closes the
   * server. Once the trial is over, tool calls get an error result.
   */
  public void serveStdio(InputStream in, OutputStream out) {
    try {
      StdioTransport.serve(new Protocol(tools), in, out);
    } catch (IOException clientLeft) {
      // A broken pipe is one more way to leave.
    } catch (RuntimeException | Error e) {
      tools.fail(new InfrastructureException("the MCP server failed: " + e, e));
    } finally {
      close();
    }
  }

  /**
   * Waits until the client submits, its time is up, the host fails or the server closes.
   *
   * @return the answer that was submitted, or "" after a limit or a fault of the host
   * @throws ClientLeftException if the server closed first, which a runner takes for a crash
   */
  public String awaitAnswer() throws InterruptedException {
    tools.awaitEnd();
    if (tools.isAbandoned()) {
      throw new ClientLeftException(
          "the client left, or the server was stopped, before a submission");
    }
    return tools.answer().orElse("");
  }

  /** Returns whether a client has called any tool. Connecting and listing them is no call. */
  public boolean isStarted() {
    return tools.isStarted();
  }

  /** Refuses further calls, and ends the HTTP addresses. The environment stays open. */
  @Override
  public synchronized void close() {
    closed = true;
    tools.close();
    endpoints.forEach(HttpEndpoint::close);
    endpoints.clear();
  }
}
