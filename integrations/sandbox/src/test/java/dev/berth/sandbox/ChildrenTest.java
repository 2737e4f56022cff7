package dev.berth.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Sets;
import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.LimitException;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.process.Bubblewrap;
import dev.berth.sandbox.internal.pool.ChildCommand;
import dev.berth.sandbox.internal.pool.Pool;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
@Tag("exhaustive")
class ChildrenTest {
  private final Set<ProcessHandle> earlier = ProcessHandle.current().children().collect(toSet());
  private final AtomicInteger started = new AtomicInteger();

  private static CodeSubstrate withOneChild(IntFunction<ProcessBuilder> command, Duration idle) {
    Pool pool = new Pool(command, 0, idle);
    return new CodeSubstrate(Caps.DEFAULTS, () -> pool);
  }

  private CodeSubstrate withOneChild(Duration idle) {
    return withOneChild(
        heap -> {
          started.incrementAndGet();
          return ChildCommand.withHeap(heap);
        },
        idle);
  }

  private ProcessHandle child() {
    Set<ProcessHandle> own =
        Sets.difference(ProcessHandle.current().children().collect(toSet()), earlier);
    assertThat(own).hasSize(1);
    ProcessHandle started = own.iterator().next();
    // In a sandbox the JVM is a level further down.
    return started.children().findFirst().orElse(started);
  }

  private static Thread inBackground(Runnable work) {
    Thread thread = new Thread(work);
    thread.start();
    return thread;
  }

  @Test
  void theCapacityIsTheChildrenThatFitTheBudget() {
    // Each counts as its heap and 200 MB.
    Pool pool = new Pool(heap -> new ProcessBuilder(), 1000, Duration.ofSeconds(1));
    CodeSubstrate substrate = new CodeSubstrate(Caps.DEFAULTS, () -> pool);

    assertThat(substrate.withMemoryMegabytes(300).capacity()).isEqualTo(2);
    assertThat(substrate.withMemoryMegabytes(301).capacity()).isEqualTo(1);
    assertThat(substrate.withMemoryMegabytes(5000).capacity()).isEqualTo(1);
  }

  @Test
  void aChildGetsNoEnvironmentAndNoOtherPartOfBerth() {
    ProcessBuilder command = ChildCommand.withHeap(64);
    String classPath = command.command().get(command.command().indexOf("-cp") + 1);

    assertThat(command.environment().keySet()).isSubsetOf("LC_ALL", "LC_CTYPE", "LANG");
    assertThat(List.of(classPath.split(File.pathSeparator)))
        .filteredOn(entry -> !entry.contains("graalvm"))
        .singleElement()
        .satisfies(entry -> assertThat(entry).contains("sandbox"));
  }

  @Test
  void aChildHasNoNetworkAndNoneOfTheUsersFilesWhereThereIsASandbox(@TempDir Path folder)
      throws Exception {
    assumeTrue(
        Boolean.getBoolean("upstream.required") || Bubblewrap.obstacle().isEmpty(),
        "needs bubblewrap");
    try (Shop shop = new Shop(withOneChild(Duration.ofMillis(200)))) {
      assertThat(shop.run("price(2)")).isEqualTo("20");
      Path process = Path.of("/proc/" + child().pid());

      assertThat(Path.of(process + "/root/usr")).exists();
      assertThat(Path.of(process + "/root" + folder)).doesNotExist();
      assertThat(Files.readSymbolicLink(process.resolve("ns/net")))
          .isNotEqualTo(Files.readSymbolicLink(Path.of("/proc/self/ns/net")));
    }
  }

  @Test
  void aChildStartsAtTheFirstCallIsSharedInTurnAtNoCostAndGoesWhenIdle() throws Exception {
    CodeSubstrate code = withOneChild(Duration.ofSeconds(2));
    ProcessHandle child;
    try (Shop first = new Shop(code);
        Shop second = new Shop(code)) {
      assertThat(started).hasValue(0);
      first.run("1");
      child = child();

      Duration limit = Duration.ofSeconds(3);
      second.task.enforce(Limits.defaults().withTimeout(limit));
      FutureTask<String> waiting = new FutureTask<>(() -> second.run("price(2)"));
      inBackground(waiting);
      Thread.sleep(limit.plusMillis(200).toMillis());
      assertThat(waiting).isNotDone();
      first.close();

      assertThat(waiting.get()).isEqualTo("20");
      assertThat(started).hasValue(1);
    }
    child.onExit().get();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void timeInWhichTheHostGivesAChildNoProcessorIsNotTheAgents() throws Exception {
    try (Shop shop = new Shop(withOneChild(Duration.ofSeconds(1)))) {
      shop.run("price(1)");
      Duration limit = Duration.ofSeconds(3);
      FutureTask<String> starved = new FutureTask<>(() -> shop.run("price(2)"));
      signal("STOP", child());
      try {
        shop.task.enforce(Limits.defaults().withTimeout(limit));
        inBackground(starved);
        Thread.sleep(limit.plusMillis(200).toMillis());
      } finally {
        signal("CONT", child());
      }

      assertThat(starved.get()).isEqualTo("20");
      assertThat(shop.task.trace().limitReached()).isEmpty();
    }
  }

  private static void signal(String name, ProcessHandle process) throws Exception {
    assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
            .start()
            .waitFor())
        .isZero();
  }

  @Test
  void aScriptThatComputesUsesUpTheTrialsTime() {
    try (Shop shop =
        new Shop(withOneChild(Duration.ofSeconds(1)).withTimeout(Duration.ofDays(1)))) {
      shop.task.enforce(Limits.defaults().withTimeout(Duration.ofSeconds(1)));

      assertThatThrownBy(() -> shop.run("for (;;);")).isInstanceOf(LimitException.class);
      assertThat(shop.task.trace().limitReached()).contains(Limit.TIME);
      assertThat(shop.task.trace().hostFault()).isEmpty();
    }
  }

  @Test
  void aChildWhoseStackOverflowedServesNoOtherTrial() throws Exception {
    CodeSubstrate code = withOneChild(Duration.ofSeconds(1));
    ProcessHandle used;
    try (Shop shop = new Shop(code)) {
      assertThat(shop.run("function f() { f() } try { f() } catch (e) { e.name }"))
          .isEqualTo("RangeError");
      used = child();
    }
    try (Shop next = new Shop(code)) {
      assertThat(next.run("1")).isEqualTo("1");
      assertThat(used.isAlive()).isFalse();
    }
  }

  @Test
  void aChildThatCannotStartIsFatal() {
    for (IntFunction<ProcessBuilder> command : List.<IntFunction<ProcessBuilder>>of(
        heap -> new ProcessBuilder(Path.of("no", "such", "java").toString()),
        heap -> ChildCommand.withHeap(0))) {
      try (Shop shop = new Shop(withOneChild(command, Duration.ofSeconds(1)))) {
        assertThatThrownBy(() -> shop.run("1"))
            .isInstanceOfSatisfying(
                InfrastructureException.class, e -> assertThat(e.isFatal()).isTrue())
            .hasMessageStartingWith("the code sandbox cannot start: ");
        assertThat(shop.task.trace().hostFault()).isPresent();
      }
    }
  }

  @Test
  void aChildKilledFromOutsideVoidsItsTrialButNotTheNext() throws Exception {
    CodeSubstrate code = withOneChild(Duration.ofSeconds(1));
    try (Shop shop = new Shop(code)) {
      shop.run("1");
      child().destroyForcibly();

      assertThatThrownBy(() -> shop.run("2")).isInstanceOf(InfrastructureException.class);
      assertThat(shop.task.trace().hostFault().orElseThrow()).contains("the code sandbox died");
    }
    try (Shop next = new Shop(code)) {
      assertThat(next.run("3")).isEqualTo("3");
    }
  }

  @Test
  void cancellingOrClosingEndsARunningScriptAndBlamesNoHost() throws Exception {
    CountDownLatch[] running = {new CountDownLatch(1)};
    Shop shop = new Shop(withOneChild(Duration.ofSeconds(1)), Shop.tool("begun", given -> {
      running[0].countDown();
      return "";
    }));
    FutureTask<String> cancelled = new FutureTask<>(() -> shop.run("begun(); for (;;);"));
    Thread agent = inBackground(cancelled);
    running[0].await();
    ProcessHandle first = child();
    agent.interrupt();

    assertThat(cancelled.get()).isEqualTo("error: interrupted: the call was cancelled");
    first.onExit().get();
    assertThat(shop.run("1"))
        .isEqualTo("[the last call was cancelled, and all variables were lost]\n1");

    running[0] = new CountDownLatch(1);
    FutureTask<String> closed = new FutureTask<>(() -> shop.run("begun(); for (;;);"));
    inBackground(closed);
    running[0].await();
    ProcessHandle second = child();
    shop.close();

    assertThat(closed.get()).isEqualTo("error: interrupted: the trial is over");
    second.onExit().get();
    assertThat(shop.task.trace().hostFault()).isEmpty();
  }

  @Test
  void aBusyChildEndsWhenItsParentIsKilled() throws Exception {
    Process parent = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            BusyParent.class.getName())
        .redirectErrorStream(true)
        .start();
    try {
      assertThat(parent.inputReader(UTF_8).readLine()).isEqualTo("begun");
      ProcessHandle child = parent
          .descendants()
          .filter(one -> one.children().findAny().isEmpty())
          .findFirst()
          .orElseThrow();
      parent.destroyForcibly();

      // Where nothing reaps orphans, the child stays in the process table without a command.
      while (child.isAlive() && child.info().command().isPresent()) {
        Thread.sleep(50);
      }
    } finally {
      parent.destroyForcibly();
    }
  }

  static final class BusyParent {
    public static void main(String[] args) {
      CodeSubstrate patient = new CodeSubstrate().withTimeout(Duration.ofMinutes(10));
      new Shop(patient, Shop.tool("begun", given -> {
            System.out.println("begun");
            return "";
          }))
          .run("begun(); for (;;);");
    }
  }
}
