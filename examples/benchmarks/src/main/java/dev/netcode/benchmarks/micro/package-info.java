/** JMH benchmarks of the library's paths. */
@NullMarked
package dev.netcode.benchmarks.micro;

import org.jspecify.annotations.NullMarked;
