package dev.netcode.generator;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.netcode.schema.RecordSource.Access;
import dev.netcode.schema.RecordSource.Argument;
import dev.netcode.schema.RecordSource.Component;
import dev.netcode.schema.RecordSource.Maker;
import dev.netcode.schema.RecordSource.TypeUse;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the {@link Access} of one record: calls of its accessors and of its constructor. */
final class AccessClass {
  private AccessClass() {}

  /** Returns an expression that makes the access. */
  static CodeBlock of(
      TypeName type,
      boolean isKotlinObject,
      List<Component> components,
      AnnotationFactories annotations) {
    CodeBlock arguments =
        IntStream.range(0, components.size())
            .mapToObj(index -> argument(components.get(index).type().raw(), index))
            .collect(CodeBlock.joining(",\n"));
    MethodSpec maker =
        MethodSpec.methodBuilder("maker")
            .addModifiers(PUBLIC)
            .returns(Maker.class)
            .addParameter(
                ParameterizedTypeName.get(
                    ClassName.get(List.class), WildcardTypeName.subtypeOf(Argument.class)),
                "arguments")
            .addStatement("$1T[] from = arguments.toArray(new $1T[0])", Argument.class)
            .addCode(
                "return (lanes, offset, objects) -> $L;\n",
                isKotlinObject
                    ? CodeBlock.of("$T.INSTANCE", type)
                    : CodeBlock.of("new $T($L)", type, arguments))
            .build();
    MethodSpec described =
        MethodSpec.methodBuilder("components")
            .addModifiers(PUBLIC)
            .returns(ParameterizedTypeName.get(List.class, Component.class))
            .addCode(
                "return $L;\n",
                listOf(components.stream().map(each -> component(each, annotations))))
            .build();
    return CodeBlock.of(
        "$L",
        TypeSpec.anonymousClassBuilder("")
            .addSuperinterface(Access.class)
            .addMethod(described)
            .addMethod(reader("primitive", long.class, type, components))
            .addMethod(reader("reference", Object.class, type, components))
            .addMethod(maker)
            .build());
  }

  private static MethodSpec reader(
      String name, Class<?> result, TypeName type, List<Component> components) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addModifiers(PUBLIC)
            .returns(result)
            .addParameter(Object.class, "record")
            .addParameter(int.class, "index")
            .beginControlFlow("switch (index)");
    for (int index = 0; index < components.size(); index++) {
      Class<?> raw = components.get(index).type().raw();
      if (raw.isPrimitive() == result.isPrimitive()) {
        CodeBlock value = CodeBlock.of("(($T) record).$N()", type, components.get(index).name());
        method.addStatement("case $L: return $L", index, toBits(raw, value));
      }
    }
    return method
        .addStatement("default: throw new $T()", IndexOutOfBoundsException.class)
        .endControlFlow()
        .build();
  }

  private static CodeBlock toBits(Class<?> type, CodeBlock value) {
    if (type == float.class) {
      return CodeBlock.of("$T.floatToRawIntBits($L)", Float.class, value);
    } else if (type == double.class) {
      return CodeBlock.of("$T.doubleToRawLongBits($L)", Double.class, value);
    }
    return type == boolean.class ? CodeBlock.of("$L ? 1 : 0", value) : value;
  }

  /** Each argument has exactly its component's type, which picks the canonical constructor. */
  private static CodeBlock argument(Class<?> type, int index) {
    CodeBlock value =
        CodeBlock.of(
            "from[$L].$L(lanes, offset, objects)",
            index,
            type.isPrimitive() ? "primitive" : "reference");
    if (type == float.class) {
      return CodeBlock.of("$T.intBitsToFloat((int) $L)", Float.class, value);
    } else if (type == double.class) {
      return CodeBlock.of("$T.longBitsToDouble($L)", Double.class, value);
    }
    return type == boolean.class
        ? CodeBlock.of("($L & 1) != 0", value)
        : CodeBlock.of("($T) $L", type, value);
  }

  private static CodeBlock component(Component component, AnnotationFactories annotations) {
    return CodeBlock.of(
        "new $T($S, $L, $L)",
        Component.class,
        component.name(),
        typeUse(component.type()),
        listOf(component.annotations().stream().map(annotations::instance)));
  }

  private static CodeBlock typeUse(TypeUse use) {
    return CodeBlock.of(
        "new $T($T.class, $L)",
        TypeUse.class,
        use.raw(),
        listOf(use.arguments().stream().map(AccessClass::typeUse)));
  }

  private static CodeBlock listOf(Stream<CodeBlock> elements) {
    return CodeBlock.of("$T.of($L)", List.class, elements.collect(CodeBlock.joining(", ")));
  }
}
