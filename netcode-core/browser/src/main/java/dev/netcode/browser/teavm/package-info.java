/**
 * Makes TeaVM compile the core, and compute as a JVM does. Games do not call this package. Start
 * from {@link dev.netcode.browser.teavm.NetcodePlugin}, which TeaVM finds on the class path.
 */
@NullMarked
package dev.netcode.browser.teavm;

import org.jspecify.annotations.NullMarked;
