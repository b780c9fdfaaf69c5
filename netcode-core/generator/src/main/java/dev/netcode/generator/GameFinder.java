package dev.netcode.generator;

import dev.netcode.game.Game;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gets the games that a class holds, which runs its static code. */
final class GameFinder {
  private GameFinder() {}

  static Class<?> load(String name, ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | NoClassDefFoundError absent) {
      throw new Refusal(
          name
              + " is not on the class path. Give the class's full name, as in chase.Rules, or"
              + " chase.RulesKt for the top level of Rules.kt, and run this after the compiler.");
    }
  }

  static List<Game<?>> gamesOf(Class<?> holder) {
    List<Game<?>> games = new ArrayList<>();
    try {
      for (Field field : holder.getDeclaredFields()) {
        if (field.getType() == Game.class && Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          games.add((Game<?>) field.get(null));
        }
      }
      for (Method method : holder.getDeclaredMethods()) {
        if (method.getReturnType() == Game.class
            && method.getParameterCount() == 0
            && Modifier.isStatic(method.getModifiers())) {
          method.setAccessible(true);
          games.add((Game<?>) method.invoke(null));
        }
      }
    } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
      throw new Refusal(
          holder.getName()
              + " threw while it built its game: "
              + Objects.requireNonNullElse(thrown.getCause(), thrown));
    } catch (IllegalAccessException | LinkageError thrown) {
      throw new Refusal(
          holder.getName()
              + " cannot run in the build ("
              + thrown
              + "). Put its dependencies on the class path, or move the Game to a class that"
              + " needs nothing of the platform.");
    }
    games.removeIf(Objects::isNull);
    if (games.isEmpty()) {
      throw new Refusal(
          holder.getName()
              + " holds no Game. Give it a static final field of that type, or a static method"
              + " without parameters that returns one.");
    }
    return games;
  }
}
