/** Models as ports and files hold them: a description, preprocessing, and layers that a back end can compute. */
@NullMarked
package org.ventral.model;

import org.jspecify.annotations.NullMarked;
