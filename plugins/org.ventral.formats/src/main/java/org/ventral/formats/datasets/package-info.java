/** Public datasets by name: the URLs and checksums of their files, and their loaders. */
@NullMarked
package org.ventral.formats.datasets;

import org.jspecify.annotations.NullMarked;
