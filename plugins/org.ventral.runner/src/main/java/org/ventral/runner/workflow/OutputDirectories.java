package org.ventral.runner.workflow;

import java.util.List;
import java.util.Optional;
import org.ventral.core.InputException;
import org.ventral.node.api.Setting.Chooser;

/** Points a workflow's writers at the command line's output directory, whether or not they are bound to {@code out}. */
final class OutputDirectories {
    private static final String KEY = Workflow.OUTPUT_KEY;

    private final List<SavedNode> writers;
    private final Overrides overrides;

    OutputDirectories(List<SavedNode> nodes, Overrides overrides) {
        this.writers = nodes.stream().filter(OutputDirectories::isWriter).toList();
        this.overrides = overrides;
    }

    static boolean isWriter(SavedNode node) {
        return node.fields().stream()
                .anyMatch(field -> field.key().equals(KEY) && field.annotation().chooser() == Chooser.OUTPUT_DIRECTORY);
    }

    /** Redirects every writer, except one that has its own {@code --set ID.out}. */
    void redirectAll(String directory) {
        if (!overrides.getVariables().containsKey(KEY)) {
            if (writers.isEmpty()) {
                throw new InputException("The output directory would have no effect: the workflow has no Result"
                        + " Writer, Model Writer or variable 'out'. Add one in KNIME, or omit --out.");
            }
            for (SavedNode writer : writers) {
                if (overrides.findValue(writer, KEY).isEmpty()) {
                    throw new InputException(writer.getTitle() + " takes its output directory from the flow variable '"
                            + writer.findVariable(KEY).orElseThrow() + "'. Omit --out, or override that with --set "
                            + writer.id() + ".out=DIR.");
                }
            }
        }
        redirect(writers, directory);
    }

    /** Redirects what would be written into the workflow, which may be a temporary copy or a checkout's example. */
    void redirectFromWorkflow(String directory) {
        WorkflowVariable variable = overrides.getVariables().get(KEY);
        List<SavedNode> selected = writers.stream()
                .filter(writer -> !writer.inComponent() && !overrides.isAssigned(writer, KEY))
                .filter(writer -> overrides.findValue(writer, KEY).orElse("").startsWith(Workflow.URL_PREFIX))
                .toList();
        redirect(selected, directory);
        if (variable != null && variable.value().startsWith(Workflow.URL_PREFIX)) {
            overrides.setVariable(KEY, directory);
        }
    }

    private void redirect(List<SavedNode> selected, String directory) {
        List<SavedNode> unbound = selected.stream()
                .filter(writer -> !writer.findVariable(KEY).equals(Optional.of(KEY)))
                .filter(writer -> overrides.findValue(writer, KEY).isPresent())
                .toList();
        List<SavedNode> separate = unbound.stream()
                .filter(writer -> selected.stream().anyMatch(other -> mayCollide(writer, other)))
                .toList();
        for (SavedNode writer : unbound) {
            String subdirectory =
                    separate.contains(writer) ? "/node-" + writer.id().replace('/', '-') : "";
            overrides.getSettings(writer).putIfAbsent(KEY, directory + subdirectory);
        }
    }

    /** Writers of one type that were saved with different directories may use the same file names. */
    private boolean mayCollide(SavedNode writer, SavedNode other) {
        return writer.getFactory().equals(other.getFactory())
                && !overrides.findValue(writer, KEY).equals(overrides.findValue(other, KEY));
    }
}
