package org.ventral.formats.stimuli;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.table.MetadataField;

/** CIFAR-10's binary batches: for each image a label byte, then its red, green and blue planes. */
final class Cifar10Reader {
    private static final List<String> CLASSES =
            List.of("airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck");
    private static final int IMAGE_SIZE = 32;
    private static final int PLANE_BYTES = IMAGE_SIZE * IMAGE_SIZE;
    private static final int RECORD_BYTES = 1 + 3 * PLANE_BYTES;

    private Cifar10Reader() {}

    /** The whole dataset is 180 MB, so it is kept in memory. */
    static StimulusSet read(List<FileArchive.Member> batches) {
        ReadLimits.checkMemory(
                "the .bin files",
                batches.stream().mapToDouble(FileArchive.Member::size).sum());
        List<Stimulus> stimuli = new ArrayList<>();
        for (FileArchive.Member batch : batches) {
            String name = NameStrings.removeExtension(NameStrings.getLastSegment(batch.path()));
            if (batch.size() == 0 || batch.size() % RECORD_BYTES != 0 || batch.size() > Integer.MAX_VALUE) {
                throw createFormatError(batch);
            }
            byte[] records = Uncheck.get(() -> {
                try (InputStream in = batch.content().get()) {
                    return IOUtils.readFully(in, (int) batch.size());
                }
            });
            String split = name.startsWith("test") ? "test" : "train";
            List<String> ids = NameStrings.createNumberedNames(name + "_", records.length / RECORD_BYTES);
            for (int i = 0; i < ids.size(); i++) {
                int offset = i * RECORD_BYTES;
                if (records[offset] < 0 || records[offset] >= CLASSES.size()) {
                    throw createFormatError(batch);
                }
                stimuli.add(new Stimulus(
                        ids.get(i),
                        ids.get(i),
                        Map.of(
                                MetadataField.LABEL.name(),
                                CLASSES.get(records[offset]),
                                MetadataField.SPLIT.name(),
                                split),
                        new StimulusContent.Computed(() -> decodeImage(records, offset + 1))));
            }
        }
        return new StimulusSet(stimuli, List.of(MetadataField.LABEL, MetadataField.SPLIT), List.of());
    }

    private static RgbImage decodeImage(byte[] records, int start) {
        byte[] rgb = new byte[3 * PLANE_BYTES];
        for (int channel = 0; channel < 3; channel++) {
            for (int pixel = 0; pixel < PLANE_BYTES; pixel++) {
                rgb[3 * pixel + channel] = records[start + channel * PLANE_BYTES + pixel];
            }
        }
        return new RgbImage(IMAGE_SIZE, IMAGE_SIZE, rgb);
    }

    private static InputException createFormatError(FileArchive.Member batch) {
        return new InputException(batch.path() + " is not a valid CIFAR-10 batch, which has " + RECORD_BYTES
                + " bytes per image and labels from 0 to 9. Download the binary version of CIFAR-10 again.");
    }
}
