package org.ventral.runner.host;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ventral.node.api.NodeCall;
import org.ventral.runner.workflow.WorkflowStep;

/** Gives the {@code --set} argument for a setting that an error advises, where its key alone is ambiguous. */
final class SettingHints {
    /** A key follows "set" or "check", or has an underscore. Otherwise {@code variable} would match plain prose. */
    private static final Pattern ADVISED_KEY =
            Pattern.compile("(?<=\\b(?:[Ss]et|[Cc]heck) )[a-z_]+\\b|\\b[a-z]+(?:_[a-z]+)+\\b");

    private SettingHints() {}

    /** Returns {@code message}, with a sentence for each advised key that nodes of several types have. */
    static String appendHints(String message, WorkflowStep failedStep, List<WorkflowStep> steps) {
        return message
                + ADVISED_KEY
                        .matcher(message)
                        .results()
                        .map(match -> formatHint(match.group(), failedStep, steps))
                        .distinct()
                        .collect(Collectors.joining());
    }

    private static String formatHint(String key, WorkflowStep failedStep, List<WorkflowStep> steps) {
        List<WorkflowStep> owners = steps.stream()
                .filter(step -> NodeCall.getSettingFields(step.node()).stream()
                        .anyMatch(field -> field.key().equals(key)))
                .toList();
        if (owners.stream().map(step -> step.node().getClass()).distinct().count() < 2) {
            return "";
        }
        return (owners.contains(failedStep) ? List.of(failedStep) : owners)
                .stream()
                        .map(step -> "--set " + step.id() + "." + key + "=VALUE for " + step.getTitle())
                        .collect(Collectors.joining(", or ", " In this workflow " + key + " needs a node id: ", "."));
    }
}
