package org.ventral.formats.rdm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.rdm.RdmLabel.Role;
import org.ventral.formats.stimuli.IdVectors;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusNames;

/** Finds the RDMs in a NumPy, MATLAB or HDF5 file, and the axes along which they are stacked. */
record RdmArrays(ArrayFile file, StimulusNames stimuli, RdmRequest request) {
    private static final Pattern RDM_NAME = Pattern.compile("rdm|dsm|dissim|distance");
    private static final List<String> NAME_KEYS = List.of("name", "names");

    /** @param matrixAxes two for square matrices, and one for condensed ones */
    private record Layout(NumericArray array, int stimulusCount, int... matrixAxes) {
        int[] getStackAxes() {
            return IntStream.range(0, array.shape().length)
                    .filter(axis -> array.shape()[axis] > 1 && !ArrayUtils.contains(matrixAxes, axis))
                    .toArray();
        }

        /** Each matrix as stored, in the row-major order of the stack's axes. */
        List<double[]> readMatrices() {
            int length = matrixAxes.length == 2 ? stimulusCount * stimulusCount : array.shape()[matrixAxes[0]];
            double[] values = array.gather(
                    array.createFlatOffsets(ArrayUtils.addAll(getStackAxes(), matrixAxes)),
                    array.getSize(),
                    false,
                    Progress.NONE);
            return IntStream.range(0, values.length / length)
                    .mapToObj(index -> Arrays.copyOfRange(values, index * length, (index + 1) * length))
                    .toList();
        }

        RdmMatrices.Square asSquare(double[] matrix) {
            return (row, column) -> matrix[row * stimulusCount + column];
        }

        boolean isSquareRdm() {
            return matrixAxes.length == 2
                    && readMatrices().stream().allMatch(matrix -> RdmMatrices.isRdm(stimulusCount, asSquare(matrix)));
        }
    }

    /**
     * The array that {@code request} names. Otherwise the arrays that are named like RDMs or, if there is none, those
     * that have the shape of the largest RDM.
     */
    List<NumericArray> findArrays() {
        List<NumericArray> candidates = file.variables().stream()
                .filter(NumericArray.class::isInstance)
                .map(NumericArray.class::cast)
                .filter(array -> !listLayouts(array).isEmpty())
                .toList();
        if (!request.variable().isEmpty() || candidates.isEmpty()) {
            return List.of(file.selectArray(request.variable(), "variable", candidates::contains));
        }
        List<NumericArray> preferred = prefer(
                prefer(
                        candidates,
                        array -> RDM_NAME.matcher(DataAssembly.getKey(array)).find()),
                array -> listLayouts(array).stream().anyMatch(this::matchesStimuli));
        int maxCount = preferred.stream()
                .mapToInt(RdmArrays::getMaxStimulusCount)
                .max()
                .orElseThrow();
        return preferred.stream()
                .filter(array ->
                        RDM_NAME.matcher(DataAssembly.getKey(array)).find() || getMaxStimulusCount(array) == maxCount)
                .toList();
    }

    /** @param roles of the stack's axes; empty to infer them */
    RdmStack readStack(NumericArray array, List<Role> roles) {
        String subject = array.describe() + " in " + file.name();
        Layout layout = selectLayout(array, subject);
        List<double[]> stored = layout.readMatrices();
        List<double[]> matrices = new ArrayList<>();
        for (double[] matrix : stored) {
            String name = stored.size() == 1 ? subject : "Matrix " + (matrices.size() + 1) + " of " + subject;
            matrices.add(
                    layout.matrixAxes.length == 2
                            ? RdmMatrices.convertSquare(layout.stimulusCount, layout.asSquare(matrix), name)
                            : RdmMatrices.convertCondensed(matrix, name));
        }
        Pairing pairing = Pairing.resolve(
                subject,
                layout.stimulusCount,
                layout.matrixAxes[0],
                new IdVectors(file, array, stimuli, request.pairing().idVariable()),
                stimuli,
                request.pairing());
        return new RdmStack(array.name(), pairing, createLabels(layout, roles, subject), matrices);
    }

    /** Prefers the images' count, then symmetric matrices, then the most stimuli. */
    private Layout selectLayout(NumericArray array, String subject) {
        List<Layout> layouts = prefer(prefer(listLayouts(array), this::matchesStimuli), Layout::isSquareRdm);
        return layouts.stream()
                .max(Comparator.comparingInt(Layout::stimulusCount))
                .orElseThrow(() -> new InputException(subject + " holds no RDM: it needs two axes of n stimuli, or"
                        + " one of n (n - 1) / 2 pairs, with n of at least " + RdmMatrices.MIN_STIMULUS_COUNT + "."));
    }

    private boolean matchesStimuli(Layout layout) {
        return layout.stimulusCount == stimuli.ids().size();
    }

    private static int getMaxStimulusCount(NumericArray array) {
        return listLayouts(array).stream().mapToInt(Layout::stimulusCount).max().orElse(0);
    }

    private static List<Layout> listLayouts(NumericArray array) {
        int[] shape = array.shape();
        List<Layout> layouts = new ArrayList<>();
        for (int axis = shape.length - 1; axis >= 0 && array.getSize() > 0; axis--) {
            if (axis > 0 && shape[axis] == shape[axis - 1] && shape[axis] >= RdmMatrices.MIN_STIMULUS_COUNT) {
                layouts.add(new Layout(array, shape[axis], axis - 1, axis));
            }
            if (RdmMatrices.inferStimulusCount(shape[axis]) > 0) {
                layouts.add(new Layout(array, RdmMatrices.inferStimulusCount(shape[axis]), axis));
            }
        }
        return layouts;
    }

    private List<RdmLabel> createLabels(Layout layout, List<Role> roles, String subject) {
        int[] lengths = IntStream.of(layout.getStackAxes())
                .map(axis -> layout.array.shape()[axis])
                .toArray();
        if (roles.isEmpty() && lengths.length <= 1) {
            return inferLabels(layout.array, lengths.length == 0 ? 1 : lengths[0]);
        } else if (roles.size() != lengths.length) {
            throw new InputException(subject + " stacks its RDMs along " + lengths.length + " axes, of the lengths "
                    + Arrays.toString(lengths) + ". Set axes to one of subject, region and session for each, such as"
                    + " subject,session. Several files or variables count as a first axis.");
        }
        List<RdmLabel> labels = List.of(RdmLabel.NONE);
        for (int axis = 0; axis < lengths.length; axis++) {
            Role role = roles.get(axis);
            int length = lengths[axis];
            List<String> values = findVector(layout.array, length, role::hasName)
                    .or(() -> findVector(layout.array, length, key -> lengths.length == 1 && NAME_KEYS.contains(key)))
                    .orElseGet(() -> IntStream.rangeClosed(1, length)
                            .mapToObj(Integer::toString)
                            .toList());
            labels = labels.stream()
                    .flatMap(outer -> values.stream().map(value -> outer.join(role.createLabel(value))))
                    .toList();
        }
        return labels;
    }

    /** From the vectors {@code region}, {@code subject} and {@code session}, or else from {@code name}. */
    private List<RdmLabel> inferLabels(NumericArray array, int count) {
        RdmLabel[] labels = new RdmLabel[count];
        Arrays.fill(labels, RdmLabel.NONE);
        for (Role role : Role.values()) {
            findVector(array, count, role::hasName)
                    .ifPresent(values -> Arrays.setAll(labels, i -> labels[i].join(role.createLabel(values.get(i)))));
        }
        return findVector(array, count, NAME_KEYS::contains)
                .filter(names -> Stream.of(labels).allMatch(RdmLabel.NONE::equals))
                .map(RdmLabel::parseNames)
                .orElse(List.of(labels));
    }

    /** A vector beside {@code array}, or among the descriptors of a file that rsatoolbox saved. */
    private Optional<List<String>> findVector(NumericArray array, int length, Predicate<String> hasKey) {
        return file.variables().stream()
                .filter(variable -> variable.getRank() <= 1 && variable.getSize() == length)
                .filter(variable -> DataAssembly.areSiblings(variable, array)
                        || variable.name().startsWith("rdm_descriptors"))
                .filter(variable -> hasKey.test(DataAssembly.getKey(variable)))
                .findFirst()
                .map(ArrayVariable::readTexts);
    }

    /** The items that satisfy {@code isPreferred}, or all if none does. */
    private static <T> List<T> prefer(List<T> items, Predicate<T> isPreferred) {
        List<T> preferred =
                items.size() == 1 ? items : items.stream().filter(isPreferred).toList();
        return preferred.isEmpty() ? items : preferred;
    }
}
