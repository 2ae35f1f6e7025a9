package org.ventral.node.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node's documentation and ports. {@link #of} returns a builder.
 *
 * @param id names the node in saved workflows, so it never changes
 * @param description plain text; an empty line starts a paragraph, and backticks mark identifiers
 * @param view the title of the view, which shows the picture outputs and what the node passes to {@link
 *     Execution#updateView} or {@link Execution#setViewPage}
 * @param cpuIntensive whether the node saturates its cores for a long time, and so must hold a CPU permit
 */
public record NodeDeclaration(
        String id,
        String name,
        Category category,
        String summary,
        String description,
        List<Port<?>> inputs,
        List<Port<?>> outputs,
        List<String> keywords,
        List<String> citations,
        @Nullable String view,
        boolean cpuIntensive) {

    /** The categories of KNIME's node repository. */
    public enum Category {
        DOOM("Doom"),
        DATA("Data"),
        MODELS("Models"),
        ANALYSIS("Analysis"),
        RESULTS("Results");

        private final String label;

        Category(String label) {
            this.label = label;
        }

        public String getLabel() {
            return label;
        }
    }

    public static Builder of(String id, String name, Category category, String summary, String description) {
        return new Builder(id, name, category, summary, description);
    }

    /** The class name by which a workflow file refers to this node. */
    public String getFactoryClassName() {
        return "org.ventral.knime.factories." + id + "Factory";
    }

    /** Collects the optional parts of a declaration. */
    public static final class Builder {
        private final String id;
        private final String name;
        private final Category category;
        private final String summary;
        private final String description;
        private List<Port<?>> inputs = List.of();
        private List<Port<?>> outputs = List.of();
        private List<String> keywords = List.of();
        private List<String> citations = List.of();
        private @Nullable String view;
        private boolean cpuIntensive;

        private Builder(String id, String name, Category category, String summary, String description) {
            this.id = id;
            this.name = name;
            this.category = category;
            this.summary = summary;
            this.description = description.strip();
        }

        public Builder inputs(Port<?>... ports) {
            inputs = List.of(ports);
            return this;
        }

        public Builder outputs(Port<?>... ports) {
            outputs = List.of(ports);
            return this;
        }

        public Builder keywords(String... words) {
            keywords = List.of(words);
            return this;
        }

        public Builder citations(String... references) {
            citations = List.of(references);
            return this;
        }

        public Builder view(String title) {
            view = title;
            return this;
        }

        public Builder cpuIntensive() {
            cpuIntensive = true;
            return this;
        }

        public NodeDeclaration build() {
            return new NodeDeclaration(
                    id, name, category, summary, description, inputs, outputs, keywords, citations, view, cpuIntensive);
        }
    }
}
