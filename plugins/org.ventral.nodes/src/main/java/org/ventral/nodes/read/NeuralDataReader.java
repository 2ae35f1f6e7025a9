package org.ventral.nodes.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;
import org.ventral.core.CacheDirectory;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.datasets.DownloadCache;
import org.ventral.formats.datasets.PublicDataset;
import org.ventral.formats.datasets.PublicDatasets;
import org.ventral.formats.datasets.RemoteFile;
import org.ventral.formats.recordings.Experiment;
import org.ventral.formats.recordings.Neuroid;
import org.ventral.formats.recordings.NiftiOptions;
import org.ventral.formats.recordings.RecordingsFormats;
import org.ventral.formats.recordings.RecordingsSource;
import org.ventral.formats.recordings.RegionSelection;
import org.ventral.formats.recordings.TimeBinning;
import org.ventral.formats.recordings.TrialOptions;
import org.ventral.formats.stimuli.ImageLayout;
import org.ventral.formats.stimuli.ImageOrder;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;

/** Reads neural recordings and the images that evoked them. */
public final class NeuralDataReader implements Node<NeuralDataReader.Settings> {
    static final String MAY_BE_FMRI = "recordings!=simulated|*.csv|*.xlsx";

    public record Settings(
            @Setting(
                    key = "recordings",
                    label = "Recordings",
                    help =
                            "A CSV, Excel, NetCDF, MATLAB, HDF5, NumPy, NIfTI or NWB file; a directory of NIfTI runs or of an Algonauts 2023 subject; the name of a public dataset, or several, separated by commas; or `simulated` or `simulated-fmri`.",
                    value = SimulatedInputs.SIMULATED,
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY,
                    suggestions = {
                        SimulatedInputs.SIMULATED,
                        SimulatedInputs.SIMULATED_FMRI,
                        "freemanziemba2013",
                        "majajhong2015",
                        "cadena2017",
                        "kay2008",
                        "kay2008-crcns",
                        "cowley2023-v4"
                    })
            Location recordings,

            @Setting(
                    key = "stimuli",
                    label = "Stimuli",
                    help = "A directory, zip or array of images, or the CSV file of a BrainIO stimulus set. Leave it"
                            + " empty for a public dataset, and where only the recordings are needed.",
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY)
            Location stimuli,

            @Setting(
                    key = "region",
                    label = "Region",
                    help = "The regions to keep; empty for all. If the file names no"
                            + " regions, this names the one that all its neuroids are in.",
                    chooser = Setting.Chooser.REGIONS)
            List<String> region,

            @Setting(
                    key = "degrees",
                    label = "Visual degrees",
                    help = "The width of the images in degrees of visual angle. Empty takes it from the data; where"
                            + " they have none, an image fills the model's input.",
                    min = 0.01,
                    max = 360)
            OptionalDouble degrees,

            @Setting(
                    key = "axes",
                    label = "Axes",
                    help = "The axes of a plain array, in order, from `neuroid`, `stimulus`,"
                            + " `repetition` and `time`. A matrix needs none if only one axis length equals the number of"
                            + " images.",
                    group = "Arrays",
                    suggestions = {"neuroid,stimulus,repetition", "stimulus,neuroid", "neuroid,stimulus"},
                    positional = true)
            List<String> axes,

            @Setting(
                    key = "variable",
                    label = "Variable",
                    help =
                            "The array, worksheet or NWB table to read, if the file holds several. For a directory of NIfTI files, a pattern of their names, such as `*_bold.nii.gz`. For `kay2008-crcns`, the subject: `S1`"
                                    + " or `S2`.",
                    group = "Arrays",
                    chooser = Setting.Chooser.VARIABLES,
                    fileKey = "recordings")
            String variable,

            @Setting(
                    key = "stimuli_variable",
                    label = "Variable of the stimuli",
                    help = "The array or worksheet of images, if the file of stimuli holds several.",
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
                    key = "pixel_order",
                    label = "Pixel order",
                    help = FlattenedImageHelp.ORDER,
                    value = "auto",
                    group = "Arrays")
            ImageLayout.PixelOrder pixelOrder,

            @Setting(
                    key = "subject_variable",
                    label = "Subject variable",
                    help =
                            "The vector that gives each neuroid's subject, such as `animal`. Each subject is then scored separately. Empty pools all neuroids.",
                    group = "Arrays",
                    chooser = Setting.Chooser.VARIABLES,
                    fileKey = "recordings")
            String subjectVariable,

            @Setting(
                    key = "window_start",
                    label = "Window start",
                    help =
                            "The start of the response window: in milliseconds after the onset, or in bins from 0 if an array gives no times. A public dataset has its own window.",
                    group = "Time")
            OptionalDouble windowStart,

            @Setting(
                    key = "window_end",
                    label = "Window end",
                    help =
                            "The end of the response window. Empty takes the end of each fMRI event, or of the shortest NWB trial.",
                    group = "Time")
            OptionalDouble windowEnd,

            @Setting(
                    key = "time_bins",
                    label = "Time bins",
                    help =
                            "`average` gives one response for the window. `keep` gives a row for each trial and time bin, with the columns `time_start` and `time_end`.",
                    value = "average",
                    group = "Time")
            TimeBinning.Mode timeBins,

            @Setting(
                    key = "bin_width",
                    label = "Bin width",
                    help =
                            "The width of the kept time bins. Empty keeps the bins of an array; spike times and fMRI time series need a width.",
                    min = 0.001,
                    unit = "ms",
                    group = "Time",
                    visibleWhen = "time_bins=keep")
            OptionalDouble binWidth,

            @Setting(
                    key = "window_limit",
                    label = "Window limit",
                    help =
                            "For NWB. `trial` rejects a window that is not inside every trial. `recording` lets it extend beyond them, for a baseline or for responses that outlast a brief presentation.",
                    value = "trial",
                    group = "Time")
            TrialOptions.WindowLimit windowLimit,

            @Setting(
                    key = "mask",
                    label = "Mask or atlas",
                    help =
                            "A NIfTI mask, an atlas of integer labels, or a directory of either, on the grid of the recordings. Empty keeps every voxel that is not always 0 or NaN.",
                    group = "fMRI",
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY,
                    visibleWhen = MAY_BE_FMRI)
            Location mask,

            @Setting(
                    key = "atlas_labels",
                    label = "Atlas labels",
                    help =
                            "A table of the atlas's regions, with the columns `index` and `name`. Empty uses the `.tsv` or `.csv` file that is named like the atlas, if there is one.",
                    group = "fMRI",
                    chooser = Setting.Chooser.FILE,
                    visibleWhen = MAY_BE_FMRI)
            Location atlasLabels,

            @Setting(
                    key = "events",
                    label = "Events",
                    help =
                            "A BIDS events table, or a directory with one for each run. Empty looks for tables that are named after the recordings, beside them.",
                    group = "fMRI",
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY,
                    visibleWhen = MAY_BE_FMRI)
            Location events,

            @Setting(
                    key = "volumes",
                    label = "Volumes",
                    help =
                            "`estimates` pairs each volume with one row of the events. `time_series` averages the volumes in a window after each onset. `auto` reads files named `bold` as time series.",
                    value = "auto",
                    group = "fMRI",
                    visibleWhen = MAY_BE_FMRI)
            NiftiOptions.Volumes volumes,

            @Setting(
                    key = "hrf_delay",
                    label = "Haemodynamic delay",
                    help = "Shifts the window of each event in a time series.",
                    value = "5",
                    min = 0,
                    max = 60,
                    unit = "s",
                    group = "fMRI",
                    visibleWhen = {MAY_BE_FMRI, "volumes!=estimates"})
            double hrfDelay,

            @Setting(
                    key = "repetition_time",
                    label = "Repetition time",
                    help =
                            "The interval between the volumes of a time series. Empty reads it from the BIDS sidecar or the NIfTI header.",
                    min = 0.001,
                    unit = "s",
                    group = "fMRI",
                    visibleWhen = {MAY_BE_FMRI, "volumes!=estimates"})
            OptionalDouble repetitionTime,

            @Setting(
                    key = "standardize_runs",
                    label = "Detrend and z-score runs",
                    help =
                            "Removes each voxel's linear trend from each run of a time series, and divides by the standard deviation of the rest.",
                    value = "true",
                    group = "fMRI",
                    visibleWhen = {MAY_BE_FMRI, "volumes!=estimates"})
            boolean standardizeRuns,

            @Setting(
                    key = "test_recordings",
                    label = "Test recordings",
                    help =
                            "The responses of a test set that is stored in another file. The rows then get a column `split`, for the setting `test_set` of Neural Predictivity.",
                    group = TestSetSettings.GROUP,
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY)
            Location testRecordings,

            @Setting(
                    key = "test_variable",
                    label = "Variable of the test recordings",
                    help = "The array of test responses, in the test recordings or else in the recordings.",
                    group = TestSetSettings.GROUP)
            String testVariable,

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
                    key = "stimulus_column",
                    label = "Stimulus column",
                    help =
                            "The column of stimulus ids in BIDS events or an NWB table. Empty finds one named like `stimulus_id` or `stim_file`, or else `trial_type`.",
                    group = PairingFacts.GROUP)
            String stimulusColumn,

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
                    key = "metadata",
                    label = "Metadata columns",
                    help =
                            "Columns of a table that are not neuroids, and do not identify neuroids, regions or time bins."
                                    + " Usual names such as `session` and `trial` need not be listed.",
                    advanced = true)
            List<String> metadata,

            @Setting(
                    key = "neuroid_columns",
                    label = "Neuroid columns",
                    help = "The neuroid columns of a wide table, where `*` matches any text. Empty selects the columns"
                            + " named like `V4:12` or `V4_12`, or else one series such as `unit1`, `unit2`.",
                    advanced = true)
            List<String> neuroidColumns,

            @Setting(
                    key = "rdms",
                    label = "RDMs",
                    help = "A file or directory of dissimilarity matrices to read in place of the recordings, as the"
                            + " RDM Reader does. One workflow can then take either.",
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY,
                    advanced = true)
            Location rdms,

            @Setting(
                    key = "response_cells",
                    label = "Response cells",
                    help =
                            "`numbers` gives a column for each neuroid. `vectors` gives a column of float32 vectors for each region. `auto` uses vectors for subjects, and above 2,000 neuroids.",
                    value = "auto",
                    advanced = true)
            ResponseCells responseCells) {

        TestSetSettings getTestSet() {
            return new TestSetSettings(testRecordings, !testVariable.isEmpty(), testStimuli, testStimuliVariable);
        }
    }

    /** The cell type of the responses in the recordings table. */
    public enum ResponseCells {
        AUTO,
        NUMBERS,
        VECTORS
    }

    public static final Port<Table> IMAGES = Port.ofTable(
            "images", "The images that have recordings, with their metadata. Empty if there are no stimuli.");
    public static final Port<Table> RECORDINGS = Port.ofTable(
            "recordings",
            "A row for each trial, with its metadata and a column `REGION:id` for each neuroid or, for wide data, a vector column `REGION:*` for each region.");

    private static final int MAX_LISTED_REGION_COUNT = 30;

    private final List<PublicDataset> knownDatasets;
    private final IOFunction<String, Path> cacheDirectories;

    public NeuralDataReader() {
        this(
                PublicDatasets.ALL,
                name -> CacheDirectory.createSubdirectory("data").resolve(name));
    }

    /** {@code cacheDirectories} maps a dataset's name to its cache directory. */
    NeuralDataReader(List<PublicDataset> knownDatasets, IOFunction<String, Path> cacheDirectories) {
        this.knownDatasets = knownDatasets;
        this.cacheDirectories = cacheDirectories;
    }

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "NeuralDataReader",
                        "Neural Data Reader",
                        NodeDeclaration.Category.DATA,
                        "Reads neural recordings and the images that were shown.",
                        """
                        Reads responses from a wide or long CSV or Excel table, a BrainIO NetCDF assembly, or an array in a \
                        MATLAB, HDF5 or NumPy file; fMRI estimates or time series from NIfTI files with BIDS events; or spike \
                        counts from an NWB file. Responses and images are matched by `stimulus_id`. An array \
                        without ids is paired with the images by position, and the node reports this; an ambiguous order \
                        is an error. A recorded stimulus without an image is an error.

                        A public dataset is downloaded once, checked and cached. It defines its images, time window, \
                        visual degrees, stratification and citation. Several datasets give one pair of tables, in which \
                        each region keeps its own stimuli.

                        `simulated` gives noisy responses of model V1, V2, V4 and IT neurons to generated images, or \
                        to the stimuli if any are chosen. They are always the same, and every result that is based on \
                        them is flagged. `simulated-fmri` pools those neurons into voxels.""")
                .outputs(IMAGES, RECORDINGS)
                .keywords(
                        "recordings",
                        "BrainIO",
                        "Brain-Score",
                        "NetCDF",
                        "MATLAB",
                        "HDF5",
                        "NumPy",
                        "fMRI",
                        "NIfTI",
                        "BIDS",
                        "NWB",
                        "Algonauts")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) throws IOException {
        if (!settings.rdms.isBlank()) {
            new RdmReader(IMAGES, RECORDINGS).configure(RdmReader.Settings.of(settings), configuration);
            return;
        }
        List<PublicDataset> datasets = selectDatasets(settings);
        try (OpenFiles openFiles = new OpenFiles()) {
            if (!datasets.isEmpty()) {
                declareIfCached(settings, datasets, configuration, openFiles);
                return;
            }
            boolean isCheap = SimulatedInputs.isSimulation(settings.recordings)
                    || RecordingsFormats.DEFAULT.isCheapToOpen(
                            resolveRecordings(settings.recordings, configuration), openFiles);
            for (Map.Entry<String, Location> other :
                    RecordingsFiles.listOtherLocations(settings).entrySet()) {
                isCheap &= ArrayFormats.DEFAULT.isCheapToOpen(
                        configuration.resolveExisting(other.getValue(), other.getKey()));
            }
            if (isCheap) {
                declareOutputs(
                        settings,
                        openExperiments(settings, datasets, configuration::resolve, openFiles),
                        configuration);
            }
        }
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        if (!settings.rdms.isBlank()) {
            new RdmReader(IMAGES, RECORDINGS).execute(RdmReader.Settings.of(settings), execution);
            return;
        }
        List<PublicDataset> datasets = selectDatasets(settings);
        double downloadFraction = datasets.isEmpty() ? 0 : 0.5;
        recordSources(settings, datasets, execution, execution.getProgress().createSubrange(0, downloadFraction));
        Progress progress = execution.getProgress().createSubrange(downloadFraction, 1);
        try (OpenFiles openFiles = new OpenFiles()) {
            Map<String, Experiment> experiments = openExperiments(settings, datasets, execution::resolve, openFiles);
            if (datasets.isEmpty() && new RecordingsFiles(settings, execution::resolve).hasSeveralFiles()) {
                experiments.replaceAll((name, experiment) -> ReaderMetadata.hashResponses(experiment, execution));
            }
            for (Experiment experiment : experiments.values()) {
                RecordingsSource source = experiment.getRecordings();
                if (datasets.isEmpty()
                        && !SimulatedInputs.isSimulation(settings.recordings)
                        && !source.method().isEmpty()) {
                    execution.printResult(source.method());
                }
                source.facts().forEach(execution::recordFact);
            }
            RecordingsTableWriter recordings = new RecordingsTableWriter(experiments, settings.responseCells);
            recordings.write(
                    execution.createTableWriter(RECORDINGS, recordings.getSpec()), progress.createSubrange(0, 0.6));
            StimulusSet presentedStimuli = StimulusSet.concatenate(experiments.values().stream()
                    .map(Experiment::getPresentedStimuli)
                    .toList());
            // Kay et al.'s two distributions show the same images.
            Set<String> ids = new HashSet<>();
            new ImagesTableWriter(IMAGES, getStimulusFields(experiments), execution)
                    .writeImages(
                            presentedStimuli.withStimuli(presentedStimuli.stimuli().stream()
                                    .filter(stimulus -> ids.add(stimulus.id()))
                                    .toList()),
                            "images_sha256",
                            progress.createSubrange(0.6, 1));
            experiments.forEach(
                    (name, experiment) -> execution.recordMethod(formatMethod(name, experiment.getRecordings())));
            PairingFacts.recordAll(
                    experiments.values().stream().map(Experiment::getPairing).toList(), execution);
        }
    }

    /** The named datasets that have a requested region. The others are not downloaded. */
    private List<PublicDataset> selectDatasets(Settings settings) {
        List<PublicDataset> datasets = PublicDataset.parseNames(settings.recordings.text(), knownDatasets);
        if (datasets.isEmpty()) {
            return datasets;
        } else if (!settings.stimuli.isBlank()) {
            throw new InputException("A public dataset includes its images. Leave stimuli empty.");
        } else if (settings.getTestSet().isEnabled("test_recordings")) {
            throw new InputException(
                    "A public dataset defines its own splits. Leave test_recordings and test_variable empty.");
        }
        RegionSelection.checkRegionsExist(
                settings.region,
                datasets.stream()
                        .flatMap(set -> set.regions().stream())
                        .distinct()
                        .toList(),
                settings.recordings.text());
        return datasets.stream()
                .filter(set -> set.hasAnyRegion(settings.region))
                .toList();
    }

    private Path resolveRecordings(Location recordings, Configuration configuration) {
        if (recordings.text().matches("[\\w,-]+") && !Files.exists(configuration.resolve(recordings))) {
            throw new InputException("'" + recordings.text()
                    + "' is neither a file nor a public dataset. The datasets are "
                    + NameStrings.formatList(
                            knownDatasets.stream().map(PublicDataset::name).toList()) + "; or use simulated.");
        }
        return configuration.resolveExisting(recordings, "recordings");
    }

    private void declareIfCached(
            Settings settings, List<PublicDataset> datasets, Configuration configuration, OpenFiles openFiles)
            throws IOException {
        for (PublicDataset set : datasets) {
            for (RemoteFile file : set.files()) {
                Path cached = getDownloadCache(set).getPath(file);
                if (!Files.exists(cached) || !ArrayFormats.DEFAULT.isCheapToOpen(cached)) {
                    return;
                }
            }
        }
        try {
            declareOutputs(
                    settings, openExperiments(settings, datasets, configuration::resolve, openFiles), configuration);
        } catch (InputException e) {
            // An error here would prevent execution, which is what replaces a corrupt file.
            configuration.warn(String.valueOf(e.getMessage()));
        }
    }

    private static void declareOutputs(
            Settings settings, Map<String, Experiment> experiments, Configuration configuration) {
        configuration.declareOutput(IMAGES, ImagesTableWriter.createSpec(getStimulusFields(experiments)));
        configuration.declareOutput(
                RECORDINGS, new RecordingsTableWriter(experiments, settings.responseCells).getSpec());
    }

    /** Downloads missing files, and records hashes and citations. */
    private void recordSources(Settings settings, List<PublicDataset> datasets, Execution execution, Progress progress)
            throws IOException {
        for (int i = 0; i < datasets.size(); i++) {
            PublicDataset set = datasets.get(i);
            execution.addCitation(set.citation());
            set.fetchFiles(
                            getDownloadCache(set),
                            progress.createSubrange(i / (double) datasets.size(), (i + 1.0) / datasets.size()))
                    .forEach((file, sha1) -> execution.recordFact(file + " sha1", sha1));
        }
        if (SimulatedInputs.isSimulation(settings.recordings)) {
            execution.recordFact("simulated", true);
        } else if (datasets.isEmpty()) {
            ReaderMetadata.recordFileHash(execution.resolve(settings.recordings), "recordings_sha256", execution);
        }
        for (Map.Entry<String, Location> other :
                RecordingsFiles.listOtherLocations(settings).entrySet()) {
            ReaderMetadata.recordFileHash(execution.resolve(other.getValue()), other.getKey() + "_sha256", execution);
        }
    }

    private DownloadCache getDownloadCache(PublicDataset set) throws IOException {
        return new DownloadCache(cacheDirectories.apply(set.name()));
    }

    /** By the name of the dataset or file. */
    private Map<String, Experiment> openExperiments(
            Settings settings, List<PublicDataset> datasets, Function<Location, Path> resolver, OpenFiles openFiles)
            throws IOException {
        Map<String, Experiment> experiments = new LinkedHashMap<>();
        RecordingsFiles files = new RecordingsFiles(settings, resolver);
        for (PublicDataset set : datasets) {
            experiments.put(set.name(), set.open(getDownloadCache(set), files.createRequest(), openFiles));
        }
        if (datasets.isEmpty()) {

            experiments.put(settings.recordings.getFileName(), files.openExperiment(openFiles));
        }
        if (!settings.subjectVariable.isEmpty()
                && experiments.values().stream()
                        .anyMatch(experiment -> experiment
                                .getRecordings()
                                .neuroids()
                                .get(0)
                                .subject()
                                .isEmpty())) {
            throw new InputException(
                    settings.recordings.getFileName() + " has no vector of subjects. Leave subject_variable empty.");
        }
        settings.degrees.ifPresent(degrees -> experiments.replaceAll((name, experiment) ->
                experiment.withStimuli(set -> set.withField(MetadataField.DEGREES, index -> degrees))));
        return experiments;
    }

    private static List<MetadataField> getStimulusFields(Map<String, Experiment> experiments) {
        return MetadataField.union(experiments.values().stream().flatMap(e -> e.getStimulusFields().stream()));
    }

    private static String formatMethod(String name, RecordingsSource recordings) {
        Map<String, Long> counts = recordings.neuroids().stream()
                .collect(Collectors.groupingBy(Neuroid::region, LinkedHashMap::new, Collectors.counting()));
        String regions = counts.size() > MAX_LISTED_REGION_COUNT
                ? recordings.neuroids().size() + " in " + counts.size() + " regions"
                : counts.entrySet().stream()
                        .map(region -> region.getValue() + (region.getKey().isEmpty() ? "" : " in " + region.getKey()))
                        .collect(Collectors.joining(", "));
        String source = SimulatedInputs.isSimulation(new Location(name)) ? "a simulation" : name;
        return ("Responses came from " + source + " (neuroids: " + regions + "). " + recordings.method()).strip();
    }
}
