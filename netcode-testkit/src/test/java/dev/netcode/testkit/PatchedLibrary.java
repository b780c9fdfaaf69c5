package dev.netcode.testkit;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * A second copy of the library and its tests, in which one source file is changed. It shows that a
 * check catches a bug, with no seam for the bug in the product.
 */
public final class PatchedLibrary implements AutoCloseable {
  private static final Path CORE = Path.of("../netcode-core/src/main/java/dev/netcode");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private final URLClassLoader loader;

  private PatchedLibrary(List<URL> classPath) {
    loader = new OwnClassesFirst(classPath);
  }

  /**
   * Compiles a file of the core, such as {@code prediction/Reconciler.java}, with a passage
   * replaced. The passage must occur exactly once.
   */
  public static PatchedLibrary of(Path scratch, String file, String passage, String replacement)
      throws IOException {
    String source = Files.readString(CORE.resolve(file));
    // White space is loose, because the formatter moves line breaks when a name changes.
    Pattern pattern =
        Pattern.compile(
            Arrays.stream(passage.split("\\s+", -1)).map(Pattern::quote).collect(joining("\\s+")));
    if (pattern.matcher(source).results().count() != 1) {
      throw new IllegalStateException(
          "The patch no longer applies: %s must contain exactly once: %s".formatted(file, passage));
    }
    Path classes = Files.createTempDirectory(scratch, "patched");
    Path patched = classes.resolve(Path.of(file).getFileName());
    Files.writeString(
        patched, pattern.matcher(source).replaceFirst(Matcher.quoteReplacement(replacement)));
    compile(patched, classes);
    List<URL> classPath = new ArrayList<>(List.of(classes.toUri().toURL()));
    for (String entry : CLASS_PATH.split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    return new PatchedLibrary(classPath);
  }

  /** Runs the patched copy's twin of a class that has a constructor without parameters. */
  public void run(Class<? extends Runnable> scenario) throws ReflectiveOperationException {
    var constructor = loader.loadClass(scenario.getName()).getDeclaredConstructor();
    constructor.setAccessible(true);
    ((Runnable) constructor.newInstance()).run();
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  private static void compile(Path source, Path classes) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StringWriter errors = new StringWriter();
    List<String> options = List.of("-proc:none", "-cp", CLASS_PATH, "-d", classes.toString());
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
      if (!compiler
          .getTask(errors, files, null, options, null, files.getJavaFileObjects(source))
          .call()) {
        throw new IllegalStateException("The patch no longer compiles:\n" + errors);
      }
    }
  }

  /** Loads the project's classes afresh, and shares all others with the test. */
  private static final class OwnClassesFirst extends URLClassLoader {
    OwnClassesFirst(List<URL> classPath) {
      super(classPath.toArray(URL[]::new), PatchedLibrary.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("dev.netcode.")) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
      }
    }
  }
}
