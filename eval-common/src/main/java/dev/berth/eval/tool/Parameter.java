package dev.berth.eval.tool;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A named parameter of a tool. */
public final class Parameter {
  private final String name;
  private final ValueType type;
  private final String description;
  private final boolean required;

  private Parameter(String name, ValueType type, String description, boolean required) {
    this.name = name;
    this.type = type;
    this.description = description;
    this.required = required;
  }

  public static Parameter required(String name, ValueType type, String description) {
    return new Parameter(name, type, description, true);
  }

  /** A parameter that may be left out, or given as null. */
  public static Parameter optional(String name, ValueType type, String description) {
    return new Parameter(name, type, description, false);
  }

  public String name() {
    return name;
  }

  public ValueType type() {
    return type;
  }

  public String description() {
    return description;
  }

  public boolean isRequired() {
    return required;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parameter that
        && name.equals(that.name)
        && type == that.type
        && description.equals(that.description)
        && required == that.required;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, description, required);
  }

  @Override
  public String toString() {
    return name + (required ? ": " : "?: ") + type;
  }
}
