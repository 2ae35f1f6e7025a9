package org.ventral.formats.stimuli;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.core.image.ImageCodec;
import org.ventral.core.image.SampleRange;
import org.ventral.core.image.SampleScale;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.array.SliceReader;

/** Images in one array, grey or in colour: stacked along the first or the last axis, or flattened into a matrix. */
public final class ImageArray {
    private static final int MIN_IMAGE_SIZE = 5;

    private final NumericArray array;
    private final int imageCount;

    /** Returns an image's samples by row, column and channel. */
    private final IntFunction<double[]> samples;

    private final int height;
    private final int width;
    private final int channelCount;

    /** States how flattened images were folded; empty for others. */
    private String layout = "";

    /** One scale for several stacks, measured when the first image is read. */
    private static final class LazyScale {
        private final List<ImageArray> stacks;
        private @Nullable SampleScale scale;

        LazyScale(List<ImageArray> stacks) {
            this.stacks = stacks;
        }

        synchronized SampleScale getScale() {
            if (scale == null) {
                SampleRange range = new SampleRange();
                stacks.forEach(stack -> stack.addSamplesTo(range));
                if (range.isEmpty()) {
                    throw new InputException(
                            "The fourth channel of " + stacks.get(0).array.describe()
                                    + " is alpha, and it is 0 in every pixel. Save the first three channels alone.");
                }
                scale = range.inferScale();
            }
            return scale;
        }
    }

    /** {@code imageShape} is the height, the width and, optionally, the channel count. */
    private ImageArray(NumericArray array, int imageCount, IntFunction<double[]> samples, int... imageShape) {
        if (imageShape.length < 2
                || imageShape.length > 3
                || (imageShape.length == 3 && !isChannelCount(imageShape[2]))) {
            throw createShapeError(array);
        }
        this.array = array;
        this.imageCount = imageCount;
        this.samples = samples;
        height = imageShape[0];
        width = imageShape[1];
        channelCount = imageShape.length == 3 ? imageShape[2] : 1;
        ImageCodec.checkSize(width, height);
    }

    /** The array of this name or, if the name is empty, the file's only array of images. */
    public static StimulusSet read(ArrayFile file, String variable, ImageLayout layout) {
        return readWithSharedScale(List.of(file), List.of(variable), layout).get(0);
    }

    /** As {@link #read}, for the array {@code variables[i]} of each {@code files[i]}. */
    public static List<StimulusSet> readWithSharedScale(
            List<ArrayFile> files, List<String> variables, ImageLayout layout) {
        LazyScale scale = new LazyScale(IntStream.range(0, files.size())
                .mapToObj(i -> select(files.get(i), variables.get(i), layout))
                .toList());
        return IntStream.range(0, files.size())
                .mapToObj(i -> scale.stacks
                        .get(i)
                        .listStimuli("", scale)
                        .withStackIds(files.get(i), scale.stacks.get(i).array))
                .toList();
    }

    /** Returns one set per array. An image's id is its array's entry in {@code prefixes} and its number, from 1. */
    public static List<StimulusSet> readWithSharedScale(List<NumericArray> arrays, List<String> prefixes) {
        LazyScale scale = new LazyScale(arrays.stream().map(ImageArray::ofStack).toList());
        return IntStream.range(0, arrays.size())
                .mapToObj(i -> scale.stacks.get(i).listStimuli(prefixes.get(i), scale))
                .toList();
    }

    /** An array with the axes frame, row, column and, optionally, channel. The ids are numbers from 1. */
    public static StimulusSet readFrames(NumericArray array, String fileName) {
        ImageArray frames =
                ofAxes(array, 0, IntStream.range(1, array.shape().length).toArray());
        return frames.listStimuli("", new LazyScale(List.of(frames)))
                .withOrigin(StimulusOrigin.Kind.NUMBERED_STACK, fileName);
    }

    /** Arrays of one image each, with the axes row, column and, optionally, channel. They share one scale. */
    public static StimulusSet readSeparateImages(List<NumericArray> arrays, List<String> ids) {
        LazyScale scale = new LazyScale(arrays.stream()
                .map(array -> new ImageArray(array, 1, index -> array.readValues(), array.shape()))
                .toList());
        List<Stimulus> stimuli = IntStream.range(0, ids.size())
                .mapToObj(i -> new Stimulus(
                        ids.get(i), ids.get(i), Map.of(), scale.stacks.get(i).createContent(0, scale)))
                .toList();
        return new StimulusSet(stimuli, List.of(), List.of());
    }

    /** Without a name, a stack has priority over a matrix, unless {@code layout} has a shape. */
    private static ImageArray select(ArrayFile file, String variable, ImageLayout layout) {
        Predicate<NumericArray> isCandidate = Stream.<Predicate<NumericArray>>of(
                        array -> layout.shape().isEmpty() && isImageStack(array),
                        layout::fitsMatrix,
                        array -> array.shape().length == 2 && array.getRank() == 2)
                .filter(test -> file.variables().stream()
                        .anyMatch(found -> found instanceof NumericArray array && test.test(array)))
                .findFirst()
                .orElse(ImageArray::isImageStack);
        NumericArray array = file.selectArray(variable, "stimuli_variable", isCandidate);
        return array.shape().length == 2 ? ofMatrix(array, layout.resolveFolding(array, file.name())) : ofStack(array);
    }

    private static ImageArray ofMatrix(NumericArray matrix, ImageLayout.Folding folding) {
        SliceReader slices = new SliceReader(matrix, folding.imageAxis(), 1 - folding.imageAxis());
        IntFunction<double[]> samples = index -> {
            double[] flattened = slices.readSlice(index);
            return Arrays.stream(folding.sampleIndices())
                    .mapToDouble(i -> flattened[i])
                    .toArray();
        };
        ImageArray images = new ImageArray(
                matrix, slices.getSliceCount(), samples, folding.height(), folding.width(), folding.channelCount());
        images.layout = folding.description();
        return images;
    }

    private static ImageArray ofStack(NumericArray array) {
        if (!isImageStack(array)) {
            throw createShapeError(array);
        }
        int stack = inferStackAxis(array);
        int channelAxis = findChannelAxis(array.shape(), stack);
        int[] spatialAxes = IntStream.range(0, array.shape().length)
                .filter(axis -> axis != stack && axis != channelAxis)
                .toArray();
        return ofAxes(array, stack, channelAxis < 0 ? spatialAxes : ArrayUtils.add(spatialAxes, channelAxis));
    }

    private static ImageArray ofAxes(NumericArray array, int stackAxis, int[] imageAxes) {
        SliceReader slices = new SliceReader(array, stackAxis, imageAxes);
        return new ImageArray(
                array,
                slices.getSliceCount(),
                slices::readSlice,
                Arrays.stream(imageAxes).map(axis -> array.shape()[axis]).toArray());
    }

    private static InputException createShapeError(NumericArray array) {
        return new InputException(array.describe() + " is not a stack of images. Save it as image x row x column,"
                + " with a last axis of 3 for colour.");
    }

    private static boolean isImageStack(NumericArray array) {
        int[] shape = array.shape();
        if (shape.length != 3 && shape.length != 4) {
            return false;
        }
        int stack = inferStackAxis(array);
        return IntStream.range(0, shape.length)
                                .filter(axis -> axis != stack && shape[axis] >= MIN_IMAGE_SIZE)
                                .count()
                        == 2
                && (shape.length == 3 || findChannelAxis(shape, stack) >= 0);
    }

    private StimulusSet listStimuli(String prefix, LazyScale scale) {
        ReadLimits.checkMemory("the ids of " + array.describe(), 200.0 * imageCount);
        List<String> ids = NameStrings.createNumberedNames(prefix, imageCount);
        List<Stimulus> stimuli = IntStream.range(0, ids.size())
                .mapToObj(i -> new Stimulus(ids.get(i), prefix + (i + 1), Map.of(), createContent(i, scale)))
                .toList();
        return new StimulusSet(stimuli, List.of(), List.of());
    }

    private StimulusContent createContent(int index, LazyScale scale) {
        return new StimulusContent.Sliced(
                () -> readImage(index, scale.getScale()),
                () -> array.isByte() && scale.getScale().equals(SampleScale.UINT8)
                        ? List.of()
                        : List.of(scale.getScale()),
                layout);
    }

    /**
     * The stack axis follows from the shape for colour or square images. Otherwise it is last in MATLAB, and first
     * elsewhere.
     */
    private static int inferStackAxis(NumericArray array) {
        int[] shape = array.shape();
        int last = shape.length - 1;
        if (shape.length == 4) {
            return isChannelCount(shape[2]) && shape[1] >= MIN_IMAGE_SIZE ? last : 0;
        } else if ((shape[0] == shape[1]) != (shape[1] == shape[2])) {
            return shape[0] == shape[1] ? last : 0;
        }
        return array.isColumnMajor() ? last : 0;
    }

    private static int findChannelAxis(int[] shape, int stack) {
        return IntStream.range(0, shape.length)
                .filter(axis -> shape.length == 4 && axis != stack && isChannelCount(shape[axis]))
                .findFirst()
                .orElse(-1);
    }

    static boolean isChannelCount(int length) {
        return length == 1 || length == 3 || length == 4;
    }

    private RgbImage readImage(int index, SampleScale scale) {
        RgbImage image = RgbImage.createBlack(width, height);
        scale.writeRgb(samples.apply(index), channelCount, false, image.rgb(), 0);
        return image;
    }

    private void addSamplesTo(SampleRange range) {
        for (int index = 0; index < imageCount; index++) {
            double[] imageSamples = samples.apply(index);
            try {
                range.addSamples(imageSamples, channelCount);
            } catch (InputException e) {
                throw new InputException("Image " + (index + 1) + " of " + array.describe() + ": " + e.getMessage(), e);
            }
            if (array.isByte() && range.isScaleDetermined(Byte.SIZE)) {
                return;
            }
        }
    }
}
