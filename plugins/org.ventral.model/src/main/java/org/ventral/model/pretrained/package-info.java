/**
 * Reads timm's and Transformers' networks from their configuration and safetensors files. Tensors are renamed to
 * timm's names, so each family has one importer.
 */
@NullMarked
package org.ventral.model.pretrained;

import org.jspecify.annotations.NullMarked;
