package org.ventral.knime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LicencesTest {
    private static final Path ROOT = Path.of(System.getProperty("ventral.root"));

    @Test
    void featureListsEveryBundledJar() throws IOException {
        List<String> listedPatterns = Pattern.compile("`([\\w*-]+)`")
                .matcher(Files.readString(ROOT.resolve("features/org.ventral.feature/THIRD-PARTY.md")))
                .results()
                .map(name -> name.group(1).replace("*", ".*") + "\\.jar")
                .toList();

        assertThat(ROOT.resolve("plugins/org.ventral.libs/target/lib").toFile().list())
                .isNotEmpty()
                .allMatch(jar -> listedPatterns.stream().anyMatch(jar::matches));
    }
}
