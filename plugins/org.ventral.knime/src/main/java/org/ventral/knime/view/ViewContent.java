package org.ventral.knime.view;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ventral.node.api.Picture;

/** What the view of one execution of a node shows: figures, or an HTML page. It is saved with the workflow. */
public final class ViewContent {
    private static final String PAGE_FILE = "view.html";

    private @Nullable Supplier<Picture> leadingFigure;
    private final List<Picture> figures = new ArrayList<>();
    private @Nullable String page;

    public static ViewContent load(Path directory) throws IOException {
        ViewContent content = new ViewContent();
        for (int i = 0; Files.exists(getFigureFile(directory, i)); i++) {
            content.addFigure(Picture.ofEncoded(Files.readAllBytes(getFigureFile(directory, i))));
        }
        if (Files.exists(directory.resolve(PAGE_FILE))) {
            content.setPage(directory.resolve(PAGE_FILE));
        }
        return content;
    }

    /** {@code figure} is rendered only when the view is shown or saved. */
    public synchronized void setLeadingFigure(Supplier<Picture> figure) {
        leadingFigure = figure;
    }

    public synchronized void addFigure(Picture figure) {
        figures.add(figure);
    }

    public synchronized void setPage(Path htmlFile) throws IOException {
        page = Files.readString(htmlFile);
    }

    public synchronized String renderHtml() {
        return page != null ? ViewPages.renderDocument(page) : ViewPages.renderFigures(getFigures());
    }

    public synchronized void save(Path directory) throws IOException {
        List<Picture> allFigures = getFigures();
        for (int i = 0; i < allFigures.size(); i++) {
            Files.write(getFigureFile(directory, i), allFigures.get(i).toPng());
        }
        if (page != null) {
            Files.writeString(directory.resolve(PAGE_FILE), page);
        }
    }

    private List<Picture> getFigures() {
        if (leadingFigure != null) {
            figures.add(0, leadingFigure.get());
            leadingFigure = null;
        }
        return figures;
    }

    private static Path getFigureFile(Path directory, int index) {
        return directory.resolve(index == 0 ? "view.png" : "view-" + index + ".png");
    }
}
