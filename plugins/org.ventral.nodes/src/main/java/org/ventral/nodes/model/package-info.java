/** The nodes that read, write, calibrate and run models, and the serialisation of model ports. */
@NullMarked
package org.ventral.nodes.model;

import org.jspecify.annotations.NullMarked;
