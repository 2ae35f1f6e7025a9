/** The ONNX format: import of image models, inference in ONNX Runtime, and export of Ventral's networks. */
@NullMarked
package org.ventral.backend.onnx;

import org.jspecify.annotations.NullMarked;
