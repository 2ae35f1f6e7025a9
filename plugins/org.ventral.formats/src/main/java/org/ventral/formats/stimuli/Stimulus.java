package org.ventral.formats.stimuli;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.core.image.ImageCodec;
import org.ventral.formats.table.MetadataField;

/**
 * One image of a {@link StimulusSet}.
 *
 * @param path its path in the directory or archive, for messages and for matching
 * @param metadata by field name; a missing value has no entry
 */
public record Stimulus(String id, String path, Map<String, Object> metadata, StimulusContent content) {
    /** A loaded image: the validated, undecoded bytes of a file, or else pixels. */
    public record Loaded(
            Stimulus stimulus, byte[] bytes, @Nullable RgbImage pixels) {}

    public Stimulus withId(String newId) {
        return new Stimulus(newId, path, metadata, content);
    }

    public Stimulus withMetadata(MetadataField field, Object value) {
        Map<String, Object> newMetadata = new HashMap<>(metadata);
        newMetadata.put(field.name(), value);
        return new Stimulus(id, path, newMetadata, content);
    }

    /** Empty if the value is missing. */
    public String getMetadataText(MetadataField field) {
        return Objects.toString(metadata.get(field.name()), "");
    }

    public RgbImage readImage() {
        Loaded loaded = load();
        return loaded.pixels != null ? loaded.pixels : translateErrors(() -> ImageCodec.decode(loaded.bytes));
    }

    Loaded load() {
        return translateErrors(() -> {
            if (content instanceof StimulusContent.Encoded encoded) {
                byte[] file = encoded.file().get();
                RgbImage scaled = encoded.scale().decodeIfHighDepth(file).orElse(null);
                if (scaled != null) {
                    return new Loaded(this, scaled.rgb(), scaled);
                }
                ImageCodec.checkDecodable(file);
                return new Loaded(this, file, null);
            }
            RgbImage image = content instanceof StimulusContent.Sliced sliced
                    ? sliced.pixels().get()
                    : ((StimulusContent.Computed) content).pixels().get();
            return new Loaded(this, image.rgb(), image);
        });
    }

    private <T> T translateErrors(IOSupplier<T> reader) {
        try {
            return reader.get();
        } catch (InputException e) {
            throw new InputException(path + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw new InputException(
                    path + " cannot be read (" + Objects.toString(e.getMessage(), "unexpected end of file")
                            + "). Replace or remove it.",
                    e);
        }
    }
}
