package org.ventral.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.ventral.core.ModelSummary;
import org.ventral.core.Provenance;
import org.ventral.report.chart.Figure;
import org.ventral.report.findings.ReportContent;
import org.ventral.report.findings.ReportTable;

/**
 * The HTML report. The template escapes all text and embeds figures as images, not as markup, so user input cannot
 * execute in it.
 *
 * @param figures by file path
 * @param software a description of the software that ran the workflow
 */
public record ReportPage(
        String title,
        ReportContent content,
        Map<String, Figure> figures,
        List<String> warnings,
        Provenance provenance,
        String software) {

    /** The template model of a figure. The template reads the components of all template models by reflection. */
    record FigureModel(int number, String title, String caption, String file, String mediaType, String base64) {}

    public String renderHtml() throws IOException {

        List<List<Provenance.Step>> byNode = List.copyOf(provenance.steps().stream()
                .collect(Collectors.groupingBy(Provenance.Step::node, LinkedHashMap::new, Collectors.toList()))
                .values());
        Map<String, List<?>> lists = Map.of(
                "findings",
                content.getFindings(),
                "notes",
                content.getNotes(),
                "warnings",
                warnings,
                "models",
                ModelRow.createRows(ModelSummary.collectAll(provenance)),
                "figures",
                createFigureModels(false),
                "tables",
                content.getTables().stream().map(HtmlTable::of).toList(),
                "gameplay",
                createFigureModels(true),
                "methods",
                byNode.stream()
                        .map(MethodsParagraph::formatParagraph)
                        .filter(text -> !text.isEmpty())
                        .toList(),
                "citations",
                provenance.steps().stream()
                        .flatMap(step -> step.citations().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                "nodes",
                byNode.stream().map(NodeProvenance::of).toList());
        Map<String, Object> context = new HashMap<>(lists);
        lists.forEach((name, list) -> context.put("has_" + name, !list.isEmpty()));
        context.put("title", title);
        context.put("software", software);
        context.put("simulated", content.getTables().stream().anyMatch(ReportTable::isSimulated));
        try (InputStream template = Objects.requireNonNull(ReportPage.class.getResourceAsStream("report.mustache"))) {
            return Mustache.compiler()
                    .compile(new String(template.readAllBytes(), UTF_8))
                    .execute(context);
        }
    }

    private List<FigureModel> createFigureModels(boolean animated) {
        List<FigureModel> figureModels = new ArrayList<>();
        figures.forEach((file, figure) -> {
            if ((figure.format() == Figure.Format.GIF) == animated) {
                figureModels.add(new FigureModel(
                        figureModels.size() + 1,
                        figure.title(),
                        figure.caption(),
                        file,
                        figure.format().getMediaType(),
                        Base64.getEncoder().encodeToString(figure.content())));
            }
        });
        return figureModels;
    }
}
