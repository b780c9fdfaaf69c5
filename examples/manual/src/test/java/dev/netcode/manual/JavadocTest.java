package dev.netcode.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Doclint can demand comments only together with a tag for every parameter, so this does it. */
class JavadocTest {
  private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");

  private final List<String> undocumented = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"netcode-core", "netcode-transport-netty", "netcode-testkit"})
  void allOfThePublicApiIsDocumented(String module) throws IOException {
    Path root = Repository.ROOT.resolve(module).resolve("src/main/java");
    List<Path> exported =
        EXPORT
            .matcher(Repository.read(root.resolve("module-info.java")))
            .results()
            .map(export -> root.resolve(export.group(1).replace('.', '/')))
            .toList();
    List<Path> sources =
        Repository.files(root, ".java").stream()
            .filter(source -> exported.contains(source.getParent()))
            .toList();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  null,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      for (CompilationUnitTree unit : task.parse()) {
        unit.getTypeDecls()
            .forEach(
                type -> check(Trees.instance(task), new TreePath(new TreePath(unit), type), false));
      }
    }
    assertThat(sources).isNotEmpty();
    assertThat(undocumented).isEmpty();
  }

  private void check(Trees trees, TreePath path, boolean inInterface) {
    Tree tree = path.getLeaf();
    ModifiersTree modifiers =
        tree instanceof ClassTree type
            ? type.getModifiers()
            : tree instanceof MethodTree method
                ? method.getModifiers()
                : tree instanceof VariableTree field ? field.getModifiers() : null;
    if (modifiers == null
        || !(modifiers.getFlags().contains(Modifier.PUBLIC)
            || (inInterface && !modifiers.getFlags().contains(Modifier.PRIVATE)))
        || modifiers.getAnnotations().toString().contains("@Override")) {
      return;
    }
    if (trees.getDocComment(path) == null) {
      undocumented.add(
          path.getCompilationUnit().getSourceFile().getName()
              + ": "
              + tree.toString().strip().lines().findFirst().orElse(""));
    }
    if (tree instanceof ClassTree type) {
      boolean isInterface =
          type.getKind() == Tree.Kind.INTERFACE || type.getKind() == Tree.Kind.ANNOTATION_TYPE;
      type.getMembers().forEach(member -> check(trees, new TreePath(path, member), isInterface));
    }
  }
}
