package dev.netcode.generator;

import dev.netcode.catalog.Catalog;
import dev.netcode.game.Game;
import dev.netcode.schema.RecordReflection;
import dev.netcode.schema.RecordSource;
import dev.netcode.schema.RecordSource.TypeUse;
import dev.netcode.schema.SealedCases;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Collects every type that the library asks about while it builds and runs some games. */
final class GameTypes {
  private final RecordSource reflection = new RecordReflection();
  private final Set<Class<?>> types = new HashSet<>();

  void add(Game<?> game) {
    Catalog<?> catalog = game.catalog();
    add(catalog.input().type());
    catalog.kinds().forEach(kind -> add(kind.schema().type()));
    catalog.events().types().forEach(this::add);
    catalog.messages().types().forEach(this::add);
    // A family of events or messages is registered as its cases, but games name the family too.
    List.copyOf(types).forEach(this::addFamiliesOf);
  }

  /** Returns the types in a fixed order, so that two builds give the same bytes. */
  List<Class<?>> all() {
    return types.stream().sorted(Comparator.comparing(Class::getName)).toList();
  }

  /** Says whether code in any package can name a type, and those that its declaration names. */
  boolean isPublic(Class<?> type) {
    return isVisible(type) && namedBy(type).stream().allMatch(GameTypes::isVisible);
  }

  private static boolean isVisible(Class<?> type) {
    Class<?> outer = type.getDeclaringClass();
    return Modifier.isPublic(type.getModifiers()) && (outer == null || isVisible(outer));
  }

  private void add(Class<?> type) {
    if (types.add(type)) {
      requireNameable(type);
      add(MethodType.methodType(type).unwrap().returnType());
      namedBy(type).forEach(this::add);
    }
  }

  private void addFamiliesOf(Class<?> type) {
    for (Class<?> family : type.getInterfaces()) {
      if (family.isSealed() && types.containsAll(SealedCases.of(reflection, family))) {
        add(family);
        addFamiliesOf(family);
      }
    }
  }

  private List<Class<?>> namedBy(Class<?> type) {
    List<Class<?>> named = new ArrayList<>(reflection.subtypes(type));
    for (RecordSource.Component component : componentsOf(type)) {
      collect(component.type(), named);
    }
    return named;
  }

  private List<RecordSource.Component> componentsOf(Class<?> type) {
    RecordSource.Access access = reflection.record(type);
    return access == null ? List.of() : access.components();
  }

  private static void collect(TypeUse use, List<Class<?>> named) {
    named.add(use.raw());
    use.arguments().forEach(argument -> collect(argument, named));
  }

  private void requireNameable(Class<?> type) {
    if (type.getCanonicalName() == null) {
      throw new Refusal(
          type.getName()
              + " is declared inside a method, where generated code cannot reach it. Move it out.");
    }
    for (Class<?> each = type; each != null; each = each.getDeclaringClass()) {
      if (Modifier.isPrivate(each.getModifiers())) {
        throw new Refusal(
            each.getCanonicalName()
                + " is private, so generated code cannot reach "
                + type.getSimpleName()
                + ". Remove private, or in Kotlin write internal.");
      }
    }
    for (RecordSource.Component component : componentsOf(type)) {
      if (!SourceVersion.isName(component.name())) {
        throw new Refusal(
            type.getSimpleName()
                + "."
                + component.name()
                + " has a name that Java does not allow, and the generated code is Java. Rename it.");
      }
    }
  }
}
