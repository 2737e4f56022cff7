package dev.berth.deepdesk.internal.formula;

import java.util.Optional;
import org.apache.poi.ss.formula.eval.BlankEval;
import org.apache.poi.ss.formula.eval.ValueEval;
import org.jspecify.annotations.Nullable;

/**
 * The variables of {@code LET} and {@code LAMBDA} that part of a formula can see.
 *
 * @param inName whether that part is the definition of a name
 */
record Scope(@Nullable Scope outer, String name, ValueEval value, int size, boolean inName) {
  static final Scope OF_CELL = new Scope(null, "", BlankEval.instance, 0, false);
  static final Scope OF_NAME = new Scope(null, "", BlankEval.instance, 0, true);

  Scope with(String variable, ValueEval bound) {
    return new Scope(this, variable, bound, size + 1, inName);
  }

  Optional<ValueEval> find(String variable) {
    for (Scope scope = this; scope.outer != null; scope = scope.outer) {
      if (scope.name.equals(variable)) {
        return Optional.of(scope.value);
      }
    }
    return Optional.empty();
  }
}
