package org.ventral.formats.stimuli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.core.image.SampleScale;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.table.CsvTable;
import org.ventral.formats.table.MetadataField;

/**
 * Images with distinct ids, listed but not yet read.
 *
 * @param fields the union of their metadata fields
 * @param warnings sentences that describe omitted images, without absolute paths
 */
public record StimulusSet(
        List<Stimulus> stimuli, List<MetadataField> fields, List<String> warnings, StimulusOrigin origin) {
    public static final StimulusSet NONE = new StimulusSet(List.of(), List.of(), List.of());

    /** Large enough to keep a thread occupied, and small enough that a batch of large photographs fits the heap. */
    private static final int BATCH_SIZE_PER_THREAD = 16;

    public StimulusSet(List<Stimulus> stimuli, List<MetadataField> fields, List<String> warnings) {
        this(stimuli, fields, warnings, StimulusOrigin.UNNAMED);
    }

    /**
     * Lists a directory, a zip archive, a stimulus list, an image array, CIFAR-10's binary files or a single image.
     *
     * @param variable the array's name, if the file holds several
     */
    public static StimulusSet open(Path location, String variable, OpenFiles openFiles) throws IOException {
        return open(location, variable, ImageLayout.AUTO, openFiles);
    }

    /** As {@link #open(Path, String, OpenFiles)}. {@code layout} applies to a matrix of flattened images. */
    public static StimulusSet open(Path location, String variable, ImageLayout layout, OpenFiles openFiles)
            throws IOException {
        String name = NameStrings.getFileName(location);
        if (Files.isDirectory(location) || NameStrings.getExtension(name).equals("zip")) {
            return ImageDirectory.read(location, openFiles);
        } else if (CsvTable.isTableFile(location)) {
            return StimulusList.read(location, variable, openFiles);
        } else if (ArrayFormats.DEFAULT.isArrayFile(location)) {
            return ImageArray.read(ArrayFormats.DEFAULT.open(location, openFiles), variable, layout);
        }
        return ImageDirectory.of(name, List.of(FileArchive.Member.of(name, location, Files.size(location))));
    }

    /** The other files that {@link #open} may read for {@code file}. They need not exist. */
    public static List<Path> listSidecarPaths(Path file) throws IOException {
        if (NameStrings.getExtension(NameStrings.getFileName(file)).equals("zip")) {
            return StimulusList.getCandidateLists(file);
        }
        return CsvTable.isTableFile(file) ? ImageDirectory.listFiles(StimulusList.findImages(file)) : List.of();
    }

    /** Concatenates {@code sets} in order. */
    public static StimulusSet concatenate(List<StimulusSet> sets) {
        return new StimulusSet(
                sets.stream().flatMap(set -> set.stimuli.stream()).toList(),
                MetadataField.union(sets.stream().flatMap(set -> set.fields.stream())),
                sets.stream().flatMap(set -> set.warnings.stream()).toList());
    }

    public List<String> getIds() {
        return stimuli.stream().map(Stimulus::id).toList();
    }

    public boolean hasField(MetadataField field) {
        return fields.stream().anyMatch(candidate -> candidate.name().equals(field.name()));
    }

    public StimulusSet withStimuli(List<Stimulus> newStimuli) {
        return new StimulusSet(newStimuli, fields, warnings, origin);
    }

    StimulusSet withOrigin(StimulusOrigin.Kind kind, String name) {
        return new StimulusSet(stimuli, fields, warnings, new StimulusOrigin(kind, name));
    }

    /** Replaces each stimulus's id with the element of {@code newIds} at its index. */
    public StimulusSet withIds(List<String> newIds) {
        return withStimuli(IntStream.range(0, stimuli.size())
                .mapToObj(index -> stimuli.get(index).withId(newIds.get(index)))
                .toList());
    }

    /** Gives the images of {@code stack} the ids of the file's id vector, if it has one. */
    StimulusSet withStackIds(ArrayFile file, NumericArray stack) {
        Optional<ArrayVariable> vector = new IdVectors(file, stack, NONE.getNames(), "").findForStack(stimuli.size());
        if (vector.isEmpty()) {
            return withOrigin(StimulusOrigin.Kind.NUMBERED_STACK, file.name());
        }
        return withIds(IdVectors.readIds(vector.get(), stack.describe() + " in " + file.name()))
                .withOrigin(StimulusOrigin.Kind.STACK, file.name());
    }

    /** Adds a field, or replaces its values. {@code value} receives each stimulus's index. */
    public StimulusSet withField(MetadataField field, IntFunction<?> value) {
        return new StimulusSet(
                IntStream.range(0, stimuli.size())
                        .mapToObj(i -> stimuli.get(i).withMetadata(field, value.apply(i)))
                        .toList(),
                MetadataField.union(Stream.concat(fields.stream(), Stream.of(field))),
                warnings,
                origin);
    }

    public StimulusSet withWarning(String warning) {
        return new StimulusSet(
                stimuli,
                fields,
                Stream.concat(warnings.stream(), Stream.of(warning)).toList(),
                origin);
    }

    /** The path of an image in a stack is its position, which must not be matched as a name. */
    public StimulusNames getNames() {
        List<String> ids = getIds();
        return new StimulusNames(
                ids,
                origin.isStack() ? ids : stimuli.stream().map(Stimulus::path).toList(),
                origin);
    }

    /**
     * Reads and validates the images in parallel, and calls {@code action} in order on this thread.
     *
     * @return the SHA-256 of their ids and contents, which is the same for a directory and for its zip archive
     */
    public String load(Progress progress, Consumer<Stimulus.Loaded> action) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        int batchSize = BATCH_SIZE_PER_THREAD * ParallelExecutor.getThreadCount();
        for (int start = 0; start < stimuli.size(); start += batchSize) {
            progress.report((double) start / stimuli.size(), "reading images");
            List<Stimulus> batch = stimuli.subList(start, Math.min(stimuli.size(), start + batchSize));
            boolean isSequential = batch.get(0).content() instanceof StimulusContent.Sliced;
            List<HashedImage> images = isSequential
                    ? batch.stream().map(HashedImage::of).toList()
                    : ParallelExecutor.map(batch.size(), index -> HashedImage.of(batch.get(index)));
            for (HashedImage image : images) {
                DigestUtils.updateDigest(digest, image.loaded.stimulus().id()).update(image.hash);
                action.accept(image.loaded);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** After {@link #load}: a sentence for each scale that was inferred from the samples. Empty if there is none. */
    public String describeScales() {
        return stimuli.stream()
                .flatMap(stimulus -> stimulus.content().getInferredScales().stream())
                .distinct()
                .map(SampleScale::describe)
                .collect(Collectors.joining(" "));
    }

    /** A sentence for each matrix that was folded into images. Empty if there is none. */
    public String describeLayouts() {
        return stimuli.stream()
                .map(stimulus -> stimulus.content().describeLayout())
                .distinct()
                .collect(Collectors.joining(" "))
                .strip();
    }

    private record HashedImage(Stimulus.Loaded loaded, byte[] hash) {
        static HashedImage of(Stimulus stimulus) {
            Stimulus.Loaded loaded = stimulus.load();
            return new HashedImage(loaded, DigestUtils.sha256(loaded.bytes()));
        }
    }
}
