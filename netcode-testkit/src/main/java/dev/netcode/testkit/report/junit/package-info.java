/** Writes a report for each failed JUnit test. */
@NullMarked
package dev.netcode.testkit.report.junit;

import org.jspecify.annotations.NullMarked;
