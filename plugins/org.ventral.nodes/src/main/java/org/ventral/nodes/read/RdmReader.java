package org.ventral.nodes.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.ventral.core.InputException;
import org.ventral.core.table.RdmSchemas;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.rdm.RdmRequest;
import org.ventral.formats.rdm.RdmSet;
import org.ventral.formats.rdm.RdmSet.SubjectRdm;
import org.ventral.formats.rdm.RdmStimuli;
import org.ventral.formats.recordings.Experiment;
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
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.report.findings.ProseFormat;

/** Reads representational dissimilarity matrices and the images that they compare. */
public final class RdmReader implements Node<RdmReader.Settings> {
    public record Settings(
            @Setting(
                    key = "rdms",
                    label = "RDMs",
                    help = "A NumPy, MATLAB, HDF5 or CSV file of square or condensed matrices, or a directory of such"
                            + " files.",
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY)
            Location rdms,

            @Setting(
                    key = "stimuli",
                    label = "Stimuli",
                    help = "A directory, zip or array of images. Empty takes the images in the file of RDMs, if it has"
                            + " any.",
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY)
            Location stimuli,

            @Setting(
                    key = "region",
                    label = "Region",
                    help = "The regions to keep; empty for all. If the file names no regions, this names the one"
                            + " that all its RDMs are from.")
            List<String> region,

            @Setting(
                    key = "degrees",
                    label = "Visual degrees",
                    help =
                            "The width of the images in degrees of visual angle. Empty lets an image fill the model's input.",
                    unit = "degrees",
                    min = 0.01,
                    max = 360)
            OptionalDouble degrees,

            @Setting(
                    key = "axes",
                    label = "Axes",
                    help = "The axes along which the RDMs are stacked, in order, from `subject`, `region` and"
                            + " `session`. Several files or variables count as a first axis. Empty infers them from"
                            + " the RDMs' names; a stack without names holds subjects.",
                    group = "Arrays",
                    suggestions = {"subject", "region", "subject,session", "region,subject"},
                    positional = true)
            List<String> axes,

            @Setting(
                    key = "variable",
                    label = "Variable",
                    help = "The array of RDMs. Empty reads every array of RDMs in the file.",
                    group = "Arrays",
                    chooser = Setting.Chooser.VARIABLES,
                    fileKey = "rdms")
            String variable,

            @Setting(
                    key = "stimuli_variable",
                    label = "Variable of the stimuli",
                    help = "The array of images, if the file of stimuli holds several.",
                    group = "Arrays",
                    chooser = Setting.Chooser.VARIABLES,
                    fileKey = "stimuli")
            String stimuliVariable,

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
            OptionalInt indexBase) {
        /** The settings of a Neural Data Reader that reads RDMs in place of recordings. */
        static Settings of(NeuralDataReader.Settings reader) {
            if (!reader.recordings().isBlank()
                    && !SimulatedInputs.isKeyword(reader.recordings(), SimulatedInputs.SIMULATED)) {
                throw new InputException("Both rdms and recordings are set. Clear one of them.");
            }
            return new Settings(
                    reader.rdms(),
                    reader.stimuli(),
                    reader.region(),
                    reader.degrees(),
                    reader.axes(),
                    reader.variable(),
                    reader.stimuliVariable(),
                    reader.idVariable(),
                    reader.imageOrder(),
                    reader.indexBase());
        }
    }

    public static final Port<Table> IMAGES =
            Port.ofTable("images", "The images that the RDMs compare. Empty if there are no stimuli.");
    public static final Port<Table> RDMS = Port.ofTable(
            RdmSchemas.RDMS.getName(),
            "A row for each region, subject and stimulus, with that row of the RDM as a vector.");

    private static final TableSpec SPEC = TableSpec.of(RdmSchemas.RDMS);

    private final Port<Table> imagesPort;
    private final Port<Table> rdmsPort;

    public RdmReader() {
        this(IMAGES, RDMS);
    }

    /** Writes to the ports of another node. */
    RdmReader(Port<Table> imagesPort, Port<Table> rdmsPort) {
        this.imagesPort = imagesPort;
        this.rdmsPort = rdmsPort;
    }

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "RdmReader",
                        "RDM Reader",
                        NodeDeclaration.Category.DATA,
                        "Reads representational dissimilarity matrices and the images that they compare.",
                        """
                        Reads RDMs for RDM Comparison: square, triangular, or condensed as by `pdist`, one for \
                        each subject and region. The sessions of a subject are averaged. The node prints the \
                        regions and subjects that it found.

                        An RDM takes its stimulus ids from its labels or from an id vector in the same file. \
                        Without ids its rows are paired with the images by position, and the node reports this. \
                        A different count, an ambiguous order, or a stimulus without an image is an error.""")
                .outputs(IMAGES, RDMS)
                .keywords("RDM", "RSA", "dissimilarity", "rsatoolbox", "Algonauts", "MATLAB", "NumPy", "CSV")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) {
        configuration.resolveExisting(settings.rdms, "RDMs");
        if (!settings.stimuli.isBlank()) {
            configuration.resolveExisting(settings.stimuli, "stimuli");
        }
        configuration.declareOutput(rdmsPort, SPEC);
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            StimulusSet stimuli = openStimuli(settings, execution, openFiles);
            PairingOptions pairing = new PairingOptions(settings.idVariable, settings.imageOrder, settings.indexBase);
            RdmSet set = RdmSet.read(
                    execution.resolve(settings.rdms),
                    new RdmRequest(settings.variable, settings.axes, settings.region, pairing),
                    stimuli.getNames(),
                    openFiles);
            for (Path file : set.files()) {
                ReaderMetadata.recordFileHash(file, NameStrings.getFileName(file) + " sha256", execution);
            }
            RdmStimuli matched = RdmStimuli.match(set.rdms(), stimuli, settings.indexBase);
            TableWriter rows = execution.createTableWriter(rdmsPort, SPEC);
            for (SubjectRdm rdm : matched.rdms()) {
                for (int index = 0; index < rdm.ids().size(); index++) {
                    rows.addRow(rdm.region(), rdm.subject(), rdm.ids().get(index), index, rdm.getRow(index));
                }
            }
            StimulusSet images = settings.degrees.isEmpty()
                    ? matched.images()
                    : matched.images().withField(MetadataField.DEGREES, index -> settings.degrees.getAsDouble());
            new ImagesTableWriter(imagesPort, images.fields(), execution)
                    .writeImages(images, "images_sha256", execution.getProgress());
            String summary =
                    "RDMs came from " + settings.rdms.getFileName() + ": " + formatRegions(matched.rdms()) + ".";
            execution.printResult(summary);
            execution.recordMethod(summary);
            PairingFacts.recordAll(set.pairings(), execution);
        }
    }

    private static StimulusSet openStimuli(Settings settings, Execution execution, OpenFiles openFiles)
            throws IOException {
        if (!settings.stimuli.isBlank()) {
            return Experiment.openStimuli(execution.resolve(settings.stimuli), settings.stimuliVariable, openFiles);
        }
        Path file = execution.resolve(settings.rdms);
        if (!ArrayFormats.DEFAULT.isArrayFile(file)) {
            return StimulusSet.NONE;
        }
        // A stack of RDMs has the shape of a stack of grey images, so only the name identifies images.
        ArrayFile arrays = ArrayFormats.DEFAULT.open(file, openFiles);
        List<String> names = arrays.variables().stream()
                .filter(variable -> variable instanceof NumericArray && variable.getRank() >= 3)
                .filter(variable -> DataAssembly.getKey(variable).matches("images?|stimuli"))
                .map(variable -> variable.name())
                .toList();
        return names.size() == 1 ? StimulusSet.open(file, names.get(0), openFiles) : StimulusSet.NONE;
    }

    private static String formatRegions(List<SubjectRdm> rdms) {
        return rdms.stream()
                .collect(Collectors.groupingBy(SubjectRdm::region, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(subjects -> {
                    int sessionCount = subjects.stream()
                            .mapToInt(SubjectRdm::sessionCount)
                            .max()
                            .orElse(1);
                    return subjects.get(0).region() + " ("
                            + subjects.get(0).ids().size() + " stimuli, "
                            + ProseFormat.formatCount(subjects.size(), "subject")
                            + (sessionCount > 1 ? ", up to " + sessionCount + " sessions averaged for each)" : ")");
                })
                .collect(Collectors.joining(", "));
    }
}
