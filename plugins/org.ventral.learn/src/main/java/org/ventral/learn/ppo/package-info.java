/** Proximal policy optimisation from pixel observations. */
@NullMarked
package org.ventral.learn.ppo;

import org.jspecify.annotations.NullMarked;
