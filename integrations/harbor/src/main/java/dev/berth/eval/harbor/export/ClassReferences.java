package dev.berth.eval.harbor.export;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the classes that a class file names in its constant pool (JVM specification, 4.4). */
final class ClassReferences {
  private static final int MAGIC = 0xCAFEBABE;
  private static final int TEXT = 1;
  private static final int CLASS = 7;
  private static final int NAME_AND_TYPE = 12;

  private ClassReferences() {}

  /** Returns names with slashes. Annotations are left out, since a class loads without them. */
  static List<String> in(byte[] classFile) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
    if (classFile.length < 4 || in.readInt() != MAGIC) {
      return List.of();
    }
    in.skipNBytes(4);
    String[] texts = new String[in.readUnsignedShort()];
    List<Integer> classes = new ArrayList<>();
    List<Integer> descriptors = new ArrayList<>();
    for (int slot = 1; slot < texts.length; slot++) {
      int tag = in.readUnsignedByte();
      switch (tag) {
        case TEXT -> texts[slot] = in.readUTF();
        case CLASS -> classes.add(in.readUnsignedShort());
        case NAME_AND_TYPE -> descriptors.add(in.readInt() & 0xFFFF);
        case 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 3, 4, 9, 10, 11, 17, 18 -> in.skipNBytes(4);
        case 5, 6 -> {
          // A long or a double takes two slots.
          in.skipNBytes(8);
          slot++;
        }
        default -> throw new IOException("a class has a constant of the unknown kind " + tag);
      }
    }
    List<String> names = new ArrayList<>();
    for (int slot : classes) {
      if (texts[slot].startsWith("[")) {
        descriptors.add(slot);
      } else {
        names.add(texts[slot]);
      }
    }
    descriptors.forEach(slot -> addNamesIn(texts[slot], names));
    return names;
  }

  /** A descriptor writes each class as {@code Lname;}. */
  private static void addNamesIn(String descriptor, List<String> names) {
    int start = descriptor.indexOf('L');
    int end = descriptor.indexOf(';');
    while (0 <= start && start < end) {
      names.add(descriptor.substring(start + 1, end));
      start = descriptor.indexOf('L', end);
      end = descriptor.indexOf(';', end + 1);
    }
  }
}
