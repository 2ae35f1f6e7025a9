package org.ventral.model.pretrained;

import java.util.function.Consumer;
import org.ventral.model.spec.ModelSpec;

/** Builds the layers of one family of networks. Depths and widths come from the shapes of the tensors. */
interface NetworkImporter {
    /** Adds all layers to {@code builder}, and edits {@code tensors} so that each is named {@code LAYER.PARAMETER}. */
    void addLayers(ModelSpec.Builder builder, StateDict tensors);

    /** Returns an importer that first applies {@code conversion} to the tensors. */
    default NetworkImporter withConversion(Consumer<StateDict> conversion) {
        return (builder, tensors) -> {
            conversion.accept(tensors);
            addLayers(builder, tensors);
        };
    }
}
