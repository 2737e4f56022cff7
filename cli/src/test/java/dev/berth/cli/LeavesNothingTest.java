package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import dev.berth.eval.task.Selection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a host application would be left with. */
@Tag("slow")
class LeavesNothingTest {
  @TempDir
  Path folder;

  /** On Windows an open file can be neither replaced nor deleted. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void noFileStaysOpenAndEveryNameIsPortable() throws IOException {
    Path flow = folder.resolve("all/flowbench");
    Path broken = Files.writeString(folder.resolve("broken.xlsx"), "PK broken");
    List<List<Object>> commands = List.of(
        List.of("run", "all", "--sample", 4, "-o", folder.resolve("all")),
        List.of("run", "all", "--sample", 4, "-k", 2, "-o", folder.resolve("all")),
        List.of("rescore", flow, "-o", folder.resolve("again")),
        List.of("compare", flow, folder.resolve("again")),
        List.of(
            "score",
            "flowbench",
            "--sample",
            4,
            "--predictions",
            flow.resolve("predictions.jsonl")),
        List.of("deepdesk", "generate", "-o", folder.resolve("desk")),
        List.of("deepdesk", "score", "--task", "04", broken),
        List.of("harbor", "export", "userbench", "-l", 2, "-o", folder.resolve("pack")),
        List.of("harbor", "check", folder.resolve("pack")),
        List.of(
            "run",
            "userbench",
            "--tasks",
            folder.resolve("pack"),
            "--judge",
            "offline",
            "-o",
            folder.resolve("user")),
        List.of("harbor", "export-job", flow, "-o", folder.resolve("job")),
        List.of("harbor", "import-job", folder.resolve("job"), "-o", folder.resolve("imported")));

    for (List<Object> command : commands) {
      Shell.Outcome outcome = berth(command.toArray());
      assertThat(outcome.status()).as("%s: %s", command, outcome.err()).isZero();
      assertThat(openFiles()).as("after %s", command).isEmpty();
    }
    assertThat(berth("score", "flowbench", "--predictions", broken).status()).isEqualTo(2);
    try (InputStream held = Files.newInputStream(broken)) {
      assertThat(held.read()).isEqualTo('P');
      assertThat(openFiles()).containsExactly(broken.toRealPath());
    }
    try (Stream<Path> written = Files.walk(folder)) {
      assertThat(written.skip(1).map(file -> file.getFileName().toString()))
          .allMatch(name -> name.matches("[\\w.-]*[\\w-]")
              && !name.matches("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?"));
    }
  }

  private List<Path> openFiles() throws IOException {
    List<Path> open = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          open.add(Files.readSymbolicLink(descriptor));
        } catch (NoSuchFileException closedMeanwhile) {
          // It is not open, then.
        }
      }
    }
    Path own = folder.toRealPath();
    return open.stream().filter(file -> file.startsWith(own)).toList();
  }

  @Test
  void everyThreadOfARunEnds() throws InterruptedException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Set<Thread> started = new HashSet<>();

    for (String benchmark : List.of("deepdesk", "flowbench", "userbench")) {
      Run run = Runner.of(
              RunSpec.of(benchmark, "oracle").withSelection(Selection.all().first(4)))
          .onProgress(progress -> started.addAll(Thread.getAllStackTraces().keySet()))
          .run(folder.resolve(benchmark));
      assertThat(run.summary().mean()).hasValue(1);
    }

    started.addAll(Thread.getAllStackTraces().keySet());
    started.removeAll(before);
    assertThat(started).isNotEmpty();
    for (Thread thread : started) {
      thread.join(20_000);
      assertThat(thread.isAlive()).as(thread.getName()).isFalse();
    }
  }
}
