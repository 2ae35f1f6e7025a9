package org.ventral.nodes.model;

import java.util.List;
import org.ventral.core.InputException;
import org.ventral.model.Model;

/** The setting {@code layers}, applied to the models of one port. */
record LayerSelection(List<String> requested) {
    private static final int MAX_LISTED_LAYER_COUNT = 12;

    /** Throws {@link InputException} unless every requested layer is among {@code available}, those of all models. */
    void checkLayers(List<String> available) {
        for (String layer : requested) {
            if (!available.contains(layer)) {
                throw new InputException("No model has the layer '" + layer + "'. Set 'layers' to names among "
                        + String.join(", ", available.subList(0, Math.min(MAX_LISTED_LAYER_COUNT, available.size())))
                        + (available.size() > MAX_LISTED_LAYER_COUNT
                                ? " and the others that the dialog or 'ventral layers MODEL' lists."
                                : "."));
            }
        }
    }

    /** The requested layers that {@code model} has, from its input on; or if it has none, its default layers. */
    List<String> selectLayers(Model model) {
        List<String> layers =
                model.getLayerNames().stream().filter(requested::contains).toList();
        return layers.isEmpty() ? model.getDefaultLayerNames() : layers;
    }
}
