package dev.netcode.report;

import dev.netcode.field.EntityId;

/**
 * An event as a client gets it. A predicted one is confirmed or cancelled later with this same
 * instance.
 *
 * @param <E> the event record
 * @param event what was emitted
 * @param entity who emitted it. The entity may be gone by now.
 * @param tick when
 * @param predicted whether the server has yet to agree
 */
public record Emitted<E>(E event, EntityId entity, long tick, boolean predicted) {}
