package org.ventral.nodes.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.ventral.core.table.Columns;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.features.FeatureFile;
import org.ventral.formats.features.TrainTestFeatures;
import org.ventral.formats.recordings.StimulusSource;
import org.ventral.formats.recordings.TrainTestStimuli;
import org.ventral.formats.stimuli.ImageLayout;
import org.ventral.formats.stimuli.ImageOrder;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusNames;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.CsvTable;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;

/** Reads activations that another program computed. */
public final class FeatureReader implements Node<FeatureReader.Settings> {
    public record Settings(
            @Setting(
                    key = "features",
                    label = "Features",
                    help =
                            "A CSV or Excel file with `stimulus_id` and a column for each feature, or a NumPy, MATLAB, HDF5 or"
                                    + " NetCDF file. `simulated` gives coarse pixels of the simulated recordings' images.",
                    value = SimulatedInputs.SIMULATED,
                    chooser = Setting.Chooser.FILE,
                    suggestions = SimulatedInputs.SIMULATED)
            Location features,

            @Setting(
                    key = "model",
                    label = "Model name",
                    help = "What the scores call this model. Empty takes the file's name.")
            String model,

            @Setting(
                    key = "stimuli",
                    label = "Stimuli",
                    help = "For an array without ids: the images, whose sorted names become the ids; or a"
                            + " CSV file whose column `stimulus_id` lists them in order. Empty numbers them.",
                    group = "Arrays",
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY)
            Location stimuli,

            @Setting(
                    key = "axes",
                    label = "Axes",
                    help =
                            "The axes of a plain array, in order: one `stimulus`, and `feature` for each"
                                    + " of the others. A matrix needs none if only one axis length equals the number of images.",
                    group = "Arrays",
                    suggestions = {"stimulus,feature", "feature,stimulus"},
                    positional = true)
            List<String> axes,

            @Setting(
                    key = "variable",
                    label = "Variables",
                    help =
                            "The arrays to read, if the file holds several. Each becomes a layer. For a workbook, the worksheet.",
                    group = "Arrays",
                    chooser = Setting.Chooser.VARIABLES,
                    fileKey = "features")
            List<String> variable,

            @Setting(
                    key = "stimuli_variable",
                    label = "Variable of the stimuli",
                    help = "The array of images, if the file of stimuli holds several.",
                    group = "Arrays",
                    chooser = Setting.Chooser.VARIABLES,
                    fileKey = "stimuli")
            String stimuliVariable,

            @Setting(
                    key = "image_shape",
                    label = "Image shape",
                    help = FlattenedImageHelp.SHAPE,
                    group = "Arrays",
                    suggestions = {"28x28", "32x32x3", "3x32x32"})
            String imageShape,

            @Setting(
                    key = "test_features",
                    label = "Test features",
                    help =
                            "The features of a test set that is stored in another file. Their ids match those of a Neural Data Reader with a test set.",
                    group = TestSetSettings.GROUP,
                    chooser = Setting.Chooser.FILE)
            Location testFeatures,

            @Setting(
                    key = "test_variable",
                    label = "Variables of the test features",
                    help =
                            "The arrays of test features, in the test features or else in the features: one for each layer.",
                    group = TestSetSettings.GROUP)
            List<String> testVariable,

            @Setting(
                    key = "test_stimuli",
                    label = "Test stimuli",
                    help = TestSetSettings.STIMULI_HELP,
                    group = TestSetSettings.GROUP,
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY)
            Location testStimuli,

            @Setting(
                    key = "test_stimuli_variable",
                    label = "Variable of the test stimuli",
                    help = TestSetSettings.STIMULI_VARIABLE_HELP,
                    group = TestSetSettings.GROUP)
            String testStimuliVariable,

            @Setting(
                    key = "id_variable",
                    label = "Id variable",
                    help = PairingFacts.ID_VARIABLE_HELP,
                    group = PairingFacts.GROUP,
                    suggestions = PairingOptions.NO_ID_VARIABLE)
            String idVariable,

            @Setting(
                    key = "image_order",
                    label = "Image order",
                    help = PairingFacts.IMAGE_ORDER_HELP,
                    value = "auto",
                    group = PairingFacts.GROUP)
            ImageOrder imageOrder,

            @Setting(
                    key = "index_base",
                    label = "Index base",
                    help = PairingFacts.INDEX_BASE_HELP,
                    min = 0,
                    max = 1,
                    group = PairingFacts.GROUP)
            OptionalInt indexBase,

            @Setting(
                    key = "feature_columns",
                    label = "Feature columns",
                    help = "The feature columns of a table, where `*` matches any text. Empty selects one series such"
                            + " as `f1`, `f2` or, where there is none, all numeric columns.",
                    advanced = true)
            List<String> featureColumns,

            @Setting(
                    key = "optional",
                    label = "Features are optional",
                    help = "Gives an empty table instead of an error when no features are chosen.",
                    value = "false",
                    advanced = true)
            boolean optional) {

        boolean isUnused() {
            return optional && features.isBlank();
        }

        TestSetSettings getTestSet() {
            return new TestSetSettings(testFeatures, !testVariable.isEmpty(), testStimuli, testStimuliVariable);
        }
    }

    public static final Port<Table> ACTIVATIONS =
            Port.ofTable("activations", "A row for each layer and stimulus, with the features as one vector.");

    private static final int THUMBNAIL_SIZE = 16;
    private static final TableSpec SPEC =
            TableSpec.of(Columns.MODEL, Columns.LAYER, Columns.STIMULUS_ID, Columns.ACTIVATION);

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "FeatureReader",
                        "Feature Reader",
                        NodeDeclaration.Category.DATA,
                        "Reads activations that another program computed.",
                        """
                        Reads a model's features from a file, so that they can be scored like the layers of the \
                        Activation Extractor. An array may be larger than the heap.

                        An array takes its ids from an id vector in the same file, such as `stimulus_id`. Without one, \
                        its rows are paired with the stimuli by position, and the node reports this. \
                        Activations that Brain-Score saved as NetCDF keep their layers.""")
                .outputs(ACTIVATIONS)
                .keywords("activations", "embeddings", "NumPy", "MATLAB", "HDF5", "CSV")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) throws IOException {
        configuration.declareOutput(ACTIVATIONS, SPEC);
        if (settings.isUnused() || SimulatedInputs.isKeyword(settings.features, SimulatedInputs.SIMULATED)) {
            return;
        }
        boolean isCheap =
                ArrayFormats.DEFAULT.isCheapToOpen(configuration.resolveExisting(settings.features, "features"));
        if (!settings.stimuli.isBlank()) {
            isCheap &= ArrayFormats.DEFAULT.isCheapToOpen(configuration.resolveExisting(settings.stimuli, "stimuli"));
        }
        for (Location location : List.of(settings.testFeatures, settings.testStimuli)) {
            isCheap &= location.isBlank()
                    || ArrayFormats.DEFAULT.isCheapToOpen(configuration.resolveExisting(location, "test set"));
        }
        if (isCheap) {
            try (OpenFiles openFiles = new OpenFiles()) {
                openFeatures(settings, configuration::resolve, openFiles);
            }
        }
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        TableWriter rows = execution.createTableWriter(ACTIVATIONS, SPEC);
        if (settings.isUnused()) {
            return;
        } else if (SimulatedInputs.isKeyword(settings.features, SimulatedInputs.SIMULATED)) {
            writePixels(settings, rows, execution);
            return;
        }
        String file = settings.features.getFileName();
        String model = settings.model.isEmpty() ? NameStrings.removeExtension(file) : settings.model;
        ReaderMetadata.recordFileHash(execution.resolve(settings.features), "features_sha256", execution);
        if (!settings.testFeatures.isBlank()) {
            ReaderMetadata.recordFileHash(execution.resolve(settings.testFeatures), "test_features_sha256", execution);
        }
        try (OpenFiles openFiles = new OpenFiles()) {
            FeatureFile features = openFeatures(settings, execution::resolve, openFiles);
            features.describeColumns().ifPresent(execution::printResult);
            features.describeColumns().ifPresent(execution::recordMethod);
            features.getWarnings().forEach(execution::warn);
            features.read(
                    execution.getProgress(), row -> rows.addRow(model, row.layer(), row.stimulus(), row.values()));
            execution.recordMethod("Features were read from " + file + ".");
            PairingFacts.recordAll(features.getPairings(), execution);
        }
    }

    private static FeatureFile openFeatures(Settings settings, Function<Location, Path> resolver, OpenFiles openFiles)
            throws IOException {
        Optional<StimulusSource> source = Optional.of(settings.stimuli)
                .filter(location -> !location.isBlank())
                .map(location -> new StimulusSource(
                        resolver.apply(location),
                        settings.stimuliVariable,
                        new ImageLayout(settings.imageShape, ImageLayout.PixelOrder.AUTO)));
        Path file = resolver.apply(settings.features);
        TestSetSettings testSet = settings.getTestSet();
        if (!testSet.isEnabled("test_features")) {
            StimulusNames stimuli = source.isEmpty() || CsvTable.isTableFile(file)
                    ? StimulusSet.NONE.getNames()
                    : readNames(source.get(), openFiles);
            return openFile(settings, file, settings.variable, settings.idVariable, stimuli, openFiles);
        }
        Optional<StimulusSource> testSource = testSet.findStimuli(source, resolver);
        List<StimulusNames> stimuli;
        boolean isShared = testSource.isEmpty();
        if (source.isPresent() && CsvTable.isTableFile(source.get().location())) {
            stimuli =
                    List.of(readNames(source.get(), openFiles), readNames(testSource.orElse(source.get()), openFiles));
        } else {
            TrainTestStimuli images = TrainTestStimuli.open(source, testSource, openFiles);
            stimuli = images.getNames();
            isShared = images.isShared();
        }
        return new TrainTestFeatures(
                openFile(
                        settings,
                        file,
                        settings.variable,
                        TestSetSettings.selectIdVariable(settings.idVariable, 0),
                        stimuli.get(0),
                        openFiles),
                openFile(
                        settings,
                        resolver.apply(testSet.getData(settings.features)),
                        settings.testVariable.isEmpty() ? settings.variable : settings.testVariable,
                        TestSetSettings.selectIdVariable(settings.idVariable, 1),
                        stimuli.get(1),
                        openFiles),
                stimuli,
                isShared);
    }

    private static FeatureFile openFile(
            Settings settings,
            Path file,
            List<String> variables,
            String idVariable,
            StimulusNames stimuli,
            OpenFiles openFiles)
            throws IOException {
        if (CsvTable.isTableFile(file)) {
            return FeatureFile.openTable(file, variables, settings.featureColumns, openFiles);
        }
        PairingOptions options = new PairingOptions(idVariable, settings.imageOrder, settings.indexBase);
        return FeatureFile.open(file, variables, settings.axes, stimuli, options, openFiles);
    }

    private static StimulusNames readNames(StimulusSource stimuli, OpenFiles openFiles) throws IOException {
        return CsvTable.isTableFile(stimuli.location())
                ? StimulusNames.read(new CsvTable(stimuli.location(), openFiles))
                : stimuli.open(openFiles).getNames();
    }

    private static void writePixels(Settings settings, TableWriter rows, Execution execution) {
        String model = settings.model.isEmpty() ? "pixels" : settings.model;
        SimulatedInputs.generateStimuli().load(execution.getProgress(), loaded -> {
            byte[] rgb = Objects.requireNonNull(loaded.pixels())
                    .resize(THUMBNAIL_SIZE, THUMBNAIL_SIZE)
                    .rgb();
            float[] levels = new float[rgb.length];
            for (int i = 0; i < rgb.length; i++) {
                levels[i] = (rgb[i] & 0xFF) / 255f;
            }
            rows.addRow(model, "pixels", loaded.stimulus().id(), levels);
        });
        execution.recordMethod("The features were the generated stimuli's pixels, at " + THUMBNAIL_SIZE + " x "
                + THUMBNAIL_SIZE + ".");
    }
}
