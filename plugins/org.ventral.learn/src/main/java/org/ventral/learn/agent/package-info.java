/** Shared by the reinforcement learning algorithms and by the evaluation of their agents. */
@NullMarked
package org.ventral.learn.agent;

import org.jspecify.annotations.NullMarked;
