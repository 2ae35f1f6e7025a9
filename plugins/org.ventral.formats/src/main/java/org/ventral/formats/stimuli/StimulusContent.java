package org.ventral.formats.stimuli;

import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.ventral.core.RgbImage;
import org.ventral.core.image.SampleScale;
import org.ventral.core.image.SharedScale;

/** An image that has not been read yet. */
public sealed interface StimulusContent {
    /** The contents of a set of image files, in the order of {@code members}, with one {@link SharedScale}. */
    static <T> List<Encoded> listEncoded(List<T> members, IOFunction<T, byte[]> reader) {
        List<IOSupplier<byte[]>> files = members.stream()
                .<IOSupplier<byte[]>>map(member -> () -> reader.apply(member))
                .toList();
        SharedScale scale = new SharedScale(files);
        return files.stream().map(file -> new Encoded(file, scale)).toList();
    }

    /** Once the image is loaded, the scales that were inferred for its set. Empty for plain 8-bit samples. */
    default List<SampleScale> getInferredScales() {
        return List.of();
    }

    /** A sentence that states how the image was folded from a row of a matrix; empty if it was not. */
    default String describeLayout() {
        return "";
    }

    /** An image file, with the scale of its set. Any thread may read it. */
    record Encoded(IOSupplier<byte[]> file, SharedScale scale) implements StimulusContent {
        @Override
        public List<SampleScale> getInferredScales() {
            return scale.getInferredScales();
        }
    }

    /** A slice of a larger array, which is fastest to read in storage order. */
    record Sliced(IOSupplier<RgbImage> pixels, Supplier<List<SampleScale>> scales, String layout)
            implements StimulusContent {
        @Override
        public String describeLayout() {
            return layout;
        }

        @Override
        public List<SampleScale> getInferredScales() {
            return scales.get();
        }
    }

    /** Pixels that any thread may compute. */
    record Computed(Supplier<RgbImage> pixels) implements StimulusContent {}
}
