package dev.netcode.generator;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes annotations as plain objects, with one method that makes each kind. */
final class AnnotationFactories {
  private final Map<Class<?>, MethodSpec> factories = new LinkedHashMap<>();

  /** Returns an expression for an annotation, whose members are all ints or doubles. */
  CodeBlock instance(Annotation annotation) {
    Class<?> type = annotation.annotationType();
    return CodeBlock.of(
        "$N($L)",
        factories.computeIfAbsent(type, AnnotationFactories::factory),
        membersOf(type).stream()
            .map(member -> literal(annotation, member))
            .collect(CodeBlock.joining(", ")));
  }

  List<MethodSpec> methods() {
    return List.copyOf(factories.values());
  }

  private static CodeBlock literal(Annotation annotation, Method member) {
    try {
      Object value = member.invoke(annotation);
      // Bits can spell an infinity, and every JDK prints them alike.
      return value instanceof Double number
          ? CodeBlock.of(
              "$T.longBitsToDouble($LL)", Double.class, Double.doubleToRawLongBits(number))
          : CodeBlock.of("$L", String.valueOf(value));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(impossible.getMessage(), impossible);
    }
  }

  private static MethodSpec factory(Class<?> type) {
    MethodSpec.Builder factory =
        MethodSpec.methodBuilder("at" + type.getSimpleName())
            .addModifiers(PRIVATE, STATIC)
            .returns(Annotation.class);
    TypeSpec.Builder instance =
        TypeSpec.anonymousClassBuilder("")
            .addSuperinterface(type)
            .addMethod(
                getter(
                    "annotationType",
                    ParameterizedTypeName.get(Class.class, type),
                    CodeBlock.of("$T.class", type)));
    for (Method member : membersOf(type)) {
      TypeName memberType = TypeName.get(member.getReturnType());
      factory.addParameter(memberType, member.getName());
      instance.addMethod(getter(member.getName(), memberType, CodeBlock.of(member.getName())));
    }
    return factory.addCode("return $L;\n", instance.build()).build();
  }

  private static MethodSpec getter(String name, TypeName type, CodeBlock value) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(PUBLIC)
        .returns(type)
        .addStatement("return $L", value)
        .build();
  }

  private static List<Method> membersOf(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }
}
