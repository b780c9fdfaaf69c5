/** The experiment: two clients run one recorded movement through three networks. */
@NullMarked
package dev.netcode.lab.faults;

import org.jspecify.annotations.NullMarked;
