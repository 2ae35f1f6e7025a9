/** Deep Q-learning from pixel observations. */
@NullMarked
package org.ventral.learn.dqn;

import org.jspecify.annotations.NullMarked;
