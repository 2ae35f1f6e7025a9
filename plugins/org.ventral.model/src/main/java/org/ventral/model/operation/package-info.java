/** The layer types. Each is one record, and one line in {@code OperationRegistry}. */
@NullMarked
package org.ventral.model.operation;

import org.jspecify.annotations.NullMarked;
