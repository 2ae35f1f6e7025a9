package org.ventral.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.ventral.core.TestData;
import org.ventral.nodes.NodeCatalog;

class NodeReferenceTest {
    private static final String HEADER = """
            # Node reference

            <!-- Generated from the nodes' declarations by NodeReferenceTest. -->

            A setting is listed by its key, which flow variables use, and then by its label in the dialog.

            """;

    @Test
    void referenceMatchesDeclarations() throws IOException {
        String expected = NodeCatalog.getNodes().stream()
                .map(NodeReference::formatNode)
                .collect(Collectors.joining("\n\n", HEADER, "\n"));
        Path page = TestData.getRepositoryPath("docs/nodes.md");
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(page, expected);
        }

        assertThat(page)
                .content()
                .as("Run the tests with -Dregenerate to rewrite docs/nodes.md")
                .isEqualTo(expected);
    }
}
