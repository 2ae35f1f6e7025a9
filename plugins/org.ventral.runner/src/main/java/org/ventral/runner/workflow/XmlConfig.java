package org.ventral.runner.workflow;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.ventral.core.InputException;

/**
 * KNIME's XML tree of {@code config} and {@code entry} elements. Null entries are left out.
 *
 * @param source the file's name, for messages
 * @param types the XML type of each entry, such as {@code xint}
 */
record XmlConfig(
        String source, Map<String, String> entries, Map<String, String> types, Map<String, XmlConfig> children) {
    static final int MAX_FILE_BYTES = 32 << 20;
    static final int MAX_DEPTH = 100;

    private static final Pattern ESCAPE = Pattern.compile("%%(\\d{5})");

    private XmlConfig(String source) {
        this(source, new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    static XmlConfig read(Path file, String source) throws IOException {
        if (Files.size(file) > MAX_FILE_BYTES) {
            throw new InputException(source + " is larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MB.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, source);
        }
    }

    static XmlConfig read(InputStream in, String source) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(in);
            xml.nextTag();
            return readElement(xml, source);
        } catch (XMLStreamException e) {
            String reason = String.valueOf(e.getMessage()).replaceAll("\\s+", " ");
            throw new InputException(source + " is not a well-formed KNIME file: " + reason, e);
        }
    }

    private static XmlConfig readElement(XMLStreamReader xml, String source) throws XMLStreamException {
        XmlConfig config = new XmlConfig(source);
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            String key = unescapeText(String.valueOf(xml.getAttributeValue(null, "key")));
            String value = xml.getAttributeValue(null, "value");
            if (xml.getLocalName().equals("config")) {
                config.children.put(key, readElement(xml, source));
            } else {
                if (value != null && !Boolean.parseBoolean(xml.getAttributeValue(null, "isnull"))) {
                    config.entries.put(key, unescapeText(value));
                    config.types.put(key, String.valueOf(xml.getAttributeValue(null, "type")));
                }
                xml.getElementText();
            }
        }
        return config;
    }

    /** KNIME writes a character that XML cannot hold as %% and five decimal digits. */
    private static String unescapeText(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(code.group(1)))));
    }

    /** An absent child reads as an empty one. */
    XmlConfig getChild(String key) {
        return children.getOrDefault(key, new XmlConfig(source));
    }

    /** The entries at every depth, with nested keys joined by slashes. */
    Map<String, String> flattenEntries() {
        Map<String, String> flattened = new LinkedHashMap<>(entries);
        children.forEach((prefix, child) ->
                child.flattenEntries().forEach((key, value) -> flattened.put(prefix + "/" + key, value)));
        return flattened;
    }

    Optional<String> findText(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    String getText(String key) {
        return findText(key).orElseThrow(() -> new InputException(source + " lacks the entry '" + key + "'."));
    }

    int getInt(String key) {
        try {
            return Integer.parseInt(getText(key));
        } catch (NumberFormatException e) {
            throw new InputException(
                    "The entry '" + key + "' of " + source + " must be an integer, not '" + getText(key) + "'.", e);
        }
    }
}
