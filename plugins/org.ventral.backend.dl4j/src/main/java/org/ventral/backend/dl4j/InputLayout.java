package org.ventral.backend.dl4j;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.CNN2DFormat;
import org.deeplearning4j.nn.conf.InputPreProcessor;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.deeplearning4j.nn.conf.graph.PreprocessorVertex;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.BaseOutputLayer;
import org.deeplearning4j.nn.conf.layers.BasePretrainNetwork;
import org.deeplearning4j.nn.conf.layers.BaseRecurrentLayer;
import org.deeplearning4j.nn.conf.layers.Convolution1DLayer;
import org.deeplearning4j.nn.conf.layers.Convolution3D;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.FeedForwardLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.LocallyConnected2D;
import org.deeplearning4j.nn.conf.preprocessor.CnnToFeedForwardPreProcessor;
import org.deeplearning4j.nn.conf.preprocessor.FeedForwardToCnnPreProcessor;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.model.spec.Preprocessing;

/**
 * How a saved network takes an image. Deeplearning4j does not store the input type, so it is inferred from the first
 * layer that constrains it.
 *
 * @param isFlat whether an image is one row, by channel, row and column
 * @param width 0 if no preprocessor or dense layer states it; likewise {@code height}
 */
record InputLayout(int channelCount, boolean isChannelsLast, boolean isFlat, int width, int height) {
    /** The lengths that one image axis may have, inclusive. */
    record SizeRange(int minimum, int maximum) {
        static final SizeRange ANY = new SizeRange(1, Preprocessing.MAX_INPUT_SIZE);

        boolean contains(int size) {
            return minimum <= size && size <= maximum;
        }

        @Override
        public String toString() {
            return minimum == maximum ? Integer.toString(minimum) : minimum + " to " + maximum;
        }
    }

    InputLayout {
        if (channelCount != 1 && channelCount != 3) {
            throw new InputException(
                    "The model's input has " + channelCount + " channels. Use a model of grey or colour images.");
        }
    }

    static InputLayout infer(ImportedGraph graph) {
        for (String name : graph.getLayerNames()) {
            InputPreProcessor preprocessor = findPreprocessor(graph, name);
            if (preprocessor instanceof FeedForwardToCnnPreProcessor reshape) {
                return new InputLayout((int) reshape.getNumChannels(), false, true, (int) reshape.getInputWidth(), (int)
                        reshape.getInputHeight());
            }
            if (preprocessor instanceof CnnToFeedForwardPreProcessor flatten) {
                return ofImage(flatten.getNumChannels(), flatten.getFormat());
            }
            Optional<InputLayout> layout = graph.findLayer(name).flatMap(InputLayout::inferFromLayer);
            if (layout.isPresent()) {
                return layout.get();
            }
        }
        throw createNotImageError();
    }

    /** The axis lengths of one image. */
    List<Integer> getDimensions(Preprocessing preprocessing) {
        if (isFlat) {
            return List.of(channelCount * preprocessing.height() * preprocessing.width());
        }
        return isChannelsLast
                ? List.of(preprocessing.height(), preprocessing.width(), channelCount)
                : List.of(channelCount, preprocessing.height(), preprocessing.width());
    }

    /** The heights, or else the widths, whose feature maps fit the network's dense layers. Strides allow several. */
    SizeRange findSizeRange(ImportedGraph graph, boolean isVertical) {
        if (isFlat) {
            return isVertical ? new SizeRange(height, height) : new SizeRange(width, width);
        }
        if (graph.getLayerNames().stream()
                .noneMatch(name -> findPreprocessor(graph, name) instanceof CnnToFeedForwardPreProcessor)) {
            return SizeRange.ANY;
        }
        // Descending, because Deeplearning4j logs a warning for each size that gives an empty feature map.
        int[] sizes = IntStream.iterate(Preprocessing.MAX_INPUT_SIZE, size -> size > 0, size -> size - 1)
                .dropWhile(size -> !fitsDenseLayers(graph, size, isVertical))
                .takeWhile(size -> fitsDenseLayers(graph, size, isVertical))
                .toArray();
        return sizes.length == 0 ? SizeRange.ANY : new SizeRange(sizes[sizes.length - 1], sizes[0]);
    }

    private boolean fitsDenseLayers(ImportedGraph graph, int size, boolean isVertical) {
        Map<String, InputType> types = new HashMap<>();
        CNN2DFormat format = isChannelsLast ? CNN2DFormat.NHWC : CNN2DFormat.NCHW;
        types.put(graph.getInputName(), InputType.convolutional(size, size, channelCount, format));
        for (String name : graph.getLayerNames()) {
            InputType[] inputs =
                    graph.getVertexInputs(name).stream().map(types::get).toArray(InputType[]::new);
            if (findPreprocessor(graph, name) instanceof CnnToFeedForwardPreProcessor flatten
                    && inputs[0] instanceof InputType.InputTypeConvolutional maps
                    && (isVertical
                            ? maps.getHeight() != flatten.getInputHeight()
                            : maps.getWidth() != flatten.getInputWidth())) {
                return false;
            }
            try {
                types.put(name, graph.getVertex(name).getOutputType(0, inputs));
            } catch (RuntimeException e) {
                // Deeplearning4j rejects a size with several unrelated exception types.
                return false;
            }
        }
        return true;
    }

    private static Optional<InputLayout> inferFromLayer(Layer layer) {
        if (layer instanceof Convolution1DLayer || layer instanceof Convolution3D) {
            throw createNotImageError();
        }
        if (layer instanceof ConvolutionLayer convolution) {
            return Optional.of(ofImage(convolution.getNIn(), convolution.getCnn2dDataFormat()));
        }
        if (layer instanceof LocallyConnected2D local) {
            return Optional.of(ofImage(local.getNIn(), local.getFormat()));
        }
        if (layer instanceof DenseLayer || layer instanceof BaseOutputLayer || layer instanceof BasePretrainNetwork) {
            return Optional.of(ofVector(((FeedForwardLayer) layer).getNIn()));
        }
        if (layer instanceof BaseRecurrentLayer) {
            throw createNotImageError();
        }
        return Optional.empty();
    }

    private static InputLayout ofImage(long channelCount, @Nullable CNN2DFormat format) {
        return new InputLayout((int) channelCount, format == CNN2DFormat.NHWC, false, 0, 0);
    }

    /** No length is both a square and three times a square. */
    private static InputLayout ofVector(long length) {
        for (int channelCount : new int[] {1, 3}) {
            int size = (int) Math.round(Math.sqrt((double) length / channelCount));
            if ((long) channelCount * size * size == length) {
                return new InputLayout(channelCount, false, true, size, size);
            }
        }
        throw new InputException(
                "The model's input is a vector of " + length + " values, which is not a square grey or colour image.");
    }

    private static @Nullable InputPreProcessor findPreprocessor(ImportedGraph graph, String name) {
        if (graph.getVertex(name) instanceof PreprocessorVertex vertex) {
            return vertex.getPreProcessor();
        }
        return graph.getVertex(name) instanceof LayerVertex vertex ? vertex.getPreProcessor() : null;
    }

    private static InputException createNotImageError() {
        return new InputException(
                "The model does not start with a 2-D convolution or a dense layer, so it takes no image.");
    }
}
