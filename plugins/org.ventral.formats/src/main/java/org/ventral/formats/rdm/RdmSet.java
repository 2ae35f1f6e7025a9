package org.ventral.formats.rdm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.rdm.RdmLabel.Role;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusNames;

/**
 * The RDMs of a file, or of a directory's files: one for each region and subject.
 *
 * @param files those that were read
 */
public record RdmSet(List<SubjectRdm> rdms, List<Pairing> pairings, List<Path> files) {
    private static final List<String> TEXT_EXTENSIONS = List.of("csv", "tsv", "txt");

    /**
     * The mean RDM of a subject's sessions.
     *
     * @param ids of the stimuli, in the order of the matrix
     * @param values the lower triangle, row by row
     */
    public record SubjectRdm(String region, String subject, int sessionCount, List<String> ids, double[] values) {
        public float[] getRow(int stimulus) {
            float[] row = new float[ids.size()];
            for (int other = 0; other < row.length; other++) {
                row[other] = other == stimulus ? 0 : (float) values[RdmMatrices.getPairIndex(stimulus, other)];
            }
            return row;
        }
    }

    /** An array or text file that is read once the roles of its axes are known. */
    private interface StackReader {
        RdmStack read(List<Role> roles);
    }

    public static RdmSet read(Path location, RdmRequest request, StimulusNames stimuli, OpenFiles openFiles)
            throws IOException {
        List<Path> files = listFiles(location);
        List<StackReader> readers = new ArrayList<>();
        for (Path file : files) {
            readers.addAll(openStacks(file, files.size() > 1, request, stimuli, openFiles));
        }
        List<Role> roles = request.axes().stream().map(Role::parse).toList();
        boolean hasOuterRole = readers.size() > 1 && !roles.isEmpty();
        List<RdmStack> stacks = readers.stream()
                .map(reader -> reader.read(roles.subList(hasOuterRole ? 1 : 0, roles.size())))
                .toList();
        List<String> names = stacks.stream().map(RdmStack::name).toList();
        List<RdmLabel> outerLabels = hasOuterRole
                ? names.stream().map(roles.get(0)::createLabel).toList()
                : stacks.size() > 1 ? RdmLabel.parseNames(names) : List.of(RdmLabel.NONE);
        String defaultRegion = request.regions().size() == 1
                ? request.regions().get(0)
                : NameStrings.removeExtension(NameStrings.getFileName(location));
        return new RdmSet(
                selectRegions(combineStacks(stacks, outerLabels, defaultRegion), request.regions()),
                stacks.stream().map(RdmStack::pairing).toList(),
                files);
    }

    private static List<Path> listFiles(Path location) throws IOException {
        if (!Files.isDirectory(location)) {
            return List.of(location);
        }
        try (Stream<Path> entries = Files.list(location)) {
            List<Path> files = entries.filter(file -> isText(file) || ArrayFormats.DEFAULT.isArrayFile(file))
                    .filter(file -> !NameStrings.getFileName(file).startsWith("."))
                    .sorted(Comparator.comparing(NameStrings::getFileName, NameStrings.NATURAL_ORDER))
                    .toList();
            if (files.isEmpty()) {
                throw new InputException("The directory " + NameStrings.getFileName(location)
                        + " has no NumPy, MATLAB, HDF5 or CSV file. Set rdms to the RDMs, and stimuli to the images.");
            }
            return files;
        }
    }

    private static boolean isText(Path file) {
        return TEXT_EXTENSIONS.contains(NameStrings.getExtension(NameStrings.getFileName(file)));
    }

    private static List<StackReader> openStacks(
            Path file, boolean hasOtherFiles, RdmRequest request, StimulusNames stimuli, OpenFiles openFiles)
            throws IOException {
        String stem = NameStrings.removeExtension(NameStrings.getFileName(file));
        if (isText(file)) {
            RdmTables table = new RdmTables(TextGrid.read(file), stimuli, request);
            return List.of(roles -> table.readStack(roles).withName(stem));
        }
        RdmArrays arrays = new RdmArrays(ArrayFormats.DEFAULT.open(file, openFiles), stimuli, request);
        List<NumericArray> found = arrays.findArrays();
        return found.stream()
                .<StackReader>map(array -> roles -> arrays.readStack(array, roles)
                        .withName(found.size() == 1 ? stem : (hasOtherFiles ? stem + " " : "") + array.name()))
                .toList();
    }

    /** Numbers the subjects that have no name, and averages the sessions of each. */
    private static List<SubjectRdm> combineStacks(
            List<RdmStack> stacks, List<RdmLabel> outerLabels, String defaultRegion) {
        Map<RdmLabel, Integer> occurrenceCounts = new HashMap<>();
        Map<List<String>, SubjectRdm> bySubject = new LinkedHashMap<>();
        for (int stackIndex = 0; stackIndex < stacks.size(); stackIndex++) {
            RdmStack stack = stacks.get(stackIndex);
            for (int index = 0; index < stack.matrices().size(); index++) {
                RdmLabel label = outerLabels.get(stackIndex).join(stack.labels().get(index));
                int occurrence = occurrenceCounts.merge(label, 1, Integer::sum);
                if (occurrence > 1 && !label.subject().isEmpty()) {
                    throw new InputException("Subject '" + NameStrings.abbreviate(label.subject())
                            + "' has several RDMs in "
                            + stack.name() + ", which may be sessions or regions. Set axes to their roles, such as"
                            + " subject,session, or save a vector session or region beside them.");
                }
                SubjectRdm rdm = new SubjectRdm(
                        label.region().isEmpty() ? defaultRegion : label.region(),
                        label.subject().isEmpty() ? Integer.toString(occurrence) : label.subject(),
                        1,
                        stack.pairing().ids(),
                        stack.matrices().get(index));
                bySubject.merge(List.of(rdm.region, rdm.subject), rdm, RdmSet::addSession);
            }
        }
        return List.copyOf(bySubject.values());
    }

    private static SubjectRdm addSession(SubjectRdm mean, SubjectRdm session) {
        if (!mean.ids.equals(session.ids)) {
            throw new InputException("The sessions of subject '" + NameStrings.abbreviate(mean.subject) + "' in "
                    + mean.region + " differ in their stimuli or in their order, so they cannot be averaged.");
        }
        double[] values = new double[mean.values.length];
        Arrays.setAll(
                values,
                pair -> (mean.sessionCount * mean.values[pair] + session.values[pair]) / (mean.sessionCount + 1));
        return new SubjectRdm(mean.region, mean.subject, mean.sessionCount + 1, mean.ids, values);
    }

    private static List<SubjectRdm> selectRegions(List<SubjectRdm> rdms, List<String> regions) {
        List<String> names = rdms.stream().map(SubjectRdm::region).distinct().toList();
        for (String region : regions) {
            if (names.stream().noneMatch(region::equalsIgnoreCase)) {
                throw new InputException("The RDMs have no region '" + NameStrings.abbreviate(region)
                        + "'. Choose among " + NameStrings.formatList(names) + ".");
            }
        }
        return rdms.stream()
                .filter(rdm -> regions.isEmpty() || regions.stream().anyMatch(rdm.region::equalsIgnoreCase))
                .toList();
    }
}
