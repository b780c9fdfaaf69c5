package dev.netcode.generator;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The command that a build runs after it has compiled a game, from Java or Kotlin.
 *
 * <pre>java -cp CLASS_PATH dev.netcode.generator.Generator FOLDER CLASS...</pre>
 *
 * <p>The class path holds the game, its dependencies and the generator. Each {@code CLASS} has a
 * {@code Game} in a static field, or returns one from a static method without parameters. The
 * generator builds those games, and writes class files and a service file to {@code FOLDER}, in
 * place of any that it wrote there before. Ship them with the game's own classes.
 */
public final class Generator {
  private Generator() {}

  /**
   * Runs the generator, and exits with status 1 and a message if it cannot.
   *
   * @param arguments the folder, and then the names of the classes
   * @throws IOException if the folder cannot be written
   */
  public static void main(String[] arguments) throws IOException {
    try {
      if (arguments.length < 2) {
        throw new Refusal(
            "Give the folder for the class files, and then each class that holds a Game, as in:"
                + " target/classes chase.Rules");
      }
      generate(
          Path.of(arguments[0]),
          List.of(arguments).subList(1, arguments.length),
          Generator.class.getClassLoader(),
          System.getProperty("java.class.path"));
    } catch (Refusal refusal) {
      System.err.println("netcode-generator: " + refusal.getMessage());
      System.exit(1);
    }
  }

  static void generate(Path folder, List<String> gameClasses, ClassLoader loader, String classPath)
      throws IOException {
    OutputFolder output = new OutputFolder(folder);
    // Building a game checks any generated code that it finds, so the old code must go first.
    output.removeOld();
    GameTypes types = new GameTypes();
    List<Class<?>> holders = new ArrayList<>();
    for (String name : gameClasses) {
      Class<?> holder = GameFinder.load(name, loader);
      holders.add(holder);
      GameFinder.gamesOf(holder).forEach(types::add);
    }
    Class<?> first = holders.get(0);
    Map<String, List<Class<?>>> byPackage = new LinkedHashMap<>();
    for (Class<?> type : types.all()) {
      // Two jars that share a package cannot both be modules, so only hidden types get a class in
      // their own package.
      String home = (types.isPublic(type) ? first : type).getPackageName();
      byPackage.computeIfAbsent(home, key -> new ArrayList<>()).add(type);
    }
    List<JavaFile> files = new ArrayList<>();
    byPackage.forEach(
        (home, declared) ->
            files.add(
                new RecordsClass(
                        ClassName.get(home, OutputFolder.PREFIX + first.getSimpleName()),
                        String.join(" ", gameClasses))
                    .declaring(declared)));
    output.write(files, classPath);
  }
}
