/** Web dialogs, as JSON Forms for KNIME's own front end. Only {@code WebDialog} uses KNIME's classes. */
@NullMarked
package org.ventral.knime.dialog;

import org.jspecify.annotations.NullMarked;
