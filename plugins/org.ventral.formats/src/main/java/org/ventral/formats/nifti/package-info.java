/** NIfTI-1 and NIfTI-2 images, their masks and atlases, and the BIDS files beside them. */
@NullMarked
package org.ventral.formats.nifti;

import org.jspecify.annotations.NullMarked;
