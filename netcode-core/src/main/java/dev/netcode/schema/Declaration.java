package dev.netcode.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One type as it was compiled, which {@link GeneratedRecords} hands over.
 *
 * @param access null unless it is a record or a Kotlin object
 * @param subtypes empty unless it is a sealed interface
 * @param constants empty unless it is an enum
 */
public record Declaration(
    Class<?> type,
    String name,
    String qualifiedName,
    RecordSource.@Nullable Access access,
    List<Class<?>> subtypes,
    List<Enum<?>> constants) {}
