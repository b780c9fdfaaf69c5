package dev.netcode.generator;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.SEALED;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.netcode.field.MaxLength;
import dev.netcode.schema.Declaration;
import dev.netcode.schema.GeneratedRecords;
import dev.netcode.schema.RecordReflection;
import dev.netcode.schema.RecordSource;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Writes one implementation of {@link GeneratedRecords}. */
final class RecordsClass {
  /** The sample's components are read from this. It has each thing that a shrinker may strip. */
  private record Model(@MaxLength(1) List<String> words) {}

  private final RecordSource reflection = new RecordReflection();
  private final AnnotationFactories annotations = new AnnotationFactories();
  private final ClassName name;
  private final TypeSpec.Builder code;

  RecordsClass(ClassName name, String gameClasses) {
    this.name = name;
    code =
        TypeSpec.classBuilder(name)
            .addModifiers(PUBLIC, FINAL)
            .addSuperinterface(GeneratedRecords.class)
            .addMethod(
                MethodSpec.methodBuilder("gameClasses")
                    .addModifiers(PUBLIC)
                    .returns(String.class)
                    .addStatement("return $S", gameClasses)
                    .build());
  }

  JavaFile declaring(List<Class<?>> types) {
    MethodSpec.Builder declare = consuming("declare");
    for (int index = 0; index < types.size(); index++) {
      // A method each keeps a large game under the JVM's limit on the size of one.
      MethodSpec method =
          MethodSpec.methodBuilder("type" + index)
              .addModifiers(PRIVATE, STATIC)
              .returns(Declaration.class)
              .addCode("return $L;\n", declaration(types.get(index)))
              .build();
      code.addMethod(method);
      declare.addStatement("types.accept($N())", method);
    }
    code.addMethod(declare.build());
    addSamples();
    return JavaFile.builder(name.packageName(), code.addMethods(annotations.methods()).build())
        .build();
  }

  private CodeBlock declaration(Class<?> type) {
    RecordSource.Access access = reflection.record(type);
    return declaration(
        TypeName.get(type),
        type.getSimpleName(),
        type.getName(),
        access == null
            ? CodeBlock.of("null")
            : AccessClass.of(
                TypeName.get(type), !type.isRecord(), access.components(), annotations),
        reflection.subtypes(type).stream()
            .sorted(Comparator.comparing(Class::getName))
            .map(TypeName::get)
            .toList(),
        type.isEnum() ? CodeBlock.of("$T.values()", type) : CodeBlock.of(""));
  }

  private static CodeBlock declaration(
      TypeName type,
      String simpleName,
      String qualifiedName,
      CodeBlock access,
      List<TypeName> subtypes,
      CodeBlock constants) {
    return CodeBlock.of(
        "new $T($T.class, $S, $S, $L, $T.of($L), $T.of($L))",
        Declaration.class,
        type,
        simpleName,
        qualifiedName,
        access,
        List.class,
        subtypes.stream()
            .map(each -> CodeBlock.of("$T.class", each))
            .collect(CodeBlock.joining(", ")),
        List.class,
        constants);
  }

  private void addSamples() {
    ClassName family = name.nestedClass("SampleFamily");
    ClassName sample = name.nestedClass("Sample");
    RecordSource.Access model = Objects.requireNonNull(reflection.record(Model.class));
    RecordSource.Component words = model.components().get(0);
    ParameterSpec component =
        ParameterSpec.builder(ParameterizedTypeName.get(List.class, String.class), words.name())
            .addAnnotation(AnnotationSpec.get(words.annotations().get(0)))
            .build();
    code.addType(TypeSpec.interfaceBuilder(family).addModifiers(SEALED).build())
        .addType(
            TypeSpec.recordBuilder(sample)
                .addSuperinterface(family)
                .recordConstructor(MethodSpec.constructorBuilder().addParameter(component).build())
                .build())
        .addMethod(
            consuming("declareSamples")
                .addCode(sample(family, CodeBlock.of("null"), List.of(sample)))
                .addCode(
                    sample(
                        sample,
                        AccessClass.of(sample, false, List.of(words), annotations),
                        List.of()))
                .build());
  }

  private static CodeBlock sample(ClassName type, CodeBlock access, List<TypeName> subtypes) {
    return CodeBlock.of(
        "types.accept($L);\n",
        declaration(
            type, type.simpleName(), type.reflectionName(), access, subtypes, CodeBlock.of("")));
  }

  private static MethodSpec.Builder consuming(String method) {
    return MethodSpec.methodBuilder(method)
        .addModifiers(PUBLIC)
        .addParameter(ParameterizedTypeName.get(Consumer.class, Declaration.class), "types");
  }
}
