/** One offline HTML page that shows what a match did, and why it rubber-banded. */
@NullMarked
package dev.netcode.testkit.report;

import org.jspecify.annotations.NullMarked;
