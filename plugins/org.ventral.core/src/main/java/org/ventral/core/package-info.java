/** The types that all other bundles share. */
@NullMarked
package org.ventral.core;

import org.jspecify.annotations.NullMarked;
