package dev.berth.flowbench;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * The numbers from which {@link Tables} are made. They give the same tables again without the salt,
 * which cannot be read from them.
 */
final class Draws {
  private final ToIntFunction<Object[]> source;
  private final List<Integer> drawn = new ArrayList<>();

  private Draws(ToIntFunction<Object[]> source) {
    this.source = source;
  }

  static Draws from(Salt salt) {
    return new Draws(salt::hash);
  }

  /** Gives again what was {@link #drawn}. It throws if it is asked for more. */
  static Draws repeating(List<Integer> drawn) {
    Iterator<Integer> rest = drawn.iterator();
    return new Draws(keys -> rest.next());
  }

  int next(Object... keys) {
    int number = source.applyAsInt(keys);
    drawn.add(number);
    return number;
  }

  <T> T pick(List<T> values, Object... keys) {
    return values.get(next(keys) % values.size());
  }

  List<Integer> drawn() {
    return List.copyOf(drawn);
  }
}
