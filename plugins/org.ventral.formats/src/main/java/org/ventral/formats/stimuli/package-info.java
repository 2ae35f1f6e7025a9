/** Sets of images with ids and metadata: directories, zip archives, stimulus lists, arrays and CIFAR-10 batches. */
@NullMarked
package org.ventral.formats.stimuli;

import org.jspecify.annotations.NullMarked;
