package org.ventral.knime.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ventral.core.Provenance;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Picture;
import org.ventral.report.chart.Figure;
import org.ventral.report.chart.Tooltip;

/**
 * Renders the pages of views. The templates escape all text and embed figures as images, and their content security
 * policy blocks scripts and network requests, because a workflow and its data may come from anyone.
 */
public final class ViewPages {
    private ViewPages() {}

    /** The page of a model or an environment. Before execution, {@code artifact} has only its spec. */
    public static String renderArtifact(Artifact artifact, String previewTitle) {
        List<Map<String, Object>> steps = artifact.provenance().steps().stream()
                .map(ViewPages::createStepModel)
                .toList();
        return renderTemplate(
                "artifact",
                Map.of(
                        "facts",
                        createEntryModels(artifact.spec().facts()),
                        "layers",
                        artifact.spec().layers(),
                        "has_layers",
                        !artifact.spec().layers().isEmpty(),
                        "preview_title",
                        previewTitle,
                        "preview",
                        Optional.ofNullable(artifact.preview()).map(picture -> encodeBase64(picture.toPng())).stream()
                                .toList(),
                        "steps",
                        steps,
                        "has_steps",
                        !steps.isEmpty()));
    }

    static String renderFigures(List<Picture> pictures) {
        return renderTemplate(
                "figures",
                Map.of(
                        "figures",
                        pictures.stream().map(ViewPages::createFigureModel).toList()));
    }

    /** Embeds {@code html} in a sandboxed frame, which inherits the content security policy. */
    static String renderDocument(String html) {
        // Without the base, a link to an anchor would load the enclosing page.
        return renderTemplate("document", Map.of("html", "<base href=\"about:srcdoc\">" + html));
    }

    private static Map<String, Object> createFigureModel(Picture picture) {
        Figure figure = Figure.unpack(picture.toPng());
        return Map.of(
                "title", figure.title(),
                "caption", figure.caption(),
                "format", figure.format().getExtension(),
                "media_type", figure.format().getMediaType(),
                "base64", encodeBase64(figure.content()),
                "tooltips",
                        figure.readTooltips().stream()
                                .map(ViewPages::createTooltipModel)
                                .toList());
    }

    private static Map<String, Object> createTooltipModel(Tooltip tooltip) {
        return Map.of(
                "position",
                String.format(
                        Locale.ROOT,
                        "left:%.2f%%;top:%.2f%%;width:%.2f%%;height:%.2f%%",
                        100 * tooltip.x(),
                        100 * tooltip.y(),
                        100 * tooltip.width(),
                        100 * tooltip.height()),
                "side",
                tooltip.x() > 0.5 ? "left" : "right",
                "text",
                String.valueOf(tooltip.text()));
    }

    private static Map<String, Object> createStepModel(Provenance.Step step) {
        return Map.of(
                "node", step.node(),
                "version", step.version(),
                "method", step.method(),
                "entries",
                        Stream.of(step.settings(), step.facts())
                                .flatMap(entries -> createEntryModels(entries).stream())
                                .toList());
    }

    private static List<Map<String, String>> createEntryModels(Map<String, String> entries) {
        return entries.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .map(entry -> Map.of("name", entry.getKey().replace('_', ' '), "text", entry.getValue()))
                .toList();
    }

    private static String encodeBase64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static String renderTemplate(String name, Map<String, Object> model) {
        return Mustache.compiler()
                .withLoader(partial -> new StringReader(readTemplate(partial)))
                .compile(readTemplate(name))
                .execute(model);
    }

    private static String readTemplate(String name) {
        try (InputStream template = Objects.requireNonNull(ViewPages.class.getResourceAsStream(name + ".mustache"))) {
            return new String(template.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
