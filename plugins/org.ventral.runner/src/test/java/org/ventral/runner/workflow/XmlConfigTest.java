package org.ventral.runner.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;

class XmlConfigTest {
    private static final String SAMPLE = """
            <config key="settings.xml"><entry key="id" type="xint" value="7"/><config key="model">
            <entry key="note" type="xstring" value="two%%00010lines, 5%"/>
            <entry key="unset" type="xstring" isnull="true" value=""/></config></config>""";

    private static XmlConfig parseConfig(byte[] xml) {
        return XmlConfig.read(new ByteArrayInputStream(xml), "settings.xml");
    }

    @Test
    void readsEntriesEscapesAndNulls() {
        XmlConfig config = parseConfig(SAMPLE.getBytes(UTF_8));

        assertThat(config.getInt("id")).isEqualTo(7);
        assertThat(config.getChild("model").entries()).containsOnlyKeys("note").containsValue("two\nlines, 5%");
    }

    @Property(seed = "1", tries = 200)
    void escapedTextRoundTrips(@ForAll String text) {
        String escaped = text.chars()
                .mapToObj(c -> "%%" + Integer.toString(100_000 + c).substring(1))
                .collect(Collectors.joining());

        XmlConfig config = parseConfig(("<config><entry key='k' value='" + escaped + "'/></config>").getBytes(UTF_8));

        assertThat(config.getText("k")).isEqualTo(text);
    }

    @Property(seed = "1", tries = 300)
    void corruptFileParsesOrThrowsInputException(
            @ForAll @IntRange(max = 200) int offset, @ForAll @IntRange(max = 127) int value) {
        byte[] xml = SAMPLE.getBytes(UTF_8);
        xml[offset] = (byte) value;

        Throwable failure = catchThrowable(() -> parseConfig(xml).getInt("id"));

        if (failure != null) {
            assertThat(failure).isInstanceOf(InputException.class).hasMessageContaining("settings.xml");
        }
    }

    @Test
    void resolvesNoEntity(@TempDir Path directory) throws IOException {
        Path other = Files.writeString(directory.resolve("other.txt"), "private");
        String xml = "<!DOCTYPE config [<!ENTITY x SYSTEM '" + other.toUri()
                + "'>]><config><entry key='k' value='v'>&x;" + "</entry></config>";

        assertThatThrownBy(() -> parseConfig(xml.getBytes(UTF_8)))
                .isInstanceOf(InputException.class)
                .hasMessageNotContaining("private");
    }

    @Test
    void rejectsExcessiveNesting() {
        assertThatThrownBy(() -> parseConfig("<config>".repeat(100_000).getBytes(UTF_8)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("depth");
    }
}
