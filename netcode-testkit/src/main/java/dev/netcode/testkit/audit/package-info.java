/**
 * The invariants that every match checks, whatever its game. This package is not API. Start from
 * {@link MatchAudits}; {@link AuditedClient} lists the audits.
 */
@NullMarked
package dev.netcode.testkit.audit;

import org.jspecify.annotations.NullMarked;
