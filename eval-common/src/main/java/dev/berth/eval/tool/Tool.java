package dev.berth.eval.tool;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool as its benchmark defines it. Agents never hold one: they get its spec and a toolbox. */
public final class Tool {
  /** The code behind a tool. It may be called from several threads. */
  @FunctionalInterface
  public interface Handler {
    /**
     * Returns a string, number, boolean, list or map.
     *
     * @throws ToolException to refuse the call with a message for the agent. Any other exception is
     *     the host's fault, and leaves the trial unscored.
     */
    Object handle(Arguments arguments) throws Exception;
  }

  private final ToolSpec spec;
  private final Handler handler;

  private Tool(ToolSpec spec, Handler handler) {
    this.spec = spec;
    this.handler = handler;
  }

  public static Tool of(ToolSpec spec, Handler handler) {
    return new Tool(spec, handler);
  }

  public ToolSpec spec() {
    return spec;
  }

  /**
   * Checks plain JSON arguments and runs the handler. A refused call is a result.
   *
   * @throws Exception whatever else the handler throws
   */
  public ToolResult call(Map<String, @Nullable Object> arguments) throws Exception {
    try {
      return ToolResult.of(handler.handle(new Arguments(spec, arguments)));
    } catch (ToolException refused) {
      return ToolResult.error(refused);
    }
  }

  @Override
  public String toString() {
    return spec.signature();
  }
}
