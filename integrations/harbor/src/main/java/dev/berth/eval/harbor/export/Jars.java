package dev.berth.eval.harbor.export;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Text;
import dev.berth.eval.io.TextFile;
import dev.berth.process.ClassPathEntries;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Finds the jars that some classes need: their own, then those of every class that any class in
 * those names, and so on.
 *
 * <p>A list that Maven writes would not do. A plug-in that was compiled with plain javac has none,
 * and the class path cannot stand in for one, since it holds unrelated jars too.
 */
final class Jars {
  private static final String CLASS = ".class";

  // The MCP SDK's schema library can match patterns with GraalJS, and Berth never asks it to.
  private static final String OPTIONAL_ENGINES = "com/networknt/schema/regex/";

  // A jar lists here, a line for each, its own packages that no verifier uses, such as an agent's.
  private static final String UNUSED_PACKAGES = "META-INF/berth/unused-in-harbor";

  /** A jar's file name and bytes. */
  static final class Jar {
    final String name;
    final byte[] content;
    final String hash;

    private Jar(String name, byte[] content) {
      this.name = name;
      this.content = content;
      hash = Text.sha256(content);
    }
  }

  /** The class files that a jar holds, and those that its classes name. */
  private record Classes(List<String> held, List<String> named) {}

  // Reading them is most of a small export's time, and every export has much the same jars.
  private static final Map<String, Classes> CLASSES_BY_HASH = new ConcurrentHashMap<>();

  private final Set<String> seenClasses = new HashSet<>();
  private final Set<Path> seenPlaces = new HashSet<>();
  private final SortedMap<String, Jar> byName = new TreeMap<>();

  private Jars() {}

  static List<Jar> neededBy(List<Class<?>> roots) {
    Jars jars = new Jars();
    for (Class<?> root : roots) {
      Deque<String> wanted = new ArrayDeque<>(List.of(ClassPathEntries.resourceOf(root.getName())));
      ClassLoader loader = requireNonNull(root.getClassLoader());
      if (loader.getResource(wanted.element()) == null) {
        throw new InputException(root.getName() + " is in no jar, so no package can hold it");
      }
      while (!wanted.isEmpty()) {
        jars.find(wanted.remove(), loader).ifPresent(place -> jars.add(place, wanted));
      }
    }
    return List.copyOf(jars.byName.values());
  }

  /** Returns the jar or folder of a class, unless it is the JDK's, absent or already taken. */
  private Optional<Path> find(String classFile, ClassLoader loader) {
    URL url = seenClasses.add(classFile) ? loader.getResource(classFile) : null;
    if (url == null || url.getProtocol().equals("jrt")) {
      return Optional.empty();
    }
    Path place = ClassPathEntries.holding(classFile, url)
        .orElseThrow(() -> new InputException(
            url + ": only a plain jar or folder of the class path can go into a package"));
    return Optional.of(place).filter(seenPlaces::add);
  }

  private void add(Path place, Deque<String> wanted) {
    try {
      boolean isFolder = Files.isDirectory(place);
      byte[] content = isFolder ? zip(place) : Files.readAllBytes(place);
      String name = isFolder ? "classes.jar" : String.valueOf(place.getFileName());
      // The launcher takes lib/*, which means the names that end in .jar.
      if (isFolder || !name.matches("\\w[\\w.+-]*\\.jar") || byName.containsKey(name)) {
        name = "classes-" + Text.sha256(content).substring(0, 12) + ".jar";
      }
      Jar jar = new Jar(name, content);
      byName.put(name, jar);
      Classes classes = CLASSES_BY_HASH.get(jar.hash);
      if (classes == null) {
        classes = classesIn(content);
        CLASSES_BY_HASH.put(jar.hash, classes);
      }
      seenClasses.addAll(classes.held());
      wanted.addAll(classes.named());
    } catch (IOException e) {
      throw Disk.unreadable(place, e);
    }
  }

  private static Classes classesIn(byte[] jar) throws IOException {
    Map<String, List<String>> namedByClass = new HashMap<>();
    List<String> unused = new ArrayList<>(List.of(OPTIONAL_ENGINES));
    try (ZipInputStream entries = new ZipInputStream(new ByteArrayInputStream(jar))) {
      for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
        if (entry.getName().endsWith(CLASS)) {
          namedByClass.put(entry.getName(), ClassReferences.in(entries.readAllBytes()));
        } else if (entry.getName().equals(UNUSED_PACKAGES)) {
          TextFile.decode(entries.readAllBytes())
              .lines()
              .forEach(line -> unused.add(line.replace('.', '/') + "/"));
        }
      }
    }
    Set<String> named = new HashSet<>();
    namedByClass.forEach((user, types) -> {
      if (unused.stream().noneMatch(user::startsWith)) {
        named.addAll(types);
      }
    });
    return new Classes(
        List.copyOf(namedByClass.keySet()),
        named.stream().sorted().map(type -> type + CLASS).toList());
  }

  /** Packs a folder of classes, as an IDE has them. Uncompressed, since deflaters differ. */
  private static byte[] zip(Path folder) throws IOException {
    SortedMap<String, Path> files = new TreeMap<>();
    try (Stream<Path> walk = Files.walk(folder)) {
      walk.filter(Files::isRegularFile)
          .forEach(file ->
              files.put(folder.relativize(file).toString().replace(File.separatorChar, '/'), file));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, Path> file : files.entrySet()) {
        byte[] content = Files.readAllBytes(file.getValue());
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(content.length);
        entry.setCrc(Hashing.crc32().hashBytes(content).padToLong());
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        zip.write(content);
      }
    }
    return bytes.toByteArray();
  }
}
