package dev.berth.sandbox;

import com.google.common.base.Suppliers;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.agent.Toolbox;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.tool.Tool;
import dev.berth.eval.tool.ToolResult;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.sandbox.internal.pool.Pool;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Shows one tool, {@code run_code}: a JavaScript REPL in which the task's tools are functions.
 *
 * <p>Each trial's scripts run in a child JVM that no other trial is using, with no access to files,
 * the network or the host. It starts at the first call, and is released when the environment
 * closes. The defaults are 30 seconds of processor time and 50,000 characters of output a call, and
 * 256 MB. Immutable: each setting returns a new substrate.
 *
 * <p>A tool may be called as {@code f(1, 2)}, {@code f({a: 1, b: 2})}, {@code f(1, {b: 2})} or
 * {@code ids.map(f)}. For a parameter that is an object, a lone object is its value, unless the
 * keys are the parameters' names and the one for that parameter holds an object. After {@code const
 * price = price(7)}, {@code price(8)} still calls the tool, except in a function from an earlier
 * call. {@code tools.price} is the tool too, and {@code tools["a-b"]} is one whose name JavaScript
 * does not allow. A script cannot catch a spent budget or a fault in a tool.
 *
 * <p>Top-level declarations are globals, so even a {@code const} can be assigned to. A last line
 * such as {@code {a, b}} is an object, and a last value that is a promise is awaited. Strings are
 * shown as they are, and arrays and objects in full, as JSON. The locale is {@code en-US}, and
 * {@code Date.now()} is the real time.
 *
 * <p>A plain number from 2^53 to 10^21 may have been rounded, so only a parameter of type number
 * takes it. {@code NaN} and {@code Infinity} are refused. {@code JSON.stringify} writes a
 * {@code BigInt} exactly.
 *
 * <p>A child's class path holds only this module and GraalJS, which must be plain jars or folders;
 * from one merged jar, the child gets all of it. Its environment is empty, but for the locale's
 * variables if a path is not ASCII. A script counts against the trial's time only for the processor
 * time that its child uses.
 */
public final class CodeSubstrate implements Substrate {
  private static final Option<Duration> TIMEOUT =
      Option.seconds("code-timeout").help("SECONDS", "Processor time of one call (default 30).");
  private static final Option<Integer> MEMORY = Option.whole("code-memory", 64, 65_536)
      .help("MB", "Heap of a trial's scripts (default 256).");
  private static final Option<Integer> OUTPUT = Option.whole("code-output", 100, 1_000_000)
      .help("N", "Characters shown of one call's output (default 50000).");
  private static final Supplier<Pool> SHARED_POOL = Suppliers.memoize(Pool::ofThisMachine);

  private final Caps caps;
  private final Supplier<Pool> pool;

  /** Makes the substrate with its defaults. */
  public CodeSubstrate() {
    this(Caps.DEFAULTS, SHARED_POOL);
  }

  CodeSubstrate(Caps caps, Supplier<Pool> pool) {
    this.caps = caps;
    this.pool = pool;
  }

  /**
   * Sets the processor time of one call. Time in the task's tools is not part of it.
   *
   * @throws IllegalArgumentException unless it is from a millisecond to a day
   */
  public CodeSubstrate withTimeout(Duration timeout) {
    return new CodeSubstrate(new Caps(timeout, caps.megabytes(), caps.characters()), pool);
  }

  /**
   * Sets the heap of a trial's JVM, which the engine shares with the scripts.
   *
   * @throws IllegalArgumentException unless it is from 64 to 65,536
   */
  public CodeSubstrate withMemoryMegabytes(int megabytes) {
    return new CodeSubstrate(new Caps(caps.timeout(), megabytes, caps.characters()), pool);
  }

  /**
   * Sets how much of one call's output the agent is shown.
   *
   * @throws IllegalArgumentException unless it is from 100 to 1,000,000
   */
  public CodeSubstrate withOutputCharacters(int characters) {
    return new CodeSubstrate(new Caps(caps.timeout(), caps.megabytes(), characters), pool);
  }

  @Override
  public String name() {
    return "code";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(TIMEOUT, MEMORY, OUTPUT);
  }

  @Override
  public CodeSubstrate configured(Options options) {
    return new CodeSubstrate(
        new Caps(
            options.get(TIMEOUT).orElse(caps.timeout()),
            options.get(MEMORY).orElse(caps.megabytes()),
            options.get(OUTPUT).orElse(caps.characters())),
        pool);
  }

  @Override
  public String exposure() {
    return "as the functions of one tool, " + Manual.TOOL + " (v1), a JavaScript REPL with " + caps;
  }

  @Override
  public int capacity() {
    return pool.get().capacity(caps.megabytes());
  }

  @Override
  public Environment apply(Environment environment) {
    Repl repl = new Repl(environment, caps, pool);
    Environment applied = environment.through(List.of(Tool.of(
        Manual.spec(environment.tools().specs(), caps),
        arguments -> repl.run(arguments.string(Manual.CODE), Relay.current()))));
    // Added last, so closed first: closing the toolbox waits for a running script.
    environment.onClose(repl);
    return applied;
  }

  @Override
  public ToolResult call(Toolbox applied, ToolSpec tool, Map<String, ?> arguments) {
    return Relay.call(applied, tool, arguments);
  }

  @Override
  public String toString() {
    return name() + " (" + caps + ")";
  }
}
