package org.ventral.formats.stimuli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.table.MetadataField;

/** The images in a directory or zip archive, in natural order, each labelled with its class directory. */
final class ImageDirectory {
    private static final Set<String> IMAGE_EXTENSIONS =
            Set.of("png", "jpg", "jpeg", "jpe", "jfif", "tif", "tiff", "bmp", "gif");

    /** Skipping these would silently misalign later images with their responses, or drop images of a class. */
    private static final Set<String> UNSUPPORTED_IMAGE_EXTENSIONS =
            Set.of("webp", "heic", "heif", "avif", "jp2", "jxl", "pgm", "ppm", "pbm", "tga");

    private static final Set<String> SPLIT_NAMES =
            Set.of("train", "training", "test", "testing", "val", "valid", "validation");

    private ImageDirectory() {}

    /** Adds the metadata of a stimulus list that is beside the archive or in the directory. */
    static StimulusSet read(Path location, OpenFiles openFiles) throws IOException {
        StimulusSet files = readWithoutList(location, openFiles);
        return StimulusList.findAndApplyList(location, files, openFiles).orElse(files);
    }

    static StimulusSet readWithoutList(Path location, OpenFiles openFiles) throws IOException {
        return of(
                NameStrings.getFileName(location),
                Files.isDirectory(location)
                        ? FileArchive.listDirectory(location)
                        : FileArchive.listZip(location, openFiles));
    }

    /** The files that {@link #readWithoutList} may read. */
    static List<Path> listFiles(Path location) throws IOException {
        if (!Files.isDirectory(location)) {
            return List.of(location);
        }
        return filterByExtension(FileArchive.listDirectory(location), IMAGE_EXTENSIONS).stream()
                .map(member -> location.resolve(member.path()))
                .toList();
    }

    static StimulusSet of(String name, List<FileArchive.Member> members) {
        List<FileArchive.Member> images = filterByExtension(members, IMAGE_EXTENSIONS);
        List<FileArchive.Member> batches = filterByExtension(members, Set.of("bin"));
        if (images.isEmpty() && !batches.isEmpty()) {
            return Cifar10Reader.read(batches);
        }
        List<FileArchive.Member> unsupported = filterByExtension(members, UNSUPPORTED_IMAGE_EXTENSIONS);
        if (!unsupported.isEmpty()) {
            throw new InputException("Ventral does not read the format of "
                    + NameStrings.formatList(getPaths(unsupported)) + ". Convert those images to PNG, or remove them.");
        } else if (images.isEmpty()) {
            throw new InputException(
                    name + " contains no PNG, JPEG, TIFF, BMP or GIF image. Choose a directory or zip archive of"
                            + " images, and extract any other archive first.");
        }
        String commonPrefix = StringUtils.getCommonPrefix(getPaths(images).toArray(String[]::new));
        int rootLength = commonPrefix.lastIndexOf('/') + 1;
        List<String> paths = getPaths(images).stream()
                .map(path -> path.substring(rootLength))
                .toList();
        List<String> ids = createIds(name, paths);
        boolean hasSplits = hasSplitDirectories(paths);
        List<StimulusContent.Encoded> contents = StimulusContent.listEncoded(images, ImageDirectory::readBytes);
        List<Stimulus> stimuli = new ArrayList<>();
        for (int i = 0; i < images.size(); i++) {
            FileArchive.Member image = images.get(i);
            stimuli.add(
                    new Stimulus(ids.get(i), image.path(), createMetadata(paths.get(i), hasSplits), contents.get(i)));
        }
        List<MetadataField> fields = Stream.of(MetadataField.LABEL, MetadataField.SPLIT)
                .filter(field -> stimuli.stream().anyMatch(s -> s.metadata().containsKey(field.name())))
                .toList();
        return new StimulusSet(stimuli, fields, List.of(), new StimulusOrigin(StimulusOrigin.Kind.FILES, name));
    }

    /**
     * A single split name among other names is a class, such as {@code train} among vehicles. Two are always splits.
     */
    private static boolean hasSplitDirectories(List<String> paths) {
        List<String> topNames = paths.stream()
                .map(path -> NameStrings.toKey(path.split("/", 2)[0]))
                .distinct()
                .toList();
        return topNames.stream().filter(SPLIT_NAMES::contains).count() >= Math.min(2, topNames.size());
    }

    private static List<FileArchive.Member> filterByExtension(
            List<FileArchive.Member> members, Set<String> extensions) {
        return members.stream()
                .filter(member ->
                        extensions.contains(NameStrings.getExtension(member.path())) && !member.isSystemFile())
                .sorted(Comparator.comparing(FileArchive.Member::path, NameStrings.NATURAL_ORDER))
                .toList();
    }

    private static List<String> getPaths(List<FileArchive.Member> members) {
        return members.stream().map(FileArchive.Member::path).toList();
    }

    /** The shortest form of the paths that is unique for all images. */
    private static List<String> createIds(String name, List<String> paths) {
        return Stream.<UnaryOperator<String>>of(
                        path -> NameStrings.removeExtension(NameStrings.getLastSegment(path)),
                        NameStrings::removeExtension,
                        path -> path)
                .map(form -> paths.stream().map(form).toList())
                .filter(ids -> new HashSet<>(ids).size() == ids.size())
                .findFirst()
                .orElseThrow(() ->
                        new InputException(name + " contains two files with the same path. Create the archive again."));
    }

    private static Map<String, Object> createMetadata(String path, boolean hasSplits) {
        String[] parts = path.split("/", 3);
        if (parts.length == 1) {
            return Map.of();
        } else if (!hasSplits) {
            return Map.of(MetadataField.LABEL.name(), parts[0]);
        }
        String splitName = NameStrings.toKey(parts[0]).replaceFirst("^(train|test)ing$", "$1");
        return parts.length > 2
                ? Map.of(MetadataField.SPLIT.name(), splitName, MetadataField.LABEL.name(), parts[1])
                : Map.of(MetadataField.SPLIT.name(), splitName);
    }

    private static byte[] readBytes(FileArchive.Member image) throws IOException {
        if (image.size() > ReadLimits.MAX_IMAGE_FILE_BYTES) {
            throw new InputException("The file is larger than " + (ReadLimits.MAX_IMAGE_FILE_BYTES >> 20)
                    + " MB. Scale the image down.");
        }
        try (InputStream in = image.content().get()) {
            return IOUtils.readFully(in, (int) image.size());
        }
    }
}
