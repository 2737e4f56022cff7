package dev.berth.eval.harbor.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import dev.berth.eval.harbor.export.internal.ContainerMain;
import dev.berth.eval.harbor.export.internal.TrialSetup;
import dev.berth.eval.harbor.internal.digest.Digests;
import dev.berth.eval.harbor.internal.digest.FileHashes;
import dev.berth.eval.harbor.internal.digest.TaskTree;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Text;
import dev.berth.eval.pack.PackageCard;
import dev.berth.eval.pack.Packager;
import dev.berth.eval.pack.TaskPackage;
import dev.berth.eval.pack.TaskToml;
import dev.berth.eval.pack.ToolHost;
import dev.berth.eval.task.Task;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes packages, one in each child of a folder.
 *
 * <p>The verifier's image is built from {@code tests/}. Cloud providers start the agent from an
 * upload of {@code environment/} alone, so the sidecar's image is built from a folder in there, of
 * hard links to the same jars and gold. All else in {@code environment/} is the agent's.
 */
final class PackageWriter {
  /** Smaller test files stay each package's own, so that an edit of one changes no other. */
  private static final int SHARED_BYTES = 32 * 1024;

  private final Path root;
  private final Packager packager;
  private final FileHashes hashes = new FileHashes();
  private final FolderNames names = new FolderNames();
  private final Map<List<Class<?>>, List<Jars.Jar>> jarsByRoots = new HashMap<>();
  private final Map<String, Path> sharedByHash = new HashMap<>();

  PackageWriter(Path root, Packager packager) {
    this.root = root;
    this.packager = packager;
  }

  WrittenTask write(Task task, TaskPackage parts) throws IOException {
    String name = names.claim(parts.name(), task.id());
    Path folder = root.resolve(name);
    PackageCard card = new PackageCard(
        packager.name(), task.id(), task.digest(), ImmutableSortedMap.copyOf(task.tags()));
    create(folder.resolve(TaskToml.FILE_NAME), TaskTomlText.of(name, parts, card));
    create(folder.resolve("instruction.md"), instruction(parts));
    writeEnvironment(folder.resolve("environment"), parts);
    Path tests = folder.resolve(PackageCard.FOLDER);
    writeTests(tests, parts, card);
    if (parts.hasSidecar()) {
      writeSidecar(folder.resolve("environment").resolve(TrialSetup.SIDECAR_FOLDER), tests, parts);
    }
    writeSolution(folder.resolve("solution"), parts);
    return new WrittenTask(
        name,
        Digests.of(new TaskTree(folder, hashes), Digests.Rule.CURRENT),
        card,
        parts.secrets());
  }

  private static String instruction(TaskPackage parts) {
    return parts.instruction().stripTrailing() + "\n"
        + (parts.servesTools()
            ? "\nThe tools are those of the MCP server `berth`, at " + ToolHost.MCP_URL
                + ". The command `berth-tool` calls them too; `berth-tool help` lists them.\n"
            : "");
  }

  private void writeEnvironment(Path folder, TaskPackage parts) throws IOException {
    create(folder.resolve("Dockerfile"), ContainerFiles.agentImage(parts));
    if (parts.hasSidecar()) {
      create(folder.resolve("docker-compose.yaml"), ContainerFiles.compose(parts));
      create(folder.resolve(".dockerignore"), ContainerFiles.DOCKERIGNORE);
    }
    if (parts.servesTools()) {
      script(folder.resolve("berth-tool"), ToolHost.find().command());
    }
    for (Map.Entry<String, byte[]> input : parts.inputs().entrySet()) {
      Path file = folder.resolve(parts.workspace().substring(1)).resolve(input.getKey());
      // Tasks may have the same folder of material. Files that people edit are not tied together.
      if (input.getKey().contains("/")) {
        share(file, input.getValue(), Text.sha256(input.getValue()));
      } else {
        create(file, input.getValue());
      }
    }
  }

  private void writeTests(Path folder, TaskPackage parts, PackageCard card) throws IOException {
    create(
        folder.resolve("Dockerfile"),
        ContainerFiles.berthImage(besideJars(parts, "test.sh", "berth.sh")));
    create(folder.resolve(PackageCard.FILE_NAME), TrialSetup.of(parts).toJson(card));
    script(folder.resolve("test.sh"), Scripts.TEST);
    script(folder.resolve("berth.sh"), Scripts.BERTH);
    for (Map.Entry<String, byte[]> file : parts.testFiles().entrySet()) {
      if (file.getValue().length >= SHARED_BYTES) {
        share(folder.resolve(file.getKey()), file.getValue(), Text.sha256(file.getValue()));
      } else {
        create(folder.resolve(file.getKey()), file.getValue());
      }
    }
    writeJars(folder, parts);
  }

  private void writeSidecar(Path folder, Path tests, TaskPackage parts) throws IOException {
    List<String> files = besideJars(parts, "berth.sh");
    create(folder.resolve("Dockerfile"), ContainerFiles.berthImage(files));
    for (String file : files) {
      if (!link(folder.resolve(file), tests.resolve(file))) {
        Files.copy(tests.resolve(file), folder.resolve(file));
      }
    }
    writeJars(folder, parts);
  }

  private static List<String> besideJars(TaskPackage parts, String... scripts) {
    List<String> files = new ArrayList<>(List.of(scripts));
    files.add(PackageCard.FILE_NAME);
    files.addAll(parts.testFiles().keySet());
    return files;
  }

  private void writeJars(Path folder, TaskPackage parts) throws IOException {
    for (Jars.Jar jar : jarsByRoots.computeIfAbsent(roots(parts), Jars::neededBy)) {
      share(folder.resolve("lib").resolve(jar.name), jar.content, jar.hash);
    }
  }

  private List<Class<?>> roots(TaskPackage parts) {
    List<Class<?>> roots = new ArrayList<>(List.of(ContainerMain.class, packager.getClass()));
    roots.addAll(parts.plugins());
    if (parts.servesTools()) {
      roots.add(ToolHost.find().getClass());
    }
    return roots;
  }

  private static void writeSolution(Path folder, TaskPackage parts) throws IOException {
    script(folder.resolve("solve.sh"), Scripts.solve(parts));
    for (Map.Entry<String, byte[]> file : parts.solutionFiles().entrySet()) {
      create(folder.resolve(Scripts.SOLUTION_FILES).resolve(file.getKey()), file.getValue());
    }
  }

  /** Makes a hard link to an earlier copy. Docker would not follow a symbolic one. */
  private void share(Path file, byte[] content, String hash) throws IOException {
    Path earlier = sharedByHash.get(hash);
    if (earlier == null || !link(file, earlier)) {
      create(file, content);
      sharedByHash.put(hash, file);
      hashes.note(file, hash);
    }
  }

  private static boolean link(Path file, Path earlier) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    try {
      Files.createLink(file, earlier);
      return true;
    } catch (FileSystemException | UnsupportedOperationException noLinksOrTooMany) {
      return false;
    }
  }

  private static void script(Path file, String text) throws IOException {
    create(file, text);
    // A courtesy only: archives lose modes, so nothing in a package depends on them.
    boolean unused = file.toFile().setExecutable(true, false);
  }

  private static void create(Path file, String text) throws IOException {
    create(file, text.getBytes(UTF_8));
  }

  private static void create(Path file, byte[] content) throws IOException {
    Disk.create(file, content, Disk.Access.USUAL);
  }
}
