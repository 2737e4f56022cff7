package dev.berth.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SparkMainTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir
  Path folder;

  @BeforeEach
  void asSparkSubmitDoes() throws IOException {
    Probe.reset();
    LocalSpark.SETTINGS.forEach(System::setProperty);
    Files.writeString(
        folder.resolve("spec.json"), "\ufeff" + RunSpec.of("probe", "baseline").toJson() + "\r\n");
  }

  @AfterEach
  void forget() {
    LocalSpark.SETTINGS.keySet().forEach(System::clearProperty);
  }

  private int submit(String... flags) {
    Stream<String> usual = Stream.of(
        "--spec",
        folder.resolve("spec.json").toString(),
        "-o",
        folder.resolve("run").toString());
    return SparkMain.run(
        Map.of("WORD", "sesame"),
        new PrintWriter(out, true),
        new PrintWriter(err, true),
        Stream.concat(usual, Stream.of(flags)).toArray(String[]::new));
  }

  @Test
  void itRunsASpecWithASecretOfTheDrivers() {
    assertThat(submit("-n", "4", "--secret", "word=WORD")).isZero();

    assertThat(out.toString()).contains("40 of 40 trials passed");
    assertThat(Run.open(folder.resolve("run")).trials().get(0).answer()).hasValue("sesame");
    assertThat(folder.resolve("run/report.html")).isNotEmptyFile();
  }

  @Test
  void aSecretInPlaceOfItsVariableIsNotRepeated() {
    assertThat(submit("-n", "4", "--secret", "word=sesame")).isEqualTo(2);

    assertThat(err.toString()).contains("not the secret itself").doesNotContain("sesame");
  }

  @Test
  void aSaltThatIsForgottenOrAddedIsRefused() throws IOException {
    Path salt = Files.writeString(folder.resolve("some.salt"), "pepper");
    assertThat(submit("-n", "1", "--salt-file", salt.toString())).isEqualTo(2);
    RunSpec salted =
        RunSpec.of("flowbench", "oracle").withOptions(Options.none().withSecret("salt", "pepper"));
    Files.writeString(folder.resolve("spec.json"), salted.toJson());
    assertThat(submit("-n", "1")).isEqualTo(2);

    assertThat(err.toString())
        .contains("made without a salt", "needs the secret \"salt\"")
        .doesNotContain("pepper");
  }

  @Test
  void badInputIsNamedBeforeAnythingIsWritten() throws IOException {
    assertThat(submit("-n", "0")).isEqualTo(2);
    Files.writeString(folder.resolve("spec.json"), "{\"agent\": \"oracle\"}");
    assertThat(submit("-n", "1")).isEqualTo(2);

    assertThat(err.toString())
        .contains("concurrency must be from 1")
        .contains(folder.resolve("spec.json") + ": \"benchmark\" is missing");
    assertThat(folder.resolve("run")).doesNotExist();
  }
}
