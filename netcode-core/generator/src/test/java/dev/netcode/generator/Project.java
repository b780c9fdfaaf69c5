package dev.netcode.generator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.game.Game;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A game's folder, which a test compiles, generates and runs as a build would. */
final class Project {
  private static final String IMPORTS =
      "import dev.netcode.field.*; import dev.netcode.game.Game; import dev.netcode.math.*;"
          + " import java.util.*;";

  final Path classes;
  private final Path folder;

  Project(Path folder) {
    this.folder = folder;
    classes = folder.resolve("class files");
  }

  /** Compiles one file, whose name is a class's, as in {@code chase.Rules}. */
  Project compile(String name, String source) throws IOException {
    int dot = name.lastIndexOf('.');
    Path file = folder.resolve(name.substring(dot + 1) + ".java");
    Files.writeString(
        file, (dot < 0 ? "" : "package " + name.substring(0, dot) + ";") + IMPORTS + source);
    String[] options = {
      "-proc:none", "-cp", classPath(), "-d", classes.toString(), file.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options)).isZero();
    return this;
  }

  Project generate(String... gameClasses) throws IOException {
    try (URLClassLoader loader = newLoader()) {
      Generator.generate(classes, List.of(gameClasses), loader, classPath());
    }
    return this;
  }

  /** Takes the annotations out of every class, as a shrinker does. */
  Project shrink() throws IOException {
    for (Path file : files()) {
      String bytes = Files.readString(file, ISO_8859_1);
      Files.writeString(
          file,
          bytes.replace("RuntimeVisibleAnnotations", "RuntimeRemovedAnnotations"),
          ISO_8859_1);
    }
    return this;
  }

  /** Loads the game afresh, and lets any exception of its static code through. */
  Game<?> game(String gameClass) throws ReflectiveOperationException, IOException {
    try {
      return (Game<?>) newLoader().loadClass(gameClass).getField("GAME").get(null);
    } catch (ExceptionInInitializerError thrown) {
      throw (RuntimeException) thrown.getCause();
    }
  }

  List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(classes)) {
      return new ArrayList<>(all.filter(Files::isRegularFile).sorted().toList());
    }
  }

  private URLClassLoader newLoader() throws IOException {
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  private String classPath() {
    return classes + File.pathSeparator + System.getProperty("java.class.path");
  }
}
