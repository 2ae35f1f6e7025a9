package org.ventral.formats.datasets;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.recordings.Experiment;
import org.ventral.formats.recordings.Kay2008;
import org.ventral.formats.recordings.RecordingsFormats;
import org.ventral.formats.recordings.RecordingsRequest;
import org.ventral.formats.recordings.RecordingsSource;
import org.ventral.formats.stimuli.StimulusList;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;

/** The registry of public datasets. The checksums and S3 version ids of Brain-Score's files come from its registry. */
public final class PublicDatasets {
    private static final String BRAIN_SCORE_URL =
            "https://brainscore-storage.s3.us-east-2.amazonaws.com/brainio-brainscore/";

    /** S3's version id of an object that was stored before its bucket had versioning. */
    private static final String INITIAL_VERSION_ID = "null";

    private static final String COWLEY_URL = "https://raw.githubusercontent.com/cowleygroup/V4_compact_models/"
            + "f4552ad9d34a466ebc66658f72a08a8e5038f1cf/data_V4_responses/";
    private static final String CRCNS_URL = "https://crcnsarchive.s3-us-west-2.amazonaws.com/vim-1/";

    private static final String KAY_CITATION =
            "Kay KN, Naselaris T, Prenger RJ, Gallant JL (2008). Identifying natural images"
                    + " from human brain activity. Nature 452:352-355. Data: CRCNS vim-1. Labels: a network's predictions,"
                    + " from Neuromatch Academy.";
    private static final RemoteFile KAY_LABELS = createRemoteFile(
            "kay_labels.npy", "https://osf.io/r638s/download", "5fe47ce1b5236dd5fbe20a5035e2b744536f04c3");
    private static final RemoteFile KAY_TEST_LABELS =
            createRemoteFile("kay_labels_val.npy", "https://osf.io/yqb3e/download");

    public static final List<PublicDataset> ALL = List.of(
            new PublicDataset(
                    "freemanziemba2013",
                    List.of("V1", "V2"),
                    List.of(
                            createAssemblyFile(
                                    "movshon_FreemanZiemba2013",
                                    "W2vx7jdh9utZdVumHHarXa4L1zOrA8Fd",
                                    "761c08f796db4e342555cdb60eef23a4f19ead43"),
                            createStimulusFile(
                                    "movshon",
                                    "FreemanZiemba2013_aperture-public.csv",
                                    "194c9b301a4e3e9cff02481d4c19b39331d52660"),
                            createStimulusFile(
                                    "movshon",
                                    "FreemanZiemba2013_aperture-public.zip",
                                    "3a6fec1fc28c212882d6833e267ea8654d289611",
                                    "ad3c6c237491485c863acd2f4d2f219f737e424c")),
                    "Freeman J, Ziemba CM, Heeger DJ, Simoncelli EP, Movshon JA (2013). A functional and perceptual"
                            + " signature of the second visual area in primates. Nat Neurosci 16(7):974-981.",
                    createBrainIoLoader(new RecordingsRequest.TimeWindow(50, 200), 4, "texture_type")),
            new PublicDataset(
                    "majajhong2015",
                    List.of("V4", "IT"),
                    List.of(
                            createAssemblyFile(
                                    "dicarlo_MajajHong2015",
                                    INITIAL_VERSION_ID,
                                    "13d28ca0ce88ee550b54db3004374ae19096e9b9"),
                            createStimulusFile("dicarlo", "hvm-public.csv", "5ca7a3da00d8e9c694a9cd725df5ba0ad6d735af"),
                            createStimulusFile(
                                    "dicarlo", "hvm-public.zip", "8aa44e038d7b551efa8077467622f9d48d72e473")),
                    "Majaj NJ, Hong H, Solomon EA, DiCarlo JJ (2015). Simple learned weighted sums of inferior temporal"
                            + " neuronal firing rates accurately predict human core object recognition performance."
                            + " J Neurosci 35(39):13402-13418.",
                    createBrainIoLoader(new RecordingsRequest.TimeWindow(70, 170), 8, "object_name")),
            new PublicDataset(
                    "cadena2017",
                    List.of("V1"),
                    List.of(
                            createPinnedFile("assy_tolias_Cadena2017.nc", "69bcaaa9370dceb0027beaa06235ef418c3d7063"),
                            createPinnedFile("stimulus_Cadena2017.csv", "f55b174cc4540e5612cfba5e695324328064b051"),
                            createPinnedFile("stimulus_Cadena2017.zip", "88cc2ce3ef5e197ffd1477144a2e6a68d424ef6c")),
                    "Cadena SA, Denfield GH, Walker EY, Gatys LA, Tolias AS, Bethge M, Ecker AS (2019). Deep convolutional"
                            + " models improve predictions of macaque V1 responses to natural images. PLoS Comput Biol 15(4):e1006897.",
                    PublicDatasets::openCadena),
            createKayDataset("kay2008", createRemoteFile("kay_images.npz", "https://osf.io/ymnjv/download")),
            createKayDataset(
                    "kay2008-crcns",
                    createRemoteFile("EstimatedResponses.mat", CRCNS_URL + "EstimatedResponses.mat"),
                    createRemoteFile("Stimuli.mat", CRCNS_URL + "Stimuli.mat")),
            new PublicDataset(
                    "cowley2023-v4",
                    List.of("V4"),
                    List.of(
                            createRemoteFile(
                                    "responses_210325.npy",
                                    COWLEY_URL + "responses_raw/responses_210325.npy",
                                    "203ed7b052f4745dd93a403a7227a079e2a90f7b"),
                            createRemoteFile(
                                    "images_210325.zip",
                                    COWLEY_URL + "images/images_210325.zip",
                                    "b224477c84cce5f3da0814640a16e822f308aa05")),
                    "Cowley BR, Stan PL, Pillow JW, Smith MA (2023). Compact deep neural network models of visual"
                            + " cortex. bioRxiv. Session 210325.",
                    PublicDatasets::openCowley));

    private PublicDatasets() {}

    /** The user's time window overrides the benchmark's {@code window}. */
    private static PublicDataset.Loader createBrainIoLoader(
            RecordingsRequest.TimeWindow window, double degrees, String stratumColumn) {
        return (files, request, openFiles) -> {
            StimulusSet listed = StimulusList.read(files.get(1), files.get(2), openFiles);
            MetadataField strata = new MetadataField(stratumColumn, MetadataField.Kind.TEXT);
            StimulusSet stimuli = listed.withField(MetadataField.DEGREES, index -> degrees)
                    .withField(
                            MetadataField.STRATUM,
                            index -> listed.stimuli().get(index).getMetadataText(strata));
            RecordingsRequest.TimeWindow effectiveWindow =
                    request.window().equals(RecordingsRequest.TimeWindow.UNBOUNDED) ? window : request.window();
            return RecordingsFormats.DEFAULT.open(
                    files.get(0),
                    request.withLayout(List.of(), request.regions(), effectiveWindow),
                    stimuli,
                    openFiles);
        };
    }

    private static PublicDataset createKayDataset(String name, RemoteFile... data) {
        List<RemoteFile> all = Stream.concat(Stream.of(KAY_LABELS, KAY_TEST_LABELS), Stream.of(data))
                .toList();
        List<String> regions = Stream.concat(Kay2008.AREAS.stream(), Stream.of(Kay2008.OTHER_AREA))
                .toList();
        return new PublicDataset(name, regions, all, KAY_CITATION, (files, request, openFiles) -> {
            List<ArrayFile> labels = List.of(
                    ArrayFormats.DEFAULT.open(files.get(0), openFiles),
                    ArrayFormats.DEFAULT.open(files.get(1), openFiles));
            StimulusSet images = Experiment.openStimuli(files.get(files.size() - 1), "", openFiles);
            return RecordingsFormats.DEFAULT.open(files.get(2), request, Kay2008.addLabels(images, labels), openFiles);
        });
    }

    /** The assembly names no region. Its one time bin is from 40 to 100 ms. */
    private static Experiment openCadena(List<Path> files, RecordingsRequest request, OpenFiles openFiles)
            throws IOException {
        Experiment experiment = RecordingsFormats.DEFAULT.open(
                files.get(0),
                request.withLayout(List.of(), List.of("V1"), request.window()),
                StimulusList.read(files.get(1), files.get(2), openFiles).withField(MetadataField.DEGREES, index -> 2.0),
                openFiles);
        return experiment.withRecordings(excludeIncompleteStimuli(experiment.getRecordings()));
    }

    /** As Brain-Score's benchmark does, omits each stimulus for which some neuroid has no trial. */
    private static RecordingsSource excludeIncompleteStimuli(RecordingsSource recordings) {
        String method = recordings.method() + " Stimuli that were not shown to every neuroid were excluded.";
        return recordings.withTrials(method.strip(), (progress, action) -> {
            List<RecordingsSource.Trial> trials = new ArrayList<>();
            Map<String, BitSet> recordedNeuroids = new HashMap<>();
            recordings.trials().read(progress, trial -> {
                trials.add(trial);
                IntStream.range(0, trial.responses().length)
                        .filter(neuroid -> !Double.isNaN(trial.responses()[neuroid]))
                        .forEach(recordedNeuroids.computeIfAbsent(trial.stimulus(), id -> new BitSet())::set);
            });
            recordedNeuroids
                    .values()
                    .removeIf(neuroids ->
                            neuroids.cardinality() < recordings.neuroids().size());
            trials.stream()
                    .filter(trial -> recordedNeuroids.containsKey(trial.stimulus()))
                    .forEach(action);
        });
    }

    private static RemoteFile createPinnedFile(String name, String sha1) {
        return new RemoteFile(name, createS3Addresses(name, INITIAL_VERSION_ID).toList(), List.of(sha1));
    }

    private static Experiment openCowley(List<Path> files, RecordingsRequest request, OpenFiles openFiles)
            throws IOException {
        List<String> axes = List.of("neuroid", "stimulus", "repetition");
        return RecordingsFormats.DEFAULT.open(
                files.get(0),
                request.withLayout(axes, List.of("V4"), request.window()),
                StimulusSet.open(files.get(1), "", openFiles),
                openFiles);
    }

    private static RemoteFile createAssemblyFile(String identifier, String versionId, String sha1) {
        String name = "assy_" + identifier + "_public.nc";
        return new RemoteFile(name, createS3Addresses(name, versionId).toList(), List.of(sha1));
    }

    /** Brain-Score has renamed its stimulus sets, and their files with them. */
    private static RemoteFile createStimulusFile(String lab, String fileName, String... sha1) {
        return new RemoteFile(
                "stimulus_" + fileName,
                Stream.concat(
                                createS3Addresses("stimulus_" + fileName, INITIAL_VERSION_ID),
                                Stream.of(URI.create(BRAIN_SCORE_URL + "image_" + lab + "_" + fileName)))
                        .toList(),
                List.of(sha1));
    }

    /** The pinned version, then the latest one, which is accepted only if it has the same checksum. */
    private static Stream<URI> createS3Addresses(String name, String versionId) {
        return Stream.of(name + "?versionId=" + versionId, name).map(key -> URI.create(BRAIN_SCORE_URL + key));
    }

    private static RemoteFile createRemoteFile(String name, String address, String... sha1) {
        return new RemoteFile(name, List.of(URI.create(address)), List.of(sha1));
    }
}
