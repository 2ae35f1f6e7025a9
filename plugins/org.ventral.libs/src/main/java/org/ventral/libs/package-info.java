/** The embedded third-party jars, and their SLF4J provider. */
@NullMarked
package org.ventral.libs;

import org.jspecify.annotations.NullMarked;
