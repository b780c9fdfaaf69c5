/**
 * Carries the {@linkplain dev.netcode.schema.BulkField bulk fields} of states, such as a bag or a
 * name, from the server to a client. Start from {@link dev.netcode.bulk.BulkSender}.
 *
 * <p>Each field has versions, named by the snapshot in which they began, and is acknowledged by
 * itself. A change that is short goes <em>inline</em>, in the datagram of the entity's row, so the
 * two arrive together. A longer one is <em>streamed</em>, as a reliable message. Rows do not wait
 * for it, and meanwhile the client keeps the version before.
 */
@NullMarked
package dev.netcode.bulk;

import org.jspecify.annotations.NullMarked;
