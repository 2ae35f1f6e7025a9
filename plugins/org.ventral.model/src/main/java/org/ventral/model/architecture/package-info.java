/** The architecture presets other than the study's, and the adaptation of a network for fine-tuning. */
@NullMarked
package org.ventral.model.architecture;

import org.jspecify.annotations.NullMarked;
