/** What a back end must do, and the parts that back ends share. */
@NullMarked
package org.ventral.model.backend;

import org.jspecify.annotations.NullMarked;
