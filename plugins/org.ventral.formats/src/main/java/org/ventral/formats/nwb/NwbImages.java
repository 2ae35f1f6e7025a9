package org.ventral.formats.nwb;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.array.Hdf5Tree;
import org.ventral.formats.stimuli.ImageArray;
import org.ventral.formats.stimuli.StimulusSet;

/** The images inside an NWB file: an {@code Images} container, or the frames of an {@code ImageSeries}. */
public final class NwbImages {
    private static final String ORDER = "order_of_images";

    private NwbImages() {}

    public static boolean isNwbFile(Path file) {
        return NameStrings.getExtension(NameStrings.getFileName(file)).equals("nwb") && !Files.isDirectory(file);
    }

    /** The collection {@code name} or, if that is empty, the file's only one. */
    public static StimulusSet read(Hdf5Tree file, String name) {
        List<String> all = listCollections(file);
        List<String> matches = NwbPresentations.filterByName(all, name);
        if (matches.size() != 1) {
            throw new InputException(
                    all.isEmpty()
                            ? file.getName() + " holds no images. Set stimuli to their directory."
                            : "Set stimuli_variable to one of the image collections of " + file.getName() + ": "
                                    + NameStrings.abbreviateAll(all) + ".");
        }
        return readCollection(file, matches.get(0));
    }

    /** The paths of the stimulus templates and presentations that hold pixels. */
    static List<String> listCollections(Hdf5Tree file) {
        return Stream.of("stimulus/templates", "stimulus/presentation")
                .flatMap(group -> file.listMembers(group).stream().map(member -> group + "/" + member))
                .filter(path -> hasFrames(file, path) || isContainer(file, path))
                .toList();
    }

    /** The images in the order that an {@code IndexSeries} refers to. A container's ids are its images' names. */
    static StimulusSet readCollection(Hdf5Tree file, String path) {
        if (hasFrames(file, path)) {
            return ImageArray.readFrames(file.requireNumbers(path + "/data"), file.getName());
        }
        List<String> names =
                hasOrder(file, path) ? file.readReferences(path + "/" + ORDER, path) : file.listMembers(path);
        return ImageArray.readSeparateImages(
                names.stream()
                        .map(name -> file.requireNumbers(path + "/" + name))
                        .toList(),
                names);
    }

    static boolean hasOrder(Hdf5Tree file, String path) {
        return file.resolvePath(path + "/" + ORDER).isPresent();
    }

    static boolean isContainer(Hdf5Tree file, String path) {
        return !file.listMembers(path).isEmpty()
                && file.readAttribute(path, "neurodata_type").equals("Images");
    }

    /** A series of external files has an empty or placeholder dataset. */
    static boolean hasFrames(Hdf5Tree file, String path) {
        return file.resolvePath(path + "/external_file").isEmpty()
                && file.findVariable(path + "/data")
                        .filter(data -> data.shape().length >= 3 && data.getSize() > 0)
                        .isPresent();
    }
}
