package dev.netcode.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.JavaFile;
import dev.netcode.schema.GeneratedRecords;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** The generated class files and their service file, in a folder that may hold a game's too. */
final class OutputFolder {
  /** Starts the name of each generated class. */
  static final String PREFIX = "NetcodeRecords_";

  private final Path folder;
  private final Path services;

  OutputFolder(Path folder) {
    this.folder = folder;
    services = folder.resolve("META-INF/services/" + GeneratedRecords.class.getName());
  }

  /** Removes only what the service file lists, so that a wrong folder loses nothing. */
  void removeOld() throws IOException {
    if (!Files.exists(services)) {
      return;
    }
    for (String name : Files.readAllLines(services)) {
      Path stem = folder.resolve(name.replace('.', '/'));
      Path directory = stem.resolveSibling(".");
      String simpleName = String.valueOf(stem.getFileName());
      if (simpleName.startsWith(PREFIX) && Files.isDirectory(directory)) {
        try (Stream<Path> files = Files.list(directory)) {
          for (Path file : files.filter(each -> isClassOf(simpleName, each)).toList()) {
            Files.delete(file);
          }
        }
      }
    }
    Files.delete(services);
  }

  private static boolean isClassOf(String simpleName, Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(".class")
        && (name.startsWith(simpleName + ".") || name.startsWith(simpleName + "$"));
  }

  void write(List<JavaFile> files, String classPath) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new Refusal("This Java has no compiler. Run the generator on a JDK.");
    }
    Files.createDirectories(services.resolveSibling("."));
    StringWriter errors = new StringWriter();
    // The empty source path keeps the compiler from rebuilding the game from sources that it finds.
    List<String> options =
        List.of(
            "--release=17",
            "-proc:none",
            "-nowarn",
            "--source-path=",
            "--class-path=" + classPath,
            "-d",
            folder.toString());
    if (!compiler
        .getTask(
            errors,
            null,
            null,
            options,
            null,
            files.stream().map(JavaFile::toJavaFileObject).toList())
        .call()) {
      throw new Refusal("The generated code does not compile.\n" + errors);
    }
    Files.writeString(
        services,
        files.stream().map(OutputFolder::className).collect(Collectors.joining("\n", "", "\n")),
        UTF_8);
  }

  private static String className(JavaFile file) {
    return (file.packageName().isEmpty() ? "" : file.packageName() + ".") + file.typeSpec().name();
  }
}
