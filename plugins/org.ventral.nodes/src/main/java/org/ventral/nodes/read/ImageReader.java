package org.ventral.nodes.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.stimuli.ImageLayout;
import org.ventral.formats.stimuli.StimulusOrigin;
import org.ventral.formats.stimuli.StimulusSelection;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;
import org.ventral.neuro.simulation.GeneratedImage;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;

/** Reads labelled images for training and testing. */
public final class ImageReader implements Node<ImageReader.Settings> {
    public record Settings(
            @Setting(
                    key = "images",
                    label = "Images",
                    help = "A directory or zip with a directory for each class, CIFAR-10's binary files, or an array of"
                            + " images; several, separated by semicolons; or `generated` for labelled shapes.",
                    value = SimulatedInputs.GENERATED,
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY,
                    suggestions = SimulatedInputs.GENERATED)
            Location images,

            @Setting(
                    key = "split",
                    label = "Split",
                    help =
                            "The split to read if the dataset has several, such as the directories `train` and `test`, or"
                                    + " all of CIFAR-10's batches. Generated images differ between splits.",
                    value = "train",
                    suggestions = {"train", "val", "test"})
            String split,

            @Setting(key = "classes", label = "Classes", help = "The labels to keep. Empty keeps all.")
            List<String> classes,

            @Setting(
                    key = "count",
                    label = "Count",
                    help = "The size of a random sample, balanced over the classes. Empty takes all, or generates"
                            + " 2,000.",
                    min = 1,
                    max = 1_000_000)
            OptionalInt count,

            @Setting(
                    key = "seed",
                    label = "Seed",
                    help = "The random seed for sampling or generating images.",
                    value = "1")
            int seed,

            @Setting(
                    key = "image_shape",
                    label = "Image shape",
                    help = FlattenedImageHelp.SHAPE,
                    group = "Arrays",
                    suggestions = {"28x28", "32x32x3", "3x32x32"})
            String imageShape,

            @Setting(
                    key = "pixel_order",
                    label = "Pixel order",
                    help = FlattenedImageHelp.ORDER,
                    value = "auto",
                    group = "Arrays")
            ImageLayout.PixelOrder pixelOrder,

            @Setting(
                    key = "optional",
                    label = "Images are optional",
                    help = "Gives an empty table instead of an error when no images are chosen.",
                    value = "false",
                    advanced = true)
            boolean optional) {}

    public static final Port<Table> IMAGES =
            Port.ofTable("images", "A row for each image, with its `label` if it is in a class directory.");

    private static final int GENERATED_COUNT = 2000;

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "ImageReader",
                        "Image Reader",
                        NodeDeclaration.Category.DATA,
                        "Reads images from directories, zip archives or CIFAR-10's binary files.",
                        """
                        Reads PNG, JPEG, TIFF, BMP and GIF images in the natural order of their names, and labels each \
                        with its class directory. An image's `stimulus_id` is its file's name, with its directories where \
                        names repeat. Every image is validated, and an error names a corrupt one.

                        To mix datasets, give several locations, list the classes to keep, and set the count.""")
                .outputs(IMAGES)
                .keywords("pictures", "stimuli", "CIFAR-10", "ImageNet", "directory", "folder", "zip")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            StimulusSet images =
                    openImages(settings, location -> configuration.resolveExisting(location, "images"), openFiles);
            configuration.declareOutput(IMAGES, ImagesTableWriter.createSpec(images.fields()));
        }
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            StimulusSet images = openImages(settings, execution::resolve, openFiles);
            new ImagesTableWriter(IMAGES, images.fields(), execution)
                    .writeImages(images, "images_sha256", execution.getProgress());
            int count = images.stimuli().size();
            if (images.origin().kind() == StimulusOrigin.Kind.NUMBERED_STACK && settings.count.isEmpty()) {
                execution.recordFact(PairingFacts.NUMBERED_STIMULUS_COUNT, count);
            }
            if (SimulatedInputs.isKeyword(settings.images, SimulatedInputs.GENERATED)) {
                execution.recordMethod(count + " images of labelled shapes were generated.");
            } else if (count > 0) {
                String names = parseLocations(settings).stream()
                        .map(Location::getFileName)
                        .collect(Collectors.joining(" and "));
                String verb = settings.count.isPresent() ? "drawn with seed " + settings.seed : "read";
                execution.recordMethod(count + " images were " + verb + " from " + names + ".");
            }
        }
    }

    private static StimulusSet openImages(Settings settings, Function<Location, Path> resolver, OpenFiles openFiles)
            throws IOException {
        if (settings.images.isBlank() && settings.optional) {
            return new StimulusSet(List.of(), List.of(MetadataField.LABEL), List.of());
        }
        List<StimulusSelection.Source> sources = new ArrayList<>();
        OptionalInt count = settings.count;
        if (SimulatedInputs.isKeyword(settings.images, SimulatedInputs.GENERATED)) {
            count = OptionalInt.of(count.orElse(GENERATED_COUNT));
            sources.add(new StimulusSelection.Source(
                    SimulatedInputs.GENERATED, generateImages(settings, count.getAsInt())));
        } else {
            for (Location location : parseLocations(settings)) {
                Path path = resolver.apply(location);
                sources.add(new StimulusSelection.Source(
                        NameStrings.getFileName(path),
                        StimulusSet.open(
                                path, "", new ImageLayout(settings.imageShape, settings.pixelOrder), openFiles)));
            }
        }
        return new StimulusSelection(settings.split, settings.classes, count, settings.seed).selectFrom(sources);
    }

    private static List<Location> parseLocations(Settings settings) {
        List<Location> listed = Arrays.stream(settings.images.text().split(";"))
                .map(text -> new Location(text.strip()))
                .filter(location -> !location.isBlank())
                .toList();
        return listed.isEmpty() ? List.of(new Location("")) : listed;
    }

    /** Generates enough images that the selected classes alone have {@code count}. */
    private static StimulusSet generateImages(Settings settings, int count) {
        int classCount = GeneratedImage.CATEGORIES.size();
        int selectedClassCount = settings.classes.isEmpty()
                ? classCount
                : Set.copyOf(settings.classes).size();
        // An odd seed is never that of the simulated recordings' stimuli, so no model is trained on those.
        int seed = 2 * Math.floorMod(settings.seed + 7919 * settings.split.hashCode(), 1 << 30) + 1;
        return SimulatedInputs.generateImages(
                seed, classCount * ((count + selectedClassCount - 1) / selectedClassCount));
    }
}
